import type { Play } from "../judge/graders/grader.js";
import { graderFor } from "../judge/graders/graders.js";

const KEPT_LINES = { first: 100, last: 400 };
const LINE_CHARS = 1000;

/**
 * Plays an interactive test again, and returns what was said, as in a package's .interaction file: "<" starts
 * the interactor's lines and ">" the program's. Null for a test that is not interactive.
 */
export async function recordDialogue(play: Play): Promise<string | null> {
  const { rules, test } = play;
  if (rules.checking.kind !== "interactor") return null;
  const grader = graderFor(rules.checking, test);
  const lines: string[] = [];
  const unfinished = { submission: "", interactor: "" };
  let isCut = false;
  const onDialogue = (side: keyof typeof unfinished, bytes: Buffer): void => {
    const said = (unfinished[side] + bytes.toString())
      .split(/\r?\n/)
      .map((line) => line.slice(0, LINE_CHARS));
    unfinished[side] = said.pop() ?? "";
    for (const line of said) lines.push((side === "interactor" ? "<" : ">") + line);
    const excess = lines.length - KEPT_LINES.first - KEPT_LINES.last;
    if (lines.splice(KEPT_LINES.first, excess).length > 0) isCut = true;
  };
  await grader.grade(play, { limits: rules.limits, onDialogue });
  for (const side of ["submission", "interactor"] as const)
    if (unfinished[side] !== "") onDialogue(side, Buffer.from("\n"));
  if (isCut) lines.splice(KEPT_LINES.first, 0, "…");
  return lines.map((line) => `${line}\n`).join("");
}
