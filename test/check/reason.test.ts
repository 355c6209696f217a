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
  const { gist: _, ...words } = wordsFor(failureSchema.parse(JSON.parse(JSON.stringify(failure))));
  expect(words).toEqual({ reason, sentence });
});

test.each([
  [mismatch, "expected 4, got 5"],
  // What the program printed is quoted as it is, even where it reads as a place.
  [{ ...mismatch, given: '"a.py:3"' }, 'expected 4, got "a.py:3"'],
  [{ cause: "sanitizer", said: "a leak", place: { file: "a.c", line: 3 } }, "a sanitizer reported: a leak"],
  [{ cause: "undefined", name: "area", nearName: "Area" }, "could not be called: area is not defined"],
  [{ cause: "exit", code: 1, said: "NameError: x. Did you mean: 'y'?" }, "exited with code 1: NameError: x"],
  [overflow, undefined],
])("the gist of %j names nothing that is one student's own", (failure, gist) => {
  expect(wordsFor(failure).gist).toBe(gist);
});

test("what only the teacher may read is in no sentence", () => {
  const failure = { verdict: "WA", cause: "left-dialogue", judgeMessage: "SECRET" };
  expect(JSON.stringify(wordsFor(failure))).not.toContain("SECRET");
});
