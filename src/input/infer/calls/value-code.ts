// Writes the part of a spec that makes values like those of the example calls.
import { type Notation, writeValue } from "../../../program/calls/notation.js";
import { partsOf, type Value } from "../../../program/calls/value.js";
import { integersCode, numberCode, orderOf, rangeOf, sizeRange } from "../numbers.js";
import { choiceCode, isChoice, stringCode } from "../words.js";
import type { Field } from "../writer.js";

const IN_SPEC: Notation = {
  constants: { null: "null", true: "true", false: "false", NaN: "NaN", Infinity: "Infinity" },
  sequence: (items) => `[${items.join(", ")}]`,
  tuple: (items) => `input.tuple(${items.join(", ")})`,
  set: (items) => `new Set([${items.join(", ")}])`,
  map: (pairs) => `new Map([${pairs.map((pair) => `[${pair.join(", ")}]`).join(", ")}])`,
  largeIntegerSuffix: "n",
};

/** An expression that makes a value like each of `values`. `count` is a variable that holds its length. */
export function valueCode(values: Value[], field: Field, count?: string): string {
  const lists = values.map(partsOf);
  const kinds = new Set(values.map(kindOf));
  // Empty brackets, and a tuple among lists, say nothing of their own.
  const hasList = values.some((value) => Array.isArray(value) && value.length > 0);
  if (!hasList && (kinds.has("map") || kinds.has("set"))) kinds.delete("list");
  if (kinds.has("list")) kinds.delete("tuple");
  const [kind, other] = kinds;
  if (other) return oneOfExamples(values, field);
  if (kind === "number") return anyNumberCode(values, field);
  if (kind === "string") return textCode(values.map(String), field);
  if (kind === "boolean") return `${field.writer.call("int", field.name, 0, 1)} === 1`;
  if (kind === "other" || lists.flat().length === 0) return oneOfExamples(values, field);
  if (kind === "map") {
    const maps = values.map((value) => (isMap(value) ? value.map : []));
    const side = (at: number, name: string) => valueCode(partsAt(maps.flat(), at), inner(field, name));
    return `new Map(input.repeat(${lengthCode(maps, field)}, () => [${side(0, "key")}, ${side(1, "value")}] as const))`;
  }
  if (isRecord(values, field)) return recordCode(values, field);
  const list = listCode(lists, { ...field, isSet: kind === "set" }, count);
  return kind === "set" ? `new Set(${list})` : kind === "tuple" ? `input.tuple(...${list})` : list;
}

export function lengthCode(lists: Value[][], field: Field): string {
  const [min, max] = sizeRange(lists, field);
  if (min > 0) field.writer.keeps(field.name, min > 1 ? `at least ${min} long` : "not empty");
  return field.writer.call("int", `${field.name}_length`, min, max);
}

export function kindOf(value: Value): string {
  if (value === null) return "other";
  if (typeof value !== "object") return typeof value;
  if (Array.isArray(value)) return "list";
  if ("int" in value || ("float" in value && Number.isFinite(Number(value.float)))) return "number";
  return ["tuple", "set", "map"].find((kind) => kind in value) ?? "other";
}

export function areSequences(values: Value[]): boolean {
  return values.every((value) => ["list", "tuple"].includes(kindOf(value)));
}

export function areIntegers(values: Value[], { isReal }: Field): boolean {
  return !isReal && values.every((value) => typeof value === "number");
}

function anyNumberCode(values: Value[], field: Field): string {
  const texts = values.map((value) => writeValue({ ...IN_SPEC, largeIntegerSuffix: "" }, value));
  if (texts.some((text) => /e|\.\d{7}/.test(text))) return oneOfExamples(values, field);
  const code = numberCode(texts, field);
  return code.startsWith("input.real") ? `input.float(${code})` : code;
}

function textCode(texts: string[], field: Field): string {
  // An alphabet can hold no tab or line end.
  const hasAlphabet = /^(\S| )+$/.test(texts.join(""));
  if (field.writer.mode === "calls" && !isChoice(texts) && hasAlphabet) return stringCode(texts, field);
  return texts.every((text) => /^\S+$/.test(text)) ? choiceCode(texts, field) : oneOfExamples(texts, field);
}

