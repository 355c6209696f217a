// Lays out two similar programs so that matching passages sit side by side.
import { all, element, fill, one } from "./dom.js";
import { linesOf } from "./source.js";

type Line = { file: string; node: HTMLElement; match?: number };
type Range = { file: string; from: number; to: number };
type Row = [Line | undefined, Line | undefined];

/** The left program is in its own order. The right one's passages move to their matches, with their line numbers. */
export function showPair(box: HTMLElement, submissions: DocumentFragment[]): void {
  const sides = submissions.map((markup) =>
    all(".source", markup).flatMap((source) =>
      linesOf(source).map((node) => ({ file: source.dataset.name ?? "", node })),
    ),
  );
  claimLines(sides, JSON.parse(box.dataset.matches ?? "[]"));
  const [left, right] = [passagesOf(sides[0]), passagesOf(sides[1])];
  const rows = [...left.passages].flatMap(([match, { before, lines }]) => {
    const other = right.passages.get(match) ?? { before: [], lines: [] };
    return [...zip(before, other.before), ...zipCode(lines, other.lines)];
  });
  rows.push(...zip(left.rest, right.rest));

  const files: (string | undefined)[] = [];
  const cells = rows.flatMap((row) => {
    const names = row.map((line, side) => (line && line.file !== files[side] ? line.file : ""));
    for (const side of [0, 1]) files[side] = row[side]?.file ?? files[side];
    return [
      ...(names.some(Boolean) ? names.map((name) => element("bdi", "file", name)) : []),
      ...row.map((line) => line?.node ?? element("span", "no-line")),
    ];
  });
  fill(one("code", box), cells);
}

/** Gives each line to one match at most, the longest first. */
function claimLines(sides: Line[][], matches: [Range, Range][]): void {
  const length = ([{ from, to }]: [Range, Range]) => to - from;
  for (const [match, ranges] of matches.toSorted((a, b) => length(b) - length(a)).entries()) {
    const free = ranges.map(({ file, from, to }, side) =>
      (sides[side] ?? [])
        .filter((line) => line.file === file)
        .slice(from - 1, to)
        .filter((line) => line.match === undefined),
    );
    if (free.some((lines) => lines.length === 0)) continue;
    for (const line of free.flat()) {
      line.match = match;
      line.node.classList.add("marked");
    }
  }
}

/** Each match's lines with the unmatched ones before them, and those after the last. */
function passagesOf(side: Line[] = []) {
  const passages = new Map<number, { before: Line[]; lines: Line[] }>();
  let rest: Line[] = [];
  for (const line of side) {
    if (line.match === undefined) rest.push(line);
    else if (passages.has(line.match)) passages.get(line.match)?.lines.push(...rest.splice(0), line);
    else {
      passages.set(line.match, { before: rest, lines: [line] });
      rest = [];
    }
  }
  return { passages, rest };
}

function zip(left: Line[], right: Line[]): Row[] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, at) => [left[at], right[at]]);
}

/** A blank line, a comment or a lone brace that only one side has gets a row of its own. */
function zipCode(left: Line[], right: Line[]): Row[] {
  const isFiller = (line: Line) => {
    const comments = all(".hljs-comment", line.node).map((comment) => comment.textContent);
    return /^[\s{}]*$/.test(
      comments.reduce((text, comment) => text.replace(comment, ""), line.node.textContent),
    );
  };
  const rows: Row[] = [];
  while (left[0] && right[0]) {
    const [a, b] = [isFiller(left[0]), isFiller(right[0])];
    rows.push([a || !b ? left.shift() : undefined, b || !a ? right.shift() : undefined]);
  }
  return [...rows, ...zip(left, right)];
}
