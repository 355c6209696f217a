import { expect, test } from "vitest";
import { diffLines, firstLines } from "../../src/report/excerpt.js";
import { differenceOf } from "./drafts.js";

const SIZE = { lines: 4, width: 20 };
const shown = (excerpt) =>
  diffLines(excerpt, SIZE).map(({ number, before, marked, after }) => {
    return `${number} ${before}${marked && `[${marked}]`}${after}`;
  });

test.each([
  ["a value", "1 2 3\n", "1 5 3\n", ["1 1·[5]·3↵"]],
  ["a trailing space", "1\n", "1 \n", ["1 1[·]↵"]],
  ["a carriage return", "1\n", "1\r\n", ["1 1[\\r]↵"]],
  ["a no-break space", "1 2\n", "1\u00a02\n", ["1 [1\\xa02]↵"]],
  ["no output", "1\n", "", ["1 [(end)]"]],
  ["a missing line", "1\n2\n", "1\n", ["1 1↵", "2 [(end)]"]],
  ["a late line", "1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n4\n0\n6\n7\n", ["3 3↵", "4 4↵", "5 [0]↵", "6 6↵"]],
  ["far along a line", `${"1 ".repeat(900)}2\n`, `${"1 ".repeat(900)}3\n`, ["1 …·1·1·1·1·[3]↵"]],
])("the diff opens at %s", (_, expected, actual, lines) => {
  expect(shown(differenceOf(expected, actual).actual)).toEqual(lines);
});

test("a text is cut with a mark, and only when it is too long", () => {
  expect(firstLines("1\n2\n3\n4\n", SIZE)).toEqual(["1", "2", "3", "4"]);
  expect(firstLines("1\r\n2\r\n3\r\n4\r\n5\r\n", SIZE)).toEqual(["1", "2", "3", "…"]);
  expect(firstLines("😀".repeat(30), SIZE)).toEqual([`${"😀".repeat(9)}…`]);
});
