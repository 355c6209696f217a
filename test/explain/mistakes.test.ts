import { expect, test } from "vitest";
import { causeOf, compileErrorOf } from "../../src/explain/mistakes/cause.js";
import { failAlike as areAlike } from "../../src/explain/mistakes/group.js";
import { counterexample, differenceOf, result } from "../report/drafts.js";

/** A judgement, with its counterexample and diagnosis. */
const row = (verdict, facts, more = {}) => ({
  ...{ verdict, counterexample: null, diagnosis: null, results: [result("small/01", verdict)] },
  failure: facts && { test: "small/01", outcome: { verdict, difference: null, stderr: "", ...facts } },
  ...more,
});
const exampleOf = (judged) => ({
  ...judged,
  failure: judged.failure?.outcome,
  mistake: { verdict: judged.verdict, cause: causeOf(judged, judged.diagnosis) },
});
const failAlike = (a, b) => areAlike(exampleOf(a), exampleOf(b));

const prints = (actual, expected = "6\n", more = {}) =>
  row("WA", { cause: "mismatch", difference: differenceOf(expected, actual) }, more);
const raises = (error, file = "a.py", line = 1) =>
  row("RTE", {
    ...{ cause: "exit", code: 1, said: error },
    stderr: `Traceback (most recent call last):\n  File "${file}", line ${line}, in <module>\n${error}\n`,
  });
const returns = (given) => row("WA", { cause: "returned", call: { text: "f(1)" }, given });
const callRaises = (said) =>
  row("RTE", { cause: "raised", call: { text: "f(1)" }, error: "NameError", said });
const compiles = (compileError) => row("CE", null, { compileError, results: [] });
const lacks = (symbol) => ({
  ...compiles("A.java:3: error: cannot find symbol"),
  compilerOutput: `  symbol:   ${symbol}\n`,
});
const slow = (kind, variety) => row("TLE", { cause: "cpu" }, { diagnosis: kind && { kind, variety } });
const on = (input, actual = "9\n") => ({ counterexample: counterexample({ input, actual }) });
const ran = (...verdicts) => ({ results: verdicts.map((verdict, at) => result(`t${at}`, verdict)) });

test.each([
  ["a number's format", prints("5\n"), prints("5.0\n")],
  ["rounding", prints("3.33\n"), prints("3.3333333\n")],
  ["a remark after the number", prints("5\n"), prints("5 is the sum of 2 and 3\n")],
  ["a timeout on one more test", prints("5", "6", ran("WA", "WA")), prints("5", "6", ran("WA", "TLE"))],
  ["a counterexample of form alone", prints("5", "6", on("3\n")), prints("5.0", "6", on("0\n", "6.0\n"))],
  ["a call's result", returns("[1, 2]"), returns("[1.0,2.0]")],
  [
    "the place and the hint of a missing name",
    raises("NameError: name 'sqrt' is not defined"),
    raises("NameError: name 'sqrt' is not defined. Did you mean: 'sort'?", "lab 2.py", 9),
  ],
  [
    "the wording of a division by zero",
    raises("ZeroDivisionError: division by zero"),
    raises("ZeroDivisionError: float division by zero"),
  ],
  [
    "the input that an error quotes",
    raises("ValueError: invalid literal for int() with base 10: '3 4'"),
    raises("ValueError: invalid literal for int() with base 10: 'x'"),
  ],
  [
    "what follows a missing semicolon",
    compiles("a.c:4:2: error: expected ';' before 'return'"),
    compiles("src/my lab.c:9:1: error: expected ',' or ';' before '}' token"),
  ],
  [
    "a line inside the compiler's sentence",
    compiles("a.py:3: SyntaxError: unterminated string literal (detected at line 3)"),
    compiles("b.py:7: SyntaxError: unterminated string literal (detected at line 7)"),
  ],
  [
    "the name of an unused variable",
    compiles("a.c:1:1: error: unused variable ‘i’ [-Werror=unused-variable]"),
    compiles("b.c:2:2: error: unused variable ‘total’ [-Werror=unused-variable]"),
  ],
  ["a measured exponent", slow("growth", "power"), slow(null)],
])("one mistake is not split by %s", (_, a, b) => {
  expect([failAlike(a, b), failAlike(b, a)]).toEqual([true, true]);
});

test.each([
  ["numbers", prints("5\n"), prints("5.4\n")],
  ["long numbers", prints("10000000000000001\n"), prints("10000000000000002\n")],
  ["later numbers", prints("3 2 1\n", "1 2 3\n"), prints("3\n", "1 2 3\n")],
  ["words", prints("odd 1\n", "even 1\n"), prints("none 1\n", "even 1\n")],
  ["failed tests", prints("5", "6", ran("WA", "WA")), prints("5", "6", ran("WA", "AC"))],
  ["counterexamples", prints("5", "6", on("3\n")), prints("5", "6", on("4\n"))],
  ["names", raises("NameError: name 'sqrt' is not defined"), raises("NameError: name 'n2' is not defined")],
  [
    "numbered names",
    raises("NameError: name 'n1' is not defined"),
    raises("NameError: name 'n2' is not defined"),
  ],
  [
    "names in a call",
    callRaises("NameError: name 'a' is not defined"),
    callRaises("NameError: name 'b' is not defined"),
  ],
  ["errors", raises("IndexError: list index out of range"), raises("KeyError: 0")],
  ["compile errors", compiles("a.c:1:1: error: 'n' undeclared"), compiles("a.c:1:1: error: expected ')'")],
  [
    "undeclared names",
    compiles("a.c:1:1: error: 'n' undeclared"),
    compiles("a.c:1:1: error: 'M_PI' undeclared"),
  ],
  ["missing symbols", lacks("class Scanner"), lacks("variable total")],
  ["kinds of timeout", slow("endless"), slow("growth", "power")],
  ["rates of growth", slow("growth", "exponential"), slow("growth", "power")],
  ["results of a call", returns("[1, 2]"), returns("[2, 1]")],
])("different %s are different mistakes", (_, a, b) => {
  expect([failAlike(a, b), failAlike(b, a)]).toEqual([false, false]);
});

test.each([
  [compiles("my lab.c:4:2: error: 'n' undeclared (first use in this function)"), "'n' undeclared"],
  [compiles("Main.java:3: error: ';' expected"), "a semicolon is missing"],
  [
    compiles("a.py:4: IndentationError: expected an indented block after 'if' statement on line 3"),
    "IndentationError: expected an indented block",
  ],
])("a compile error names no file or line: %#", (judgement, error) => {
  expect(compileErrorOf(judgement)).toBe(error);
});
