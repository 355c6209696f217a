// The one judge of whether a failure is right but for its form. It decides no verdict, only a doubt.
import type { CompareRules } from "../../problem/problem.js";
import { type Data, readAll, readPart, sizeOf } from "../../store/data.js";
import { withoutColours } from "../colours.js";
import { compareOutputs, INPUT_READ_BYTES } from "../compare.js";
import type { Failure } from "../failure.js";
import { frameOf, LETTER, NUMBER, wordsOf } from "../numbers/printed.js";
import type { Answers } from "./answers.js";
import type { Doubt, Form } from "./forms.js";
import { formOfNumbers, isNearly } from "./numbers.js";

/** The answer that an output was compared with, and the input that gave both. */
export interface Compared {
  input: Data;
  answer: Data;
  output: Buffer;
}

export const LONGEST_ANSWER_BYTES = 16 * 1024;
/** A program that asks again and again at the end of its input has printed its answer by here. */
const ENDLESS_OUTPUT_BYTES = 2048;
/** A control character: what a program prints from unset memory. */
const STRAY_BYTE = /[^\s -~\x80-\xff]/;
/** The marks that end a word of a sentence. Those of a drawing do not. */
const PUNCTUATION = /(?<=[\w\x80-\xff])[.,:;!]+(?=\s|$)/g;

/** What a failure's own facts suggest, with no look at any output. */
export function doubtOf(failure: Failure): Doubt | undefined {
  const { cause, atTopLevel } = failure;
  if (atTopLevel) return "loading";
  if (failure.ofCommand) return failure.ofCommand;
  if (cause === "command")
    return failure.how === "failed" || failure.how === "unreported" ? undefined : failure.how;
  if (cause === "returned") return failure.only;
  if (cause === "suspect") return failure.suspect === "borrowed" ? "borrowed" : "cheat";
  if (cause === "undefined" && failure.isBorrowed) return "borrowed";
  if (cause === "undefined" && failure.nearName) return "misnamed";
  if (cause === "signature" && !failure.isCallable) return "uncallable";
  if (cause === "argument" && failure.copy) return "copy";
  return cause === "printed" && failure.wanted === "" ? "printed" : undefined;
}

/** Null if what a failed run printed is wrong in more than its form. */
export function formOf(
  { verdict }: Failure,
  compared: Compared,
  rules: CompareRules,
  answers: Answers,
): Form | null {
  if (sizeOf(compared.answer) > LONGEST_ANSWER_BYTES || verdict === "MLE") return null;
  const hasEnded = verdict === "WA" || verdict === "RTE";
  const output = hasEnded ? compared.output : compared.output.subarray(0, ENDLESS_OUTPUT_BYTES);
  const form = formOfOutput({ ...compared, output }, rules, answers);
  return form && verdict !== "WA" ? "ending" : form === "right" ? null : form;
}

/** From the slightest fault to the greatest. */
function formOfOutput(compared: Compared, rules: CompareRules, answers: Answers): Form | "right" | null {
  const answer = readAll(compared.answer);
  if (answer.toString().trim() === "") return null;
  const plain = withoutColours(compared.output);
  const passes = (output: Buffer, looser?: Partial<CompareRules>): boolean =>
    !compareOutputs(answer, output, { ...rules, ...looser }, compared);
  if (passes(compared.output)) return "right";
  if (plain !== compared.output && passes(plain)) return "colours";

  const [expected, actual] = [answer.toString("latin1"), plain.toString("latin1")];
  if (rules.mode === "numbers") {
    const input = readPart(compared.input, 0, INPUT_READ_BYTES).toString("latin1");
    return formOfNumbers(withoutColours(answer).toString("latin1"), actual, input, rules, answers);
  }
  // Whoever chose a stricter mode than "tokens" wants these right too.
  const hasFreeWords = rules.mode === "tokens" && LETTER.test(expected);
  const unpunctuated = (text: string) => text.toLowerCase().replace(PUNCTUATION, "").match(/\S+/g)?.join(" ");
  if (hasFreeWords && passes(plain, { caseSensitive: false })) return "letter-case";
  if (hasFreeWords && unpunctuated(expected) === unpunctuated(actual)) return "punctuation";
  if (rules.mode === "tokens" && onlyNumbersDiffer(expected, actual, rules)) return "number-format";
  if (isAmongOtherText(expected, actual, rules, answers)) return "other-output";
  const isWorded = hasFreeWords && answers.texts.length > 1 && answers.numbersSayAll;
  return isWorded && passes(plain, { mode: "numbers", pattern: null }) ? "wording" : null;
}

function onlyNumbersDiffer(answer: string, output: string, rules: CompareRules): boolean {
  const given = output.match(NUMBER) ?? [];
  // 7 for 07 is wrong wherever zeros are asked for, as in a time or a date.
  const same = (wanted: string, other = ""): boolean =>
    wanted === other || ((wanted + other).includes(".") && isNearly(wanted, other, rules));
  const wanted = answer.match(NUMBER) ?? [];
  return frameOf(answer) === frameOf(output) && wanted.every((number, at) => same(number, given[at]));
}

/** Whether each line of the answer is in the output, in order, and the rest has words or symbols that no answer has. */
function isAmongOtherText(answer: string, output: string, { mode }: CompareRules, answers: Answers): boolean {
  const normal = (text: string): string =>
    mode === "tokens" ? text.toLowerCase().replace(/\s+/g, " ").trim() : text.replaceAll("\r", "");
  const text = normal(output);
  let rest = "";
  let from = 0;
  for (const line of (answer.match(/^.*\S/gm) ?? []).map(normal)) {
    let at = text.indexOf(line, from);
    while (at >= 0 && !standsAlone(text, at, at + line.length)) at = text.indexOf(line, at + 1);
    if (at < 0) return false;
    rest += `${text.slice(from, at)}\n`;
    from = at + line.length;
  }
  rest += text.slice(from);
  // "not prime" holds "prime", but "not" is in other answers.
  const hasNewWord = wordsOf(rest).some((word) => !answers.words.has(word));
  const isNew = (symbol: string): boolean => !answers.texts.some((each) => each.includes(symbol));
  const hasNewSymbol = !/\d/.test(rest) && [...new Set(rest.match(/[^\w\s]/g))].some(isNew);
  return (hasNewWord || hasNewSymbol) && !STRAY_BYTE.test(rest);
}

function standsAlone(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
  return !/([\w-]|\d\.)$/.test(before) && !/^(\w|\.\d)/.test(after);
}
