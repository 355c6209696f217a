// Lists what a teacher should review before the grades go out.

import { groupBy } from "../../group-by.js";
import { counted } from "../../text.js";
import { doubtsOf } from "./doubts.js";
import { isBorderline, isScoredByOverrideAlone } from "./figures.js";
import * as format from "./format.js";
import { ofPart, unmarkedParts } from "./part-rows.js";
import type { Report, ReportedSubmission } from "./report.js";

export interface Concern {
  /** "act": a grade is missing or in doubt. "check": worth a look. "note": a choice that we made. */
  weight: "act" | "check" | "note";
  title: string;
  detail: string;
  submissions: ReportedSubmission[];
  /** The teacher can settle it. */
  isDoubt?: boolean;
}

/** With fewer, a test that nobody passes says nothing about the test. */
const MANY_FAILURES = 5;
const BORDERLINE = "Close to the time limit, or short of a core, so timed again while running alone.";
const FLAKY = "Answered differently when given the same input again.";

/**
 * Doubts come first, then what affects every grade or withholds one. Notes come last. `isMarkable` is for a
 * page that takes marks itself.
 */
export function concernsOf(report: Report, isMarkable = false): Concern[] {
  const perSubmission = (
    weight: Concern["weight"],
    title: string,
    detailsOf: (submission: ReportedSubmission) => string[] | string | false,
  ): Concern[] => {
    const found = report.submissions.flatMap((row) =>
      [...new Set([detailsOf(row) || []].flat())].map((detail) => ({ detail, row })),
    );
    const byDetail = [...groupBy(found, ({ detail }) => detail)];
    return byDetail.map(([detail, all]) => ({
      weight,
      title,
      detail,
      submissions: all.map(({ row }) => row),
    }));
  };
  const general = (title: string, details: string[]): Concern[] =>
    details.map((detail) => ({ weight: "check", title, detail, submissions: [] }));

  const absent = `On the roster, with no hand-in and so no score. To give one, ${isMarkable ? "open them and enter an override" : "use the overrides file"}.`;
  const marking = isMarkable
    ? "Open a student to mark it."
    : 'Fill in marks.csv in the run folder and grade again, or open that folder with "verdict serve".';
  const isFlaky = ({ counterexample }: Pick<ReportedSubmission, "counterexample">) => counterexample?.flaky;
  const isUnjudged = (s: ReportedSubmission) =>
    s.verdict === null && s.score === null && !s.isAbsent && !unmarkedParts(s)[0];
  return [
    ...["May be right", "May be wrong", "May be late", "Part not judged"].flatMap((kind) =>
      perSubmission("act", kind, (s) =>
        doubtsOf(s).flatMap(({ title, detail }) => (title === kind ? detail : [])),
      ).map((concern) => ({ ...concern, isDoubt: true })),
    ),
    ...general("Not isolated", report.isolation === "full" ? [] : [isolationRisk(report)]),
    ...perSubmission("act", "Judge error", (s) => s.verdict === "JE" && s.message),
    ...perSubmission("act", "Not judged", (s) => isUnjudged(s) && s.message),
    ...perSubmission("act", "Not handed in", (s) => !!s.isAbsent && s.score === null && absent),
    ...perSubmission("act", "To mark", (s) =>
      unmarkedParts(s).map((part) => `No score until the part ${part} is marked. ${marking}`),
    ),
    ...perSubmission("act", "Score out of range", outOfRange),
    ...perSubmission("check", "Marked below the tests", marksBelowTests),
    ...general("Warning", report.warnings),
    ...general("Nobody passes", testsThatAllFail(report)),
    ...perSubmission("check", "Failed, with full marks", failuresThatCostNothing),
    ...perSubmission("check", "Borderline", (s) => isBorderline(s) && BORDERLINE),
    ...perSubmission("check", "Not repeatable", (s) => (s.partFailures ?? [s]).some(isFlaky) && FLAKY),
    ...perSubmission("note", "Scored by your override", (s) => isScoredByOverrideAlone(s) && s.message),
    ...perSubmission("note", "Points by hand", (s) =>
      (s.parts ?? [s]).flatMap((each) =>
        each.byTests === undefined
          ? []
          : `Your points replace those of the tests${each === s ? "" : ` for ${each.name}`}.`,
      ),
    ),
    ...perSubmission("note", "Note", (s) => s.notes),
  ];
}

/** "full (namespaces)", "full (landlock; lacks: …)", "limits". */
export function describeIsolation({ isolation, sandbox }: Report): string {
  const lacks = sandbox.lacks.length > 0 && `lacks: ${sandbox.lacks.join("; ")}`;
  const details = [sandbox.mechanism, lacks].filter(Boolean).join("; ");
  return details ? `${isolation} (${details})` : isolation;
}

function isolationRisk({ isolation }: Report): string {
  const bounds = isolation === "none" ? "a wall-clock limit only" : "time and memory limits only";
  return `Submissions ran under ${bounds}, so one could have read the answers or used the network. "verdict doctor" says how to get full isolation.`;
}

function outOfRange({ score, maxScore }: ReportedSubmission): string | false {
  if (score === null || (score >= 0 && score <= maxScore)) return false;
  return `The score is ${format.share(score, maxScore)}. If that is not meant, check its marks and overrides; a share is written with %.`;
}

/** A mark that was given as part credit holds back a later hand-in that passes more. */
function marksBelowTests(submission: ReportedSubmission): string[] {
  if (submission.reviewed) return [];
  return (submission.parts ?? [{ ...submission, name: "the tests" }]).flatMap(({ name, earned, byTests }) =>
    (byTests ?? 0) > (earned ?? 0)
      ? `Your points for ${name} replace more that were earned. If that is not meant, empty the cell.`
      : [],
  );
}

function failuresThatCostNothing(submission: ReportedSubmission): string[] {
  const {
    results,
    earned,
    maxScore,
    byTests,
    parts = [{ name: undefined, earned, max: maxScore, byTests }],
  } = submission;
  return parts.flatMap(({ name, earned, max, byTests }) => {
    const isFull = byTests === undefined && earned !== null && earned >= max;
    const failed = isFull && ofPart(name, results, "test").find(({ verdict }) => verdict !== "AC");
    return failed
      ? `Test ${failed.test} fails, but earns no points. To make it count, give its group a weight in verdict.yaml.`
      : [];
  });
}

function testsThatAllFail({ submissions }: Report): string[] {
  const results = submissions.flatMap((submission) => submission.results);
  const [first, ...more] = [...groupBy(results, ({ test }) => test)].filter(
    ([, runs]) =>
      runs.length >= MANY_FAILURES && runs.every(({ verdict }) => verdict !== "AC" && verdict !== "JE"),
  );
  if (!first) return [];
  const all = `All ${counted(first[1].length, "submission")} that reached test ${first[0]}`;
  const others = more.length > 0 ? ` The same holds for ${counted(more.length, "other test")}.` : "";
  return [`${all} failed it: check the test and the limits.${others}`];
}
