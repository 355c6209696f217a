// A stress test whose spec is only a draft: one that we write from the samples now, or that nobody has edited since.
import { UsageError } from "../../../errors.js";
import type { Candidate } from "../../../explain/search/inputs.js";
import { search } from "../../../explain/search/search.js";
import {
  type FailingInput,
  hitLimit,
  type ProgramPair,
  tryInput,
  withTimeLimit,
} from "../../../explain/search/try-input.js";
import { ownShrinkSpec } from "../../../explain/shrink-spec.js";

import type { Notable } from "../../../input/generate/hard/hard-inputs.js";
import { validateInput } from "../../../input/parse/validate.js";

import type { Answer } from "../../../judge/suite/reference.js";
import { isValid, specOf } from "../../../judge/validity/is-valid.js";
import { generatingScript } from "../../../judge/validity/validators.js";
import type { Source } from "../../../program/source.js";
import { type Data, readPart } from "../../../store/data.js";
import type { Watching } from "../../own-solution.js";
import { against, type Draft, type StressSetup } from "../set-up.js";
import { draftFileFor, saveDraft } from "./file.js";
import { stagedInputs, stageInputs } from "./inputs.js";
import { learnPromises } from "./learn.js";
import { MOST_BYTES, readSamples } from "./samples.js";

/** Many a drawn input may hang the reference, so it gets only a few times as long as the samples need. */
const REFERENCE_TIME = { factor: 4, extraMs: 250 };
const CLOSER = { runs: 200, ms: 1500 };
const MOST_TIMED_SAMPLES = 8;
/** What a program prints when it has searched in vain for an answer that the problem promises. */
const NO_ANSWER = { pattern: /^\s*(None|null|undefined|-?nan|NaN)?\s*$/, bytes: 256 };

/** With no spec in `given`, it saves one. */
export async function withDraft(given: StressSetup, { watch }: Watching): Promise<StressSetup> {
  const read = readSamples(given);
  if (read instanceof UsageError && !given.spec) {
    // Its stored tests can still be tried.
    if (given.problem.folder !== null) return given;
    throw new UsageError(`${read.message}\n${generatingScript(given.problem) ?? ""}`.trim());
  }
  // An earlier draft serves without its samples too.
  const drafter = read instanceof UsageError ? null : read;
  const samples = drafter?.samples ?? [];
  const file = given.spec ? null : draftFileFor(given, samples);
  const using = async (setup: StressSetup, path: string): Promise<StressSetup> => {
    const problem = { ...setup.problem, spec: path, loadedSpecs: new Map() };
    watch?.(path);
    return { ...setup, problem, spec: await specOf(problem) };
  };
  if (file?.isUsers) {
    given.note(`${file.path}: you have changed this draft, so it is used as it is; delete it for a new one`);
    const own = await using(given, file.path);
    return own.spec?.isDraft ? withDraft(own, { watch }) : own;
  }

  given.onProgress({ kind: "step", stage: "Reading the samples" });
  const { answer, longest, ...programs } = await tryOnSamples(given, samples);
  const isSearch = given.options.from === undefined;
  const learnt = drafter && answer && isSearch ? await learnPromises(given, drafter, answer) : undefined;
  const far = drafter?.draft("far", learnt) ?? drafter?.draft("far");
  if (file && far) saveDraft(file.path, far.statements, samples);
  const setup = { ...(file ? await using(given, file.path) : given), ...programs };
  const { judge, problem, spec, options } = setup;
  if (!spec) throw new UsageError(`${options.solution}: no spec could be drafted; pass --input or --gen`);

  const [close, near] = (["close", "near"] as const).map((reach) => drafter?.draft(reach, learnt));
  const specs = [close ?? [], near ?? [], spec].flat();
  const material = { samples, notable: notableIn([...setup.solutions, setup.reference ?? []].flat()) };
  const stages = specs.map((each) => stageInputs(setup, each, material, each === spec));
  const stageOf = (input: Buffer): number => specs.findIndex((each) => validateInput(each, input).ok);

  const closer = async (pair: ProgramPair, found: FailingInput): Promise<FailingInput> => {
    const test = async ({ make }: Candidate) => {
      const tried = await tryInput(pair, await make());
      return tried.kind === "failed" ? tried : { kind: "passed" as const };
    };
    for (const stage of isSearch ? specs.slice(0, Math.max(0, stageOf(found.input))) : []) {
      const inputs = stageInputs({ ...setup, seed: setup.seed - 1 }, stage, material);
      const { found: closer } = await search(inputs, test, { ...CLOSER, lanes: () => judge.sandbox.jobs });
      if (closer) return closer;
    }
    return found;
  };
  const draft: Draft = {
    samples,
    inputs: stagedInputs(stages),
    passesOver: (unanswered) => !hitLimit(unanswered) || unanswered.input.length <= longest,
    async toShrink(pair, found) {
      const failure = await closer(pair, found);
      const { input } = failure;
      const around = input.length <= MOST_BYTES && drafter?.including(input)?.draft("close", learnt);
      const target = ownShrinkSpec(setup, around || spec);
      const accepts = (other: Buffer): Promise<boolean> => isValid(judge, problem, other);
      return { failure, target: { ...target, accepts } };
    },
    beyondSamples(input) {
      const read = close && validateInput(close, input);
      return read && !read.ok ? read.message : null;
    },
  };
  return { ...setup, draft };
}

