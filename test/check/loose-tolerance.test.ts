import { expect, test } from "vitest";
import { numberThatAlwaysPasses } from "../../src/check/form/answers.js";

test.each([
  [1e6, 1e6, ["0.25", "8.75"], true],
  [null, 1, ["3", "9000"], true],
  [null, 0.9, ["100", "900"], true],
  [5, null, ["Mean 100.5", "Mean 108"], true],
  [1e-6, null, ["1e-9", "3e-8"], true],
  [1e-6, 1e-6, ["0.25", "8.75"], false],
  [0.01, null, ["0.62"], false],
  [0.01, null, ["0", "0"], false],
  [1e6, null, ["yes"], false],
  [null, null, ["1", "2"], false],
])("absolute %s, relative %s on %j: %s", (absoluteTolerance, relativeTolerance, answers, warned) => {
  const guess = numberThatAlwaysPasses(
    { absoluteTolerance, relativeTolerance },
    answers.map((answer) => Buffer.from(answer)),
  );
  expect(guess !== undefined).toBe(warned);
});
