// Decides what the server judges next. The database is the queue, so a restart goes on where it stopped.
// A student has one job at a time. Verdicts come first; explanations and rejudging get the cores that are left.

import { type StoredSubmission, TODO } from "../../classroom/served/submissions.js";
import { explained, messageOf } from "../../errors.js";
import { Turns } from "../../judge/service/turns.js";
import type { ServedProblem } from "./served-problem.js";

const LATER = [TODO.explain, TODO.rejudge, TODO.explainAgain];
/** How far down its line a student who has no job is looked for. */
const LOOKED_AT = 32;
const RETRY_MS = 5000;

export class Queue {
  readonly #turns: Turns;
  /** Each student's last job, while they have one. */
  readonly #jobs = new Map<string, Promise<void>>();
  readonly #running = new Set<number>();
  /** Submissions that met a full disk or the like, until they are tried again. */
  readonly #resting = new Set<number>();
  #later = 0;
  #lastStudent: string | undefined;

  /** `places` is how many verdicts can be worked on at once, which with workers is more than `cores`. */
  constructor(
    private readonly problems: ReadonlyMap<string, ServedProblem>,
    private readonly limits: { cores: number; places: number },
    private readonly signal: AbortSignal,
    private readonly log: (message: string) => void,
  ) {
    this.#turns = new Turns(limits.places);
  }

  get isIdle(): boolean {
    return this.#jobs.size === 0;
  }

  isRunning({ seq }: StoredSubmission): boolean {
    return this.#running.has(seq);
  }

  /** Takes up what an earlier start left. */
  resume(): void {
    const left = [...this.problems.values()].flatMap(({ id, submissions }) =>
      submissions.withTodo(TODO.judge, id),
    );
    for (const submission of left.sort((a, b) => a.seq - b.seq)) this.add(submission);
    this.wake();
  }

  add(submission: StoredSubmission, ended = (): void => {}): void {
    const { student } = submission;
    // A turn listens to its signal for good, so each has its own. The judge stops them all when it closes.
    const work = () =>
      this.#turns.take(student, new AbortController().signal, () => this.#advance(submission));
    const job = (this.#jobs.get(student) ?? Promise.resolve())
      .then(work)
      .catch((error: unknown) => this.#retry(submission, error))
      .then(() => {
        if (this.#jobs.get(student) === job) this.#jobs.delete(student);
        ended();
        this.wake();
      });
    this.#jobs.set(student, job);
  }

  /** Starts the work that can wait, as far as nobody is waiting for a verdict. */
  wake(): void {
    const { cores, places } = this.limits;
    // One more than the cores, so that one student's slow explanation holds up nobody else's.
    while (!this.signal.aborted && this.#later <= cores && this.#jobs.size < 2 * places) {
      const next = this.#nextForLater();
      if (!next) return;
      this.#later++;
      this.#lastStudent = next.student;
      this.add(next, () => this.#later--);
    }
  }

  #nextForLater(): StoredSubmission | undefined {
    for (const todo of LATER) {
      const free = [...this.problems.values()]
        .flatMap(({ id, submissions }) => submissions.withTodo(todo, id, LOOKED_AT))
        .filter(({ seq, student }) => !this.#jobs.has(student) && !this.#resting.has(seq))
        .sort((a, b) => a.seq - b.seq);
      if (free.length > 0) return free.find(({ student }) => student !== this.#lastStudent) ?? free[0];
    }
    return undefined;
  }

  async #advance({ seq, problem }: StoredSubmission): Promise<void> {
    this.signal.throwIfAborted();
    this.#running.add(seq);
    await this.problems
      .get(problem)
      ?.advance(seq, this.signal)
      .finally(() => this.#running.delete(seq));
  }

  #retry(submission: StoredSubmission, error: unknown): void {
    if (this.signal.aborted) return;
    this.log(`${submission.problem}: judging has to wait: ${messageOf(explained(error))}`);
    this.#resting.add(submission.seq);
    const again = (): void => {
      this.#resting.delete(submission.seq);
      if (submission.todo === TODO.judge) this.add(submission);
      else this.wake();
    };
    setTimeout(again, RETRY_MS).unref();
  }
}
