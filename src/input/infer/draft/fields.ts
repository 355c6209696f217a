// Writes one field of a draft: its call, within the believed bounds, and then its other promises.
import { areIntegers, numberCode, sizeRange } from "../numbers.js";
import { type Column, isText, listCode, sizeText, type Variable } from "../text/column.js";
import type { Size } from "../text/layout.js";
import { choiceCode, isChoice, stringCode } from "../words.js";
import type { Writer } from "../writer.js";
import {
  type Around,
  boundFacts,
  isSize,
  lengthFacts,
  listFacts,
  type Seen,
  textFacts,
  valueFacts,
} from "./candidates.js";
import { ALWAYS, type Drafting, type Fact, fact, isKeptByCall } from "./fact.js";
import { draftSizes, draftValues, extremes, roundUp } from "./ranges.js";

/** The place in a draft that is being written. */
export interface Place extends Around {
  writer: Writer;
  drafting: Drafting;
  lists: string[];
}

const WHOLE = /^(0|-?[1-9]\d*)$/;

/** `counted` is what it counts, if anything. */
export function draftValue(column: Column<string>, counted: string | null, place: Place): Variable {
  const { name, items } = column;
  const { writer, drafting } = place;
  if (!counted && (isText(items) || areDigits(column))) return draftWord(column, place);
  if (!items.every((token) => WHOLE.test(token))) {
    writer.declare(name, numberCode(items, column));
    return { name, role: "value" };
  }
  const values = items.map(BigInt);
  const lengths = drafting.lengthsBy(name);
  if (counted) drafting.counts.add(name);
  const [isCount, seen] = [
    !!counted || lengths.length > 0,
    seenIn(values, { ...column, items: items.map((item) => [item]) }),
  ];
  // 2 ** 100 values are too many.
  const reach =
    drafting.reach !== "examples" && lengths.some((code) => code.includes("**")) ? "close" : drafting.reach;
  const sizes = (): bigint[] => draftSizes(items.map(Number), reach, true).map(BigInt);
  const range = isCount ? sizes() : draftValues(values, drafting.reach);
  const kind = areIntegers(draftValues(values, "far").map(String)) ? "number" : "bigint";
  const bounds = believed(boundFacts(name, isCount ? "count" : "value", seen, place), place);
  const within = isCount || kind === "bigint" ? undefined : sizeAmong(bounds, place);
  const size = counted === "vertices" ? "order" : "size";
  // Nothing within a case depends on the number of cases.
  const self: Variable = {
    name,
    kind: counted === "cases" ? undefined : kind,
    role: isCount ? size : within ? { within } : "value",
    least: range[0],
  };
  const facts = [...bounds, ...believed(valueFacts(self, seen, place), place)];
  const [min, max] = boundsCode(range, facts, kind, place, !!within);
  writer.means(counted ? `how many ${counted}` : within ? `a position in ${within}` : "a whole number");
  const call = kind === "bigint" ? kind : within ? "index" : "int";
  return declared(self, writer.call(call, name, min, max), facts, place);
}

