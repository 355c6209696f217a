import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareOutputs, ignoresAnswer } from "../../src/check/compare.js";
import { reasonOf } from "../../src/check/reason.js";
import { WINDOW_BYTES } from "../../src/check/window.js";
import { JudgeError, UsageError } from "../../src/errors.js";
import { folderWith } from "../harness.js";
import { shortenScriptTimeouts } from "../support/short-timeouts.js";

const DEFAULT = {
  mode: "tokens",
  caseSensitive: false,
  spaceSensitive: false,
  absoluteTolerance: null,
  relativeTolerance: null,
  pattern: null,
};
const bytes = (text) => Buffer.from(text, "latin1");
const compare = (expected, actual, rules = {}) =>
  compareOutputs(Buffer.from(expected), Buffer.from(actual), { ...DEFAULT, ...rules });
const kind = (...args) => compare(...args)?.how ?? "ok";

const cased = { caseSensitive: true };
const spaced = { spaceSensitive: true };
const absolute = { absoluteTolerance: 0.5 };
const relative = { relativeTolerance: 0.25 };
const lines = { mode: "lines" };
const exact = { mode: "exact" };
const numbers = { mode: "numbers" };

test.each([
  ["", " \n", {}, "ok"],
  ["1 2\n", "\t1\v\f2\r\n\n", {}, "ok"],
  ["1 2", "12", {}, "value"],
  ["12", "1 2", {}, "value"],
  ["1 2", "1", {}, "missing"],
  ["1", "1 2", {}, "extra"],
  ["1", "1.0", {}, "value"],
  ["Yes", "yES", {}, "ok"],
  ["[", "{", {}, "value"],
  // Where JavaScript's own \s, toLowerCase and UTF-8 decoding would accept.
  ["1 2", "1\u00a02", {}, "value"],
  ["1 2", bytes("1\xa02"), {}, "value"],
  ["1", "\ufeff1", {}, "value"],
  ["k", "\u212a", {}, "value"],
  ["é", "É", {}, "value"],
  [bytes("\xff"), bytes("\xfe"), {}, "value"],
  ["a\0b", "a\0c", {}, "value"],
  ["Yes", "yes", cased, "letter-case"],
  ["Yes 1", "yes 2", cased, "value"],
  ["1 2\n", "1 2\n", spaced, "ok"],
  ["1 2\n", "1 2", spaced, "white-space"],
  ["1 2\n", " 1 2\n", spaced, "white-space"],
  ["1 2\n", "1  3\n", spaced, "value"],
  ["a 1\n", "A 1.1\n", { ...spaced, ...absolute }, "ok"],
  ["1", "1.5", absolute, "ok"],
  ["1", "1.51", absolute, "value"],
  ["-8", "-10", relative, "ok"],
  ["10", "7.4", relative, "value"],
  ["0", "1e-300", relative, "value"],
  ["0 100", "0.5 125", { ...absolute, ...relative }, "ok"],
  ["1 1 1 0", "+1. .1E1 10e-1 -0", { absoluteTolerance: 0 }, "ok"],
  // At the boundary, where binary fractions fall on the wrong side.
  ["0.62", "0.63", { absoluteTolerance: 0.01 }, "ok"],
  ["-1250.10", "-1250.09", { absoluteTolerance: 0.01 }, "ok"],
  ["0.62", "0.630000000000000001", { absoluteTolerance: 0.01 }, "value"],
  ["1", "1.1", { relativeTolerance: 0.1 }, "ok"],
  ["1", "+1.1000000000000001", { relativeTolerance: 0.1 }, "value"],
  ["12", "\x1b[32m12\x1b[0m", {}, "value"],
  ["1250", "1,250", {}, "value"],
  // Where Number would.
  ["16", "0x10", absolute, "value"],
  ["1", "0b1", absolute, "value"],
  ["1", "Infinity", relative, "value"],
  ["1e999", "2e999", relative, "value"],
  ["1", "nan", absolute, "value"],
  ["nan", "NaN", absolute, "ok"],
  ["0", ".", absolute, "value"],
  ["a b\nc\n", "a b \t\r\nc\n\n \n", lines, "ok"],
  ["a b\n", "a  b\n", lines, "white-space"],
  ["a\nb\n", "a\n b\n", lines, "white-space"],
  ["a\nb\n", "a\n\nb\n", lines, "white-space"],
  ["a\nb\n", "a b\n", lines, "white-space"],
  ["a\n", "A\n", lines, "letter-case"],
  ["a\n", "a\r\n", exact, "white-space"],
  ["a\n", "A\n", exact, "letter-case"],
  ["a\n", "A \n", exact, "value"],
  ["1\n", "1.0\n", { ...exact, ...absolute }, "value"],
])("%j against %j under %j: %s", (expected, actual, rules, result) => {
  expect(kind(expected, actual, rules)).toBe(result);
});

