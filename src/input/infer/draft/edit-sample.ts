// Makes a new input by small edits of a sample. It keeps promises that random draws hardly meet, and many that we
// do not know of.
import type { Random } from "../../generate/draw/random.js";
import { parseInput } from "../../parse/parse.js";
import type { NamedSpec } from "../../spec/input.js";
import { forEachNode, type InputRecord, type RecordNode } from "../../spec/record.js";
import { type Replayed, replay } from "../../spec/replay.js";

const EDITS = [1, 1, 2, 3, 4, 8, 16, 32];
const TRIES_PER_EDIT = 4;
const MOST_STEPS = 100_000;

/** An input of the spec, if the sample is one. */
export function editedSample(spec: NamedSpec, sample: Buffer, random: Random): Buffer {
  let current: Replayed = { record: parseInput(spec, sample) ?? [], text: sample };
  const edits = random.pick(EDITS);
  for (let [done, tries] = [0, 0]; done < edits && tries < TRIES_PER_EDIT * (edits + 4); tries++) {
    const nodes = nodesOf(current.record);
    if (nodes.length === 0) break;
    const node = random.pick(nodes);
    const edit = new Map([[node, edited(node, nodes, random)]]);
    const next = replay(spec, current.record, edit, "clamp", MOST_STEPS);
    if (next && !next.text.equals(current.text)) [current, done] = [next, done + 1];
  }
  return current.text;
}

function edited(node: RecordNode, all: RecordNode[], random: Random): RecordNode {
  if (node.kind === "block") return { ...node, items: reordered(node.items, random) };
  const near = (value: number, others: readonly number[]): number => {
    const [min, max] = [Number(node.min), Number(node.max)];
    const any = random.between(
      Math.max(min, -2 * Math.abs(value) - 5),
      Math.min(max, 2 * Math.abs(value) + 5),
    );
    return Math.max(min, Math.min(max, random.pick([value - 1, value + 1, random.pick(others), any])));
  };
  if (node.kind === "list") {
    if (random.oneIn(2)) return { ...node, values: reordered(node.values, random) };
    const changed = random.below(node.values.length);
    return {
      ...node,
      values: node.values.map((value, at) => (at === changed ? near(value, node.values) : value)),
    };
  }
  const { value, call } = node;
  if (call === "oneOf") return { ...node, value: random.between(0, Number(node.max)) };
  if (typeof value === "bigint")
    return { ...node, value: random.pick([value - 1n, value + 1n, value / 2n, value * 2n]) };
  const others = all.flatMap((other) =>
    other.kind === "scalar" && other.call !== "real" ? Number(other.value) : [],
  );
  return { ...node, value: near(value, others) };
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
