// Whose score a regrade moved and why, with the same for every regrade before it.

import { areComparable } from "../../judge/suite/suite-hash.js";
import type { TestResult } from "../../judge/types.js";
import { counted } from "../../text.js";
import * as format from "../model/format.js";
import type { Report, ReportedSubmission, ScoreChange } from "../model/report.js";
import { sourcesOf } from "./earlier-run.js";

type Row = ReportedSubmission;
type Part = NonNullable<Row["parts"]>[number];

const ADJUSTMENTS = { late: "late penalty", adjust: "adjustment", override: "override" } as const;

/** A student who is new, or gone, moves from or to no score. Another problem or class starts a new history. */
export function scoreHistory(earlier: Report | null, next: Report): Pick<Report, "changes" | "history"> {
  if (earlier?.problem.name !== next.problem.name) return { changes: [] };
  const rowsOf = ({ submissions }: Report) => new Map(submissions.map((row) => [row.id, row]));
  const [previous, current] = [rowsOf(earlier), rowsOf(next)];
  if (!next.submissions.some(({ id }) => previous.has(id))) return { changes: [] };

  const suiteChange = changeOfSuite(earlier, next);
  const changes = [...new Set([...current.keys(), ...previous.keys()])].flatMap((id): ScoreChange[] => {
    const [was, is] = [previous.get(id), current.get(id)];
    const [before, after] = [was?.score ?? null, is?.score ?? null];
    if (before === after) return [];
    if (!was && is?.isAbsent) return [{ id, before, after, reason: "a new override" }];
    if (!was || !is || was.isAbsent !== is.isAbsent)
      return [{ id, before, after, reason: is && !is.isAbsent ? "a new hand-in" : "the hand-in is gone" }];
    const [reason, shared] = [true, false].map((named) => reasonsFor(was, is, suiteChange, named));
    return [{ id, before, after, reason, ...(shared !== reason && { sharedReason: shared }) }];
  });
  const history = [...(earlier.history ?? []), earlier.changes].filter((moved) => moved.length > 0);
  return history.length > 0 ? { changes, history } : { changes };
}

function reasonsFor(was: Row, is: Row, suiteChange: string | null, namesTests: boolean): string {
  const reasons: string[] = [];
  if (was.maxScore !== is.maxScore) {
    reasons.push(`the maximum went from ${format.points(was.maxScore)} to ${format.points(is.maxScore)}`);
  }
  const marked = (is.parts ?? []).filter((part) =>
    was.parts?.some(
      (old) =>
        old.name === part.name &&
        ((old.verdict ?? part.verdict) === null || isByHand(old, part)) &&
        !isSameMark(old, was, part, is),
    ),
  );
  if (marked.length > 0) reasons.push(`the mark for ${marked.map(({ name }) => name).join(", ")} changed`);
  const isGiven = isByHand(was, is) && (was.earned ?? -1) / was.maxScore !== (is.earned ?? -1) / is.maxScore;
  if (isGiven) reasons.push("the mark for the tests changed");

  const tests = testsMoved(was, is);
  const isSameShare = Math.abs((was.earned ?? 0) / was.maxScore - (is.earned ?? 0) / is.maxScore) < 1e-3;
  if (was.verdict !== is.verdict || (!isSameShare && (tests !== "" || (marked.length === 0 && !isGiven)))) {
    reasons.push(whyJudgedOtherwise(was, is, suiteChange) + (namesTests ? tests : ""));
  }
  for (const [kind, name] of Object.entries(ADJUSTMENTS)) {
    const [old, now] = [was, is].map(({ adjustments }) => adjustments.find((each) => each.kind === kind));
    // Its points follow from the score before it, so they are news only where nothing else is.
    if (old && now && old.reason === now.reason && (reasons.length > 0 || old.points === now.points))
      continue;
    if (now) reasons.push(`${old ? "another" : "a new"} ${name}: ${now.reason}`);
    else if (old) reasons.push(`the ${name} no longer applies`);
  }
  return reasons.join("; ") || whyJudgedOtherwise(was, is, suiteChange);
}

function isByHand(...either: Pick<Part, "byTests">[]): boolean {
  return either.some(({ byTests }) => byTests !== undefined);
}

/** The report has marks in the course's points. The teacher wrote them in the part's own points, or as a share. */
function isSameMark(old: Part, was: Row, part: Part, is: Row): boolean {
  if (old.earned === null || part.earned === null) return old.earned === part.earned;
  const scaleOf = ({ maxScore, basis = is.basis }: Row): number => maxScore / (basis?.maxScore ?? maxScore);
  const { earned } = old;
  return [scaleOf(is) / scaleOf(was), part.max / old.max].some(
    (factor) => Math.abs(earned * factor - (part.earned ?? 0)) < 1e-3,
  );
}

function whyJudgedOtherwise(was: Row, is: Row, suiteChange: string | null): string {
  const isJudged = ({ verdict }: Row): boolean => verdict !== null && verdict !== "JE";
  if (!isJudged(is)) return "it could not be judged this time";
  if (!isJudged(was)) return "it could be judged this time";
  if (sourcesOf(was) !== sourcesOf(is)) return "the hand-in changed";
  return suiteChange ?? "the same program ran differently on the same tests";
}

function changeOfSuite(earlier: Report, next: Report): string | null {
  // The paths of files hold their hashes.
  const filesOf = ({ tests }: Report) =>
    new Map(tests.map(({ name, input, answer }) => [name, input + answer]));
  const [old, now] = [filesOf(earlier), filesOf(next)];
  const tests = (what: string, holds: (name: string) => boolean): string | false => {
    const names = [...new Set([...now.keys(), ...old.keys()])].filter(holds);
    const subject = names.length === 1 ? `test ${names[0]} was` : `${names.length} tests were`;
    return names.length > 0 && `${subject} ${what}`;
  };
  const [from, to] = [earlier.problem, next.problem];
  const changes = [
    tests("added", (name) => !old.has(name)),
    tests("removed", (name) => !now.has(name)),
    tests("changed", (name) => old.has(name) && now.has(name) && old.get(name) !== now.get(name)),
    from.timeLimitMs !== to.timeLimitMs &&
      `the time limit went from ${format.limit(from.timeLimitMs)} to ${format.limit(to.timeLimitMs)}`,
    from.memoryLimitMiB !== to.memoryLimitMiB &&
      `the memory limit went from ${from.memoryLimitMiB} to ${to.memoryLimitMiB} MiB`,
  ].filter(Boolean);
  if (changes.length > 0) return changes.join(", and ");
  if (!areComparable(earlier.suiteHash, next.suiteHash))
    return "the settings or the version of verdict changed";
  return earlier.suiteHash === next.suiteHash ? null : "the settings for checking or scoring changed";
}

/** " (it now passes edge/04)", or nothing. */
function testsMoved(was: Row, is: Row): string {
  const passed = new Map(was.results.map(({ test, verdict }) => [test, verdict === "AC"]));
  const moved = is.results.filter(({ test, verdict }) => passed.get(test) !== (verdict === "AC"));
  const said = (verb: string, holds: (result: TestResult) => boolean): string | false => {
    const [first, ...more] = moved.filter(holds);
    const others = more.length > 0 ? ` and ${counted(more.length, "other")}` : "";
    return !!first && `${verb} test ${first.test}${others}`;
  };
  const parts = [
    said("passes", ({ test, verdict }) => verdict === "AC" && (passed.has(test) || was.verdict !== "AC")),
    said("fails", ({ verdict }) => verdict !== "AC"),
  ].filter(Boolean);
  return parts.length > 0 ? ` (it now ${parts.join(", and ")})` : "";
}
