// Holds the simplest failing input so far, and tries each pass's edits on it within a budget.
import type { NamedSpec } from "../../input/spec/input.js";
import type { Edit, InputRecord } from "../../input/spec/record.js";
import { type Replayed, replay } from "../../input/spec/replay.js";
import { hashData } from "../../store/data.js";
import { dimensionsOf } from "./dimensions.js";
import type { Dimension } from "./links.js";
import { isSimpler, valuesOf } from "./simplicity.js";

export interface Budget {
  runs: number;
  ms: number;
}

export class OutOfBudget extends Error {}

/** The state of one shrink: the simplest failing input so far, and all that was tried. */
export class ShrinkState {
  runs = 0;
  /** Of the simplest failing input so far. */
  record: InputRecord;
  text: Buffer;
  values: readonly (number | bigint)[];
  private knownDimensions: readonly Dimension[] | null = null;
  private readonly tried = new Set<string>();
  private readonly deadline: number;

  constructor(
    private readonly spec: NamedSpec,
    { record, text }: Replayed,
    private readonly fails: (candidate: Buffer) => Promise<boolean>,
    private readonly budget: Budget,
  ) {
    [this.record, this.text, this.values] = [record, text, valuesOf(record)];
    this.deadline = performance.now() + budget.ms;
  }

  /** In the order of the text, so that deleting along one leaves the earlier ones where they were. */
  dimensions(): readonly Dimension[] {
    this.knownDimensions ??= dimensionsOf(this.spec, this.record, this.maxSteps(), () => this.checkTime());
    return this.knownDimensions;
  }

  /** Keeps the edit if its input is valid, simpler and failing. Nodes and dimensions are then stale. */
  async attempt(edit: Edit, fit: "clamp" | "follow" = "clamp"): Promise<boolean> {
    this.checkTime();
    const candidate = replay(this.spec, this.record, edit, fit, this.maxSteps());
    if (candidate === null) return false;
    const hash = hashData(candidate.text);
    if (this.tried.has(hash)) return false;
    const values = valuesOf(candidate.record);
    if (!isSimpler(values, this.values)) return false;
    if (this.runs >= this.budget.runs) throw new OutOfBudget();
    this.tried.add(hash);
    this.runs++;
    if (!(await this.fails(candidate.text))) return false;
    [this.record, this.text, this.values] = [candidate.record, candidate.text, values];
    this.knownDimensions = null;
    return true;
  }

  /** An edit can make a spec read without end; one that reads this much more is of no use anyway. */
  private maxSteps(): number {
    return 16 * this.text.length + 10_000;
  }

  private checkTime(): void {
    if (performance.now() > this.deadline) throw new OutOfBudget();
  }
}
