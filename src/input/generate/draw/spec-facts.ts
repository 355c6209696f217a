// Runs a spec to learn which of its integers are sizes, and which pick a branch.
import { cached } from "../../../cached.js";
import { UsageError } from "../../../errors.js";
import { guarded } from "../../spec/guard.js";
import type { NamedSpec, Spec } from "../../spec/input.js";
import { runSpec } from "../../spec/run.js";
import {
  type Count,
  clamp,
  type GraphShape,
  type ListShape,
  type Source,
  TooLarge,
} from "../../spec/source.js";

/** What each integer of a spec is for, learnt by running the spec. */
export interface SpecFacts {
  /** In order of appearance: whether each size is outer, as a number of cases is. */
  sizes: ReadonlyMap<string, boolean>;
  /** Integers whose maximum follows a size. */
  positions: ReadonlySet<string>;
  /** For a string, the size that states its length. */
  lengths: ReadonlyMap<string, string>;
  /** It has no list, string, graph or index. */
  onlyNumbers: boolean;
  readsNothing: boolean;
  hasRequire: boolean;
}

/** An integer with at most this many values, such as a query's type, picks a branch. */
export const TAG_VALUES = 5;
const ROUNDS = 3;
const MAX_STEPS = 1 << 24;
/** Both are past any tag's range, and both even, so that only a size reads more at the second. */
const RAISES = { less: 6, more: 12 };

const knownFacts = new WeakMap<Spec, SpecFacts>();
const impliedRuns = new WeakMap<Spec, Spec>();

/** An integer is a size if raising it makes the spec read more. */
export function factsOf(spec: NamedSpec): SpecFacts {
  return cached(knownFacts, spec.run, () => findFacts(spec));
}

/**
 * The same spec, in which an integer that bounds many others is a size too, as it is where they are read by `index`.
 * It is for searches alone, since the suite that a seed gives may not change.
 */
export function withImpliedSizes(spec: NamedSpec): NamedSpec {
  const run = cached(impliedRuns, spec.run, () => {
    const same: Spec = (input) => spec.run(input);
    knownFacts.set(
      same,
      guarded(spec.guard, () => findFacts(spec, true)),
    );
    return same;
  });
  return { ...spec, run };
}

function findFacts(spec: NamedSpec, implied = false): SpecFacts {
  const lengths = new Map<string, string>();
  const growths = new Map<string, [ProbeSource, ProbeSource]>();
  const positions = new Set<string>();
  let onlyNumbers = true;
  let readsNothing = true;
  let hasRequire = false;
  for (let round = 0; round < ROUNDS; round++) {
    const base = probeRun(spec, round, "", 0);
    if (base.amount === Number.POSITIVE_INFINITY)
      throw new UsageError(
        `${spec.path}: the spec reads millions of values with every size near its minimum; give each loop a bound, as repeat and repeatToEnd have`,
      );
    onlyNumbers &&= base.onlyNumbers;
    hasRequire ||= base.hasRequire;
    readsNothing &&= base.amount === 0;
    for (const name of base.fields.keys()) {
      if (growths.has(name)) continue;
      const less = probeRun(spec, round, name, RAISES.less);
      const more = probeRun(spec, round, name, RAISES.more);
      const bounded = [...less.fields].filter(
        ([other, { max }]) => (more.fields.get(other)?.max ?? max) > max,
      );
      const isImplied =
        implied && bounded.some(([, { count }]) => count > (less.fields.get(name)?.count ?? 0));
      if (more.amount <= less.amount && more.amount < Number.POSITIVE_INFINITY && !isImplied) continue;
      growths.set(name, [less, more]);
      for (const [other] of bounded) positions.add(other);
      for (const [string, length] of less.lengths)
        if (more.lengths.get(string) === length + RAISES.more - RAISES.less) lengths.set(string, name);
    }
  }
  const sizesRead = ({ fields }: ProbeSource): number =>
    [...growths.keys()].reduce((sum, name) => sum + (fields.get(name)?.reads ?? 0), 0);
  const sizes = new Map(
    [...growths].map(([name, [less, more]]) => [name, sizesRead(more) > sizesRead(less)]),
  );
  return { sizes, positions, lengths, onlyNumbers, readsNothing, hasRequire };
}

function probeRun(spec: NamedSpec, round: number, raised: string, raise: number): ProbeSource {
  const source = new ProbeSource(round, raised, raise);
  try {
    const require = (): void => {
      source.hasRequire = true;
    };
    runSpec((input) => spec.run({ ...input, require }), source, { maxSteps: MAX_STEPS });
  } catch (error) {
    // These values need not be valid, so any other error only ends the run early.
    if (error instanceof TooLarge) source.amount = Number.POSITIVE_INFINITY;
  }
  return source;
}

/** Answers with small values, one field raised past them, and counts how much is asked for. */
class ProbeSource implements Source {
  readonly explores = true;
  amount = 0;
  onlyNumbers = true;
  hasRequire = false;
  readonly fields = new Map<string, { reads: number; count: number; max: number }>();
  readonly lengths = new Map<string, number>();
  private turn: number;

  constructor(
    private readonly round: number,
    private readonly raised: string,
    private readonly raise: number,
  ) {
    this.turn = round;
  }

  integer(call: "int" | "index", name: string, min: number, max: number): number {
    this.amount++;
    if (call === "int") return this.field(name, min, max);
    this.onlyNumbers = false;
    this.amount += max;
    return min;
  }

  wide(_name: string, min: bigint, max: bigint): bigint {
    this.amount++;
    return clamp(2n, min, max);
  }

  choice(_name: string, words: readonly string[]): number {
    this.amount++;
    return this.turn++ % words.length;
  }

  letters(name: string, length: Count): number[] {
    if (typeof length === "number") this.lengths.set(name, length);
    return this.zeros(typeof length === "number" ? length : this.field(name, length.min, length.max));
  }

  list({ call, name, count, min, max, distinct }: ListShape): number[] {
    const value = call === "ints" ? this.field(name, min, max, count) : 1;
    return this.zeros(count).map((_, i) => (distinct ? Math.min(value, max - count + 1) + i : value));
  }

  items(count: Count, item: (i: number) => void, name: string): void {
    const times = typeof count === "number" ? count : this.field(name, count.min, count.max);
    for (let i = 0; i < times; i++) item(i);
  }

  edges({ n, m }: GraphShape, edge: (u: number, v: number) => void): void {
    this.amount += n;
    for (const i of this.zeros(m).keys()) edge(1, Math.min(n, i + 2));
  }

  private field(name: string, min: number, max: number, count = 1): number {
    const seen = this.fields.get(name) ?? { reads: 0, count: 0, max };
    this.fields.set(name, seen);
    seen.count += count;
    const turn = this.round + seen.reads++;
    const isTag = max >= min && max - min < TAG_VALUES;
    const value = isTag ? max - (turn % (max - min + 1)) : clamp(3 + this.round, min, max);
    // A value that has no choice may be what ends a loop.
    return name === this.raised && min !== max ? value + this.raise : value;
  }

  private zeros(count: number): number[] {
    this.onlyNumbers = false;
    this.amount += count;
    return new Array<number>(count).fill(0);
  }
}
