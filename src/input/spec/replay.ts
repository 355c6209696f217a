// Runs a spec on an edited record of an input, so that the edited input is valid too.
import { Cursor } from "./cursor.js";
import { guarded, guardedBriefly } from "./guard.js";
import type { NamedSpec } from "./input.js";
import { foldLoops } from "./loops.js";
import { Printer } from "./printer.js";
import { type Edit, type InputRecord, REPEAT, type RecordNode } from "./record.js";
import { runSpec } from "./run.js";
import { type Count, clamp, type GraphShape, type ListShape, Rejection, type Source } from "./source.js";
import type { Sinks } from "./spec-run.js";

/**
 * What becomes of a value whose bounds have moved. "clamp" brings it back within them; "follow" keeps its
 * distance from the maximum, and the end of a list that is too long; "ignore" heeds no bound or rule, so that the result may be invalid.
 */
export type Fit = "clamp" | "follow" | "ignore";

/** The least that a busy machine manages. */
const STEPS_PER_MS = 5000;

export interface Replayed {
  record: InputRecord;
  text: Buffer;
}

/** The input that the spec makes of an edited record, or null if it accepts none. Gaps get the simplest values. */
export function replay(
  spec: NamedSpec,
  record: InputRecord,
  edit: Edit,
  fit: Exclude<Fit, "ignore">,
  maxSteps: number,
): Replayed | null {
  return guarded(spec.guard, () => {
    const sinks = { record: [], printer: new Printer(), maxSteps };
    if (!accepts(spec, new RecordSource(record, edit, fit), sinks)) return null;
    return { record: foldLoops(sinks.record), text: sinks.printer.text() };
  });
}

/** As `replay` with "clamp", but quicker, since it makes no record. */
export function replayText(spec: NamedSpec, record: InputRecord, edit: Edit): Buffer | null {
  return guarded(spec.guard, () => {
    const printer = new Printer();
    return accepts(spec, new RecordSource(record, edit, "clamp"), { printer }) ? printer.text() : null;
  });
}

/** How much the spec would read after this edit, valid or not; as far as it got, if it threw. */
export function probe(spec: NamedSpec, record: InputRecord, edit: Edit, maxSteps: number) {
  const read: RecordNode[] = [];
  const finished = guardedBriefly(spec.guard, maxSteps / STEPS_PER_MS, () =>
    accepts(spec, new RecordSource(record, edit, "ignore"), { record: read, maxSteps }),
  );
  return { record: foldLoops(read), finished: finished ?? false };
}

/** Whatever the spec throws at a candidate, it has not accepted it. */
function accepts(spec: NamedSpec, source: Source, sinks: Sinks): boolean {
  try {
    runSpec(spec.run, source, sinks);
    return true;
  } catch {
    return false;
  }
}

class RecordSource implements Source {
  readonly explores: boolean;
  private cursor: Cursor;

  constructor(
    record: InputRecord,
    private readonly edit: Edit,
    private readonly fit: Fit,
  ) {
    this.explores = fit === "ignore";
    this.cursor = new Cursor(record, edit);
  }

  integer(_call: "int" | "index", name: string, min: number, max: number): number {
    const node = this.cursor.take(name);
    if (node?.kind !== "scalar") return clamp(0, min, max);
    if (this.explores) return Number(node.value);
    return clamp(Number(node.value) + (this.fit === "follow" ? max - Number(node.max) : 0), min, max);
  }

  wide(name: string, min: bigint, max: bigint): bigint {
    const node = this.cursor.take(name);
    return clamp(node?.kind === "scalar" ? BigInt(node.value) : 0n, min, max);
  }

  choice(name: string, words: readonly string[]): number {
    const node = this.cursor.take(name);
    const word = node?.kind === "scalar" ? node.words?.[Number(node.value)] : undefined;
    return word === undefined ? 0 : Math.max(0, words.indexOf(word));
  }

  letters(name: string, length: Count, alphabet: readonly string[]): number[] {
    const values = this.values(name);
    return resized(values, this.lengthFor(length, values.length), 0).map((value) =>
      Math.min(value, alphabet.length - 1),
    );
  }

  list({ call, name, count, min, max, distinct, sorted }: ListShape): number[] {
    const recorded = this.values(name);
    const kept = this.fit === "follow" ? recorded.slice(Math.max(0, recorded.length - count)) : recorded;
    const values = resized(kept, count, call === "permutation" ? count : clamp(0, min, max));
    if (call === "permutation") return ranksOf(values);
    if (this.explores) return values;
    const fitted = values.map((value, i) => clamp(value, min, call === "parents" ? i + 1 : max));
    if (distinct && new Set(fitted).size < count) throw new Rejection(`${name} repeats a value`);
    return sorted ? fitted.sort((a, b) => a - b) : fitted;
  }

  items(count: Count, item: (i: number) => void): void {
    const items = this.itemsOf(REPEAT);
    this.within(items, this.lengthFor(count, items.length), item);
  }

  edges({ name, n, m }: GraphShape, edge: (u: number, v: number) => void): void {
    const end = (): number => this.integer("index", name, 1, n);
    this.within(this.itemsOf(name), m, () => edge(end(), end()));
  }

  private within(items: readonly InputRecord[], count: number, item: (i: number) => void): void {
    const outer = this.cursor;
    for (let i = 0; i < count; i++) {
      this.cursor = new Cursor(items[i] ?? [], this.edit);
      item(i);
    }
    this.cursor = outer;
  }

  private lengthFor(count: Count, recorded: number): number {
    if (typeof count === "number") return count;
    return this.explores ? recorded : clamp(recorded, count.min, count.max);
  }

  private values(name: string): readonly number[] {
    const node = this.cursor.take(name);
    return node?.kind === "list" ? node.values : [];
  }

  private itemsOf(name: string): readonly InputRecord[] {
    const node = this.cursor.take(name);
    return node?.kind === "block" ? node.items : [];
  }
}

function resized(values: readonly number[], length: number, filler: number): number[] {
  const copy = values.slice(0, length);
  while (copy.length < length) copy.push(filler);
  return copy;
}

/** 1 for the least; of equal values, the earlier ranks lower. */
function ranksOf(values: readonly number[]): number[] {
  const order = [...values.keys()].sort((a, b) => (values[a] as number) - (values[b] as number));
  const ranks = [...values];
  for (const [rank, position] of order.entries()) ranks[position] = rank + 1;
  return ranks;
}
