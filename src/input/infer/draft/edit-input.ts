// Makes a new input by small edits of a sample. It keeps promises that random draws hardly meet, and many that we
// do not know of.
import { cached } from "../../../cached.js";
import type { Random } from "../../generate/draw/random.js";
import { factsOf } from "../../generate/draw/spec-facts.js";
import { parseInput } from "../../parse/parse.js";
import type { NamedSpec } from "../../spec/input.js";
import {
  type Edit,
  forEachNode,
  type InputRecord,
  type List,
  type RecordNode,
  type Scalar,
} from "../../spec/record.js";
import { type Replayed, replay } from "../../spec/replay.js";

const EDITS = [1, 1, 2, 3, 4, 8, 16, 32];
const AT_BOUNDS = 5;
const TRIES_PER_EDIT = 4;
const MOST_STEPS = 100_000;

/** Values to try, as those in the programs' code are. */
export interface Notable {
  numbers: number[];
  words: string[];
}

/** An input of the spec, if `text` is one. */
export function editedInput(spec: NamedSpec, text: Buffer, notable: Notable, random: Random): Buffer {
  let current: Replayed = { record: parseInput(spec, text) ?? [], text };
  const words = [...text.toString().matchAll(/\S*[^\s\d.-]\S*/g)];
  if (words.length > 0 && notable.words.length > 0 && random.oneIn(2)) {
    const { 0: word, index, input } = random.pick(words);
    const changed = Buffer.from(
      input.slice(0, index) + random.pick(notable.words) + input.slice(index + word.length),
    );
    if (parseInput(spec, changed)) return changed;
  }
  const extreme =
    random.oneIn(AT_BOUNDS) &&
    replay(spec, current.record, atBounds(spec, current.record, random), "clamp", MOST_STEPS);
  if (extreme && !extreme.text.equals(text)) return extreme.text;
  const edits = random.pick(EDITS);
  for (let [done, tries] = [0, 0]; done < edits && tries < TRIES_PER_EDIT * (edits + 4); tries++) {
    const nodes = nodesOf(current.record);
    if (nodes.length === 0) break;
    const node = random.pick(nodes);
    const others = nodes.flatMap((other) => (other.kind === "scalar" ? Number(other.value) : []));
    const changed =
      node.kind === "block"
        ? { ...node, items: reordered(node.items, random) }
        : edited(node, random.oneIn(2) ? others : notable.numbers, random);
    // Cuts are accepted more often than growth, so free edits of sizes would end in the tiniest input.
    const isSize = node.kind === "scalar" && changed.kind === "scalar" && factsOf(spec).sizes.has(node.name);
    if (isSize && changed.value < Number(node.value) - 1) continue;
    const next = replay(spec, current.record, new Map([[node, changed]]), "clamp", MOST_STEPS);
    if (next && !next.text.equals(current.text)) [current, done] = [next, done + 1];
  }
  return current.text;
}

/** Most fields go to their least value, or most to their greatest. The sizes stay. */
function atBounds(spec: NamedSpec, record: InputRecord, random: Random): Edit {
  const bound = random.pick(["min", "max"] as const);
  const isMoved = new Map([...factsOf(spec).sizes.keys()].map((name) => [name, false]));
  const edit: Edit = new Map();
  for (const node of nodesOf(record)) {
    if (node.kind === "block" || !cached(isMoved, node.name, () => !random.oneIn(4))) continue;
    edit.set(
      node,
      node.kind === "list"
        ? { ...node, values: node.values.map(() => node[bound]) }
        : { ...node, value: node[bound] },
    );
  }
  return edit;
}

function edited(node: Scalar | List, others: readonly number[], random: Random): RecordNode {
  const [min, max] = [Number(node.min), Number(node.max)];
  const near = (value: number, peers: readonly number[]): number => {
    const reach = 2 * Math.abs(value) + 5;
    const any = random.between(Math.max(min, -reach), Math.min(max, reach));
    const other = random.pick([value, ...peers.filter((peer) => peer >= min - 1 && peer <= max + 1)]);
    // It ends in a 0 or a 5 and then zeros, where rounding and carrying go wrong.
    const round = value - (value % (5 * 10 ** random.below(String(value).length)));
    const chosen = random.pick([value - 1, value + 1, other, other + random.between(-1, 1), any, any, round]);
    return Math.max(min, Math.min(max, chosen));
  };
  if (node.kind === "scalar") {
    const { value } = node;
    if (node.call === "oneOf") return { ...node, value: random.between(0, max) };
    const isWide = typeof value === "bigint" && !Number.isSafeInteger(Number(value));
    return { ...node, value: isWide ? value + BigInt(random.between(-2, 2)) : near(Number(value), others) };
  }
  const { values } = node;
  if (random.oneIn(2)) return { ...node, values: reordered(values, random) };
  const from = random.below(values.length);
  const to = random.oneIn(4) ? random.between(from, values.length) : from;
  const value = near(
    values[from] ?? min,
    node.call === "string" || random.oneIn(2) ? [...values, min] : others,
  );
  return { ...node, values: values.map((old, at) => (at >= from && at <= to ? value : old)) };
}

/** Two items change places, or one is moved, dropped or doubled. */
function reordered<Item>(items: readonly Item[], random: Random): readonly Item[] {
  const [from, to] = [random.below(items.length), random.below(items.length)];
  const [item, other] = [items[from], items[to]];
  if (item === undefined || other === undefined) return items;
  const without = items.toSpliced(from, 1);
  const swapped = items.with(from, other).with(to, item);
  return random.pick([
    swapped,
    swapped,
    without.toSpliced(to, 0, item),
    without,
    items.toSpliced(to, 0, item),
  ]);
}

function nodesOf(record: InputRecord): RecordNode[] {
  const nodes: RecordNode[] = [];
  forEachNode(record, (node) => nodes.push(node));
  return nodes;
}
