// The solutions of one stress test: which are left, how the others failed, and what each has used.

import { ignoresAnswer } from "../../check/compare.js";
import type { Failure } from "../../check/failure.js";
import { hitLimit, tryAgainst, type Unanswered } from "../../explain/search/try-input.js";
import { hasAnswers } from "../../judge/graders/graders.js";
import type { Outcome } from "../../judge/types.js";
import { type Data, readAll } from "../../store/data.js";
import type { Fault, Split } from "./fault.js";
import { against, type Built, type StressSetup, solutionAlone } from "./set-up.js";
import { splitOn, vote } from "./vote.js";

type Usage = Pick<Outcome, "cpuMs" | "memoryKiB">;

/** What one input showed. */
type Round = { kind: "passed" } | { kind: "failed"; input: Buffer; faults: Fault[]; split?: Split };

const NO_ANSWER = Buffer.alloc(0);

export class Solutions {
  readonly faults: Fault[] = [];
  split: Split | null = null;
  /** The most that each solution has used in a run that it passed. */
  readonly usage = new Map<Built, Usage>();
  /** Whether the reference has printed anything that is compared. */
  hasCompared = false;

  constructor(private readonly setup: StressSetup) {}

  get left(): Built[] {
    return this.setup.solutions.filter((each) => !this.faults.some(({ solution }) => solution === each));
  }

  /** More inputs could tell nothing new. It takes three to settle a split. */
  get isOver(): boolean {
    return this.left.length === 0 || (this.split !== null && this.voters.length < 3);
  }

  /** A wrong solution is right on most inputs, so it still votes. A slow one would hold up the search. */
  private get voters(): Built[] {
    const { reference, problem, solutions } = this.setup;
    if (reference || !(hasAnswers(problem.checking) || solutions[0].answer)) return [];
    const slow = this.faults.filter(({ failure }) => hitLimit(failure.outcome));
    return solutions.filter((each) => !slow.some(({ solution }) => solution === each));
  }

  /** Judges those that are left by the reference, or else by a vote. Null if the result is no longer needed. */
  async compare(input: Buffer, isNeeded = () => true): Promise<Round | Unanswered | null> {
    const { left, voters } = this;
    if (voters.length > 1) {
      const { faults, sides } = await vote(left, voters, input);
      // Under a draft, an input on which all fail is more likely invalid than a fault of them all.
      const [first] = faults;
      if (this.setup.draft && first && faults.length === voters.length)
        return { ...(first.failure.outcome as Failure), kind: "unanswered", input };
      const split = this.split ? null : await this.splitAmong(sides, input);
      return split ? { kind: "failed", input, faults, split } : roundOf(input, faults);
    }
    const { reference, solutions } = this.setup;
    const given = await against(solutions[0], reference).answer(input);
    if (given.kind === "failed") return { ...given, kind: "unanswered", input };
    this.hasCompared ||= !saysNothing(solutions[0], given.answer);
    if (!isNeeded()) return null;
    const tries = left.map((solution) =>
      this.faultOf({ solution, pair: against(solution, reference), reference }, input, given.answer),
    );
    return roundOf(input, (await Promise.all(tries)).flat());
  }

  /** Looks only for crashes and timeouts. One runs at a time, so that the times can be compared. */
  async runAlone(input: Buffer): Promise<Round> {
    const faults: Fault[] = [];
    for (const solution of this.left) {
      const alone = { solution, pair: solutionAlone(solution), reference: null };
      faults.push(...(await this.faultOf(alone, input, NO_ANSWER, true)));
    }
    return roundOf(input, faults);
  }

  /** Takes the solutions that failed out of the search. */
  async record({ faults, split }: Round & { kind: "failed" }): Promise<void> {
    this.faults.push(...faults);
    this.split ??= split ?? null;
    if (this.split && faults.length > 0)
      this.split = await this.splitAmong(this.split.sides, this.split.failure.input);
  }

  /** A difference from a solution that is known to be wrong needs no explaining. */
  private splitAmong(sides: Built[][], input: Buffer): Promise<Split | null> {
    const { left } = this;
    const among = sides.map((side) => side.filter((each) => left.includes(each)));
    return splitOn(among, input);
  }

  private async faultOf(
    judged: Omit<Fault, "failure">,
    input: Buffer,
    answer: Data,
    careful = false,
  ): Promise<Fault[]> {
    const tried = await tryAgainst(judged.pair, input, answer, careful);
    const { solution, reference } = judged;
    if (tried.kind === "failed" && !(reference && (await solution.excuses(tried, reference.program))))
      return [{ ...judged, failure: tried }];
    const { cpuMs, wallMs, memoryKiB } = tried.outcome;
    const before = this.usage.get(judged.solution);
    this.usage.set(judged.solution, {
      cpuMs: Math.max(before?.cpuMs ?? 0, cpuMs ?? wallMs),
      memoryKiB: memoryKiB && Math.max(before?.memoryKiB ?? 0, memoryKiB),
    });
    return [];
  }
}

function saysNothing({ rules: { checking } }: Built, answer: Data): boolean {
  if (checking.kind !== "compare") return false;
  return readAll(answer).toString().trim() === "" || ignoresAnswer(answer, checking.rules);
}

function roundOf(input: Buffer, faults: Fault[]): Round {
  return faults.length > 0 ? { kind: "failed", input, faults } : { kind: "passed" };
}
