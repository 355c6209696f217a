import {
  alphabetOf,
  boundingSize,
  type Call,
  type Column,
  type Context,
  callFor,
  isSmallIntegers,
  sizeRange,
  valueRange,
} from "./column.js";
import type { Size } from "./layout.js";

type Lists = readonly (readonly string[])[];
type Scopes = Column["scopes"];

/** Fewer values than this are sorted, distinct or a permutation by chance too often. */
const EVIDENCE = 8;

/** The call that reads a list whose size came earlier. `scopes` has one entry for each list. */
export function sizedListCall(
  name: string,
  size: Size,
  lists: Lists,
  scopes: Scopes,
  context: Context,
): Call {
  const count = sizeText(size, context);
  const column = columnOf(lists, scopes);
  if (!isSmallIntegers(column.tokens)) {
    const item = callFor(name, column, context, false);
    return { code: `input.repeat(${count}, () => ${item.code})`, meaning: `${count} times ${item.meaning}` };
  }
  const numbers = lists.map((list) => list.map(Number));
  const { latitude } = context;
  const isEvident = column.tokens.length >= EVIDENCE;
  const all = (holds: (list: number[]) => boolean): boolean => isEvident && numbers.every(holds);
  const distinct = all((list) => new Set(list).size === list.length);
  const sorted = all((list) => list.every((value, i) => value >= (list[i - 1] ?? value)));
  if (distinct && !sorted && all((list) => list.every((value) => value >= 1 && value <= list.length))) {
    return {
      code: `input.permutation("${name}", ${count})`,
      meaning: `the numbers 1 to ${count} in any order`,
    };
  }
  if (size.offset && all((list) => list.every((value, i) => value >= 1 && value <= i + 1))) {
    const vertices = sizeText({ ...size, offset: 0 }, context);
    return { code: `input.parents("${name}", ${vertices})`, meaning: "each vertex's parent" };
  }
  const keepsAll = latitude === "seen" || latitude === "shorter";
  const [min, max] = valueRange(numbers.flat(), latitude);
  const bounding = keepsAll ? boundingSize(numbers.flat(), column, context) : null;
  const top = bounding ? `Math.min(${max}, ${bounding.max})` : max;
  const promises = Object.entries({ distinct, sorted }).flatMap(([key, holds]) =>
    holds ? `${key}: true` : [],
  );
  const options = promises.length > 0 ? `, { ${promises.join(", ")} }` : "";
  const hint = options && ` (if that is promised, add${options.slice(1)})`;
  return {
    code: `input.ints("${name}", ${count}, ${min}, ${top}${keepsAll ? options : ""})`,
    meaning: `${count} whole numbers${hint}`,
  };
}

/** The call that reads a line of any length. */
export function freeListCall(name: string, lists: Lists, scopes: Scopes, context: Context): Call {
  const column = columnOf(lists, scopes);
  const item = callFor(name, column, context, false);
  if (context.latitude === "typed" && item.code.startsWith("input.string")) {
    const texts = lists.map((list) => list.join(" "));
    const [min, max] = sizeRange(
      texts.map((text) => [...text].length),
      context.latitude,
    );
    const code = `input.string("${name}", { min: ${min}, max: ${max} }, ${alphabetOf(texts, context.latitude)})`;
    return { code, meaning: "a line of these characters" };
  }
  const [min, max] = sizeRange(
    lists.map((list) => list.length),
    context.latitude,
  );
  return {
    code: `input.repeatToEnd(${min}, ${max}, () => ${item.code})`,
    meaning: `${min} to ${max} times ${item.meaning}`,
  };
}

export function sizeText({ slot, offset }: Size, { variables }: Context): string {
  return `${variables[slot]?.name}${offset ? " - 1" : ""}`;
}

function columnOf(lists: Lists, scopes: Scopes): Column {
  return { tokens: lists.flat(), scopes: lists.flatMap((list, i) => list.map(() => scopes[i] ?? [])) };
}
