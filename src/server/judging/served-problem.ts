// One problem on the server: the version that is loaded, its course, and the judging of its submissions.

import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import type { Person } from "../../classroom/platforms/platform.js";
import { problemFolderIn, problemIdOf } from "../../classroom/served/data-folder.js";
import type { Database } from "../../classroom/served/database.js";
import { problemsIn, storeProblem } from "../../classroom/served/problems.js";
import { TEACHER } from "../../classroom/served/served-course.js";
import { type StoredSubmission, Submissions, TODO } from "../../classroom/served/submissions.js";
import { messageOf } from "../../errors.js";
import type { JudgeService } from "../../judge/service/service.js";
import type { SourceFile } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import type { Steps } from "../../workflows/grade/grade-problem.js";
import {
  hasMoreToTell,
  judgeHandIn,
  reportOnHandIn,
  uploadedHandIn,
} from "../../workflows/grade/one-by-one.js";
import { judgementsIn, type Result, resultFrom } from "../../workflows/grade/stored-result.js";
import type { Review, Reviewed } from "../review/review.js";
import { Counting } from "./counting.js";
import { LiveCourse, type Policy } from "./live-course.js";
import { LiveReport } from "./live-report.js";
import { type Loaded, loadProblem } from "./loaded.js";
import { Results } from "./results.js";

/** What the problems of one server share. */
export interface Shared {
  db: Database;
  service: JudgeService;
  /** The path of `--course`. */
  course: string | null;
  isSeveral: boolean;
  remote: Steps["remote"];
  log(message: string): void;
  /** There is work in the database for the queue. */
  wake(): void;
}

const START = randomUUID();

export class ServedProblem implements Review {
  readonly id: string;
  readonly folder: string;
  readonly submissions: Submissions;
  readonly results: Results;
  readonly counting: Counting;
  readonly report: LiveReport;
  #changes = 0;
  #reviewed: (Reviewed & { version: string }) | null = null;
  #rejudging: Promise<void> | null = null;

  static async open(path: string, shared: Shared, onProgress: OnProgress): Promise<ServedProblem> {
    const { db, course, isSeveral, log } = shared;
    const id = problemIdOf(path);
    const origin = { id, path, folder: problemFolderIn(db.folder, id), shared: course, isSeveral, db, log };
    const load = (listener: OnProgress) =>
      loadProblem(path, shared.service, (assignment) => LiveCourse.open(origin, assignment), listener);
    const problem = new ServedProblem(path, shared, await load(onProgress), () => load(() => {}));
    problem.#adopt(problem.loaded);
    return problem;
  }

  private constructor(
    readonly path: string,
    private readonly shared: Shared,
    public loaded: Loaded,
    private readonly load: () => Promise<Loaded>,
  ) {
    const { db } = shared;
    this.id = problemIdOf(path);
    this.folder = problemFolderIn(db.folder, this.id);
    this.submissions = new Submissions(db);
    this.results = new Results(db, this.folder);
    this.counting = new Counting(this.id, this.submissions, () => this.policy);
    const { id, folder, submissions, results, counting } = this;
    this.report = new LiveReport({
      id,
      folder,
      db,
      submissions,
      results,
      counting,
      policy: () => this.policy,
    });
  }

  get course(): LiveCourse {
    return this.loaded.course;
  }

  get policy(): Policy {
    return this.course.policy;
  }

  get url(): string {
    return `/problems/${encodeURIComponent(this.id)}`;
  }

  get name(): string {
    return this.policy.course.title ?? this.loaded.ready.assignment.name;
  }

  isOpenTo({ id }: Person): boolean {
    const { course, enrolled } = this.policy;
    return id === TEACHER || (enrolled.has(id) && (course.opens?.toMillis() ?? 0) <= Date.now());
  }

  add(student: string, timeMs: number, files: SourceFile[]): StoredSubmission {
    const submission = this.submissions.add(
      this.id,
      student,
      timeMs,
      files,
      this.policy.students.get(student)?.team,
    );
    if (this.policy.students.size === 0) this.course.outdate();
    this.#changed(submission);
    return submission;
  }

