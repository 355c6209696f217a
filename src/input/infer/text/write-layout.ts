// Writes the layout of sample inputs as a spec.
import { areIntegers, rangeOf, sizeRange } from "../numbers.js";
import { choiceCode } from "../words.js";
import type { Writer } from "../writer.js";
import { isText, listCode, sizeAround, sizeText, tokenCode, type Variable } from "./column.js";
import { edgeCallFor } from "./edges.js";
import { countOf, type LinePart, type Lines, type Part, plainRowOf, type RepeatPart } from "./layout.js";
import { type Occurrences, occurrencesIn, rowsByRepeat } from "./occurrences.js";

interface Scope {
  writer: Writer;
  variables: Variable[];
  occurrencesOf: (part: Part) => Occurrences;
  hasManySamples: boolean;
  /** Collects the rows of edges whose vertices are numbered from 0. */
  fromZero: Set<LinePart>;
  /** The next letter for a value of this kind. */
  name: (kind?: keyof typeof NAMES) => string;
}

type Rows = Pick<Occurrences, "rows" | "scopes">;

const NAMES = { cases: "t", size: "nmkqr", value: "abcdefghxyz" };
const MAX_TAGS = 8;
const MAX_NUMBERED_TAGS = 4;
const MANY_SAMPLES = 16;

/** Writes a spec that accepts these texts. Returns the rows of edges whose vertices are numbered from 0. */
export function writeLayout(texts: Lines[], layout: Part[], writer: Writer): Set<LinePart> {
  const used = { cases: 0, size: 0, value: 0 };
  const name: Scope["name"] = (kind = "value") => {
    const [letters, turn] = [NAMES[kind], used[kind]++];
    return `${letters[turn % letters.length]}${turn < letters.length ? "" : Math.floor(turn / letters.length) + 1}`;
  };
  const hasManySamples = writer.mode !== "typed" && texts.length >= MANY_SAMPLES;
  const [occurrencesOf, fromZero] = [occurrencesIn(texts, layout), new Set<LinePart>()];
  writeParts(layout, { writer, variables: [], occurrencesOf, hasManySamples, fromZero, name });
  return fromZero;
}

function writeParts(parts: Part[], outer: Scope): void {
  const scope = inside(outer);
  for (const [at, part] of parts.entries()) {
    if (part.kind === "line") writeLine(part, parts.slice(at), scope);
    else if (!writeEdges(part, scope)) writeRepeat(part, scope);
  }
}

/** `rest` is this part and those that can see its values. */
function writeLine(part: LinePart, rest: Part[], scope: Scope): void {
  const { writer, variables } = scope;
  const { rows, scopes } = scope.occurrencesOf(part);
  writeValues(0, part.values, { rows, scopes }, rest, scope);
  const items = rows.map((row) => row.slice(part.values));
  if (part.list === "free" && isTagged(rows)) writeTagged({ rows, scopes }, scope);
  else if (part.list && !(part.list === "free" && writeSentinelLoop(items, scope)))
    writer.add(`${listCode({ name: scope.name(), writer, items, scopes, variables }, part.list)};`);
  writer.add("input.endLine();");
}

function writeValues(from: number, to: number, { rows, scopes }: Rows, rest: Part[], scope: Scope): void {
  const { writer, variables } = scope;
  for (let at = from; at < to; at++) {
    const items = rows.map((row) => row[at] ?? "");
    const counted = countedBy(variables.length, rest, scope);
    const name = scope.name(counted ? (counted === "cases" ? "cases" : "size") : "value");
    if (counted) {
      const bounds = sizeRange(items.map(Number), scope);
      writer.declare(name, writer.means(`how many ${counted}`).call("int", name, ...bounds));
      variables.push({ name, role: counted === "vertices" ? "order" : "size" });
      continue;
    }
    // With n = q, as in a largest test, either may count what follows. Kept equal, both readings hold.
    const isEqual = (slot: number): boolean => items.every((token, i) => token === `${scopes[i]?.[slot]}`);
    const equal = variables.find((_, slot) => isEqual(slot) && countedBy(slot, rest, scope))?.name;
    if (equal) writer.means(`always equal to ${equal} so far; if it is a count of its own, use it below`);
    const column = { name, writer, items, scopes, variables };
    // A few typed values lie below a size by chance, but hardly two on every row.
    const size = !equal && (writer.mode !== "typed" || to - from > 1) ? sizeAround(column) : undefined;
    writer.declare(name, equal ? writer.call("int", name, equal, equal) : tokenCode(column, size));
    variables.push({ name, role: size ? { within: size.name } : "value" });
  }
}

/** A line whose first token says how many follow is an operation. */
function isTagged(rows: Rows["rows"]): boolean {
  const widths = new Map(rows.map((row) => [row[0], row.length]));
  return (
    widths.size <= MAX_TAGS &&
    rows.length > widths.size &&
    new Set(widths.values()).size > 1 &&
    rows.every((row) => widths.get(row[0]) === row.length)
  );
}

