// A served problem's `Report`, put together from the stored result of each student's submission that counts.

import { cached } from "../../cached.js";
import type { Timing } from "../../classroom/policy/course.js";
import { countedOf, lastMomentFor } from "../../classroom/served/counted.js";
import type { Database } from "../../classroom/served/database.js";
import {
  type StoredSubmission,
  type Submissions,
  TODO,
  type Try,
} from "../../classroom/served/submissions.js";
import type { Mistake } from "../../explain/explanation.js";
import { failedParts } from "../../report/model/part-rows.js";
import type { Report, ReportedSubmission } from "../../report/model/report.js";
import { checkMarkedFiles } from "../../report/run-folder/marked-files.js";
import { joinAlike } from "../../report/run-folder/merge-run.js";
import { scoreHistory } from "../../report/run-folder/score-history.js";
import { counted } from "../../text.js";
import { absentRow } from "../../workflows/grade/roster.js";
import { withPolicy } from "../../workflows/grade/row.js";
import type { Policy } from "./live-course.js";
import { type Result, type Results, rowFor } from "./results.js";

/** What a report carries over from the one before it. `before` is the class as it was when a rejudge began. */
type History = Partial<Pick<Report, "changes" | "history" | "marked">> & { before?: Report };

interface Sources {
  id: string;
  folder: string;
  db: Database;
  submissions: Submissions;
  results: Results;
  policy(): Policy;
}

export class LiveReport {
  #history: History;
  #latest: Report | null = null;
  #policy: Policy | null = null;
  readonly #counted = new Map<string, Try | undefined>();
  readonly #tries = new Map<string, Try[]>();
  /** By student: a class is read from the database once, and then only as it changes. */
  readonly #results = new Map<string, { seq: number; result: Result | undefined }>();

  constructor(private readonly sources: Sources) {
    const [stored] = sources.db.all<{ history: string | null }>(
      "SELECT history FROM problems WHERE id = ?",
      sources.id,
    );
    this.#history = JSON.parse(stored?.history ?? "{}");
  }

  /** Call it when a submission is added or gets a result. */
  forget({ seq }: StoredSubmission): void {
    for (const owner of this.sources.submissions.ownersOf(seq))
      for (const known of [this.#counted, this.#results, this.#tries]) known.delete(owner);
  }

  countedFor(key: string, student: Timing): Try | undefined {
    const { id, submissions } = this.sources;
    const policy = this.sources.policy();
    if (policy !== this.#policy) this.#counted.clear();
    this.#policy = policy;
    return cached(this.#counted, key, () => {
      const dueMs = lastMomentFor(policy.course, student);
      return countedOf(policy.course, student, submissions.contenders(id, key, dueMs));
    });
  }

  /** Up to their first that is accepted. */
  triesOf(student: string): Try[] {
    return cached(this.#tries, student, () =>
      this.sources.submissions.untilAccepted(this.sources.id, student),
    );
  }

  /** Remembers the scores on this suite, to compare once every submission has been judged again. */
  beginRejudge(suite: string): void {
    this.#remember({ before: this.#history.before ?? this.#assemble(suite) });
  }

  endRejudge(suite: string): void {
    const { before, changes = [], history } = this.#history;
    if (!before || this.sources.submissions.countWith(TODO.rejudge, this.sources.id) > 0) return;
    // A student with a part still to mark has no score, but their points can move.
    const soFar = (report: Report): Report => {
      return {
        ...report,
        submissions: report.submissions.map((row) => ({ ...row, score: row.score ?? row.earned })),
      };
    };
    const after = soFar(this.#assemble(suite));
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
      mistakes: this.#mistakesOf(report.submissions),
      warnings,
    };
    return this.#latest;
  }

  #assemble(suite: string): Report {
    const { report, maxScore } = this.sources.results.suite(suite);
    const { course, students } = this.sources.policy();
    const submissions = [...students].map(([key, student]) => {
      const tried = this.countedFor(key, student);
      const result = tried && this.#resultOf(key, tried);
      if (tried && result) return rowFor(result, tried.timeMs, student, course);
      const own = { ...student, filesHash: "" };
      const waiting = tried && { isAbsent: undefined, message: "It is waiting to be judged." };
      return withPolicy({ ...absentRow(own, maxScore), ...waiting }, own, course);
    });
    const title = course.title ?? report.problem.name;
    return { ...report, course: { title, feedback: course.feedback }, platform: "verdict", submissions };
  }

  #resultOf(key: string, { seq }: Try): Result | undefined {
    if (this.#results.get(key)?.seq !== seq)
      this.#results.set(key, { seq, result: this.sources.submissions.resultOf(seq) });
    return this.#results.get(key)?.result;
  }

  /** Each submission was explained alone. Those with the smallest inputs come first, and speak for their groups. */
  #mistakesOf(rows: ReportedSubmission[]): Mistake[] {
    const own = [...this.sources.policy().students.keys()].flatMap((key, at) => {
      const row = rows[at] as ReportedSubmission;
      return (this.#results.get(key)?.result?.mistakes ?? []).map(({ form, ...mistake }) => {
        const gains = form?.gains.map(({ share }) => ({ id: row.id, share })) ?? [];
        const { counterexample } = failedParts(row).find(({ part }) => part === mistake.part) ?? {};
        const size = counterexample?.input.length ?? Number.MAX_SAFE_INTEGER;
        return { size, mistake: { ...mistake, submissions: [row.id], form: form && { ...form, gains } } };
      });
    });
    const smallestFirst = own.sort((a, b) => a.size - b.size).map(({ mistake }) => mistake);
    return joinAlike([], smallestFirst, rows);
  }

  #remember(change: History): void {
    const history = { ...this.#history, ...change };
    this.sources.db.run(
      "UPDATE problems SET history = ? WHERE id = ?",
      JSON.stringify(history),
      this.sources.id,
    );
    this.#history = history;
  }
}
