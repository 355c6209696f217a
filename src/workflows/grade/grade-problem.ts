// Grades a class on one problem: prepare the suite, judge, hack, explain.

import type { Course } from "../../classroom/policy/course.js";
import { UsageError } from "../../errors.js";
import { cautionsOf } from "../../explain/cautions.js";
import { referenceMemoryFault } from "../../explain/reference-memory.js";
import { buildMeanwhile, judgeClass } from "../../judge/service/class.js";
import type { OpenProblem } from "../../judge/service/service.js";
import { trustedSuite } from "../../judge/suite/empty-hand-in.js";
import { limitsToShow, rulesOf, suiteSeed } from "../../judge/suite/preparing.js";
import { addTests, prepareSuite } from "../../judge/suite/suite.js";
import { suiteHash } from "../../judge/suite/suite-hash.js";
import { newTestMaker } from "../../judge/suite/test-maker.js";
import type { Judgement, Suite } from "../../judge/types.js";
import type { OnProgress } from "../../progress.js";
import type { Report } from "../../report/model/report.js";
import { counted } from "../../text.js";
import { requireFilesAreFound } from "./reference-hand-in.js";
import { type Judged, type Known, rowOf, type Submission, type ToJudge } from "./row.js";

/** Which optional steps grading takes, and where it judges. */
export interface Steps {
  explain: boolean;
  /** True searches for tests that break accepted submissions. A list holds the inputs that an earlier search found. */
  hack?: boolean | Buffer[];
  similarity?: boolean;
  /** Code that every student was given, which is not similarity. */
  starter?: Course["starter"];
  /** Refuse a problem on which an empty hand-in gets full marks. */
  triesEmpty?: true;
  /** Default: this machine judges. */
  remote?: { url: string; signal: AbortSignal };
  /** The student may submit again, so nothing that was shrunk from a secret test may be shown. */
  mayResubmit?: true;
  onProgress: OnProgress;
}

/** Grades submissions on one problem: prepare the suite, judge, hack, explain. Scores are in the suite's points. */
export async function gradeProblem(
  open: OpenProblem,
  submissions: Submission[],
  steps: Steps,
  knownOf?: (id: string) => Known | null | undefined,
) {
  const programs = submissions.flatMap(({ id, source }) => (source ? [{ id, source }] : []));
  const { judge, problem } = open;
  const context = { ...steps, ...open };

  let suite = await suiteFor(context, programs);
  const known = programs.flatMap((program) => {
    const found = knownOf?.(program.id);
    return found ? { ...program, ...found } : [];
  });
  let judged = [
    ...known,
    ...(await judgeAll(
      context,
      suite,
      programs.filter(({ id }) => !knownOf?.(id)),
    )),
  ];
  const hacks = steps.hack ? await hackTests(context, suite, judged) : [];
  if (hacks.length > 0) {
    suite = await addTests(judge, problem, suite, hacks);
    judged = await judgeAll(context, suite, programs);
  }
  const report = await reportOn(context, suite, submissions, judged);
  const similarity = steps.similarity
    ? (await import("../../classroom/similarity/similarity.js")).findSimilar(programs, steps.starter ?? [])
    : null;
  return { report: { ...report, similarity }, suite };
}

/** The report on what was judged. Without `examines` no program is run, so it has only the verdicts. */
export async function reportOn(
  context: Context,
  suite: Suite,
  submissions: Submission[],
  judged: Judged[],
  { examines = true } = {},
): Promise<Report> {
  const { judge, problem } = context;
  const cautions = examines ? await cautionsOf({ ...context, suite }, judged) : [];
  const explained = examines && context.explain ? await explain(context, suite, judged) : null;
  const byId = new Map(judged.map((each, at) => [each.id, { ...each, cautions: cautions[at] }]));
  const { level, mechanism, lacks } = judge.sandbox.isolation;
  return {
    schemaVersion: 1,
    revision: 2,
    problem: { name: problem.name, ...limitsToShow(suite) },
    seed: suiteSeed(problem),
    suiteHash: suiteHash(suite),
    tests: suite.tests.map(({ name, group, origin, show, input, answer }) => {
      return { name, group, origin, show, input: input.path, answer: answer.path };
    }),
    mistakes: explained?.mistakes ?? [],
    similarity: null,
    isolation: level,
    sandbox: { mechanism, lacks },
    course: { title: problem.name, feedback: "all" },
    platform: null,
    submissions: submissions.map((each) =>
      rowOf(each, byId.get(each.id), explained?.explanations.get(each.id), suite, judge.store),
    ),
    changes: [],
    warnings: [],
  };
}

type Context = Steps & OpenProblem;

/** With `triesEmpty`, a `UsageError` unless it grades the reference and an empty hand-in as it should. */
export async function suiteFor(context: Context, programs: ToJudge[]): Promise<Suite> {
  const suite = await prepareWhileBuilding(context, programs);
  const fault = context.triesEmpty && (await referenceMemoryFault({ ...context, suite }));
  if (fault) throw new UsageError(fault);
  if (context.triesEmpty) await requireFilesAreFound(context, suite);
  return suite;
}

async function prepareWhileBuilding(context: Context, programs: ToJudge[]) {
  const { judge, problem, remote } = context;
  const { given } = problem.tests[0] ?? (await newTestMaker(problem));
  const preparing = (context.triesEmpty ? trustedSuite : prepareSuite)(judge, problem, context.onProgress);
  if (remote) return preparing;
  const sources = programs.map(({ source }) => source);
  judge.builder.expect(sources);
  buildMeanwhile(judge, rulesOf(problem, 0), sources, given, preparing);
  return preparing;
}

export async function judgeAll(context: Context, suite: Suite, programs: ToJudge[]): Promise<Judged[]> {
  const { service, judge, problem, remote, onProgress } = context;
  const sources = programs.map(({ source }) => source);
  const batch = {
    service,
    judge,
    suite,
    languages: problem.languages,
    reference: problem.reference,
    sources,
    onProgress,
  };
  const results: { judgement: Judgement; worker?: string }[] = remote
    ? await (await import("../../remote/coordinator/dispatch.js")).judgeRemotely({ ...remote, ...batch })
    : (await judgeClass(context, suite, sources, onProgress)).map((judgement) => ({ judgement }));
  return results.map((result, at) => ({ ...(programs[at] as ToJudge), ...result }));
}

/** New tests, each of which an accepted submission fails. */
async function hackTests({ judge, problem, hack, onProgress }: Context, suite: Suite, judged: Judged[]) {
  const accepted = judged.flatMap(({ source, judgement }) => (judgement.verdict === "AC" ? source : []));
  const search = async () =>
    (await import("../../explain/search/hack.js")).findHacks({ judge, problem, suite, onProgress }, accepted);
  const inputs = Array.isArray(hack) ? hack : await search();
  const tests = inputs.map((input, at) => {
    return { name: `hack/${String(at + 1).padStart(2, "0")}`, group: "hack", origin: "hack" as const, input };
  });
  const names = tests.map(({ name }) => name).join(", ");
  const message = `--hack added ${counted(tests.length, "test")} that an accepted submission fails: ${names}`;
  if (tests.length > 0) onProgress({ kind: "note", message });
  return tests;
}

async function explain({ judge, problem, onProgress, mayResubmit }: Context, suite: Suite, judged: Judged[]) {
  const failed = judged.filter(({ judgement }) => judgement.failure || judgement.verdict !== "AC");
  if (failed.length === 0) return null;
  const { explainFailures } = await import("../../explain/explain.js");
  return explainFailures({ judge, problem, suite, onProgress, mayResubmit }, failed);
}
