// Builds the programs and loads the spec that `stress` needs.

import type { Candidate, SearchSpace } from "../../explain/search/inputs.js";
import type { Numbered } from "../../explain/search/search.js";
import type { FailingInput, ProgramPair, Solution, Unanswered } from "../../explain/search/try-input.js";
import type { ShrinkSpec } from "../../explain/shrink-spec.js";
import { buildSubmission } from "../../judge/build.js";
import { buildChecking, compareRulesOf } from "../../judge/checking.js";
import type { Judge } from "../../judge/judge.js";
import { buildOwn, ownProgram } from "../../judge/problem-programs.js";
import { rulesOf } from "../../judge/suite/preparing.js";
import { answerWith, buildReference } from "../../judge/suite/reference.js";
import { prepareSuite } from "../../judge/suite/suite.js";
import { newTestMaker, type TestMaker } from "../../judge/suite/test-maker.js";
import { unpromptedAnswer } from "../../judge/suite/unprompted.js";
import { searchSpecOf } from "../../judge/validity/is-valid.js";

import type { Problem, StoredTest } from "../../problem/problem.js";
import { onlyGroup } from "../../problem/subtasks.js";
import { readProgram } from "../../program/identify/identify.js";
import { withNamedFiles } from "../../program/named-files.js";
import type { Program } from "../../program/program.js";
import type { NamedSource } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import type { Data } from "../../store/data.js";
import { asOwnSolution, type Watching } from "../own-solution.js";
import { findSamples } from "../samples.js";
import { dialogueAnswers, needsChecker, ownAnswers } from "./dialogue-answer.js";
import type { OptionsForOne } from "./options.js";

export type Built = Solution &
  Answerer & {
    source: NamedSource;
    /** Under a draft: whether an output says that the input has no answer, so that the input is likely invalid. */
    isNoAnswer?(output: Data): boolean;
    /** Whether a failure against the other's answer may be harmless. The user is then told to name a checker. */
    excuses(failure: FailingInput, other: Program): Promise<boolean>;
  };

/** A program whose output is the answer, unless `answer` finds it in another way. */
interface Answerer {
  program: Program;
  answer?: ProgramPair["answer"];
}

/** The built programs and loaded spec of one stress test. */
export interface StressSetup extends SearchSpace {
  /** Those that compile. */
  solutions: [Built, ...Built[]];
  reference: (Answerer & { source: NamedSource }) | null;
  /** With no problem's folder: the samples beside the first of the programs that has any. */
  beside: StoredTest[];
  /** Where the spec is one that nobody has checked. */
  draft?: Draft;
  /** For the first solution. */
  options: OptionsForOne;
  note(message: string | null): void;
}

export interface Draft {
  /** As the draft reads them. */
  samples: Buffer[];
  inputs: Numbered<Candidate>;
  /** Whether the input is more likely invalid than too large for a brute force. */
  passesOver(unanswered: Unanswered): boolean;
  /** A failure as close to the samples as can be found, and a spec that keeps all that it shares with them. */
  toShrink(pair: ProgramPair, found: FailingInput): Promise<{ failure: FailingInput; target: ShrinkSpec }>;
  /** How the input differs from all samples, if it does. */
  beyondSamples(input: Buffer): string | null;
}

const DEFAULT_TIME_MS = 2000;
const NEEDS_CHECKER =
  "The interactor's output file differs between solutions whose dialogues differ, as a count of queries would. Nobody is blamed for that: a checker is needed to judge the file, so name both an interactor and a checker in verdict.yaml";

