// Which submission counts for each student of a served problem. A class is read once, and then only as it changes.

import { cached } from "../../cached.js";
import type { Timing } from "../../classroom/policy/course.js";
import { countedOf, firstDeadlineMs } from "../../classroom/served/counted.js";
import type { Submissions, Try } from "../../classroom/served/submissions.js";
import { type Result, rowFor } from "../../workflows/grade/stored-result.js";
import type { Policy } from "./live-course.js";

/** Each method takes the id under which a student's submissions are stored. */
export class Counting {
  #policy: Policy | null = null;
  #dueMs = 0;
  readonly #counted = new Map<string, Try | undefined>();
  readonly #tries = new Map<string, Try[]>();
  readonly #results = new Map<string, { seq: number; result: Result | undefined }>();

  constructor(
    private readonly problem: string,
    private readonly submissions: Submissions,
    private readonly policy: () => Policy,
  ) {}

  /** Call it when a submission is added or gets a result. */
  forget({ seq }: Try): void {
    for (const owner of this.submissions.ownersOf(seq))
      for (const known of [this.#counted, this.#results, this.#tries]) known.delete(owner);
  }

  countedFor(id: string, student: Timing): Try | undefined {
    const { problem, submissions } = this;
    const { course } = this.policy();
    if (this.policy() !== this.#policy) {
      this.#counted.clear();
      [this.#policy, this.#dueMs] = [this.policy(), firstDeadlineMs(course)];
    }
    const pointsOf = (tried: Try): number | null => {
      const result = submissions.resultAt<Result>(tried.seq);
      return result ? rowFor(result, tried, student, course).earned : null;
    };
    const contenders = () => submissions.contenders(problem, id, this.#dueMs);
    return cached(this.#counted, id, () => countedOf(course, student, contenders(), pointsOf));
  }

  /** Of the submission that counts. */
  resultFor(id: string, { seq }: Try): Result | undefined {
    if (this.#results.get(id)?.seq !== seq)
      this.#results.set(id, { seq, result: this.submissions.resultAt(seq) });
    return this.#results.get(id)?.result;
  }

  /** Up to their first that is accepted. */
  triesOf(id: string): Try[] {
    return cached(this.#tries, id, () => this.submissions.untilAccepted(this.problem, id));
  }
}
