// Tells whether a rejected output differs from the answer only in form. It decides no verdict, only a doubt.
import type { CompareRules } from "../problem/problem.js";
import { type Data, readAll, readPart } from "../store/data.js";
import { withoutColours } from "./colours.js";
import { compareOutputs } from "./compare.js";
import { isRounded, type NumbersDifference, numbersDifference } from "./numbers/difference.js";
import { sameNumber } from "./numbers/numbers.js";
import { countNumbers, LETTER, NUMBER, wordsOf } from "./numbers/printed.js";

export type FormDifference =
  NumbersDifference | "none" | "colours" | "letter-case" | "punctuation" | "wording";

/** The suite's answers, as Latin-1, and every word in them. */
export interface KnownAnswers {
  answers: string[];
  words: Set<string>;
}

/** A control character: what a program prints from unset memory. */
const STRAY_BYTE = /[^\s -~\x80-\xff]/;
const INPUT_READ_BYTES = 64 * 1024;

/** Null if the output is wrong in more than its form. */
export function formDifference(
  test: { input: Data; answer: Data },
  output: Buffer,
  rules: CompareRules,
  known: KnownAnswers,
): FormDifference | null {
  const answer = readAll(test.answer);
  if (answer.toString().trim() === "") return null;
  const passes = (text: Buffer, under = rules): boolean => !compareOutputs(answer, text, under, test);
  if (passes(output)) return "none";
  const plain = withoutColours(output);
  if (plain !== output && passes(plain)) return "colours";

  const text = plain.toString("latin1");
  if (rules.mode === "numbers") {
    const input = readPart(test.input, 0, INPUT_READ_BYTES).toString("latin1");
    return numbersDifference(withoutColours(answer), text, input, rules, known.answers);
  }
  if (rules.mode === "tokens" && passes(plain, { ...rules, caseSensitive: false })) return "letter-case";
  const expected = answer.toString("latin1");
  if (rules.mode === "tokens" && LETTER.test(expected) && unpunctuated(expected) === unpunctuated(text))
    return "punctuation";
  if (rules.mode === "tokens" && onlyNumbersDiffer(expected, text, rules)) return "number-format";
  if (isAmongOtherText(expected, text, rules, known)) return "other-output";
  const worded =
    rules.mode === "tokens" &&
    LETTER.test(expected) &&
    known.answers.length > 1 &&
    numbersSayAll(known.answers);
  return worded && passes(plain, { ...rules, mode: "numbers", pattern: null }) ? "wording" : null;
}

/**
 * Whether the words of these answers follow from how many numbers each holds, as with "two roots", "one root" and
 * "no roots". Others, such as "prime" and "not prime", are part of the result.
 */
function numbersSayAll(answers: string[]): boolean {
  const wordings = answers.map((answer) => [...new Set(wordsOf(answer.replace(NUMBER, " ")))].sort().join());
  const counts = answers.map(countNumbers);
  const byCount = new Map(counts.map((count, at) => [count, wordings[at]]));
  return counts.some(Boolean) && counts.every((count, at) => byCount.get(count) === wordings[at]);
}

/** Without the marks that end a word of a sentence. Those of a drawing stay. */
function unpunctuated(text: string): string {
  return text
    .toLowerCase()
    .replace(/(?<=[\w\x80-\xff])[.,:;!]+(?=\s|$)/g, "")
    .trim()
    .split(/\s+/)
    .join(" ");
}

function onlyNumbersDiffer(answer: string, output: string, rules: CompareRules): boolean {
  const frame = (text: string): string => text.replace(NUMBER, "#").trim().split(/\s+/).join(" ");
  const given = output.match(NUMBER) ?? [];
  const same = (wanted: string, at: number): boolean =>
    // 7 for 07 is wrong wherever zeros are asked for, as in a time or a date.
    wanted === given[at] ||
    (`${wanted}${given[at]}`.includes(".") &&
      (sameNumber(wanted, given[at] ?? "", rules) || isRounded(wanted, given[at] ?? "")));
  return frame(answer) === frame(output) && (answer.match(NUMBER) ?? []).every(same);
}

/** Whether each line of the answer is in the output, in order, and the rest has words or symbols that no answer has. */
function isAmongOtherText(answer: string, output: string, rules: CompareRules, known: KnownAnswers): boolean {
  const normal = (text: string): string =>
    rules.mode === "tokens" ? text.toLowerCase().replace(/\s+/g, " ") : text.replaceAll("\r", "");
  const text = normal(output);
  let rest = "";
  let from = 0;
  for (const line of answer.match(/^.*\S/gm) ?? []) {
    const wanted = rules.mode === "tokens" ? normal(line).trim() : line;
    let at = text.indexOf(wanted, from);
    while (at >= 0 && !standsAlone(text, at, at + wanted.length)) at = text.indexOf(wanted, at + 1);
    if (at < 0) return false;
    rest += `${text.slice(from, at)}\n`;
    from = at + wanted.length;
  }
  rest += text.slice(from);
  // "not prime" holds "prime", but "not" is in other answers.
  const newWord = wordsOf(rest).some((word) => !known.words.has(word));
  const newSymbol =
    !/\d/.test(rest) &&
    [...new Set(rest.match(/[^\w\s]/g))].some(
      (symbol) => !known.answers.some((each) => each.includes(symbol)),
    );
  return (newWord || newSymbol) && !STRAY_BYTE.test(rest);
}

function standsAlone(text: string, start: number, end: number): boolean {
  return (
    !/([\w-]|\d\.)$/.test(text.slice(Math.max(0, start - 2), start)) &&
    !/^(\w|\.\d)/.test(text.slice(end, end + 2))
  );
}
