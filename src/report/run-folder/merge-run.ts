// Merges the rows of `grade --only` into the stored run.
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import type { Mistake } from "../../explain/explanation.js";
import { failAlike } from "../../explain/mistakes/group.js";
import { areComparable } from "../../judge/suite/suite-hash.js";
import { failedParts, withCounterexampleFiles } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import { sourcesOf } from "./earlier-run.js";
import { gatherFiles } from "./file-names.js";
import { readRunFolder } from "./read-run.js";

/** For `grade --only`: the stored run, with the rows of `draft` in place of its own. The result is a draft too. */
export function mergeIntoRun(
  folder: string,
  draft: Report,
  rescore: (kept: ReportedSubmission) => ReportedSubmission,
  current = (stored: Report) => stored,
): Report {
  const { report: stored, read } = readRunFolder(folder);
  const earlier = current(stored);
  if (!areComparable(earlier.suiteHash, draft.suiteHash)) {
    throw new UsageError(
      `${folder}: another version of verdict graded it; grade the whole class again, without --only`,
    );
  }
  const placed = gatherFiles(draft).report;
  const change = changeBetween(earlier, placed);
  if (change) {
    throw new UsageError(
      `${folder}: ${change} since it was graded, so --only would mix two kinds of score; give the same flags and files as then, or grade the whole class without --only`,
    );
  }
  const inputs = new Map(earlier.tests.map(({ input }, at) => [input, draft.tests[at]?.input]));
  // Reading refuses a file that is missing, or outside the folder.
  const pathOf = (file: string): string => inputs.get(file) ?? (read(file, 0) && join(folder, file));
  const regraded = new Map(draft.submissions.map((row) => [row.id, row]));
  const restored = (row: ReportedSubmission) => ({
    ...withCounterexampleFiles(rescore(row), ({ file }) => pathOf(file)),
    sources: row.sources.map(({ name, file }) => ({ name, file: pathOf(file) })),
  });
  const rows = earlier.submissions.flatMap((row) =>
    row.isAbsent ? [] : (regraded.get(row.id) ?? restored(row)),
  );
  const submissions = [...new Set([...rows, ...draft.submissions])];

  const before = new Map(earlier.submissions.map((row) => [row.id, sourcesOf(row)]));
  const changed = placed.submissions.flatMap((row) => (before.get(row.id) === sourcesOf(row) ? [] : row.id));
  const kept = earlier.mistakes.map(({ form, submissions, ...mistake }) => ({
    ...mistake,
    submissions: submissions.filter((id) => !regraded.has(id)),
    form: form && { ...form, gains: form.gains.filter(({ id }) => !regraded.has(id)) },
  }));
  return {
    ...draft,
    platform: earlier.platform ?? draft.platform,
    submissions,
    mistakes: joinAlike(kept, draft.mistakes, submissions),
    similarity: earlier.similarity?.filter(({ ids }) => !ids.some((id) => changed.includes(id))) ?? null,
  };
}

function changeBetween(earlier: Report, next: Report): string | null {
  const differs = (part: (report: Report) => unknown) =>
    JSON.stringify(part(earlier)) !== JSON.stringify(part(next));
  if (differs(({ tests }) => tests.map(({ name, input, answer }) => [name, input, answer])))
    return "the tests have changed";
  if (differs(({ problem }) => problem) || differs(({ suiteHash }) => suiteHash)) {
    return "the problem's name, limits, checking or scoring have changed";
  }
  return differs(({ course, submissions }) => [course, submissions[0]?.maxScore])
    ? "the course's title, points or feedback have changed"
    : null;
}

/** A regraded submission's group joins the stored one with the same cause. */
export function joinAlike(kept: Mistake[], added: Mistake[], rows: Report["submissions"]): Mistake[] {
  const byId = new Map(rows.map((row) => [row.id, failedParts(row)]));
  const joined = kept.filter(({ submissions }) => submissions.length > 0);
  for (const mistake of added) {
    const same = joined.find((other) => {
      if (other.part !== mistake.part) return false;
      if (other.form || mistake.form) return other.form?.title === mistake.form?.title;
      if (other.cause?.key !== mistake.cause?.key) return false;
      const [a, b] = [other, mistake].map(({ submissions }) =>
        byId.get(submissions[0] ?? "")?.find(({ part }) => part === mistake.part),
      );
      return a && b && failAlike({ ...a, mistake: other }, { ...b, mistake });
    });
    same?.submissions.push(...mistake.submissions);
    same?.form?.gains.push(...(mistake.form?.gains ?? []));
    if (!same) joined.push(mistake);
  }
  return joined;
}
