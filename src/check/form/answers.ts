// What a suite's answers show together about which part of an answer is the result, and which is only its form.

import { type Data, readPart } from "../../store/data.js";
import { hasTolerance, type Tolerance, withinTolerance } from "../floats.js";
import { countNumbers, NUMBER, wordsOf } from "../numbers/printed.js";

const START_BYTES = 4096;

export type Answers = ReturnType<typeof studyAnswers>;

/** `texts` are the answers as Latin-1. */
export function studyAnswers(texts: string[]) {
  const wordings = texts.map((text) => [...new Set(wordsOf(text.replace(NUMBER, " ")))].join());
  const counts = texts.map(countNumbers);
  const byCount = new Map(counts.map((count, at) => [count, wordings[at]]));
  return {
    texts,
    words: new Set(texts.flatMap(wordsOf)),
    /** The task prints a list, so one more number is a wrong result. */
    varyInLength: byCount.size > 1,
    /** Their words follow from how many numbers each holds, as with "two roots" and "no roots", but not "prime". */
    numbersSayAll: counts.some(Boolean) && counts.every((count, at) => byCount.get(count) === wordings[at]),
    /** Each has numbers, in the same words. */
    areNumbers: counts.every(Boolean) && new Set(wordings).size === 1,
  };
}

/** A fixed number that passes for every number in these answers although they differ, if the tolerance allows one. */
export function numberThatAlwaysPasses(tolerance: Tolerance, answers: Data[]): number | undefined {
  if (!hasTolerance(tolerance)) return undefined;
  let [least, most] = [Infinity, -Infinity];
  for (const number of answers.flatMap((answer) => openingOf(answer).match(NUMBER) ?? []))
    [least, most] = [Math.min(least, Number(number)), Math.max(most, Number(number))];
  const passes = (guess: number): boolean =>
    (least !== most || guess !== least) &&
    [least, most].every((answer) => withinTolerance(String(answer), String(guess), tolerance));
  // A relative tolerance is centred on the harmonic mean, an absolute one on the middle.
  return [0, (least + most) / 2, (2 * least * most) / (least + most)].find(passes);
}

export function openingOf(answer: Data): string {
  return readPart(answer, 0, START_BYTES).toString("latin1");
}