/** For values that have no common form. */
function oneOfExamples(values: Value[], { name, writer }: Field): string {
  const codes = [...new Set(values.map((value) => writeValue(IN_SPEC, value)))];
  writer.keeps(name, codes.length > 1 ? "one of these values" : "this value");
  return `[${codes.join(", ")}][${writer.call("int", name, 0, codes.length - 1)}]`;
}

function listCode(lists: Value[][], field: Field, count?: string): string {
  const items = lists.flat();
  if (areIntegers(items, field))
    return integersCode(lists as number[][], field, count ?? lengthCode(lists, field));
  const isTable = items.every(Array.isArray) && areIntegers(items.flat(), field);
  if (isTable && !field.isSet) return tableCode(lists as number[][][], field, count);
  return itemsCode(lists, field, count);
}

/** Lists of lists of integers, with what holds from one row to the next. */
function tableCode(tables: number[][][], field: Field, count?: string): string {
  const { name, writer } = field;
  const always = (holds: (above: number[], row: number[]) => boolean): boolean =>
    tables.some(({ length }) => length > 1) &&
    tables.every((rows) => rows.every((row, at) => at === 0 || holds(rows[at - 1] ?? row, row)));
  const wholes = tables.map((rows) => rows.flat());
  const areSorted = (lists: number[][]) =>
    lists.every((list) => list.every((x, at) => x >= (list[at - 1] ?? x)));
  const areUnique = (lists: unknown[][]) => lists.every((list) => new Set(list).size === list.length);
  const isVaried = always(() => true) && new Set(wholes.flat()).size > 2;
  const rows = tables.flat();
  const isGrid = tables.every(areEquallyLong);
  const isSortedBy = always(([a], [b]) => a !== undefined && b !== undefined && a <= b);
  const isOrdered = isVaried && isSortedBy;
  const hasSortedColumns =
    isOrdered &&
    isGrid &&
    areSorted(rows) &&
    always((above, row) => above.every((x, at) => x <= (row[at] ?? x)));

  // The values are drawn as one list, and dealt into rows.
  if (isVaried && (areSorted(wholes) || (areUnique(wholes) && !areSorted(rows)))) {
    const { height, width, size } = sidesOf(tables, field, count);
    const widths = `input.repeat(${height}, () => ${width})`;
    const values = integersCode(wholes, { ...field, name: `${name}_values`, longest: size }, "count");
    return `inRows(${widths}, (count) => ${values})`;
  }
  let code = itemsCode(tables, field, count);
  if (hasSortedColumns && !isRecord(rows, inner(field, "item"))) {
    writer.keeps(name, "sorted in each column");
    return `${code}.map((row, r, all) => row.map((_, c) => all.map((each) => each[c]).sort((a, b) => a - b)[r]))`;
  }
  // Dropping repeats would change a length that another argument shares, or a square.
  if (
    isVaried &&
    !count &&
    areUnique(tables.map((each) => each.map(String))) &&
    !(isGrid && isSquare(tables))
  ) {
    writer.keeps(name, "free of equal rows");
    code = `[...new Map(${code}.map((row) => [String(row), row])).values()]`;
  }
  if (isOrdered) writer.keeps(name, "sorted by each row's first value");
  return isOrdered ? `${code}.sort((a, b) => a[0] - b[0])` : code;
}

function itemsCode(lists: Value[][], field: Field, count?: string): string {
  const [items, item] = [lists.flat(), inner(field, "item")];
  const length = (): string => count ?? lengthCode(lists, field);
  if (isRecord(items, item)) {
    // A column that never repeats, such as an id, is drawn first.
    const places = [...partsOf(items[0] ?? null).keys()];
    const [key, another] = places.filter((at) => areIntegers(partsAt(items, at), field));
    if (key !== undefined && another === undefined) {
      const keys = lists.map((rows) => partsAt(rows, key) as number[]);
      const code = integersCode(keys, { ...field, name: `${field.name}_${key}` }, length());
      return `${code}.map((key) => ${recordCode(items, item, key)})`;
    }
  } else if (areGrids(lists)) {
    const { height, width } = sidesOf(lists, field, count);
    return `input.repeat(${height}, () => ${valueCode(items, item, width)})`;
  }
  const list = `input.repeat(${length()}, () => ${valueCode(items, item)})`;
  if (field.isSet || !items.every((each) => typeof each === "string")) return list;
  const { distinct, sorted, descending } = orderOf(lists as string[][], { ...field, isInner: false });
  // Dropping repeats would change a length that another argument shares.
  const kept = distinct && !count ? `[...new Set(${list})]` : list;
  return kept + (sorted || descending ? ".sort()" : "") + (descending ? ".reverse()" : "");
}