describe("numbers", () => {
  test.each([
    ["7\n", "The sum is 7.\n", "ok"],
    ["Sum: 7\n", "Enter a: Enter b: result=7", "ok"],
    ["7\n", "Enter 2 numbers: 7\n", "ok"],
    ["1\n", "Enter number 1: Enter number 2: 1\n", "ok"],
    ["7\n", "Enter number 1:Enter number 2:7", "ok"],
    ["7\n", "Valor 1? Valor 2? Soma 7\n", "ok"],
    ["7\n", "num1 + num2 = 7\n", "ok"],
    ["7\n", "the sum is7", "ok"],
    ["Enter 2 numbers: Sum: 7\n", "7\n", "ok"],
    ["Case 1: 7\n", "Enter 2 numbers: case #1: 7", "ok"],
    ["5 0.5 -0 1000", "5.00 .5 0 1e3", "ok"],
    ["1 10", "from 1-10", "ok"],
    ["5", "Wait...5", "ok"],
    ["5", "-----5-----", "ok"],
    ["No primes\n", "There are none\n", "ok"],
    ["7\n", "Enter number 7: 8\n", "value"],
    ["7\n", "Enter 7 numbers: \n", "missing"],
    ["Case 1: 7\n", "Case 2: 7\n", "value"],
    ["2 3 5\n", "Primes: 1 2 3 5\n", "value"],
    ["7\n", "7 8\n", "extra"],
    ["5\n", "Max: 9 Min: 5\n", "value"],
    ["7 12\n", "Valor 1: 2nd valor: Sum: 7 Product: 12\n", "ok"],
    ["7\n", "Guess 7: 8\n", "value"],
    ["5\n", "Result:-5\n", "value"],
    ["Balance: -$15.00", "-15", "ok"],
    ["Balance: -$15.00", "$15.00", "value"],
    ["-1250", "-$1,250.00", "ok"],
    ["-15 -2.5 -3 -4", "-€15 -R$ 2.50 −3 −£4", "ok"],
    ["15 10 20", "Tea - $15, from $10-$20", "ok"],
    ["No primes\n", "\n", "missing"],
    ["10", "100", "value"],
    ["9007199254740993", "9007199254740992", "value"],
    ["7\n", "seven\n", "missing"],
    ["No primes\n", "Primes: 1\n", "extra"],
  ])("%j against %j: %s", (expected, actual, result) => {
    expect(kind(expected, actual, numbers)).toBe(result);
  });

  const THREE = "3\n10\n20\n15\n";
  test.each([
    ["colours", "12", "\x1b[1;32mArea 12\x1b[0m", "", "", true],
    ["colours in the answer", "\x1b[32m12\x1b[0m", "\x1b[2J\x1b[1;1H12", "", "", true],
    ["a colour code is no answer", "32", "\x1b[32m7", "", "", false],
    ["a banner", "45", "Lab 3\nTotal 45", THREE, 'print("Lab 3")', true],
    ["a banner in parts", "45", "== Lab 3 ==\nTotal 45", THREE, 'cout << "== Lab " << 3', true],
    ["a footer", "45", "Total 45\nBye from v1.0", THREE, 'puts("Bye from v1.0")', true],
    ["a banner before a fixed answer", "0", "Lab 3\nTotal 0", "0", 'print("Lab 3") print("Total 0")', true],
    ["a computed first line", "45", "Sum 44\nTotal 45", THREE, 'print("Sum", s)', false],
    ["a statement is no fixed text", "45", "sum = 0\nTotal 45", THREE, "sum = 0\n", false],
    ["a fixed first item", "1 2", "Count 0\nCount 1\nCount 2", "2", 'print("Count 0")', false],
    ["fixed text where nothing is due", "None", "1 is prime", "1", 'print("1 is prime")', false],
    ["fixed candidates", "7", "Answer 7\nAnswer 8", "9", 'print("Answer 7\\nAnswer 8")', false],
    ["a list from 1", "2", "Divisors 1 2", "4", "", false],
    ["a count one too far", "1 2", "Step 1\nStep 2\nStep 3", "3", "", false],
    ["the reference's numbered results", "Case 1: 7\nCase 2: 8", "7 8", "2\n3\n4\n", "", false],
    ["a result of 1", "Player 1: wins by 5", "Player 2: wins by 5", "9 4", "", false],
    ["an echoed list", "20", "You gave [10, 20, 15]\nTop 20", THREE, "", true],
    ["an echo in a sum", "7", "3 + 4 = 7", "3 4", "", true],
    ["an echo in a sentence", "7", "The sum of 3 and 4 is 7", "3 4", "", true],
    ["the count in a sentence", "3 2", "The top is 3 and the mean of 3 days is 2", "3\n1 2 3", "", true],
    ["an echo is no answer", "20", "You gave [10, 20, 15]\nTop 10", THREE, "", false],
    ["the input as a candidate", "18", "To pay 12 or 18", "12", "", false],
    ["the input as one item too many", "3 2 1", "Divisors 6 3 2 1", "6", "", false],
    ["the input as one line too many", "2 1", "Count 3\nCount 2\nCount 1", "3", "", false],
    ["the input as a last item", "1 2 3", "Divisors: 1 2 3 6\n", "6", "", false],
    ["the same in words", "1 2 3", "They are 1, 2, 3 and 6.\nBye", "6", "", false],
    ["the same on lines", "1 2 3", "Divisors:\n1\n2\n3\n6\nDone", "6", "", false],
    ["the input as two last items", "1 2", "[1, 2, 4, 6]", "4 6", "", false],
    ["an echo after the result", "7", "7 is the sum of 3 and 4\n", "3 4", "", true],
    [
      "a fixed result after an echo",
      "31",
      "Lab 3\nMonth 1 has 31 days",
      "1",
      '"Lab 3" "Month %d has 31 days"',
      true,
    ],
    ["a banner is no result", "100", "Clamp to 100\nResult: 150\n", "150", 'puts("Clamp to 100")', false],
    ["the input as a first item with a unit", "2 1", "Start: 3 s\n2 s\n1 s\n", "3", "", false],
    ["an echo with the result's unit", "12", "Price: 10 euro\nTotal: 12 euro\n", "10", "", true],
    ["a dash that ends a label", "46 -9", "Sum is:-46 Min--9", "", 'printf("Sum is:-%d Min-%d")', true],
    ["a sign in the source", "-46", "Gap:-46", "", 'printf("Gap:-%d")', true],
    ["a computed sign", "46", "Gap:-46", "", 'printf("Gap:%d")', false],
    ["a sign after a label", "-46 -1", "Sum:-46 At:-1", "", 'printf("Sum:%d At:-1")', true],
    ["thousands", "1250.00", "$1,250.00", "", "", true],
    ["thousands after a banner", "-1234567", "Lab 3\nTotal -1,234,567", "", 'print("Lab 3")', true],
    ["thousands in the answer", "$1,250.00", "1250", "", "", true],
    ["a list with commas", "100 200 300", "100,200,300", "", "", true],
    ["a list run together", "100,200,300", "100200300", "", "", false],
    ["wrong groups", "1250", "12,50", "", "", false],
  ])("%s", (_, expected, actual, input, source, accepted) => {
    const origin = { input: bytes(input), files: [{ path: "main", bytes: bytes(source) }] };
    const result = compareOutputs(bytes(expected), bytes(actual), { ...DEFAULT, ...numbers }, origin);
    expect(result === null).toBe(accepted);
  });

  test("takes a tolerance", () => {
    expect(kind("3.14159", "area: 3.14", { ...numbers, absoluteTolerance: 0.01 })).toBe("ok");
  });

  test("knows an answer that it cannot judge", () => {
    const answers = ["YES\n", "Enter 1 number: prime\n", "is 7\n", "\n"];
    const ignored = answers.map((answer) => ignoresAnswer(bytes(answer), { ...DEFAULT, ...numbers }));
    expect(ignored).toEqual([true, true, false, false]);
  });
});

