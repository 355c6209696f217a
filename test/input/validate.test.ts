import { expect, test } from "vitest";
import { unreachedBounds } from "../../src/input/parse/bounds.js";
import { tidyInput } from "../../src/input/parse/parse.js";
import { validateInput } from "../../src/input/parse/validate.js";
import { boxesSpec } from "./boxes-models.js";

const specOf = (run) => ({ path: "input.ts", run });
const boxes = specOf(boxesSpec);

test.each([
  ["1\n3\n1 2 1001\n", "line 3, column 5: a[3] is 1001, above its maximum of 1000"],
  ["0\n", "line 1, column 1: T is 0, below its minimum of 1"],
  [
    "1\n3\n1 2\n",
    "line 3, column 4: expected a[3], an integer from -1000 to 1000, found the end of the line",
  ],
  ["1\n1\n1 2\n", 'line 3, column 3: expected the end of the line, found "2"'],
  ["1\n1\n1 \n", "line 3, column 2: expected the end of the line, found a space too many"],
  ["1\n2\n1  2\n", "line 3, column 3: expected a[2], an integer from -1000 to 1000, found a space too many"],
  ["1\n2\n1\t2\n", "found a tab"],
  ["1\n1\n1", "line 3, column 2: expected the end of the line, found the end of the input"],
  ["1\n1\n1\n\n", "line 4, column 1: expected the end of the input, found an empty line"],
  ["1\r\n1\r\n1\r\n", "line 1, column 2: expected the end of the line, found a carriage return"],
  ["\ufeff1\n1\n1\n", "found a byte-order mark"],
  ["", "line 1, column 1: expected T, an integer from 1 to 500, found the end of the input"],
  ...["01", "+1", "-0", "1.0", "1e2", "0x1", "-", "1,"].map((token) => [
    `1\n1\n${token}\n`,
    `found "${token}"`,
  ]),
  [`1\n1\n${"9".repeat(400)}\n`, `a[1] is ${"9".repeat(24)}..., above its maximum`],
])("Boxes Game rejects %j", (text, message) => {
  expect(validateInput(boxes, Buffer.from(text)).message).toContain(message);
});

test.each([
  [(i) => i.bigint("x", 0n, 10n ** 18n), "1000000000000000001\n", "above its maximum of 1000000000000000000"],
  [(i) => i.int("x", 0, Number.MAX_SAFE_INTEGER), "9007199254740993\n", "above its maximum"],
  [(i) => i.real("x", 0, 1, 2), "0.125\n", "expected x, a number with at most 2 decimals from 0.00 to 1.00"],
  [(i) => i.real("x", 0, 0.1, 18), "0.100000000000000001\n", "above its maximum"],
  [(i) => i.real("x", -1, 1, 1), "-0.0\n", 'found "-0.0"'],
  [(i) => i.oneOf("op", ["add", "sum"]), "ADD\n", 'expected op, one of add, sum, found "ADD"'],
  [(i) => i.string("s", 3, "aé"), "aéc\n", 'column 3: s holds "c", which is not in "aé"'],
  [(i) => i.string("s", { min: 1, max: 2 }, "a"), "aaa\n", "s has length 3; it must be from 1 to 2"],
  [(i) => i.ints("a", 3, 0, 9, { sorted: true }), "1 3 2\n", "column 5: a[3] is 2, below the 3 before it"],
  [(i) => i.ints("a", 3, 0, 9, { distinct: true }), "1 3 1\n", "column 5: a[3] is 1 again"],
  [(i) => i.permutation("p", 2), "1 3\n", "p[2] is 3, above its maximum of 2"],
  [(i) => i.parents("p", 3), "1 3\n", "p[3] is 3, above its maximum of 2"],
  [(i) => i.tree("t", 4), "1 2\n2 3\n3 1\n", "line 3, column 3: t: the edge 3 1 closes a cycle"],
  [(i) => i.tree("t", 2), "1 3\n", "a vertex of t is 3, above its maximum of 2"],
  [(i) => i.graph("g", 3, 2), "1 2\n2 1\n", "the edge 2 1 is there twice"],
  [(i) => i.graph("g", 3, 1), "2 2\n", "the edge 2 2 is a loop"],
  [(i) => i.graph("g", 4, 3, { connected: true }), "1 2\n2 3\n1 3\n", "g is not connected: it has 2 parts"],
  [(i) => i.graph("g", 3, 2, { directed: true, acyclic: true }), "1 2\n2 1\n", "g has a directed cycle"],
  [(i) => i.repeatToEnd(1, 2, () => i.int("x", 0, 9)), "1 2 3\n", "expected the end of the line"],
  [(i) => i.require(i.int("x", 0, 9) % 2 === 0, "x is even"), "3\n", "line 1, column 1: x is even"],
  [(i) => i.ints("a", i.int("n", 1, 1e12), 0, 9), "1000000000000 1\n", "an input of over 64 MiB"],
])("each call holds a text to its rules: %#", (run, text, message) => {
  expect(validateInput(specOf(run), Buffer.from(text)).message).toContain(message);
});

test.each([
  ["CRLF and a byte-order mark", Buffer.from("\ufeff1\r\n2\r\n3 -4\r\n")],
  ["UTF-16", Buffer.from("\ufeff1\r\n2\r\n3 -4\r\n", "utf16le")],
  ["spare white space", Buffer.from("\n 1\n\n2 \n3\t  -4\n\n\n")],
  ["other line breaks", Buffer.from("1 2\n3\n-4")],
])("a saved file with %s is tidied", (_, text) => {
  expect(`${tidyInput(boxes, text).text}`).toBe("1\n2\n3 -4\n");
});

test("tidying keeps a fault, and its place in the user's file", () => {
  expect(tidyInput(boxes, Buffer.from("1\r\n\r\n1\r\n  5 6\r\n"))).toMatchObject({
    ok: false,
    line: 4,
    column: 5,
  });
});

test("bounds that no input reaches are listed", () => {
  const spec = specOf((input) => {
    const n = input.int("n", 1, 1000);
    input.index("i", 1, n);
    input.oneOf("op", ["add", "sum"]);
    input.string("s", { min: 1, max: 2 }, "a");
  });
  expect(unreachedBounds(spec, [Buffer.from("2 1 add a\n"), Buffer.from("100 7 add a\n")])).toEqual([
    "n never reaches 1 (smallest: 2)",
    "n never reaches 1000 (largest: 100)",
    "i never reaches its maximum (largest: 7)",
    "the length of s never reaches 2 (largest: 1)",
    "op is never sum",
  ]);
});
