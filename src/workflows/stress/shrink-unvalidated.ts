// Shrinks a generator's input when no spec or validator says what is valid.

import { reasonOf } from "../../check/reason.js";
import { search } from "../../explain/search/search.js";
import {
  type FailingInput,
  failsAlike,
  hitLimit,
  type ProgramPair,
  tryInput,
} from "../../explain/search/try-input.js";
import { type ShrinkBudget, type ShrinkResult, shrinkFailure } from "../../explain/shrink-failure.js";
import type { ShrinkSpec } from "../../explain/shrink-spec.js";
import { type Data, readPart } from "../../store/data.js";
import { keepInput } from "./files.js";
import type { OptionsForOne } from "./options.js";

const SAMPLES_MS = 5000;
/** The reference answers at least this many samples, to show what its answers are like. */
const ANSWERED_SAMPLES = 30;
const ANSWER_BYTES = 4096;
const FEW_WORDS = 4;

/**
 * Shrinks a failure when there is a generator but no spec or validator. The reference then serves as a check:
 * a candidate is dropped if its answer is of a kind that no generated input has, such as -1 or IMPOSSIBLE.
 * Where there is a sign of a promise that shrinking cannot see, the result is the smallest failing input that
 * the generator itself printed, and the note says why.
 */
export async function shrinkUnvalidated(
  pair: ProgramPair,
  target: ShrinkSpec,
  found: FailingInput,
  budget: ShrinkBudget,
  options: OptionsForOne,
): Promise<{ shrunk: ShrinkResult; note: string | null }> {
  const words = new Set(wordsIn(found.answer));
  const samples = target.smallInputs(Infinity);
  const learn = async (input: Buffer): Promise<null> => {
    const given = await pair.answer(input);
    for (const word of given.kind === "answer" ? wordsIn(given.answer) : []) words.add(word);
    return null;
  };
  const sampling = { ms: SAMPLES_MS, lanes: () => pair.judge.sandbox.jobs };
  await search(samples.slice(0, ANSWERED_SAMPLES), learn, sampling);
  const smaller = await search(
    samples.filter(({ length }) => length < found.input.length),
    (input) => tryInput(pair, input).then((tried) => (failsAlike(tried, found) ? tried : null)),
    sampling,
  );
  const generated = smaller.found ?? found;
  for (const word of wordsIn(generated.answer)) words.add(word);

  let crash: string | null = null;
  const answer: ProgramPair["answer"] = async (input) => {
    const given = await pair.answer(input);
    if (given.kind === "failed" && !hitLimit(given)) crash ??= reasonOf(given);
    const isUsual =
      given.kind === "failed" ||
      words.size > FEW_WORDS ||
      wordsIn(given.answer).every((word) => words.has(word));
    return isUsual
      ? given
      : { kind: "failed", verdict: "WA", cause: "uncomparable", what: "a new kind of answer" };
  };
  const shrunk = await shrinkFailure({ ...pair, answer }, target, generated, { ...budget, smallInputs: 0 });
  const unshrunk =
    options.from === undefined || generated !== found
      ? "This is the smallest failing input that the generator printed"
      : "This input is as you gave it";
  const remedy = "To shrink it safely, pass --validator or --input";
  if (shrunk.stoppedBecause === "layout")
    return {
      shrunk,
      note: `${unshrunk}: it was not shrunk, since its layout could not be inferred. ${remedy}`,
    };
  if (crash === null || shrunk.failure.input.equals(generated.input)) return { shrunk, note: null };
  return {
    shrunk: { ...shrunk, failure: generated, stoppedBecause: "layout" },
    note: `${unshrunk}. On a shrunk one the reference ${crash}, so the problem may have a promise that shrinking cannot see. ${remedy}. A smaller input that fails, but may be invalid, is in ${keepInput(options, shrunk.failure.input)}`,
  };
}

/** What an answer holds besides numbers from 0 up. All negative numbers count as one word. */
function wordsIn(answer: Data): string[] {
  const tokens = readPart(answer, 0, ANSWER_BYTES).toString().match(/\S+/g) ?? ["(nothing)"];
  return tokens.flatMap((token) => (/^[\d.]+$/.test(token) ? [] : /^-[\d.]*$/.test(token) ? "-" : token));
}