describe("pattern", () => {
  test.each([
    ["is (\\d+)", "It is 7\n", "Enter 2 numbers: the sum IS 7!", "ok"],
    ["is (\\d+)", "It is 7\n", "It is 8\n", "value"],
    ["is (\\d+)", "It is 7\n", "7\n", "missing"],
    ["is (\\d+)", "It is 7\n", "It is 7, or it is 8\n", "extra"],
    ["(\\d+)/(\\d+)|(none)", "1/2 none", "a 1/2 b none", "ok"],
    ["(\\d+)/(\\d+)", "1/23", "12/3", "value"],
    ["is (\\d+)", "It is 7\n", "It is \x1b[1m7\x1b[0m\n", "ok"],
    ["(\\S+)", "\x1b[1m7\n", "7\n", "value"],
    [": (.+)", "Primes: \n", "Primes: 1\n", "extra"],
    ["yes|no", "yes", "Well, YES.", "ok"],
    ["(\\S+)$", "a 1\nb 2\n", "x 1\r\ny 2\r\n", "ok"],
    ["é (\\d+)", "é 1", "o valor é 1", "ok"],
    ["=(.)", bytes("=\xff"), bytes("=\xfe"), "value"],
  ])("/%s/ on %j against %j: %s", (pattern, expected, actual, result) => {
    expect(kind(expected, actual, { pattern })).toBe(result);
  });

  test("refuses one that misses the answer, or is malformed", () => {
    expect(() => compare("It is -7", "anything", { pattern: "is (\\d+)" })).toThrow(UsageError);
    expect(() => compare("1", "1", { pattern: "(" })).toThrow(UsageError);
  });

  test("gives up on one that backtracks without end, as our failure", () => {
    shortenScriptTimeouts();
    expect(() => compare("a", `${"a".repeat(64)}!`, { pattern: "^(a+)+$" })).toThrow(JudgeError);
  });
});

