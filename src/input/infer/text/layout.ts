/** A text as lines of tokens. Its layout is a list of `Part`s: lines, and repeats of lines. */
export type Lines = readonly (readonly string[])[];

/** An earlier value, by its place among those in scope, times a factor and plus an offset: n, n − 1, 2n. */
export interface Size {
  slot: number;
  factor: number;
  offset: number;
}

/** Some single values, and then perhaps a list: of a stated size, or "free" to the end of the line. */
export interface LinePart {
  kind: "line";
  values: number;
  list: Size | "free" | null;
}

export interface RepeatPart {
  kind: "repeat";
  /** Null repeats until the input ends. */
  size: Size | null;
  body: Part[];
}

export type Part = LinePart | RepeatPart;

/** A place in a text, with each single value in scope there: NaN where it could be no size. */
export interface Cursor {
  lines: Lines;
  at: number;
  scope: number[];
}

export interface Visitor {
  line(part: LinePart, tokens: readonly string[], scope: readonly number[]): void;
  repeat?(part: RepeatPart, count: number, scope: readonly number[]): void;
}

export function splitLines(text: string): Lines {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => line.match(/\S+/g) ?? []);
}

/** Moves the cursor past these parts. False if the text does not have them there. */
export function follow(parts: readonly Part[], cursor: Cursor, visitor: Visitor): boolean {
  return parts.every((part) =>
    part.kind === "line" ? followLine(part, cursor, visitor) : followRepeat(part, cursor, visitor),
  );
}

/** The body of a repeat, if that is one line with no list. */
export function plainRowOf({ body: [row, other] }: RepeatPart): LinePart | null {
  return row?.kind === "line" && !row.list && !other ? row : null;
}

export function sizeIn(scope: readonly number[], { slot, factor, offset }: Size): number {
  return (scope[slot] ?? Number.NaN) * factor + offset;
}

export function countOf(token: string | undefined): number {
  return token !== undefined && /^(0|[1-9]\d{0,8})$/.test(token) ? Number(token) : Number.NaN;
}

function followLine(part: LinePart, cursor: Cursor, visitor: Visitor): boolean {
  // An empty list on the last line has gone with the text's trailing white space.
  if (cursor.at > cursor.lines.length) return false;
  const tokens = cursor.lines[cursor.at++] ?? [];
  for (let i = 0; i < part.values; i++) cursor.scope.push(countOf(tokens[i]));
  visitor.line(part, tokens, cursor.scope);
  const rest = tokens.length - part.values;
  if (part.list === "free") return rest > 0;
  return rest >= 0 && rest === (part.list ? sizeIn(cursor.scope, part.list) : 0);
}

function followRepeat(part: RepeatPart, cursor: Cursor, visitor: Visitor): boolean {
  const wanted = part.size && sizeIn(cursor.scope, part.size);
  if (wanted !== null && !(wanted >= 0 && wanted <= cursor.lines.length - cursor.at + 1)) return false;
  const outerScope = cursor.scope.length;
  let count = 0;
  for (; wanted === null ? cursor.at < cursor.lines.length : count < wanted; count++) {
    if (!follow(part.body, cursor, visitor)) return false;
    cursor.scope.length = outerScope;
  }
  visitor.repeat?.(part, count, cursor.scope);
  return true;
}
