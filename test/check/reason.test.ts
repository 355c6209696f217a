import { expect, test } from "vitest";
import { failureSchema } from "../../src/check/failure.js";
import { wordsFor } from "../../src/check/reason.js";

const place = { line: 2, word: 1 };
const mismatch = {
  verdict: "WA",
  cause: "mismatch",
  how: "value",
  wanted: "4",
  given: "5",
  place,
  isBlank: false,
};
const overflow = { verdict: "RTE", cause: "signal", signal: "SIGFPE", said: "" };
const ARITHMETIC = "crashed with an arithmetic error, such as a division by zero";

test.each([
  [mismatch, "line 2: expected 4, got 5", "The first difference is on line 2: expected 4, got 5"],
  [
    { ...mismatch, channel: { file: "a.txt" } },
    "wrote something else to the file a.txt: line 2: expected 4, got 5",
  ],
  [overflow, `${ARITHMETIC} (SIGFPE)`, `Your program ${ARITHMETIC}`],
  [{ ...overflow, call: { text: "f(0)" } }, `f(0) ${ARITHMETIC} (SIGFPE)`, `f(0) ${ARITHMETIC}`],
  [
    { verdict: "WA", cause: "rejected", by: "checker", said: "printed a cycle", pass: 2 },
    "printed a cycle (pass 2)",
  ],
  [{ verdict: "RTE", cause: "ended", atTopLevel: true }, "the code outside its functions ended the program"],
])("%j survives a worker's reply, and has its words", (failure, reason, sentence = undefined) => {
  expect(wordsFor(failureSchema.parse(JSON.parse(JSON.stringify(failure))))).toEqual({ reason, sentence });
});

test("what only the teacher may read is in no sentence", () => {
  const failure = { verdict: "WA", cause: "left-dialogue", judgeMessage: "SECRET" };
  expect(JSON.stringify(wordsFor(failure))).not.toContain("SECRET");
});