describe("the reason", () => {
  const long = "9".repeat(100);
  test.each([
    ["1\n2 4\n", "1\n2 5\n", {}, "line 2, word 2: expected 4, got 5"],
    ["1\n2\n", "1\n", {}, "line 2: expected 2, but the output ends before that"],
    ["1\n", "\n", {}, "line 1: expected 1, but the program printed nothing"],
    ["1\n", "1\ndone!\n", {}, 'line 2: expected nothing more, got "done!"'],
    ["No\n", "NO\n", cased, "line 1: expected No, got NO; only letter case differs"],
    [
      "1 2\n",
      "1 2 \n",
      exact,
      "line 1, after word 2: expected a line break, got a space and a line break; only white space differs",
    ],
    ["1\n", "1", exact, "line 1, after word 1: expected a line break, got nothing; only white space differs"],
    ["1", "\ufeff1\x1b", {}, 'line 1: expected 1, got "\\u{feff}1\\x1b"'],
    ["é", bytes("\xe9"), {}, 'line 1: expected "é", got "\\xe9"'],
    [`${long}1`, `${long}2`, {}, "line 1: expected …99999999991, got …99999999992"],
    ["7", "Enter 2 numbers:\nsum=8", numbers, "line 2: expected 7, got 8"],
    ["is 7", "é?\né is 8", { pattern: "is (\\d)" }, "line 2, word 3: expected 7, got 8"],
  ])("for %j against %j", (expected, actual, rules, reason) => {
    expect(reasonOf(compare(expected, actual, rules))).toBe(reason);
  });

  test("comes with the lines around the difference", () => {
    const rows = Array.from({ length: 20 }, (_, i) => `é ${i + 1}\n`).join("");
    expect(compare(rows, rows.replace("10", "x")).difference.actual).toEqual({
      text: "é 8\né 9\né x\né 11\né 12\né 13\n",
      firstLine: 8,
      at: 10,
      cutBefore: true,
      cutAfter: true,
    });
  });
});

describe("against a plain model", () => {
  const folder = folderWith();
  const onDisk = (name, text) => {
    writeFileSync(join(folder, name), bytes(text));
    return { path: join(folder, name), size: text.length };
  };
  const tokens = (text) => text.split(/[ \t-\r]+/).filter(Boolean);
  const models = [
    [{}, (text) => tokens(text.toLowerCase()).join(" ")],
    [cased, (text) => tokens(text).join(" ")],
    [spaced, (text) => text.toLowerCase()],
    [lines, (text) => text.replace(/[ \r]+(?=\n)/g, "").trimEnd()],
    [exact, (text) => text],
  ];
  const piece = fc.constantFrom("", "a", "A", "b", " ", "  ", "\n", "\r\n");
  const pairs = fc.array(
    fc.oneof({ arbitrary: piece.map((p) => [p, p]), weight: 4 }, fc.tuple(piece, piece)),
  );
  const texts = pairs.map((list) => [0, 1].map((side) => list.map((pair) => pair[side]).join("")));

  test("in memory", () => {
    const property = fc.property(texts, fc.constantFrom(...models), ([a, b], [rules, model]) => {
      expect(compare(a, b, rules) === null).toBe(model(a) === model(b));
    });
    fc.assert(property, { seed: 1, numRuns: 20_000 });
  });

  test("on disk, across the edge of a window", () => {
    const lead = fc.tuple(fc.constantFrom("b", "b\n"), fc.nat(8));
    const property = fc.property(
      texts,
      fc.constantFrom(...models),
      lead,
      ([a, b], [rules, model], [unit, gap]) => {
        const start = unit.repeat(WINDOW_BYTES).slice(0, WINDOW_BYTES - gap);
        const result = compareOutputs(onDisk("a", start + a), onDisk("b", start + b), {
          ...DEFAULT,
          ...rules,
        });
        expect(result === null).toBe(model(start.slice(-2) + a) === model(start.slice(-2) + b));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("with a number that straddles that edge", () => {
    const start = " ".repeat(WINDOW_BYTES - 3);
    const verdicts = ["100.25", "101.25"].map(
      (value) =>
        compareOutputs(onDisk("a", `${start}100.00`), onDisk("b", start + value), {
          ...DEFAULT,
          ...absolute,
        }) === null,
    );
    expect(verdicts).toEqual([true, false]);
  });
});
