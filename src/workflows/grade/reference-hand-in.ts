// Hand-ins lose the files that the tests do not seem to use. The reference shows whether that guess is safe.

import { extname } from "node:path";
import { UsageError } from "../../errors.js";
import type { OpenProblem } from "../../judge/service/service.js";
import { judgeSubmission } from "../../judge/submission.js";
import { valuesSpecOf } from "../../judge/suite/test-maker.js";
import type { Suite } from "../../judge/types.js";
import { wordsIn } from "../../problem/own-names.js";
import type { Problem, StoredTest } from "../../problem/problem.js";
import { hasCode, stepsOf } from "../../problem/test.js";
import { type IdentifyOptions, identifyProgram } from "../../program/identify/identify.js";
import { type Source, textOf } from "../../program/source.js";
import { hasOwnMakefile } from "../../program/starter/starter.js";
import { sourcesOf } from "../../program/unit/unit-file.js";
import { firstFew } from "../../text.js";

export async function identifyOptionsOf(problem: Problem): Promise<IdentifyOptions> {
  const { starter, commands = {} } = problem;
  if (starter)
    return {
      laidOver: starter,
      made: hasOwnMakefile(starter),
      testCode: Object.values(commands)
        .map(({ run }) => run)
        .join("\n"),
    };
  const drawsCalls = (await valuesSpecOf(problem))?.destination === "calls";
  const isCalled = (test: StoredTest) => hasCode(test) || (!test.written && drawsCalls);
  const makesInputs = problem.spec !== null || problem.generators.length > 0;
  const unitFiles = Object.values(problem.unitFiles ?? {}).flatMap(({ path, files }) =>
    sourcesOf(files).filter((file) => extname(file.path) === extname(path)),
  );
  const steps = problem.tests.flatMap(({ given }) => stepsOf(given));
  // A spec may call anything that the reference has. With no reference, what the tests name is unknown.
  const drawn = drawsCalls ? (await problem.referenceNames())?.written : [];
  const words = [...steps.flatMap(wordsIn), ...(drawn ?? [])];
  return {
    include: problem.include,
    expected: [problem.reference?.entry ?? [], problem.reference?.files.map(({ path }) => path) ?? []].flat(),
    testCode: drawn ? [textOf(unitFiles), ...words].join("\n") : "",
    made: problem.project.make !== undefined,
    called: problem.tests.every(isCalled) && (!makesInputs || drawsCalls),
  };
}

/** UsageError if a student who handed in the reference's own files would fail for lack of one. */
export async function requireFilesAreFound({ judge, problem }: OpenProblem, suite: Suite): Promise<void> {
  const { reference } = problem;
  if (!reference || reference.files.length < 2) return;
  const options = await identifyOptionsOf(problem);
  if (!options.called) return;
  const found = identifyProgram(
    [...reference.files, ...(reference.data ?? [])],
    judge.builder.languages,
    options,
  );
  if (found.kind !== "program") return;
  const lost = reference.files.filter(
    ({ bytes }) => !found.source.files.some((file) => file.bytes.equals(bytes)),
  );
  if (lost.length === 0) return;
  // The reference has freedoms, such as to leak, so it is compared with itself under a student's rules.
  const failuresOf = async (source: Source): Promise<number> => {
    const { results, verdict } = await judgeSubmission(judge, suite, source);
    return [verdict, ...results.map((each) => each.verdict)].filter((each) => /WA|RTE|CE/.test(each)).length;
  };
  const failures = await failuresOf(found.source);
  if (failures === 0 || failures <= (await failuresOf(reference))) return;
  throw new UsageError(
    `${reference.path}: as a hand-in it would fail, because the tests do not name ${firstFew(lost.map(({ path }) => path))}, which would be left out; name each such class in a test's code`,
  );
}
