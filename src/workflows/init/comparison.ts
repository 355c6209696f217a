// Chooses how a new problem's outputs are compared, from what the teacher's solution prints.
import { withoutColours } from "../../check/colours.js";
import { requiredNumbers } from "../../check/numbers/numbers.js";
import type { Comparison } from "./settings-text.js";

const NUMBER = /-?\d+(?:\.\d+)?/g;
const NUMBERS_SHOWN = 6;

/** `outputs` are without prompts, and start with that of the first example. `prompts`: the solution prompts. */
export function chooseComparison(outputs: Buffer[], prompts: boolean): Comparison & { advice: string } {
  const answers = outputs.map((output) => withoutColours(output).toString());
  const tolerance = answers.some((answer) => /\d\.\d{7}/.test(answer));

  if (answers.some((answer) => isDrawing(answer))) {
    const advice = `The output looks like a drawing or a table, so spaces and line breaks are compared, but not prompts. If layout does not matter, remove compare: lines from verdict.yaml.`;
    return { compare: "lines", tolerance, advice };
  }

  const wordings = answers.map((answer) =>
    [...new Set(answer.replace(NUMBER, " ").match(/\p{L}+/gu))].sort().join(" "),
  );
  const hasWords = wordings.some((wording) => wording !== "");
  // Words that change with the input, such as "prime" and "not prime", are part of the answer.
  const numbersSayAll = new Set(wordings).size === 1 && answers.every((answer) => /\d/.test(answer));
  if (numbersSayAll && (prompts || hasWords)) {
    const advice = `Only the numbers in the output are compared, so wording may differ. ${dueNumbers(outputs)} If words matter too, change verdict.yaml.`;
    return { compare: "numbers", tolerance, advice };
  }
  const setting = numbersSayAll ? "compare: numbers" : "a pattern";
  const advice = `Every word of the output is compared, except for prompts. To let other wording differ, set ${setting} in verdict.yaml.`;
  return { compare: "tokens", tolerance, advice };
}

/** Whether lines with no words have a shape: rows of symbols, or rows that differ in indentation or in length. */
export function isDrawing(answer: string): boolean {
  const rows = (answer.match(/^.*\S/gm) ?? []).filter(
    (line) => !/\p{L}{2}/u.test(line.replace(/(\p{L})\1+/gu, "$1")),
  );
  const kinds = (of: (row: string) => unknown): number => new Set(rows.map(of)).size;
  // The rules around a heading are alike, or few.
  const symbols = rows.filter((row) => !/\d/.test(row) && !/^\s*([-=_~])\1+$/.test(row));
  const allRows = rows.length === answer.match(/^.*\S/gm)?.length;
  return (
    (symbols.length > 1 &&
      symbols.length === rows.length &&
      allRows &&
      symbols.some((row) => row.length > 1)) ||
    (symbols.length > 2 && new Set(symbols).size > 1) ||
    (rows.length > 2 && kinds((row) => row.search(/\S/)) > 2) ||
    kinds((row) => row.trim().split(/\s+/).length) > 3
  );
}

/** Shows the teacher a number of a banner or an echo, which every student would have to print too. */
function dueNumbers([first]: Buffer[]): string {
  const numbers = first ? requiredNumbers(withoutColours(first).toString("latin1")) : [];
  const shown = numbers.slice(0, NUMBERS_SHOWN).map((number) => number.replace(/^(-?)0+(?=\d)/, "$1"));
  const more = numbers.length > shown.length ? ", …" : "";
  return `For your first example, a program must print ${shown.join(", ")}${more}, in this order. If one of these is not part of the answer, take it out of your solution and run init again.`;
}
