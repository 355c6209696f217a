// Finds an input's sizes, and the lists and indexes that depend on each.

import { groupBy } from "../../group-by.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { type Edit, forEachNode, type InputRecord, type RecordNode } from "../../input/spec/record.js";
import { probe } from "../../input/spec/replay.js";
import { Links } from "./links.js";
import { unlinkedSizes } from "./unlinked-sequences.js";

/** Names probed, times the work of one probe: a spec may give every value a name of its own. */
const MAX_PROBE_STEPS = 2e8;

/** Up to this much work, a size is probed both ways: only one shows a bound such as min(10, n). */
const CHEAP_PROBE_STEPS = 50_000;

/** The sizes of an input, with their lists. An integer is a size if replaying with another value changes how much is read. */
export function dimensionsOf(spec: NamedSpec, record: InputRecord, maxSteps: number, onProbe: () => void) {
  const inOrder: RecordNode[] = [];
  forEachNode(record, (node) => {
    if (node.kind === "scalar" ? node.call === "int" : node.freeLength) inOrder.push(node);
  });
  const byName = groupBy(inOrder, ({ name }) => name);
  const links = new Links();
  // All of one name move at once, so the cost follows the number of fields, not of values.
  for (const sizes of [...byName.values()].slice(0, Math.max(8, MAX_PROBE_STEPS / maxSteps))) {
    onProbe();
    const moved = (step: number): Edit => new Map(sizes.map((size) => [size, resized(size, step)]));
    const raised = moved(1);
    const up = probe(spec, record, raised, maxSteps);
    links.learn(record, up.record, raised, 1);
    if (up.finished && maxSteps > CHEAP_PROBE_STEPS) continue;
    const down = probe(spec, record, moved(-1), maxSteps);
    if (down.finished) links.learn(record, down.record, raised, -1);
  }
  return [...inOrder.flatMap((size) => links.dimensions.get(size) ?? []), ...unlinkedSizes(record, links)];
}

function resized(size: RecordNode, step: number): RecordNode {
  const changed = <T>(items: readonly T[], filler: T): T[] =>
    step > 0 ? [...items, items.at(-1) ?? filler] : items.slice(0, -1);
  if (size.kind === "scalar") return { ...size, value: Number(size.value) + step };
  return size.kind === "list"
    ? { ...size, values: changed(size.values, 0) }
    : { ...size, items: changed(size.items, []) };
}
