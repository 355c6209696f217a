// Edits that know nothing of any algorithm: of a part of one field, of a length, or of the order of rows.
import { cached } from "../../../cached.js";
import { type Field, setValues, valuesIn } from "../../parse/fields.js";
import { clamp } from "../../spec/source.js";
import type { Random } from "../draw/random.js";
import { nearZero } from "../draw/subranges.js";
import type { Rewrite, ShapeFields } from "./shape.js";
import { powerBelow } from "./special-numbers.js";

/** The values that are about to change, and what new ones may be made of. */
interface Part {
  own: bigint[];
  /** All of another field, or a piece of this one. */
  other: bigint[];
  low: bigint;
  high: bigint;
  random: Random;
}

type Change = (part: Part) => bigint[];

const MOST_CHANGES = 3;

const at = (values: bigint[], i: number): bigint => values[i % values.length] as bigint;

const copied: Change = ({ own, other }) => own.map((_, i) => at(other, i));

/** Its own values or the other's, all moved by one step. They go round the range, as z is followed by a. */
const shifted: Change = (part) => {
  const { low, high, random } = part;
  const step = random.pick([1n, high - low, anyOf(part) - low]);
  const values = random.oneIn(2) ? part.own : copied(part);
  return values.map((value) => low + ((value - low + step) % (high - low + 1n)));
};

/** Each is the sum of a run of the other's values, as a target may be. */
const summed: Change = ({ own, other, random }) =>
  own.map(() => {
    const from = random.below(other.length);
    return other.slice(from, from + random.between(2, random.pick([2, 16]))).reduce((a, b) => a + b);
  });

/** Each is a power of the other's value, or one short of that. */
const raised: Change = (part) =>
  part.own.map((_, i) => powerBelow(anyOf(part), at(part.other, i)) - BigInt(part.random.below(2)));

const ON_ANY: Change[] = [
  copied,
  shifted,
  (part) => part.own.map(() => anyOf(part)),
  ({ own, low, high, random }) => own.fill(random.pick([low, high])),
];
const ON_SEVERAL: Change[] = [
  copied,
  ({ own, low, random }) => own.map(() => low + BigInt(random.oneIn(3))),
  ({ own, random }) => own.fill(random.pick(own)),
  ({ own, random }) => (random.oneIn(2) ? own.reverse() : random.shuffle(own)),
  ({ own }) => own.map((_, i) => own[Math.min(i, own.length - 1 - i)] as bigint),
  ({ own }) => own.sort((a, b) => Number(a - b)),
];
const ON_NUMBERS: Change[] = [
  summed,
  summed,
  ({ own, other }) => own.map((value, i) => value - at(other, i)),
  ({ own, other }) => own.map((value, i) => value * at(other, i)),
  raised,
  raised,
  // Each value keeps the same share of its distance from a bound.
  ({ own, low, high, random }) => {
    const [bound, share] = [random.pick([low, high]), BigInt(random.below(1000))];
    return own.map((value) => bound + ((value - bound) * share) / 1000n);
  },
];

/** A few changes, one upon another. They relate fields, which independent draws almost never do. */
export function changedValues({ values: fields }: ShapeFields): Rewrite[] {
  const rewrite: Rewrite = (edit, random, valueBits = 256) => {
    const now = new Map<Field, bigint[]>();
    const valuesOf = (field: Field) => cached(now, field, () => valuesIn(field).map(BigInt));
    for (let left = random.between(1, MOST_CHANGES); left > 0; left--) {
      const field = random.pick(fields);
      const values = valuesOf(field);
      const [low, high] = nearZero(BigInt(field.first.min), BigInt(field.first.max), 1n << BigInt(valueBits));
      const others = fields.filter((each) => each !== field && isText(each) === isText(field));
      const isOwn = others.length === 0 || random.oneIn(4);
      const other = isOwn ? values.slice(...somePart(values, random)) : valuesOf(random.pick(others));
      const changes = ON_ANY.concat(values.length > 1 ? ON_SEVERAL : [], isText(field) ? [] : ON_NUMBERS);
      const [from, to] = somePart(values, random);
      const part = random.pick(changes)({ own: values.slice(from, to), other, low, high, random });
      for (const [i, value] of part.entries()) values[from + i] = clamp(value, low, high);
    }
    for (const [field, values] of now) setValues(edit, field, (i) => at(values, i));
  };
  return [rewrite];
}

/** All, one value or a run; often at an end. */
function somePart({ length: all }: readonly unknown[], random: Random): [number, number] {
  const length = random.pick([1, all, all, random.between(1, all)]);
  const from = random.pick([0, all - length, random.between(0, all - length)]);
  return [from, from + length];
}

/** A string loses a part, or rows change their order. Nothing grows, lest it outgrow a brute force. */
export function changedLayout({ values, strings }: ShapeFields): Rewrite[] {
  const forms: Rewrite[] = strings.map(({ letters, write }) => (edit, random) => {
    const [from, to] = somePart(letters, random);
    write(edit, letters.length - (to - from), (i) => letters[i < from ? i : i + to - from] ?? 0);
  });
  for (const block of new Set(values.flatMap(({ block }) => block ?? [])))
    forms.push((edit, random) => {
      const items = random.oneIn(2) ? random.shuffle([...block.items]) : block.items.toReversed();
      edit.set(block, { ...block, items });
    });
  return forms;
}

export function anyOf({ low, high, random }: Pick<Part, "low" | "high" | "random">): bigint {
  return low + (((high - low + 1n) * BigInt(random.below(2 ** 53))) >> 53n);
}

function isText({ first }: Field): boolean {
  return first.call === "string";
}
