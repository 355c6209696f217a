// Makes a random edit of an input that keeps it valid.

import { casesOf, type Field, setValues, type Value, valuesIn } from "../../parse/fields.js";
import { parseInput } from "../../parse/parse.js";
import type { NamedSpec } from "../../spec/input.js";
import type { Edit, List, Scalar } from "../../spec/record.js";
import type { Random } from "../draw/random.js";
import { factsOf } from "../draw/spec-facts.js";
import { edited, largestRewrites } from "./hard-inputs.js";
import { sortFields } from "./shape.js";
import { specialNumbers } from "./special-numbers.js";

/** A random edit of a valid input that is valid too, or null. Most edits change one part of one field. */
export function mutate(spec: NamedSpec, input: Buffer, random: Random): Buffer | null {
  const record = parseInput(spec, input) ?? [];
  const { fields } = random.pick(casesOf(record));
  if (fields.length === 0) return null;
  const field = random.pick(fields);
  const edit: Edit = new Map();
  const kind = random.below(8);
  if (kind < 2) {
    const special = specialNumbers(sortFields(fields, factsOf(spec)));
    const rewrites = [...largestRewrites(spec, record), ...special];
    if (rewrites.length > 0) random.pick(rewrites)(edit, random);
  } else if (kind === 2 && field.block) {
    edit.set(field.block, { ...field.block, items: reordered(field.block.items, random) });
  } else if (kind < 5 && field.first.kind === "list" && field.first.freeLength)
    resize(edit, field.first, random);
  else changeValues(edit, field, random);
  return edited(spec, record, edit);
}

function reordered<T>(items: readonly T[], random: Random): T[] {
  const cut = random.below(items.length);
  const rotated = [...items.slice(cut), ...items.slice(0, cut)];
  return random.oneIn(2) ? items.toReversed() : random.oneIn(2) ? rotated : random.shuffle(rotated);
}

/** It keeps its end, and grows or shrinks at its start. */
function resize(edit: Edit, node: List, random: Random): void {
  const { values } = node;
  const change = Math.ceil(values.length * random.pick([0.1, 0.3, 0.5, 1]));
  const resized = random.oneIn(2) ? [...values.slice(0, change), ...values] : values.slice(change);
  edit.set(node, { ...node, values: resized.slice(-(node.freeLength?.max ?? 0)) });
}

function changeValues(edit: Edit, field: Field, random: Random): void {
  const values = valuesIn(field);
  const length = random.oneIn(3) ? values.length : Math.ceil(values.length / 2 ** random.between(1, 6));
  const from = random.pick([0, values.length - length, random.between(0, values.length - length)]);
  const part = values.slice(from, from + length);
  const sorted = (): Value[] => part.toSorted((a, b) => Number(a > b) - Number(a < b));
  const copied = random.between(0, values.length - length);
  const one = random.pick(values);
  const share = BigInt(random.between(0, 1000));
  const inOrder = (order: Value[]) => (i: number) => order[i] ?? one;
  /** Each value keeps so many thousandths of its distance from the bound. */
  const towards = (bound: "min" | "max", kept: bigint) => (i: number, node: Scalar | List) =>
    BigInt(node[bound]) + ((BigInt(part[i] ?? one) - BigInt(node[bound])) * kept) / 1000n;
  const changes: (() => (i: number, node: Scalar | List) => Value)[] = [
    () => towards("max", 0n),
    () => towards("min", 0n),
    () => towards("min", share),
    () => towards("max", share),
    () => () => one,
    () => inOrder(sorted()),
    () => inOrder(sorted().reverse()),
    () => inOrder(part.toReversed()),
    () => inOrder(values.slice(copied, copied + length)),
  ];
  const change = random.pick(values.length > 1 ? changes : changes.slice(0, 4))();
  setValues(edit, field, (i, node) =>
    i >= from && i < from + length ? change(i - from, node) : (values[i] ?? one),
  );
}
