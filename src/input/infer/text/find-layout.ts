// Finds the layout of lines, lists and counts that sample inputs share.
import { isText } from "./column.js";
import {
  type Cursor,
  countOf,
  follow,
  type LinePart,
  type Lines,
  type Part,
  type Size,
  sizeIn,
} from "./layout.js";

/** Parts that fit so far, where they leave each text, and how much of the allowed cost they leave. */
interface Guess {
  parts: Part[];
  cursors: Cursor[];
  costLeft: number;
}

/** The slots that count the repeats around a part. */
type Around = (number | undefined)[];

interface Effort {
  linesLeft: number;
}

const MAX_COST = 60;
const MAX_LINES_READ = 4_000_000;
const MAX_VALUES = 12;
const MAX_VALUES_BEFORE_LIST = 3;
/** Cases, and rows within them. */
const MAX_DEPTH = 2;
// These two fit almost anything, so a stated size is preferred wherever there is one.
const FREE_LIST_COST = 8;
const TO_END_COST = 12;
const ODD_LIST_COST = 3;
const ROW_COUNTS = [0, -1].map((offset) => ({ factor: 1, offset }));
const LIST_SIZES = [...ROW_COUNTS, { factor: 1, offset: 1 }, { factor: 2, offset: 0 }];

/**
 * The simplest layout that every text has, or null. Guessing reads a text many times, so it starts with the
 * shortest, and takes in another only when that one shows a guess to be wrong.
 */
export function findLayout(texts: Lines[]): Part[] | null {
  const byLength = texts.toSorted((a, b) => a.length - b.length);
  const chosen = byLength.slice(0, 1);
  for (;;) {
    const layout = simplestLayout(chosen);
    const misfit = layout && byLength.find((lines) => !fits(layout, lines));
    if (!misfit) return layout;
    chosen.push(misfit);
  }
}

/** Whether it ends in lines of numbers that nothing counts. */
export function hasNoStructure(layout: Part[], texts: Lines[]): boolean {
  const last = layout.at(-1);
  const isLoose =
    last?.kind === "repeat" &&
    !last.size &&
    last.body.some((part) => part.kind === "line" && part.list === "free");
  return isLoose && !isText(texts.flat(2));
}

function fits(layout: Part[], lines: Lines): boolean {
  const cursor = { lines, at: 0, scope: [] };
  return follow(layout, cursor, { line() {} }) && cursor.at >= lines.length;
}

/** Found by allowing ever costlier layouts. */
function simplestLayout(texts: Lines[]): Part[] | null {
  const effort = { linesLeft: MAX_LINES_READ * Math.min(texts.length, 4) };
  const cursors = texts.map((lines) => ({ lines, at: 0, scope: [] }));
  for (let costLeft = 1; costLeft <= MAX_COST && effort.linesLeft > 0; costLeft++) {
    for (const guess of extensions({ parts: [], cursors, costLeft }, [], effort)) {
      if (guess.cursors.every(({ lines, at }) => at >= lines.length)) return guess.parts;
    }
  }
  return null;
}

function* extensions(guess: Guess, around: Around, effort: Effort): Generator<Guess> {
  for (const [part, costLeft] of nextParts(guess, around, effort)) {
    if (effort.linesLeft <= 0) return;
    const cursors = guess.cursors.map((cursor) => ({ ...cursor, scope: [...cursor.scope] }));
    const visitor = { line: () => void effort.linesLeft-- };
    if (!cursors.every((cursor) => follow([part], cursor, visitor))) continue;
    const longer = { parts: [...guess.parts, part], cursors, costLeft };
    yield longer;
    if (around.length < MAX_DEPTH) yield* extensions(longer, around, effort);
  }
}

/** A repeat's body is guessed from its first turn in each text; following it then tries all the others. */
function* nextParts(guess: Guess, around: Around, effort: Effort): Generator<[Part, number]> {
  const { cursors, costLeft } = guess;
  for (const [part, cost] of lineParts(cursors, around)) if (cost <= costLeft) yield [part, costLeft - cost];
  if (around.length >= MAX_DEPTH) return;
  const sizes = sizesAmong(cursors[0]?.scope.length ?? 0, ROW_COUNTS);
  for (const size of around.length === 0 ? [...sizes, null] : sizes) {
    const counts = cursors.map(({ lines, at, scope }) => (size ? sizeIn(scope, size) : lines.length - at));
    if (!cursors.every(({ lines, at }, i) => (counts[i] ?? 0) <= lines.length - at + 1)) continue;
    const entered = cursors.filter((_, i) => (counts[i] ?? 0) > 0);
    const left = costLeft - (size ? costOf(size) : TO_END_COST);
    if (entered.length === 0 || left <= 0) continue;
    for (const body of extensions(
      { parts: [], cursors: entered, costLeft: left },
      [...around, size?.slot],
      effort,
    )) {
      yield [{ kind: "repeat", size, body: body.parts }, body.costLeft];
    }
  }
}

function* lineParts(cursors: Cursor[], around: Around): Generator<[LinePart, number]> {
  const [first] = cursors;
  if (!first) return;
  const width = first.lines[first.at]?.length ?? 0;
  if (width <= MAX_VALUES) yield [{ kind: "line", values: width, list: null }, 1 + width];
  for (let values = 0; values <= Math.min(width, MAX_VALUES_BEFORE_LIST); values++) {
    const scope = [...first.scope, ...(first.lines[first.at] ?? []).slice(0, values).map(countOf)];
    const sizes = sizesAmong(scope.length, LIST_SIZES);
    // In a square matrix, the later number is the width.
    for (const list of around.length > 0 ? sizes.reverse() : sizes) {
      if (sizeIn(scope, list) !== width - values) continue;
      // A few samples often have a row that is as wide as some count by chance.
      const isOdd =
        values > 0
          ? list.slot < first.scope.length
          : around.length > 0 && (costOf(list) > 1 || around.includes(list.slot));
      yield [{ kind: "line", values, list }, 1 + values + costOf(list) + (isOdd ? ODD_LIST_COST : 0)];
    }
  }
  yield [{ kind: "line", values: 0, list: "free" }, FREE_LIST_COST];
}

function sizesAmong(slots: number, forms: Omit<Size, "slot">[]): Size[] {
  return forms.flatMap((form) => Array.from({ length: slots }, (_, slot) => ({ slot, ...form })));
}

function costOf({ factor, offset }: Size): number {
  return offset < 0 ? 2 : factor > 1 || offset > 0 ? 4 : 1;
}