export async function setUpStress(
  judge: Judge,
  whole: Problem,
  paths: string[],
  call: OptionsForOne & Watching & { seed: number; onProgress: OnProgress },
): Promise<StressSetup> {
  const { seed, onProgress } = call;
  const problem = call.group === undefined ? whole : onlyGroup(whole, call.group);
  const note: StressSetup["note"] = (message) => message && onProgress({ kind: "note", message });
  const { checking, generators } = problem;
  const { languages } = judge.builder;
  const sources = paths.map((path) => {
    const source = readProgram(path, languages, { laidOver: problem.starter });
    return { ...withNamedFiles(asOwnSolution(judge, problem, source, call), languages), path };
  });
  const reference = problem.reference && withNamedFiles(problem.reference, languages);
  if (!reference && checking.kind === "compare" && !call.slowest && paths.length === 1)
    note(
      "There is no reference, so only crashes and timeouts are looked for; name one with --ref to compare answers",
    );
  // A limit that is not stated follows from the problem's own reference, which a brute force is not.
  const rules =
    problem.timeLimitMs === null && call.ref === undefined && problem.reference
      ? (await prepareSuite(judge, whole, onProgress)).rules
      : rulesOf(problem, problem.timeLimitMs ?? DEFAULT_TIME_MS);

  onProgress({ kind: "step", stage: "Building" });
  const maker = await newTestMaker(problem);
  const [builds, referenceProgram, spec] = await Promise.all([
    Promise.all(
      sources.map(async (source) => ({
        source,
        build: await buildSubmission(judge, rules, source, maker.given),
      })),
    ),
    reference && buildReference({ judge, rules, source: reference }, maker.given),
    searchSpecOf(problem),
    buildChecking(judge, checking),
    ...generators.map((generator) => buildOwn(judge, generator, "generator")),
  ]);
  const compiled = builds.filter(({ build }) => build.kind === "built");
  let hasExcused = false;
  const solutions = (compiled.length > 0 ? compiled : builds).map(({ source, build }) => {
    const program = ownProgram(build, source, "solution");
    const solution = { judge, rules, source, program, maker, failOnFault: true };
    const excuses: Built["excuses"] = async (failure, other) => {
      // `grade` would compare the files with the problem's own reference, and fail it.
      if ((reference && call.ref === undefined) || !(await needsChecker(solution, other, failure)))
        return false;
      if (!hasExcused) note(NEEDS_CHECKER);
      hasExcused = true;
      return true;
    };
    return { ...solution, excuses, answer: reference ? undefined : ownAnswers(solution) };
  });
  for (const { source, build } of builds)
    if (build.kind !== "built") note(`${source.path}: does not compile: ${build.summary}`);
  const programs = problem.folder === null ? [...paths, reference?.path ?? []].flat() : [];
  let beside: StoredTest[] = [];
  for (const path of programs) if (beside.length === 0) beside = findSamples(judge, problem, path).tests;
  return {
    ...{ judge, problem, spec, seed, beside, options: call, onProgress, note },
    solutions: solutions as StressSetup["solutions"],
    reference: reference &&
      referenceProgram && {
        source: reference,
        program: referenceProgram,
        answer: dialogueAnswers(problem, solutions[0] as Built, referenceProgram),
      },
  };
}

/** Whether its inputs come from a spec that nobody has checked, or that is still to be drafted from the samples. */
export function needsDraft({ problem, spec, options, solutions }: StressSetup): boolean {
  if (problem.generators.length > 0) return false;
  // Samples of calls are no texts to learn from or to edit.
  if (spec) return !!spec.isDraft && solutions[0].maker.given.kind !== "calls";
  // --save stores a test, which must not be a guess.
  const hasOnlySamples = !!problem.reference && !options.save && problem.tests.every(({ sample }) => sample);
  return options.from === undefined && (problem.folder === null || hasOnlySamples);
}

/** The solution, judged by another program's answers. */
export function against(solution: Solution, other: Answerer | null): ProgramPair {
  if (!other) return withoutReference(solution);
  const { judge, rules, maker } = solution;
  const playOf = (input: Buffer) => ({ judge, rules, program: other.program, test: maker.on(input) });
  return {
    ...solution,
    answer: other.answer ?? ((input) => answerWith(playOf(input))),
    unprompted: (input) => unpromptedAnswer(playOf(input)),
  };
}

/** For inputs that are too large for the reference. A checker may need the reference's answer, so it is not asked. */
export function solutionAlone(pair: Solution): ProgramPair {
  const { rules } = pair;
  if (rules.checking.kind !== "checker") return withoutReference(pair);
  const checking = { kind: "compare", rules: compareRulesOf(rules.checking) } as const;
  return withoutReference({ ...pair, rules: { ...rules, checking } });
}

/** A run then fails by its own bad end, or by the word of a checker or an interactor. */
function withoutReference(pair: Solution): ProgramPair {
  const empty = { kind: "answer", answer: Buffer.alloc(0), cpuMs: null } as const;
  const on: TestMaker["on"] = (input) => {
    const test = pair.maker.on(input);
    return { ...test, expected: { ...test.expected, kind: "clean-end" } };
  };
  return { ...pair, maker: { ...pair.maker, on }, answer: async () => empty };
}