/** A program's behaviour is likely to change at the numbers and words that it names. */
function notableIn(programs: { source: Source }[]): Notable {
  const code = programs
    .flatMap(({ source }) => source.files.map(({ bytes }) => bytes.toString("latin1")))
    .join(" ");
  const all = (pattern: RegExp): string[] => [...new Set(code.match(pattern))];
  return { numbers: all(/\b\d{2,15}\b/g).map(Number), words: all(/(?<=["'])[^\s"',]{2,40}(?=["'])/g) };
}

/** Who answers, how long that may take, and what counts as an answer. Searching and shrinking both go by this. */
async function tryOnSamples({ solutions, reference: own, options }: StressSetup, all: Buffer[]) {
  const [first] = solutions;
  // With no reference, an input is doubtful if every solution fails on it.
  const answerers = own ? [own] : solutions.length > 1 ? solutions : [];
  const answerWithin = async (timeMs: number, input: Buffer) => {
    const quick = withTimeLimit(against(first, null), timeMs);
    let given: Answer | undefined;
    for (const answerer of answerers)
      if (given?.kind !== "answer") given = await against(quick, answerer).answer(input);
    return given as Answer;
  };
  const samples = all.toSorted((a, b) => a.length - b.length).slice(0, MOST_TIMED_SAMPLES);
  let [slowestMs, longest, alwaysAnswers] = [0, 0, true];
  for (const sample of answerers.length > 0 ? samples : []) {
    const given = await answerWithin(Infinity, sample);
    if (given.kind === "failed") break;
    [slowestMs, longest] = [Math.max(slowestMs, given.cpuMs ?? Infinity), sample.length];
    alwaysAnswers &&= !isBlank(given.answer);
  }
  if (longest === 0) return { answer: null, longest };

  // The user's own input may be large.
  const { factor, extraMs } = REFERENCE_TIME;
  const timeMs = options.from === undefined ? Math.ceil(factor * slowestMs + extraMs) : Infinity;
  const isNoAnswer = (output: Data): boolean => alwaysAnswers && isBlank(output);
  const answer = async (input: Buffer): Promise<Answer> => {
    const given = await answerWithin(timeMs, input);
    return given.kind === "answer" && isNoAnswer(given.answer)
      ? { kind: "failed", verdict: "WA", cause: "ended", should: { verb: "print", what: "an answer" } }
      : given;
  };
  const voters = solutions.map((each) => ({ ...each, isNoAnswer })) as StressSetup["solutions"];
  return { reference: own && { ...own, answer }, solutions: voters, answer, longest };
}

function isBlank(output: Data): boolean {
  const head = readPart(output, 0, NO_ANSWER.bytes);
  return head.length < NO_ANSWER.bytes && NO_ANSWER.pattern.test(`${head}`);
}