  /** Does the next step of a submission: its verdict, or its explanation. */
  async advance(seq: number, stopped: AbortSignal): Promise<void> {
    const submission = this.submissions.at(seq);
    if (!submission?.todo) return;
    const { ready } = this.loaded;
    const { log, remote } = this.shared;
    const isNew = submission.todo === TODO.judge || submission.todo === TODO.explain;
    const isJudged = submission.todo === TODO.explain || submission.todo === TODO.explainAgain;
    const known = isJudged ? judgementsIn(this.submissions.resultAt<Result>(seq)) : undefined;
    const onProgress: OnProgress = (progress) =>
      progress.kind === "note" && log(`${this.id}: ${progress.message}`);
    const steps: Steps = { explain: !!known, mayResubmit: true, remote, onProgress };

    const handIn = await uploadedHandIn(
      this.submissions.filesOf(seq),
      submission.student || "teacher",
      ready.reading,
    );
    const judgements = known ?? (await judgeHandIn(ready, handIn, steps));
    const draft = await reportOnHandIn(ready, handIn, judgements, steps).catch((error: unknown) => {
      stopped.throwIfAborted();
      log(`${this.id}: a submission could not be explained: ${messageOf(error)}`);
      return reportOnHandIn(ready, handIn, judgements, { ...steps, explain: false });
    });
    // Stopping the sandbox ends runs in judge errors, which are not results.
    stopped.throwIfAborted();
    // A rejudge began meanwhile.
    if (ready.key !== this.loaded.ready.key || submission.todo !== this.submissions.at(seq)?.todo)
      return this.advance(seq, stopped);

    const result = resultFrom(ready, handIn, judgements, this.results.withOwnFiles(draft));
    const { verdict, earned, sources } = result.row;
    const hasMore = !known && hasMoreToTell(ready, handIn, judgements);
    const todo = hasMore ? (isNew ? TODO.explain : TODO.explainAgain) : null;
    const bytes = sources.reduce((sum, { file }) => sum + this.results.read(file, 0).size, 0);
    this.submissions.record({ ...submission, todo, suite: ready.key, verdict, earned }, result, bytes);
    this.#changed(submission);
    if (submission.todo === TODO.rejudge) this.report.endRejudge(ready.key);
  }

  version(): string {
    return `${START} ${this.#changes} ${this.course.version}`;
  }

  async current(): Promise<Reviewed> {
    await this.course.refresh();
    if (this.course.fault) throw this.course.fault;
    const version = this.version();
    if (this.#reviewed?.version !== version) {
      const { ready, notes } = this.loaded;
      const { parts } = ready.assignment;
      const report = this.report.build(ready.key, notes);
      this.#reviewed = { version, report, read: this.results.read, course: this.policy.course, parts };
    }
    return this.#reviewed;
  }

  check(sheet: string): void {
    this.course.check(sheet);
  }

  readonly judging = {
    state: () => ({
      waiting:
        this.submissions.countWith(TODO.judge, this.id) + this.submissions.countWith(TODO.rejudge, this.id),
      hasChanged: this.loaded.hasChanged(),
    }),
    rejudge: (): Promise<void> => {
      this.#rejudging ??= this.load()
        .then((loaded) => this.#adopt(loaded))
        .finally(() => {
          this.#rejudging = null;
        });
      return this.#rejudging;
    },
  };

  get isLoading(): boolean {
    return this.#rejudging !== null;
  }

  /** From now on it judges with this version, and judges again whatever another version judged. */
  #adopt(loaded: Loaded): void {
    const { db, course, isSeveral, wake } = this.shared;
    const { key } = loaded.ready;
    const stored = problemsIn(db).find(({ id }) => id === this.id);
    const which = stored?.suite === key ? "judge errors" : "all";
    db.durably(() => {
      if (stored && (which === "all" || this.submissions.countJudgeErrors(this.id) > 0)) {
        this.report.beginRejudge(stored.suite);
        this.submissions.queueAgain(this.id, which);
      }
      this.results.storeSuite(loaded.ready);
      storeProblem(db, {
        id: this.id,
        course: course && resolve(course),
        isOneOfSeveral: isSeveral ? 1 : 0,
        suite: key,
      });
    });
    this.loaded = loaded;
    this.#changes++;
    this.report.endRejudge(key);
    wake();
  }

  #changed(submission: StoredSubmission): void {
    this.counting.forget(submission);
    this.#changes++;
  }
}