export function draftList(column: Column<readonly string[]>, size: Size | "free", place: Place): void {
  const { name, items, variables } = column;
  const { writer, drafting } = place;
  const self: Variable = { name, role: "value" };
  const [stated] = size === "free" ? believed(lengthFacts(name, place, false), place) : [];
  const count = size === "free" ? stated?.length : sizeText(size, variables);
  requireSize(count, place);
  const values = areIntegers(items.flat()) && !isText(items.flat()) ? items.flat().map(BigInt) : [];
  if (values.length === 0) {
    const distinct = fact(`new Set(${name}).size === ${name}.length`, `${name} is distinct`, 0.2);
    const sorted = fact(
      `${name}.every((value, at) => !at || value >= ${name}[at - 1])`,
      `${name} is sorted`,
      drafting.keepsOrder ? 0.05 : 0,
    );
    // With no count, it may be read as one sentence.
    declared(
      self,
      listCode(column, size, count),
      believed(size === "free" ? [] : [distinct, sorted], place),
      place,
    );
    return;
  }
  const seen = seenIn(values, column);
  const isSorted = items.every((list) =>
    list.every((token, at) => Number(token) >= Number(list[at - 1] ?? token)),
  );
  const others = listFacts(name, size === "free" ? `${name}.length` : `${count}`, seen, place, isSorted);
  const all = [...others, ...boundFacts(name, "list", seen, place)];
  const isHabit = isSorted && !drafting.keepsOrder;
  const found = believed(all, place).filter(() => !isHabit);
  // A call cannot keep what depends on a length that it does not know.
  const facts = found.map((each) => (each.option && size === "free" ? fact(each.code, each.words, 0) : each));
  const isWithin = facts.some(({ option, max }) => option && max) || !!sizeAmong(facts, place);
  const wide = draftValues(values, drafting.reach);
  // `input.ints` takes no more than 53 bits.
  const range = areIntegers(wide.map(String)) ? wide : extremes([...values, 1n]);
  const [min, max] = boundsCode(range, facts, "number", place, isWithin);
  const options = facts.flatMap(({ option }) => option ?? []).join(", ");
  const [fewest, most] = draftSizes(
    items.map(({ length }) => length),
    drafting.reach,
    false,
  );
  const hint =
    isHabit && values.length > 2 * items.length ? " (if that is promised, add { sorted: true })" : "";
  writer.means(`${count ?? `${fewest} to ${most}`} whole numbers${hint}`);
  const isPermutation = options === "distinct: true" && min === "1" && max === count;
  const parents = size !== "free" && size.offset === -1 && facts.find(({ topic }) => topic === "parents");
  const code = () => {
    if (!count) return `input.repeatToEnd(${fewest}, ${most}, () => ${writer.call("int", name, min, max)})`;
    if (isPermutation) return writer.means(`1 to ${count} in any order`).call("permutation", name, count);
    if (parents && min === "1" && !options)
      return writer
        .means("each vertex's parent")
        .call("parents", name, sizeText({ ...size, offset: 0 }, variables));
    return writer.call("ints", name, count, min, max, ...(options ? [`{ ${options} }`] : []));
  };
  declared(self, code(), facts, place);
  place.lists.push(name);
}

/** A sample that has no rows shows nothing of their length, so the bounds alone may let that be negative. */
export function requireSize(code: string | undefined, { variables, loop, writer }: Place): void {
  if (!code) return;
  const words = code.split(/\W+/);
  const isLow = variables.some(
    ({ name, least = 1n }) => words.includes(name) && least < Number(code.includes("-")),
  );
  const isOutrun = !!loop && code.includes(`- ${loop.index}`) && !code.startsWith(`${loop.count} `);
  if (isLow || isOutrun) writer.add(`input.require(${code} >= 0, "a length is not negative");`);
}

/** Adds the believed ones of these facts as requirements. */
export function promise(facts: Fact[], place: Place): void {
  writeRequired(believed(facts, place), place);
}

export function believed(facts: Fact[], { drafting }: Place): Fact[] {
  return facts
    .filter((each) => drafting.believes(each))
    .filter(({ topic }, at, all) => !topic || all.findIndex((other) => other.topic === topic) === at);
}

function draftWord(column: Column<string>, place: Place): Variable {
  const { name, items } = column;
  const facts = believed([...lengthFacts(name, place, true), ...textFacts(name, items, place)], place);
  const stated = facts.find(({ length }) => length);
  requireSize(stated?.length, place);
  const isRow = items.every(({ length }) => length > 2 && length === items[0]?.length);

  // A grid's rows may repeat too.
  const isWord =
    isChoice(items) && !(isRow && new Set(items.join("")).size <= 4) && (!stated || stated.odds < ALWAYS);
  const [min, max] = sizeRange(items, column);
  // The first row sets the length of the others.
  const length = stated?.length?.includes("?.")
    ? `${stated.length} ?? { min: ${min}, max: ${max} }`
    : stated?.length;
  const code = isWord ? choiceCode(items.toSorted(), column) : stringCode(items, column, length);
  return declared({ name, kind: "text", role: "value" }, code, facts, place);
}

