// Writes the code of a drafted spec that generates a call's arguments.
import { partsOf, type Value } from "../../../program/calls/value.js";
import type { Signature } from "../../../program/syntax-tree/signatures.js";
import { kindOf, lengthCode } from "./list-code.js";
import { valueCode } from "./value-code.js";
import type { Field, Writer } from "./writer.js";

const POSITION = /^(i|j|k|idx|pos|position|\w*index)$/i;
const LOWER_END = /^(lo|low|lower|start|begin|from|left|min\w*)$/i;

/**
 * Declares a variable for each argument of a function, and returns them. `calls` are the arguments of its
 * examples. Relations between arguments are kept: a list's length, a position in it, and the ends of a range.
 */
export function declareArguments(
  calls: Value[][],
  signature: Signature | undefined,
  writer: Writer,
): string[] {
  const columns = (calls[0] ?? []).map((_, at) => {
    const { name = `arg${at + 1}`, declared = "" } = signature?.parameters[at] ?? {};
    const field: Field = { name, isReal: /\b(float|double)\b/i.test(declared) };
    const values = calls.map((args) => args[at] ?? null);
    // Braces make a set where the parameter is one.
    const isSet = /^[^<[]*\b\w*set\s*</i.test(declared);
    return {
      field,
      values: values.map((value) => (isSet && Array.isArray(value) ? { set: value } : value)),
      variable: "",
    };
  });
  type Column = (typeof columns)[number];
  const always = (a: Column, b: Column, holds: (a: number, b: number) => boolean): boolean =>
    a.values.every((value, at) => holds(sizeOf(value), sizeOf(b.values[at] ?? null)));
  const integers = columns.filter(
    ({ values, field }) => !field.isReal && values.every((value) => typeof value === "number"),
  );
  const lists = columns.filter(({ values }) => values.every((value) => /list|tuple/.test(kindOf(value))));
  const sized = columns.filter(
    (column) => lists.includes(column) || column.values.every((value) => typeof value === "string"),
  );

  const counts = new Map<Column, string>();
  for (const list of lists.filter(({ values }) => values.some((value) => sizeOf(value) > 0))) {
    const isNext = (other: Column) => Math.abs(columns.indexOf(other) - columns.indexOf(list)) === 1;
    const isLength = (other: Column) =>
      /^(n|m|num\w*|\w*(len|length|size|count))$/i.test(other.field.name) ||
      (calls.length > 2 && isNext(other));
    const alike = [...lists, ...integers.filter(isLength)].filter((other) =>
      always(list, other, (a, b) => a === b),
    );
    if (counts.has(list) || alike.length < 2) continue;
    for (const other of alike.filter((each) => each !== list))
      writer.keeps(
        other.field.name,
        `${lists.includes(other) ? "as long as" : "the length of"} ${list.field.name}`,
      );
    const count = writer.declare(
      `${list.field.name}_length`,
      lengthCode(list.values.map(partsOf), list.field, writer),
    );
    for (const other of alike) {
      if (lists.includes(other)) counts.set(other, count);
      else other.variable = count;
    }
  }

  // Lists come first, as a position depends on one.
  for (const column of [...lists, ...sized, ...columns].filter((each, at, all) => all.indexOf(each) === at)) {
    const { field, values } = column;
    column.variable ||= writer.declare(
      field.name,
      related(column) ?? oftenInside(column, valueCode(values, field, writer, counts.get(column))),
    );
    if (
      writer.isStrict &&
      integers.includes(column) &&
      !values.includes(0) &&
      values.some((value) => sizeOf(value) < 0)
    ) {
      writer.keeps(field.name, "not 0");
      writer.add(`input.require(${column.variable} !== 0, "${field.name} is not 0");`);
    }
  }
  return columns.map(({ variable }) => variable);

  /** A random word is never in a list, or in a text. If an example's is, half of the words are taken from there. */
  function oftenInside({ field, values }: Column, otherwise: string): string {
    const words = values.filter((value) => typeof value === "string");
    const holds = (whole: Value, word = ""): boolean =>
      word !== "" && whole !== word && (typeof whole === "string" ? whole : partsOf(whole)).includes(word);
    const whole =
      words.length === values.length &&
      sized.find((each) => each.variable && each.values.some((value, at) => holds(value, words[at])));
    const isText = whole && !lists.includes(whole);
    if (!whole || !(isText || whole.values.flatMap(partsOf).every((item) => typeof item === "string")))
      return otherwise;
    const int = (what: string, bounds: string): string =>
      `input.int("${writer.name(`${field.name}_${what}`)}", ${bounds})`;
    const lengths = words.map(sizeOf);
    const [from, least] = [whole.variable, isText ? Math.max(1, Math.min(...lengths)) : 1];
    const at = int("at", `0, ${from}.length - ${least}`);
    const part = isText
      ? `${from}.slice(${at}).slice(0, ${int("letters", `${least}, ${Math.max(...lengths)}`)})`
      : `${from}[${at}]`;
    return `${from}.length >= ${least} && ${int("is_there", "0, 1")} ? ${part} : ${otherwise}`;
  }

  function related(column: Column): string | undefined {
    if (!integers.includes(column)) return undefined;
    const { name } = column.field;
    const numbers = column.values.map(sizeOf);
    const least = Math.min(...numbers, 1);
    const list = sized.find(
      (each) =>
        !each.values.some((value) => kindOf(value) === "tuple") &&
        always(column, each, (a, b) => a >= 0 && a <= b),
    );
    const earlier = integers.filter(
      (each) => each.variable !== "" && (writer.isStrict || LOWER_END.test(each.field.name)),
    );
    const [lower, upper] = [1, -1].map((sign) =>
      earlier.findLast((each) => always(each, column, (a, b) => sign * a <= sign * b)),
    );
    if (list && (writer.isStrict || POSITION.test(name))) {
      const isInside = always(column, list, (a, b) => a < b) && (least === 0 || /i/i.test(name));
      writer.keeps(
        name,
        isInside ? `a position in ${list.field.name}` : `at most the length of ${list.field.name}`,
      );
      const start =
        lower && LOWER_END.test(lower.field.name) && always(lower, list, (a, b) => a < b) && lower;
      if (start) writer.keeps(name, `at least ${start.field.name}`);
      return `input.int("${writer.name(name)}", ${start ? start.variable : isInside ? 0 : least}, ${list.variable}.length${isInside ? " - 1" : ""})`;
    }
    const other = lower ?? (writer.isStrict ? upper : undefined);
    if (!other) return undefined;
    const most = Math.max(...numbers, ...(lower ? [10] : []));
    writer.keeps(name, `${lower ? "at least" : "at most"} ${other.field.name}`);
    const bounds = lower ? `${other.variable}, ${most}` : `${Math.min(...numbers)}, ${other.variable}`;
    return `input.int("${writer.name(name)}", ${bounds})`;
  }
}

/** A number itself, or a length. */
function sizeOf(value: Value): number {
  return typeof value === "number" ? value : typeof value === "string" ? value.length : partsOf(value).length;
}
