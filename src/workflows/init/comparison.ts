import type { Comparison } from "./settings-text.js";

const NUMBER = /-?\d+(?:\.\d+)?/g;

/**
 * How to compare outputs, from what the teacher's solution printed: `answers` without the prompts of
 * Python's `input()`, and whether it had any.
 */
export function chooseComparison(answers: string[], prompts: boolean): Comparison & { advice: string } {
  const tolerance = answers.some((answer) => /\d\.\d{7}/.test(answer));
  const wordings = answers.map((answer) =>
    [...new Set(answer.replace(NUMBER, " ").match(/\p{L}+/gu))].sort().join(" "),
  );
  const hasWords = wordings.some((wording) => wording !== "");
  // Words that change with the input, such as "prime" and "not prime", are part of the answer.
  const numbersSayAll = new Set(wordings).size === 1 && answers.every((answer) => /\d/.test(answer));
  if (numbersSayAll && (prompts || hasWords)) {
    const advice =
      "Only the numbers in the output are compared, so prompts and wording may differ. If words matter too, change verdict.yaml.";
    return { compare: "numbers", tolerance, advice };
  }
  if (prompts) {
    const advice =
      "Every word of the output is compared, except for the prompts of Python's input(). To let other prompts and wording differ, narrow the pattern in verdict.yaml.";
    return { compare: "words", tolerance, advice };
  }
  const setting = numbersSayAll ? "compare: numbers" : "a pattern";
  const advice = `The whole output is compared. If students may print prompts, set ${setting} in verdict.yaml.`;
  return { compare: "tokens", tolerance, advice };
}
