// Tries facts on inputs: which hold in all samples, and how often random inputs like them would keep each.
import { Random } from "../../generate/draw/random.js";
import { parseInput } from "../../parse/parse.js";
import type { NamedSpec } from "../../spec/input.js";
import { type Edit, forEachNode, type InputRecord, type List, type Scalar } from "../../spec/record.js";
import { replayText } from "../../spec/replay.js";
import { extremes } from "./ranges.js";

/** A spec with no promises, which calls `onTrial` with each fact's code and its test. */
export interface Trials {
  spec: NamedSpec;
  onTrial(code: string, holds: () => unknown): void;
  /** The fields that shape the input, and so stay as they are. */
  counts: ReadonlySet<string>;
}

type Spread = (low: number, high: number) => [number, number];

const SCRAMBLES = 24;
/** A larger sample that keeps a fact does not do so by chance. */
const MOST_SCRAMBLED_BYTES = 4000;
const LONGER_WORDS = 1.5;
/** Where a sample's values may be redrawn. Its own range shows that they are distinct, a wider one that they are bounded. */
const SPREADS: Spread[] = [
  (low, high) => [low, high],
  (low, high) => [Math.min(0, 3 * low), Math.max(10, 3 * high)],
];

/** For each fact that was met while `read` ran the spec, whether it always held. `only` are those to try. */
export function tried(trials: Trials, read: () => unknown, only?: Pick<Set<string>, "has">) {
  const results = new Map<string, boolean>();
  trials.onTrial = (code, holds) => {
    if (results.get(code) !== false && (!only || only.has(code))) results.set(code, !!holds());
  };
  read();
  trials.onTrial = () => {};
  return results;
}

/** The facts that all samples keep, each with the chance that random inputs of their sizes would all keep it. */
export function chancesOf(trials: Trials, samples: Buffer[]): Map<string, number> {
  const records: InputRecord[] = [];
  const results = tried(trials, () =>
    records.push(...samples.map((each) => parseInput(trials.spec, each) ?? [])),
  );
  const held = new Set([...results].flatMap(([code, holds]) => (holds ? code : [])));
  const random = new Random(1);
  const chancesIn = (spread: Spread): Map<string, number> => {
    const chances = new Map<string, number>();
    for (const [at, record] of records.entries()) {
      const times = (samples[at]?.length ?? 0) > MOST_SCRAMBLED_BYTES ? 1 : SCRAMBLES;
      const broken = new Map<string, number>();
      for (let turn = 0; turn < times; turn++) {
        const read = () => replayText(trials.spec, record, scrambled(record, trials.counts, spread, random));
        for (const [code, holds] of tried(trials, read, held))
          if (!holds) broken.set(code, (broken.get(code) ?? 0) + 1);
      }
      // What was never seen is only rare.
      for (const [code, count] of broken)
        chances.set(code, (chances.get(code) ?? 1) * Math.max(1 - count / times, 0.1 / SCRAMBLES));
    }
    return chances;
  };
  const all = SPREADS.map(chancesIn);
  return new Map([...held].map((code) => [code, Math.min(...all.map((chances) => chances.get(code) ?? 1))]));
}

function scrambled(record: InputRecord, counts: Trials["counts"], spread: Spread, random: Random): Edit {
  const nodes: (Scalar | List)[] = [];
  const ranges = new Map<string, [number, number]>();
  forEachNode(record, (node) => {
    if (node.kind === "block" || node.call === "index" || node.call === "oneOf" || counts.has(node.name))
      return;
    nodes.push(node);
    const values = [
      node.kind === "list" ? node.values : Number(node.value),
      ranges.get(node.name) ?? [],
    ].flat();
    if (values.length > 0) ranges.set(node.name, extremes(values));
  });
  return new Map(
    nodes.map((node): [Scalar | List, Scalar | List] => {
      const [min, max] = [Number(node.min), Number(node.max)];
      const [low, high] =
        node.call === "string" ? [min, max] : spread(...(ranges.get(node.name) ?? [min, max]));
      const draw = (): number => random.between(Math.max(min, low), Math.min(max, high));
      if (node.kind === "scalar") return [node, { ...node, value: draw() }];
      const { length } = node.values;
      const drawn = node.freeLength ? random.between(1, Math.ceil(LONGER_WORDS * length)) : length;
      return [node, { ...node, values: Array.from({ length: drawn }, draw) }];
    }),
  );
}
