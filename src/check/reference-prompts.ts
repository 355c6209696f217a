// Tells a reference's prompts from its answer. Whatever is left out is asked of no student, so all of it must be sure.
import { readPart } from "../store/data.js";
import { ASKING_END, type Prompt, promptsOf, Reading, shapeOf, type Typed, without } from "./prompts.js";

/** A blank line, or a rule such as `"=" * 20`. */
const DECORATION = /^([-=_~*#]?)\1*$/;

/** Null if it has no sure prompt. */
export function withoutSurePrompts(run: Typed, source: Buffer): Buffer | null {
  const firstRead = run.waits?.[0]?.printedBytes ?? 0;
  const lineOf = ({ start, end }: Prompt): string =>
    readPart(run.stdout, start, end - start)
      .toString("latin1")
      .trim();
  const isInSource = (text: string): boolean => source.includes(text.trim(), 0, "latin1");
  const found = promptsOf(run);
  const usesOf = (text: string): number => source.toString("latin1").split(text).length - 1;
  const sure = found.filter((prompt, at) => {
    const line = lineOf(prompt);
    // A remark is a result where the same question is also asked without it.
    const question = prompt.from === Reading.Remark && found[at + 1];
    if (question) return usesOf(lineOf(question)) <= Math.max(1, usesOf(line));
    const isOnItsLine = prompt.from === Reading.SameLine;
    // "Case 1:" is a heading, in a program that read its first value in silence.
    if (prompt.from > Reading.Question || (firstRead === 0 && /\d/.test(line))) return false;
    if (isOnItsLine && ASKING_END.test(line) && !line.endsWith(">")) return true;
    // Other text is a result, such as `<b>word</b>` or `>`, unless it has words and they stand in the source.
    return shapeOf(line).split("#").every(isInSource) && (isOnItsLine || /[a-z\x80-\xff]/i.test(line));
  });
  // A banner or menu above the first prompt goes with it, unless it may hold a result, as "Balance: 0" does.
  const opening = found.filter(({ from }) => from === Reading.First || from === Reading.Opening);
  const isMenu =
    sure.some(({ end }) => end <= firstRead) &&
    opening.map(lineOf).every((line) => DECORATION.test(line) || (line.length > 1 && isInSource(line)));
  const left = [...sure, ...(isMenu ? opening : [])].sort((a, b) => a.start - b.start);
  return left.length > 0 ? without(run.stdout, left, Reading.Opening) : null;
}