/** The code of the number of rows and of a row's length, and the most values that those allow. */
function sidesOf(tables: Value[][], field: Field, count?: string) {
  const { name, writer } = field;
  const [rows, row] = [tables.flat().map(partsOf), inner(field, "row")];
  const size = sizeRange(tables, field)[1] * sizeRange(rows, row)[1];
  // As in edges [from, to, weight], the examples differ in their number of rows, but not in a row's length.
  const heights = new Set(tables.flatMap(({ length }) => length || []));
  if (isRecord(rows, row) || (areEquallyLong(rows) && heights.size > 1)) {
    const width = rows[0]?.length ?? 0;
    writer.keeps(row.name, `${width} long`);
    return {
      height: count ?? lengthCode(tables, field),
      width: `${width}`,
      size: sizeRange(tables, field)[1] * width,
    };
  }
  if (!areGrids(tables))
    return { height: count ?? lengthCode(tables, field), width: lengthCode(rows, row), size };
  writer.keeps(name, isSquare(tables) ? "square" : "rectangular");
  const height = count ?? writer.declare(`${name}_rows`, lengthCode(tables, { ...field, isInner: true }));
  const width = isSquare(tables) ? height : writer.declare(`${name}_columns`, lengthCode(rows, row));
  return { height, width, size: count ? size : sizeRange(tables, row)[1] * sizeRange(rows, row)[1] };
}

function areGrids(lists: Value[][]): boolean {
  const isEvident = lists.some((rows) => rows.length > 1);
  return isEvident && lists.flat().every(Array.isArray) && lists.every(areEquallyLong);
}

function isSquare(grids: Value[][]): boolean {
  return grids.every((rows) => rows.every((row) => partsOf(row).length === rows.length));
}

/** Whether they have fixed places, as a point or a (name, age) pair does, and are not lists of any length. */
function isRecord(values: Value[], { isInner = false }: Field): boolean {
  const first = partsOf(values[0] ?? null);
  if (first.length < 2 || !areSequences(values) || !areEquallyLong(values)) return false;
  if (new Set(first.map(kindOf)).size > 1 && !first.some(Array.isArray)) return true;
  const isPair = first.length === 2;
  return values.some(Array.isArray) ? isInner && isPair && values.length > 2 : isInner || isPair;
}

/** The place `key` takes the variable of that name. */
function recordCode(values: Value[], field: Field, key?: number): string {
  const rows = values.map(partsOf);
  const isTuple = !values.some(Array.isArray);
  const isRange = ([a, b, more]: Value[]) =>
    typeof a === "number" && typeof b === "number" && a <= b && more === undefined;
  if (key === undefined && (rows.length > 2 || field.isInner) && rows.every(isRange)) {
    field.writer.keeps(field.name, "in order");
    const options = `{ sorted: true${rows.every(([a, b]) => a !== b) ? ", distinct: true" : ""} }`;
    const [min, max] = rangeOf(rows.flat() as number[]);
    const pair = field.writer.call("ints", `${field.name}_ends`, 2, min, max, options);
    return isTuple ? `input.tuple(...${pair})` : pair;
  }
  const part = (at: number) => (at === key ? "key" : valueCode(partsAt(values, at), inner(field, `${at}`)));
  return IN_SPEC[isTuple ? "tuple" : "sequence"]([...(rows[0] ?? []).keys()].map(part));
}

function isMap(value: Value): value is { map: [Value, Value][] } {
  return kindOf(value) === "map";
}

function partsAt(rows: Value[], at: number): Value[] {
  return rows.map((row) => partsOf(row)[at] ?? null);
}

function areEquallyLong(rows: Value[]): boolean {
  return new Set(rows.map((row) => partsOf(row).length)).size <= 1;
}

function inner({ name, isReal, writer }: Field, part: string): Field {
  return {
    name: `${name.replace(/_item$/, "")}_${part}`,
    writer,
    isInner: true,
    isReal: isReal && part !== "key",
  };
}
