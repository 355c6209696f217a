// Writes the layout of sample inputs as a spec.
import { lengthFacts, rowsFacts } from "../draft/candidates.js";
import { believed, draftList, draftValue, type Place, promise, requireSize } from "../draft/fields.js";
import { areIntegers, rangeOf, sizeRange } from "../numbers.js";
import { choiceCode } from "../words.js";
import type { Writer } from "../writer.js";
import { isText, listCode, sizeAround, sizeText, tokenCode, type Variable } from "./column.js";
import { edgeCallFor } from "./edges.js";
import { countOf, type LinePart, type Lines, type Part, plainRowOf, type RepeatPart } from "./layout.js";
import { type Occurrences, occurrencesIn, rowsByRepeat } from "./occurrences.js";

interface Scope extends Omit<Place, "drafting"> {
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
  writeParts(layout, { writer, variables: [], lists: [], occurrencesOf, hasManySamples, fromZero, name });
  return fromZero;
}

function writeParts(parts: Part[], scope: Scope): void {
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
  else if (part.list && !(part.list === "free" && writeSentinelLoop(items, scope))) {
    const [column, place] = [{ name: scope.name(), writer, items, scopes, variables }, placeOf(scope)];
    if (place) draftList(column, part.list, place);
    else writer.add(`${listCode(column, part.list)};`);
  }
  writer.add("input.endLine();");
}

function writeValues(from: number, to: number, { rows, scopes }: Rows, rest: Part[], scope: Scope): void {
  const { writer, variables } = scope;
  for (let at = from; at < to; at++) {
    const items = rows.map((row) => row[at] ?? "");
    const counted = countedBy(variables.length, rest, scope);
    const name = scope.name(counted ? (counted === "cases" ? "cases" : "size") : "value");
    // With n = q, as in a largest test, either may count what follows. Kept equal, both readings hold.
    const isEqual = (slot: number): boolean => items.every((token, i) => token === `${scopes[i]?.[slot]}`);
    const equal = variables.find((_, slot) => isEqual(slot) && countedBy(slot, rest, scope))?.name;
    const [column, place] = [{ name, writer, items, scopes, variables }, placeOf(scope)];
    if (equal && !counted) {
      writer.means(`always equal to ${equal} so far; if it is a count of its own, use it below`);
      writer.declare(name, writer.call("int", name, equal, equal));
      variables.push({ name, role: "value" });
    } else if (place) variables.push(draftValue(column, counted, place));
    else if (counted) {
      writer.declare(name, writer.call("int", name, ...sizeRange(items.map(Number), scope)));
      variables.push({ name, role: counted === "vertices" ? "order" : "size" });
    } else {
      const size = sizeAround(column);
      writer.declare(name, tokenCode(column, size));
      variables.push({ name, role: size ? { within: size.name } : "value" });
    }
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
    writeValues(1, width, { rows: own, scopes: ownScopes }, [], {
      ...inside(scope),
      loop: scope.loop && { ...scope.loop, rows: undefined },
    });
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
  const [place, [line, second]] = [placeOf(scope), part.body];
  const hasTags = !!row && areOperations(occurrencesOf(row), scope);
  const rows = place && line?.kind === "line" && !second && !hasTags && writer.declare("rows", "[]");
  const index = scope.loop ? "j" : "i";
  const [stated] = rows && !part.size ? believed(lengthFacts(rows, place, false), place) : [];
  const trials = place?.drafting.trials() ?? [];
  const count = part.size ? sizeText(part.size, scope.variables) : stated?.length;
  if (place) requireSize(count, place);
  const [min, max] = sizeRange(occurrencesOf(part).counts, scope);
  if (count) writer.open(`input.repeat(${count}, (${index}) => {`);
  else writer.open(`input.repeatToEnd(${min}, ${max}, (${index}) => { // until the input ends`);
  const from = scope.variables.length;
  const body: Scope = { ...inside(scope), loop: { index, count, from, rows: rows || undefined } };
  if (row && hasTags) {
    writeTagged(occurrencesOf(row), body);
    writer.add("input.endLine();");
  } else writeParts(part.body, body);
  const own = body.variables.slice(from);
  const names = [...own.map(({ name }) => name), ...body.lists.slice(scope.lists.length)];
  if (rows) writer.add(`${rows}[${index}] = { ${names.join(", ")} };`);
  writer.close("});");
  for (const trial of trials) writer.add(trial);
  const word = own.findLastIndex(({ kind }) => kind === "text");
  const words = line ? occurrencesOf(line).rows.map((tokens) => tokens[word] ?? "") : [];
  if (rows) promise(rowsFacts(rows, own, words), place);
}

/** Rows of equal width are operations too, if their first value is one of a few. */
function areOperations({ rows, scopes }: Rows, { hasManySamples, writer, variables }: Scope): boolean {
  const tags = new Set(rows.map(([tag = ""]) => tag));
  if (tags.size < 2 || tags.size > MAX_NUMBERED_TAGS || (rows[0]?.length ?? 0) < 2) return false;
  if (!writer.drafting) return hasManySamples;
  // In a few small samples, the first vertices of edges are few too.
  const areNumbers = [...tags].every((tag) => countOf(tag) <= tags.size);
  const couldBeMore = scopes.some((scope) => scope.slice(0, variables.length).some((n) => n > tags.size + 1));
  return rows.length >= 2.5 * tags.size && (isText([...tags]) || (areNumbers && couldBeMore));
}

/** False if its rows are no edges. */
function writeEdges(part: RepeatPart, scope: Scope): boolean {
  const { writer, variables } = scope;
  const [edges, row] = [edgeCallFor(part, scope), plainRowOf(part)];
  const vertices = edges && variables[edges.slot];
  if (!edges || !part.size || !row || (edges.call === "graph" && vertices?.role !== "order")) return false;
  // `input.tree` would turn round edges that the samples always write in order.
  const isInOrder = scope.occurrencesOf(row).rows.every(([u, v]) => Number(u) < Number(v));
  if (isInOrder && writer.drafting?.keepsOrder) return false;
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
    writeValues(2, row.values, scope.occurrencesOf(row), [], { ...inside(scope, end, end), loop: undefined });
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

/** In a draft. */
function placeOf(scope: Scope): Place | undefined {
  const { drafting } = scope.writer;
  return drafting && { ...scope, drafting };
}

function inside(scope: Scope, ...more: Variable[]): Scope {
  return { ...scope, variables: [...scope.variables, ...more], lists: [...scope.lists] };
}
