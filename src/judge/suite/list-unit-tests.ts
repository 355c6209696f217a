// Lists the tests in a file of unit tests, by running it on the reference.

import { reasonOf } from "../../check/reason.js";
import { UsageError } from "../../errors.js";
import type { ListUnitTests, Observed, UnitList, UnitListing } from "../../problem/written/unit-tests.js";
import { isPartOf, type Source } from "../../program/source.js";
import { hasFiles } from "../../program/starter/starter.js";
import { nameOfSuspicion, type UnitReplies } from "../../program/unit/protocol.js";
import type { UnitFile, UnitFramework } from "../../program/unit/unit-file.js";
import { frameworkOf } from "../../program/unit/with-unit-tests.js";
import { runWatchingReads } from "../../sandbox/watch-reads.js";
import type { RunOptions } from "../execute.js";
import { endsBadly, type Perform, runUnitTests } from "../graders/unit/batches.js";
import { gradedOf } from "../graders/unit/unit.js";
import type { Judge } from "../judge.js";
import { despiteLoad } from "../reruns/timing.js";
import { passedIn, shownFiles, type TryFiles } from "./shown-unit-files.js";

/** For all of a file's tests together. */
const LIMITS = { timeMs: 120_000, memoryMiB: 2048, outputBytes: 256 * 2 ** 20 };
const MOST_TESTS = 2000;

/** Lists a file's tests by running them on the reference, which must pass. Each list is made once. */
export function unitTestLister(open: () => Promise<Judge>): ListUnitTests {
  return async (listing) => {
    const judge = await open();
    const { reference, file, include, starter, ...rest } = listing;
    const programKey = await judge.builder.keyOf(reference, {
      target: { kind: "unit", file },
      include,
      starter,
    });
    return judge.store.memo(["unit tests", programKey, rest], async () => {
      const { tests, observed } = await listed(judge, listing);
      const known = { ...listing, file: { ...file, ...observed } };
      const hasShown = listing.show && tests.some(({ isHidden, isSkipped }) => !isHidden && !isSkipped);
      const shown = hasShown
        ? await shownFiles(judge, known, tests, (files) => tryFiles(judge, known, files))
        : null;
      return { tests, observed, shown };
    });
  };
}

async function tryFiles(judge: Judge, listing: UnitListing, files: UnitFile["files"]): ReturnType<TryFiles> {
  let read: string[] = [];
  const ran = await runAll(judge, { ...listing, file: { ...listing.file, files } }, async (request) => {
    const watched = await runWatchingReads(judge.sandbox, request);
    read = watched.read;
    return watched.run;
  });
  return ran.kind === "built" ? { replies: ran.replies, read } : null;
}

async function listed(judge: Judge, listing: UnitListing): Promise<Omit<UnitList, "shown">> {
  const framework = frameworkOf(listing.file, judge.builder.languages);
  const tryWith = (observed: Observed) =>
    passAll(judge, { ...listing, file: { ...listing.file, ...observed } });
  let { observed, replies } = await firstThatPasses(waysToRun(listing, framework), tryWith);
  const again = framework.idsAreNames ? await tryWith(observed) : replies;
  if (!(again instanceof UsageError) && String([...again.tests.keys()]) !== String([...replies.tests.keys()]))
    ({ observed, replies } = await firstThatPasses([{ ...observed, isNumbered: true }], tryWith));
  await requireSubmissionIsUsed(judge, { ...listing, file: { ...listing.file, ...observed } });
  const tests = [...replies.tests].map(([id, result]) => ({
    id,
    name: result?.name ?? id,
    weight: result?.weight ?? null,
    isHidden: result?.hidden ?? false,
    isSkipped: result?.status === "skipped",
  }));
  const suspicions = [...replies.tests.values()].flatMap((result) => result?.suspicions ?? []);
  return { tests, observed: { ...observed, allowed: [...new Set(suspicions.map(nameOfSuspicion))] } };
}

/** Where the reference's files may lie, and from which folder the tests may run. The likeliest come first. */
function waysToRun({ file, layouts }: UnitListing, { mayRunInOwnFolder }: UnitFramework): Observed[] {
  const [plain, ...deeper] = layouts.map((paths): Observed => ({ paths }));
  const places = [...(plain ? [plain] : []), {}, ...deeper];
  const hasOwnFolder = mayRunInOwnFolder && file.path.includes("/");
  return [
    ...places,
    ...(hasOwnFolder ? places : []).map((way): Observed => ({ ...way, runsInOwnFolder: true })),
  ];
}