/** A number whose length an earlier value gives is a word of digits. */
function areDigits({ items, scopes, variables }: Column<string>): boolean {
  const isStated = (slot: number): boolean => items.every(({ length }, at) => length === scopes[at]?.[slot]);
  // In "3 100" that is chance.
  const isEvident = items.some((token) => token.length > 2 && !/^.0*$/.test(token));
  const varies = new Set(items.map(({ length }) => length)).size > 1 || (items[0]?.length ?? 0) > 3;
  return isEvident && varies && !/\D/.test(items.join("")) && variables.some((_, slot) => isStated(slot));
}

function declared(self: Variable, code: string, facts: Fact[], place: Place): Variable {
  place.writer.declare(self.name, code);
  writeRequired(facts, place);
  return self;
}

function writeRequired(facts: Fact[], { writer, drafting }: Place): void {
  for (const { code, words } of facts.filter((each) => !isKeptByCall(each)))
    writer.add(`input.require(${code}, ${JSON.stringify(words)});`);
  for (const trial of drafting.trials()) writer.add(trial);
}

function seenIn(values: bigint[], { items, scopes, variables }: Column<readonly string[]>): Seen {
  const isReached = (slot: number): boolean =>
    items.some((list, at) => list.includes(`${scopes[at]?.[slot]}`));
  const reaches = new Set(variables.flatMap(({ name }, slot) => (isReached(slot) ? name : [])));
  const [min, max] = extremes(values);
  const round = roundUp(max);
  return {
    min,
    reaches,
    tops: [...new Set([max, round, 100n * round])].filter((top) => areIntegers([`${top}`])),
  };
}

/** The size within which these bounds keep a value. For a row's, any earlier number serves as one. */
function sizeAmong(facts: Fact[], { variables, loop }: Around): string | undefined {
  const isBound = (name: string): boolean => facts.some(({ topic }) => topic === `max ${name}`);
  const bounds = variables.filter(({ name, kind }) => kind === "number" && isBound(name));
  return (bounds.find(isSize) ?? bounds.find((each) => variables.indexOf(each) < (loop?.from ?? 0)))?.name;
}

/** A position needs no number for its upper bound, and may be the first. */
function boundsCode(
  range: bigint[],
  facts: Fact[],
  kind: Variable["kind"],
  place: Place,
  isPosition: boolean,
) {
  const isBig = (code: string): boolean =>
    place.variables.some((v) => v.name === code && v.kind === "bigint");
  const side = (which: "min" | "max", own: bigint | null): string => {
    const codes = facts.flatMap((each) => each[which] ?? []);
    const numbers = [...codes.filter((code) => WHOLE.test(code)).map(BigInt), ...(own === null ? [] : [own])];
    const fixed = numbers.length > 0 ? [extremes(numbers)[which === "min" ? 1 : 0]] : [];
    const moving = [...new Set(codes)].filter((code) => !WHOLE.test(code));
    const [last] = moving.slice(-1);
    if (kind === "bigint") return last ? (isBig(last) ? last : `BigInt(${last})`) : `${fixed}n`;
    const all = [...fixed, ...moving.map((code) => (isBig(code) ? `Number(${code})` : code))];
    return all.length > 1 ? `Math.${which === "min" ? "max" : "min"}(${all.join(", ")})` : `${all}`;
  };
  const [min = 0n, max = 0n] = range;
  return [side("min", isPosition && min > 1n ? 1n : min), side("max", isPosition ? null : max)] as const;
}
