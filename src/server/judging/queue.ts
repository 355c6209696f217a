// Decides what the server judges next. The database is the queue, so a restart goes on where it stopped.
// Verdicts come first, one at a time for each student. Explanations and rejudging get the cores that are left.

import { type StoredSubmission, TODO } from "../../classroom/served/submissions.js";
import { explained, messageOf } from "../../errors.js";
import { Turns } from "../../judge/service/turns.js";
import type { ServedProblem } from "./served-problem.js";

const RETRY_MS = 5000;

export class Queue {
  /** The judge's own turns need the source, and a whole queue's files would not fit in memory. */
  readonly #turns: Turns;
  /** By student: the last of their verdicts to come. */
  readonly #verdicts = new Map<string, Promise<void>>();
  /** The students who have other work under way. */
  readonly #later = new Set<string>();
  readonly #running = new Set<number>();
  /** Submissions that met a full disk or the like, until they are tried again. */
  readonly #resting = new Set<number>();

  /** `places` is the cores that give verdicts, which with workers are more than this machine's. */
  constructor(
    private readonly problems: ReadonlyMap<string, ServedProblem>,
    private readonly limits: { cores: number; places: number },
    private readonly signal: AbortSignal,
    private readonly log: (message: string) => void,
  ) {
    this.#turns = new Turns(limits.places);
  }

  get isIdle(): boolean {
    return this.#verdicts.size + this.#later.size === 0;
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

  add(submission: StoredSubmission): void {
    const { student } = submission;
    // A turn listens to its signal for good, so each has its own. The judge stops them all when it closes.
    const inTurn = () =>
      this.#turns.take(student, new AbortController().signal, () => this.#advance(submission));
    const verdict = (this.#verdicts.get(student) ?? Promise.resolve()).then(inTurn).then(() => {
      if (this.#verdicts.get(student) === verdict) this.#verdicts.delete(student);
      this.wake();
    });
    this.#verdicts.set(student, verdict);
  }

  /** Starts the work that can wait, as far as nobody is waiting for a verdict. */
  wake(): void {
    for (let next = this.#next(); next; next = this.#next()) {
      const { student } = next;
      this.#later.add(student);
      void this.#advance(next).then(() => {
        this.#later.delete(student);
        this.wake();
      });
    }
  }

  #next(): StoredSubmission | undefined {
    const { cores, places } = this.limits;
    if (this.signal.aborted || this.#verdicts.size + this.#later.size >= 2 * places) return undefined;
    const busy = { students: [...this.#verdicts.keys(), ...this.#later], seqs: [...this.#resting] };
    // With one more than the cores, one student's slow explanation holds up nobody else's.
    const most = { [TODO.explain]: cores + 1, [TODO.rejudge]: places, [TODO.explainAgain]: cores };
    for (const todo of [TODO.explain, TODO.rejudge, TODO.explainAgain]) {
      const [oldest] = [...this.problems.values()]
        .flatMap(({ id, submissions }) => submissions.firstWith(todo, id, busy) ?? [])
        .sort((a, b) => a.seq - b.seq);
      if (oldest && this.#later.size < most[todo]) return oldest;
    }
    return undefined;
  }

  /** Never rejects: what fails is tried again. */
  async #advance(submission: StoredSubmission): Promise<void> {
    const { seq, problem, todo } = submission;
    this.#running.add(seq);
    try {
      this.signal.throwIfAborted();
      await this.problems.get(problem)?.advance(seq, this.signal);
    } catch (error) {
      if (this.signal.aborted) return;
      this.log(`${problem}: judging has to wait: ${messageOf(explained(error))}`);
      this.#resting.add(seq);
      const again = (): void => {
        this.#resting.delete(seq);
        if (todo === TODO.judge) this.add(submission);
        else this.wake();
      };
      setTimeout(again, RETRY_MS).unref();
    } finally {
      this.#running.delete(seq);
    }
  }
}