/** If none passes, it throws the failure of the way that goes by the tests' imports. */
async function firstThatPasses(
  ways: Observed[],
  tryWith: (way: Observed) => Promise<UnitReplies | UsageError>,
): Promise<{ observed: Observed; replies: UnitReplies }> {
  let failure: UsageError | undefined;
  for (const way of ways) {
    const result = await tryWith(way);
    if (!(result instanceof UsageError)) return { observed: way, replies: result };
    if (!way.runsInOwnFolder && !way.paths) failure = result;
    failure ??= result;
  }
  throw failure;
}

/** The replies of a run in which the reference passes; else what to tell the teacher. */
async function passAll(judge: Judge, listing: UnitListing): Promise<UnitReplies | UsageError> {
  const { reference, file } = listing;
  const remedy = "Fix the one that is wrong. If the tests lack a file, name it under files in tests.yaml";
  const build = await runAll(judge, listing);
  if (build.kind !== "built")
    return new UsageError(
      `${reference.path}: the reference does not compile with ${file.path}. ${remedy}\n${build.output}`,
    );
  const { run, replies } = build;
  const ended = [...replies.tests].filter(([, result]) => result?.status !== "skipped");
  const stopped = replies.outside.filter(({ status }) => status !== "skipped");
  const played = [
    ...ended.map(([id, result]) => ({ result, name: result?.name ?? id })),
    ...[...stopped, ...(endsBadly(run, replies) ? [null] : [])].map((result) => ({ result, name: "" })),
  ];
  for (const { result, name } of played) {
    const { decision, run: own } = gradedOf({ run, result }, build.program, { limits: LIMITS });
    if (decision.verdict === "AC") continue;
    const what = name ? `test ${name} of ${file.path}` : file.path;
    const failure = new UsageError(
      `${reference.path}: the reference fails on ${what}: ${reasonOf(decision)}. ${remedy}\n${own.stderr}`.trim(),
    );
    // Another layout would only hang again.
    if (decision.verdict === "TLE") throw failure;
    return failure;
  }
  if (ended.length === 0 || ended.length > MOST_TESTS) {
    const found = ended.length === 0 ? "no test that is not skipped" : `over ${MOST_TESTS} tests`;
    return new UsageError(
      `${file.path}: ${file.framework} finds ${found} in it; change it, or take it out of tests.yaml`,
    );
  }
  return replies;
}

/** A solution that lies beside the tests would be taken for their helper, and would pass for every student. */
async function requireSubmissionIsUsed(judge: Judge, { file, include, starter }: UnitListing): Promise<void> {
  const language = judge.builder.languages[file.language];
  const { settings } = frameworkOf(file, judge.builder.languages);
  const helpers = Object.keys(file.files)
    .filter((path) => path !== file.path && file.files[path] !== "" && !settings.test(path))
    .filter((path) => language && isPartOf(language, path));
  if (helpers.length === 0 || hasFiles(starter)) return;
  const nothing: Source = { language: file.language, files: [], entry: null };
  const ran = await runAll(judge, { reference: nothing, file, include, starter });
  if (ran.kind !== "built" || !passedIn(ran.replies) || ran.replies.outside.length > 0) return;
  throw new UsageError(
    `${file.path}: passes with no submission at all, as it uses ${helpers.join(", ")} from the problem's folder; move the solution to submissions/accepted/`,
  );
}

type Trial = Pick<UnitListing, "file" | "include" | "starter"> & { reference: Source; habits?: boolean };

/** Builds the file with the reference, and runs all its tests. */
async function runAll(judge: Judge, { reference, file, include, starter, habits }: Trial, perform?: Perform) {
  const build = await judge.builder.build(reference, {
    target: { kind: "unit", file },
    include,
    starter,
    habits,
  });
  if (build.kind !== "built") return build;
  const run = (how: RunOptions) => runUnitTests(judge, build.program, file, [], how, perform);
  return { ...build, ...(await despiteLoad(build.program, { limits: LIMITS }, run)) };
}
