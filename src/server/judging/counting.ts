// Which submission counts for each student of a served problem. A class is read once, and then only as it changes.

import { cached } from "../../cached.js";
import type { Timing } from "../../classroom/policy/course.js";
import { countedOf, lastMomentFor } from "../../classroom/served/counted.js";
import type { Submissions, Try } from "../../classroom/served/submissions.js";
import { type Result, rowFor } from "../../workflows/grade/stored-result.js";
import type { Policy } from "./live-course.js";

/** Each method takes the id under which a student's submissions are stored. */
export class Counting {
  #policy: Policy | null = null;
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
    if (this.policy() !== this.#policy) this.#counted.clear();
    this.#policy = this.policy();
    const { course } = this.#policy;
    const pointsOf = ({ seq, timeMs }: Try): number | null => {
      const result = submissions.resultAt<Result>(seq);
      return result ? rowFor(result, timeMs, student, course).earned : null;
    };
    const contenders = () => submissions.contenders(problem, id, lastMomentFor(course, student));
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
