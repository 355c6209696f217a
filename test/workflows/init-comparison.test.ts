import { expect, test } from "vitest";
import { parse } from "yaml";
import { compareOutputs } from "../../src/check/compare.js";
import { chooseComparison } from "../../src/workflows/init/comparison.js";
import { settingsText } from "../../src/workflows/init/settings-text.js";

const choose = (answers: string[], prompts: boolean) =>
  chooseComparison(
    answers.map((answer) => Buffer.from(answer)),
    prompts,
  );

test.each([
  ["a pyramid", ["#\n", "  #\n ##\n###\n"], true, "  #\n ##\n###\n", "#\n##\n###\n"],
  [
    "a square",
    ["* *\n* *\n", "* * *\n* * *\n* * *\n"],
    true,
    "* * * \n* * * \n* * * \n",
    "* * * * * * * * *\n",
  ],
  ["a triangle of letters", ["A\n", "  A\n BB\nCCC\n"], true, "  A\n BB\nCCC", "A\nBB\nCCC\n"],
  [
    "a triangle of numbers",
    ["1\n", "1\n1 1\n1 2 1\n1 3 3 1\n"],
    true,
    "1 \n1 1 \n1 2 1 \n1 3 3 1 \n",
    "1 1 1 1 2 1 1 3 3 1",
  ],
  ["aligned labels", ["Top:   5\n-----\nMean:  4\n", "Top:  15\n-----\nMean:  9\n"], false, "15 9", "9 15"],
  ["a boxed result", ["*****\nSum 5\n*****\n", "*****\nSum 15\n*****\n"], true, "15", "16"],
  ["a table with borders", ["+--+\n|5|\n+--+\n", "+--+\n|15|\n+--+\n"], true, "Sum 15", "16"],
  ["words with changing labels", ["3: odd\n", "4: even\n"], true, "4: even", "5: even"],
])("%s", (_, answers, prompts, right, wrong) => {
  const { compare = "tokens", pattern = null } = parse(settingsText(choose(answers, prompts)));
  const rules = {
    mode: compare,
    pattern,
    caseSensitive: false,
    spaceSensitive: false,
    absoluteTolerance: null,
    relativeTolerance: null,
  };
  const passes = (output: string) =>
    compareOutputs(Buffer.from(answers[1]), Buffer.from(output), rules) === null;
  expect([passes(right), passes(wrong)]).toEqual([true, false]);
});

test("the examples earn points, and the advice names the numbers that are due", () => {
  const comparison = choose(["Lab 3\nTotal $1,250.00\n", "Lab 3\nTotal $7.00\n"], true);
  expect(comparison.advice).toContain("must print 3, 1250.00, in this order");
  expect(parse(settingsText(comparison)).groups.sample.weight).toBeGreaterThan(0);
});
