// A served problem's `Report`, put together from the stored result of each student's submission that counts.

import type { Database } from "../../classroom/served/database.js";
import { historyOf, storeHistory } from "../../classroom/served/problems.js";
import { type Submissions, TODO } from "../../classroom/served/submissions.js";
import type { Mistake } from "../../explain/explanation.js";
import { failedParts } from "../../report/model/part-rows.js";
import type { Report, ReportedSubmission } from "../../report/model/report.js";
import { checkMarkedFiles } from "../../report/run-folder/marked-files.js";
import { joinAlike } from "../../report/run-folder/merge-run.js";
import { scoreHistory } from "../../report/run-folder/score-history.js";
import { rounded } from "../../score.js";
import { counted } from "../../text.js";
import { absentRow } from "../../workflows/grade/roster.js";
import { withPolicy } from "../../workflows/grade/row.js";
import { rowFor } from "../../workflows/grade/stored-result.js";
import type { Counting } from "./counting.js";
import type { Policy } from "./live-course.js";
import type { Results } from "./results.js";

/** What a report carries over from the one before it. `before` is the class as it was when a rejudge began. */
type History = Partial<Pick<Report, "changes" | "history" | "marked">> & { before?: Report };

interface Sources {
  id: string;
  folder: string;
  db: Database;
  submissions: Submissions;
  results: Results;
  counting: Counting;
  policy(): Policy;
}

export class LiveReport {
  #history: History;
  #latest: Report | null = null;

  constructor(private readonly sources: Sources) {
    this.#history = historyOf<History>(sources.db, sources.id);
  }

  /** Remembers the scores on this suite, to compare once every submission has been judged again. */
  beginRejudge(suite: string): void {
    this.#remember({ before: this.#history.before ?? { ...this.#assemble(suite), mistakes: [] } });
  }

  endRejudge(suite: string): void {
    const { before, changes = [], history } = this.#history;
    if (!before || this.sources.submissions.countWith(TODO.rejudge, this.sources.id) > 0) return;
    const now = this.#assemble(suite);
    // A student with a part still to mark has no score, but their points by the tests can move.
    const unscored = new Set(
      [...before.submissions, ...now.submissions].flatMap(({ id, score }) => (score === null ? id : [])),
    );
    const byTests = ({ basis, maxScore }: ReportedSubmission): number | null =>
      basis && basis.earned !== null
        ? rounded((basis.earned * maxScore) / (basis.maxScore || 1), "reported")
        : null;
    const soFar = (report: Report): Report => ({
      ...report,
      submissions: report.submissions.map((row) =>
        unscored.has(row.id) ? { ...row, score: byTests(row) } : row,
      ),
    });
    const after = soFar(now);
    const earlier = {
      ...soFar(before),
      problem: { ...before.problem, name: after.problem.name },
      changes,
      history,
    };
    this.#remember({ before: undefined, ...scoreHistory(earlier, after) });
  }

  build(suite: string, notes: string[]): Report {
    const { id, folder, submissions, policy } = this.sources;
    const { changes = [], history, marked } = this.#history;
    const report = { ...this.#assemble(suite), changes, history };
    const earlier = this.#latest ?? { ...report, marked };
    const checked = checkMarkedFiles(folder, earlier, report, false);
    if (JSON.stringify(checked.marked) !== JSON.stringify(marked ?? []))
      this.#remember({ marked: checked.marked });
    const errors = submissions.countJudgeErrors(id);
    const unjudged = `${counted(errors, "submission")} got a judge error, and may be the best of a student's; fix the cause, and rejudge`;
    const warnings = [...notes, ...policy().warnings, ...checked.warnings, ...(errors > 0 ? [unjudged] : [])];
    this.#latest = {
      ...report,
      marked: checked.marked,
      warnings,
    };
    return this.#latest;
  }

  #assemble(suite: string): Report {
    const { results, counting, policy } = this.sources;
    const { report, maxScore } = results.suite(suite);
    const { course, students } = policy();
    const rows = [...students].map(([key, student]) => {
      const tried = counting.countedFor(key, student);
      const result = tried && counting.resultFor(key, tried);
      // A result on other tests would be read against these, and a secret one could pass for a shown one.
      if (tried && result?.suite === suite)
        return { row: rowFor(result, tried, student, course), mistakes: result.mistakes };
      const own = { ...student, filesHash: "" };
      const waiting = tried && { isAbsent: undefined, message: "It is waiting to be judged." };
      return { row: withPolicy({ ...absentRow(own, maxScore), ...waiting }, own, course), mistakes: [] };
    });
    return {
      ...report,
      course: { title: course.title ?? report.problem.name, feedback: course.feedback },
      platform: "verdict",
      submissions: rows.map(({ row }) => row),
      mistakes: grouped(rows),
    };
  }

  #remember(change: History): void {
    const history = { ...this.#history, ...change };
    storeHistory(this.sources.db, this.sources.id, history);
    this.#history = history;
  }
}

/** Each submission was explained alone. Those with the smallest inputs come first, and speak for their groups. */
function grouped(rows: { row: ReportedSubmission; mistakes: Mistake[] }[]): Mistake[] {
  const own = rows.flatMap(({ row, mistakes }) =>
    mistakes.map(({ form, ...mistake }) => {
      const gains = form?.gains.map(({ share }) => ({ id: row.id, share })) ?? [];
      const { counterexample } = failedParts(row).find(({ part }) => part === mistake.part) ?? {};
      const size = counterexample?.input.length ?? Number.MAX_SAFE_INTEGER;
      return { size, mistake: { ...mistake, submissions: [row.id], form: form && { ...form, gains } } };
    }),
  );
  const smallestFirst = own.sort((a, b) => a.size - b.size).map(({ mistake }) => mistake);
  return joinAlike(
    [],
    smallestFirst,
    rows.map(({ row }) => row),
  );
}