function writeTagged({ rows, scopes }: Rows, scope: Scope): void {
  const { writer, variables } = scope;
  const name = scope.name();
  const tags = [...new Set(rows.map(([tag = ""]) => tag))].sort();
  const code = choiceCode(tags, { name, writer });
  writer.means("the kind of line").declare(name, code);
  for (const tag of tags) {
    const own = rows.filter((row) => row[0] === tag);
    const ownScopes = rows.flatMap(([first, ...values], i) =>
      first === tag ? [[...(scopes[i] ?? []).slice(0, variables.length), ...values.map(countOf)]] : [],
    );
    const width = own[0]?.length ?? 0;
    if (width < 2) continue;
    writer.open(`if (${name} === ${JSON.stringify(tag)}) {`);
    writeValues(1, width, { rows: own, scopes: ownScopes }, [], inside(scope));
    writer.close();
  }
}

/** Reads numbers up to a closing one, such as 0. False unless every list ends in the same and has it only there. */
function writeSentinelLoop(lists: Rows["rows"], { writer, name }: Scope, onePerLine = false): boolean {
  const last = lists[0]?.at(-1);
  const closes = lists.every((list) => last !== undefined && list.indexOf(last) === list.length - 1);
  if (lists.length < 2 || !closes || !areIntegers(lists.flat())) return false;
  const [min, max] = rangeOf(lists.flat().map(Number));
  const [fewest, most] = rangeOf(lists.map((list) => list.length - 1));
  const value = name();
  const int = (...bounds: unknown[]): string => `input.int("${value}", ${bounds.join(", ")})`;
  writer.means(`up to ${most} whole numbers, and then ${last}`).open("for (let count = 0; ; count++) {");
  writer.declare(value, `count < ${most} ? ${int(min, max)} : ${int(last, last)}`);
  if (onePerLine) writer.add("input.endLine();");
  const rule = `at least ${fewest} come before the ${last}`;
  writer.add(`input.require(${value} !== ${last} || count >= ${fewest}, "${rule}");`);
  writer.add(`if (${value} === ${last}) break;`);
  writer.close();
  return true;
}

function writeRepeat(part: RepeatPart, scope: Scope): void {
  const { writer, occurrencesOf } = scope;
  const row = plainRowOf(part);
  const lists =
    row?.values === 1 && !part.size && rowsByRepeat(part, row, occurrencesOf).map((rows) => rows.flat());
  if (lists && writeSentinelLoop(lists, scope, true)) return;
  const [min, max] = sizeRange(occurrencesOf(part).counts, scope);
  if (part.size) writer.open(`input.repeat(${sizeText(part.size, scope.variables)}, () => {`);
  else
    writer.open(`input.repeatToEnd(${min}, ${max}, () => { // ${min} to ${max} times, until the input ends`);
  // Rows of equal width are operations too, if their first value is one of a few.
  const tags = new Set(row && row.values > 1 ? occurrencesOf(row).rows.map(([tag]) => tag) : []).size;
  if (row && scope.hasManySamples && tags > 1 && tags <= MAX_NUMBERED_TAGS) {
    writeTagged(occurrencesOf(row), scope);
    writer.add("input.endLine();");
  } else writeParts(part.body, scope);
  writer.close("});");
}

/** False if its rows are no edges. */
function writeEdges(part: RepeatPart, scope: Scope): boolean {
  const { writer, variables } = scope;
  const [edges, row] = [edgeCallFor(part, scope), plainRowOf(part)];
  const vertices = edges && variables[edges.slot];
  if (!edges || !part.size || !row || (edges.call === "graph" && vertices?.role !== "order")) return false;
  if (edges.isFromZero) scope.fromZero.add(row);
  const promises = edges.options.filter((option) => option !== "connected" || writer.mode !== "simpler");
  const count = edges.call === "graph" ? `, ${sizeText(part.size, variables)}` : "";
  const call = `input.${edges.call}(${writer.name(scope.name())}, ${vertices?.name}${count}`;
  writer.means("one edge to a line");
  if (promises.length === 0 && row.values === 2) {
    writer.add(`${call});`);
    return true;
  }
  writer.open(`${call}, {`);
  for (const option of promises) writer.add(`${option}: true,`);
  if (row.values > 2) {
    const end: Variable = { name: "", role: "value" };
    writer.open("rest: () => {");
    writeValues(2, row.values, scope.occurrencesOf(row), [], inside(scope, end, end));
    writer.close("},");
  }
  writer.close("});");
  return true;
}

/** What the value in this slot counts, if anything. */
function countedBy(slot: number, parts: Part[], scope: Scope): string | null {
  for (const part of parts) {
    const { rows, scopes } = scope.occurrencesOf(part);
    if (part.kind === "line") {
      if (typeof part.list === "object" && part.list?.slot === slot) return "values";
      const words = rows.map((row) => row.at(-1) ?? "");
      if (words.every((word, i) => word.length === scopes[i]?.[slot]) && isText(words)) return "characters";
      continue;
    }
    if (edgeCallFor(part, scope)?.slot === slot) return "vertices";
    if (part.size?.slot === slot) return part.body.length > 1 ? "cases" : "lines";
    const inner = countedBy(slot, part.body, scope);
    if (inner) return inner;
  }
  return null;
}

function inside(scope: Scope, ...more: Variable[]): Scope {
  return { ...scope, variables: [...scope.variables, ...more] };
}
