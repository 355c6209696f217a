import { expect, test } from "vitest";
import { doubtsOn } from "../../src/judge/doubts.js";
import { PLAIN_TEST } from "../../src/problem/test.js";
import { folderWith } from "../harness.js";

const TOKENS = {
  mode: "tokens",
  caseSensitive: true,
  spaceSensitive: false,
  absoluteTolerance: null,
  relativeTolerance: null,
  pattern: null,
};

/** `runs` pair each answer with the output, which is null where the test passed. */
function doubtOf(mode: string, verdict: string, runs: (string | null)[][], input = "") {
  const folder = folderWith(Object.fromEntries(runs.map(([answer], at) => [at, answer ?? ""])));
  const tests = runs.map(([answer], at) => ({
    name: `${at}`,
    input: Buffer.from(input),
    answer: { path: `${folder}/${at}`, size: answer?.length },
    ...PLAIN_TEST,
  }));
  const failures = runs.flatMap(([, output], at) =>
    output === null ? [] : { test: `${at}`, outcome: { verdict, output } },
  );
  return doubtsOn(
    { rules: { checking: { kind: "compare", rules: { ...TOKENS, mode } } }, tests },
    failures,
  ).doubts.join();
}

const AMONG = /among other output/;
const ENDED = /more input/;
const FORMAT = /rounded or written/;
const NONE = /^$/;

test.each([
  ["half a cent that goes the other way", "numbers", "WA", [["Pay: 1474.17\n", "Pay: 1474.18\n"]], FORMAT],
  ["two cents too many", "numbers", "WA", [["Pay: 1474.17\n", "Pay: 1474.19\n"]], NONE],
  ["a small number that is one off", "numbers", "WA", [["0.02\n", "0.03\n"]], NONE],
  ["a dash in the reference's label", "numbers", "WA", [["Sum is:-7\n", "7\n"]], FORMAT],
  [
    "other words, which the numbers imply",
    "tokens",
    "WA",
    [
      ["two roots 1 2", "roots are 1 2"],
      ["no roots", "none"],
    ],
    /words around/,
  ],
  [
    "other words, which are the result",
    "tokens",
    "WA",
    [
      ["gain 1", "loss 1"],
      ["loss 2", "gain 2"],
    ],
    NONE,
  ],
  ["a full stop", "tokens", "WA", [["Your grade is A.\n", "Your grade is: A\n"]], /punctuation/],
  ["a grade's sign", "tokens", "WA", [["Grade A-.\n", "Grade A.\n"]], NONE],
  ["a prompt", "tokens", "WA", [["7\n", "Number:Sum=7.\n"]], AMONG],
  ["a label on each line", "tokens", "WA", [["7\n9\n", "Low 7\nHigh 9\n"]], AMONG],
  ["a prompt before a drawing", "lines", "WA", [[" #\n##\n", "Height:  #\n##\n"]], AMONG],
  ["a drawing of another shape", "lines", "WA", [[" #\n##\n", "Height:#\n##\n"]], NONE],
  ["part of a longer number", "tokens", "WA", [["7\n", "Sum 17 -7 7.5 0.7\n"]], NONE],
  [
    "the opposite answer",
    "tokens",
    "WA",
    [
      ["prime", "not prime"],
      ["not prime", null],
    ],
    NONE,
  ],
  ["a longer list", "tokens", "WA", [["2 3", "1 2 3"]], NONE],
  [
    "a lucky test",
    "tokens",
    "WA",
    [
      ["4", "Sum 4"],
      ["5", "Sum 6"],
      ["6", "Sum 9"],
    ],
    NONE,
  ],
  ["a prompt of symbols", "tokens", "WA", [["7", ">>> 7"]], AMONG],
  ["unset memory", "tokens", "WA", [["7", "7\n\x19G"]], NONE],
  [
    "other words",
    "tokens",
    "WA",
    [
      ["Sum: 4", "Total 4"],
      ["Sum: 5", "Total 5"],
    ],
    /words around/,
  ],
  [
    "words that matter",
    "tokens",
    "WA",
    [
      ["4 is even", "4 is odd"],
      ["5 is odd", null],
    ],
    NONE,
  ],
  [
    "the reference's banner",
    "numbers",
    "WA",
    [
      ["Lab 3\nSum 4", "4"],
      ["Lab 3\nSum 5", "5"],
      ["Lab 3\nSum 6", "6"],
    ],
    /lacks only/,
  ],
  [
    "a missing result",
    "numbers",
    "WA",
    [
      ["Top 3\nSum 4", "4"],
      ["Top 2\nSum 5", "5"],
      ["Top 1\nSum 6", "6"],
    ],
    NONE,
  ],
  ["colours", "tokens", "WA", [["7", "\x1b[1m7\x1b[0m"]], /colour/],
  ["letter case", "tokens", "WA", [["Yes", "YES"]], /upper and lower/],
  ["more decimals", "tokens", "WA", [["0.67", "0.666667"]], FORMAT],
  ["integer division", "numbers", "WA", [["9.50", "9"]], NONE],
  ["fewer decimals", "numbers", "WA", [["Mean 0.67", "0.7"]], FORMAT],
  ["a decimal comma", "numbers", "WA", [["0.67", "0,67"]], FORMAT],
  ["thousands in the answer", "numbers", "WA", [["Total 1,250", "1250"]], FORMAT],
  ["one more figure", "numbers", "WA", [["20 15", "Top 20 Low 10 Mean 15"]], AMONG],
  [
    "one more item",
    "numbers",
    "WA",
    [
      ["2 3", "Primes 1 2 3"],
      ["2", "Primes 1 2"],
    ],
    NONE,
  ],
  ["named results in another order", "numbers", "WA", [["20 15", "Mean is 15\nTop is 20"]], /order/],
  ["a wrong sort", "numbers", "WA", [["1 2 3", "Sorted: 3 2 1"]], NONE],
  ["an end of input", "tokens", "RTE", [["7\n", "7\n"]], ENDED],
  ["an endless question", "tokens", "OLE", [["7\n", `7\n${"Again? ".repeat(999)}`]], ENDED],
  ["a crash before the answer", "numbers", "RTE", [["7\n", "Number: "]], NONE],
  ["a crash where nothing is due", "tokens", "RTE", [["\n", ""]], NONE],
])("%s", (_, mode, verdict, runs, doubt) => {
  expect(doubtOf(mode, verdict, runs)).toMatch(doubt);
});

test("the reference's own echo is not held against a program without a doubt", () => {
  expect(doubtOf("numbers", "WA", [["The mean of 3 days is 15", "15"]], "3\n10 20 15\n")).toMatch(
    /lacks only/,
  );
});

test("an answer that is only in the echo of the input is no doubt", () => {
  expect(doubtOf("numbers", "WA", [["20", "Values: 10 20 15\nTop: 10"]], "3\n10 20 15\n")).toBe("");
});
