// Builds the programs and loads the spec that `stress` needs.
import { UsageError } from "../../errors.js";
import type { ProgramPair } from "../../explain/search/try-input.js";
import type { LoadedSpec } from "../../input/spec/load.js";
import { buildSubmission } from "../../judge/build.js";
import { buildChecker } from "../../judge/checking.js";
import type { Judge } from "../../judge/judge.js";
import { buildOwn } from "../../judge/problem-programs.js";
import { answerWith, buildReference } from "../../judge/suite/reference.js";
import { prepareSuite, rulesOf } from "../../judge/suite/suite.js";
import { newTestMaker } from "../../judge/suite/test-maker.js";
import { unpromptedAnswer } from "../../judge/suite/unprompted.js";
import type { Rules } from "../../judge/types.js";
import { searchSpecOf } from "../../judge/validity/is-valid.js";
import { generatingScript } from "../../judge/validity/scripts.js";
import type { Problem } from "../../problem/problem.js";
import type { Given } from "../../problem/test.js";
import { readProgram } from "../../program/identify/identify.js";
import { withNamedFiles } from "../../program/named-files.js";
import type { Program } from "../../program/program.js";
import type { NamedSource } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { asOwnSolution, type Watching } from "../own-solution.js";
import type { StressOptions } from "./options.js";
import { withoutReference } from "./solution-alone.js";

/** The built programs and loaded spec of one stress test. */
export interface StressSetup {
  pair: ProgramPair;
  problem: Problem;
  spec: LoadedSpec | null;
  solution: NamedSource;
  reference: { path: string; program: Program } | null;
  seed: number;
  onProgress: OnProgress;
}

const DEFAULT_TIME_MS = 2000;

export async function setUpStress(
  judge: Judge,
  problem: Problem,
  call: StressOptions & Watching & { seed: number; onProgress: OnProgress },
): Promise<StressSetup> {
  const { seed, onProgress } = call;
  const { checking, generators } = problem;
  const { languages } = judge.builder;
  if (problem.folder === null && (problem.spec ?? generators[0] ?? call.from) === undefined) {
    const script = generatingScript(problem) ?? "";
    if (typeof script === "string") {
      throw new UsageError(
        `With no problem folder, stress needs one of --input and --gen, as in: verdict stress mine.cpp --ref brute.py --gen gen.py\n${script}`.trim(),
      );
    }
  }
  const solution = withNamedFiles(
    asOwnSolution(judge, problem, readProgram(call.solution, languages), call),
    languages,
  );
  const reference = problem.reference && withNamedFiles(problem.reference, languages);
  if (!reference && checking.kind === "compare" && !call.slowest) {
    const message =
      "There is no reference, so only crashes and timeouts are looked for; name one with --ref to compare answers";
    onProgress({ kind: "note", message });
  }
  // A limit that is not stated follows from the problem's own reference, which a brute force is not.
  const rules =
    problem.timeLimitMs === null && call.ref === undefined && problem.reference
      ? (await prepareSuite(judge, problem, onProgress)).rules
      : rulesOf(problem, problem.timeLimitMs ?? DEFAULT_TIME_MS);

  onProgress({ kind: "step", stage: "Building" });
  const maker = await newTestMaker(problem);
  const [program, referenceProgram, spec] = await Promise.all([
    buildSolution(judge, rules, solution, maker.given),
    reference && buildReference(judge, rules, reference, maker.given),
    searchSpecOf(problem),
    buildChecker(judge, checking),
    ...generators.map((generator) => buildOwn(judge, generator, "generator")),
  ]);
  const built = { judge, rules, program, maker, failOnFault: true };
  const setup = { problem, spec, solution, seed, onProgress };
  if (!reference || !referenceProgram) return { ...setup, pair: withoutReference(built), reference: null };
  return {
    ...setup,
    pair: {
      ...built,
      answer: (input) => answerWith(judge, rules, referenceProgram, maker.on(input)),
      unprompted: (input) => unpromptedAnswer(judge, rules, referenceProgram, maker.on(input)),
    },
    reference: { path: reference.path, program: referenceProgram },
  };
}

async function buildSolution(
  judge: Judge,
  rules: Rules,
  solution: NamedSource,
  given: Given,
): Promise<Program> {
  const build = await buildSubmission(judge, rules, solution, given);
  if (build.kind === "built") return build.program;
  throw new UsageError(
    `${solution.path}: the solution does not compile; fix it and try again\n${build.output}`,
  );
}
