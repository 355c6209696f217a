// Builds the programs and loads the spec that `stress` needs.
import { UsageError } from "../../errors.js";
import type { SearchSpace } from "../../explain/search/inputs.js";
import type { ProgramPair, Solution } from "../../explain/search/try-input.js";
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
import { generatingScript } from "../../judge/validity/validators.js";
import type { Problem } from "../../problem/problem.js";
import { readProgram } from "../../program/identify/identify.js";
import { withNamedFiles } from "../../program/named-files.js";
import type { Program } from "../../program/program.js";
import type { NamedSource } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { asOwnSolution, type Watching } from "../own-solution.js";
import type { StressOptions } from "./options.js";

/** The built programs and loaded spec of one stress test. */
export interface StressSetup extends SearchSpace {
  pair: ProgramPair;
  reference: { source: NamedSource; program: Program } | null;
  options: StressOptions;
  note(message: string | null): void;
}

const DEFAULT_TIME_MS = 2000;

export async function setUpStress(
  judge: Judge,
  problem: Problem,
  call: StressOptions & Watching & { seed: number; onProgress: OnProgress },
): Promise<StressSetup> {
  const { seed, onProgress } = call;
  const note: StressSetup["note"] = (message) => message && onProgress({ kind: "note", message });
  const { checking, generators } = problem;
  const { languages } = judge.builder;
  const hasInputs = problem.folder !== null || (problem.spec ?? generators[0] ?? call.from) !== undefined;
  const script = hasInputs || (generatingScript(problem) ?? "");
  if (typeof script === "string") {
    throw new UsageError(
      `With no problem folder, stress needs one of --input and --gen, as in: verdict stress mine.cpp --ref brute.py --gen gen.py\n${script}`.trim(),
    );
  }
  const own = asOwnSolution(
    judge,
    problem,
    readProgram(call.solution, languages, { laidOver: problem.starter }),
    call,
  );
  const solution = withNamedFiles(own, languages);
  const reference = problem.reference && withNamedFiles(problem.reference, languages);
  if (!reference && checking.kind === "compare" && !call.slowest)
    note(
      "There is no reference, so only crashes and timeouts are looked for; name one with --ref to compare answers",
    );
  // A limit that is not stated follows from the problem's own reference, which a brute force is not.
  const rules =
    problem.timeLimitMs === null && call.ref === undefined && problem.reference
      ? (await prepareSuite(judge, problem, onProgress)).rules
      : rulesOf(problem, problem.timeLimitMs ?? DEFAULT_TIME_MS);

  onProgress({ kind: "step", stage: "Building" });
  const maker = await newTestMaker(problem);
  const [program, referenceProgram, spec] = await Promise.all([
    buildSubmission(judge, rules, solution, maker.given).then((build) =>
      ownProgram(build, solution, "solution"),
    ),
    reference && buildReference({ judge, rules, source: reference }, maker.given),
    searchSpecOf(problem),
    buildChecking(judge, checking),
    ...generators.map((generator) => buildOwn(judge, generator, "generator")),
  ]);
  const built = { judge, rules, source: solution, program, maker, failOnFault: true };
  const setup = { judge, problem, spec, seed, options: call, onProgress, note };
  if (!reference || !referenceProgram) return { ...setup, pair: withoutReference(built), reference: null };
  const playOf = (input: Buffer) => ({ judge, rules, program: referenceProgram, test: maker.on(input) });
  const pair: ProgramPair = {
    ...built,
    answer: (input) => answerWith(playOf(input)),
    unprompted: (input) => unpromptedAnswer(playOf(input)),
  };
  return { ...setup, pair, reference: { source: reference, program: referenceProgram } };
}

/** For inputs that are too large for the reference. A checker may need the reference's answer, so it is not asked. */
export function solutionAlone(pair: ProgramPair): ProgramPair {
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
