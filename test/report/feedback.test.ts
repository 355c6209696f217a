import { describe, expect, test } from "vitest";
import { wordsFor } from "../../src/check/reason.js";
import { renderGradescope } from "../../src/report/formats/gradescope.js";
import { renderJunit } from "../../src/report/formats/junit.js";
import { readRunFolder } from "../../src/report/run-folder/read-run.js";
import {
  accepted,
  counterexample,
  differenceOf,
  draftOf,
  result,
  stored,
  unscored,
  wrong,
} from "./drafts.js";

const LEVELS = ["verdict", "samples", "counterexample", "all"];

/** Each form that can reach the first submission's student. */
async function studentForms(submissions, feedback) {
  const draft = draftOf(submissions, { course: { title: "Lab 1", feedback } });
  const { folder, text } = await stored(draft);
  const { report, read } = readRunFolder(folder);
  return {
    feedback: text("feedback/7.txt"),
    gradescope: renderGradescope(report, report.submissions[0], read),
    junit: [...renderJunit(report, read)].join(""),
  };
}

const difference = differenceOf("SECRET-ANSWER\n", "SECRET-INPUT\n");
const secretCounterexample = {
  input: "SECRET-INPUT\n",
  expected: "SECRET-ANSWER\n",
  actual: "SECRET-INPUT\n",
};
const secretWords = { reason: "got SECRET-INPUT", sentence: "Your program printed SECRET-INPUT" };
const echo = (more) =>
  wrong("7", {
    message: "Test secret/overflow: got SECRET-INPUT",
    results: [result("sample/1"), result("secret/overflow", "WA")],
    failure: { test: "secret/overflow", ...secretWords, difference, stderr: "SECRET-STDERR" },
    ...more,
  });

describe.each([
  ["its message, diff and standard error", echo({ counterexample: null })],
  [
    "a secret counterexample",
    echo({ counterexample: counterexample({ input: "SECRET-IN\n", secret: true }) }),
  ],
  [
    "a counterexample that equals a stored test",
    echo({ counterexample: counterexample(secretCounterexample) }),
  ],
  ["a diagnosis", echo({ diagnosis: { kind: "crash", message: "SECRET", location: null, secret: true } })],
  ["a crashed checker's words", unscored("7", "JE", "the checker crashed on SECRET-INPUT")],
])("a program that leaks a secret test through %s", (_, submission) => {
  test.each(LEVELS)("at the level %s", async (level) => {
    for (const [form, text] of Object.entries(await studentForms([submission], level))) {
      const seen = form === "gradescope" ? withoutHiddenTests(text) : text;
      expect(seen.includes("SECRET"), form).toBe(level === "all");
      // A test's name can give away what it tests. JUnit is a list of them.
      if (level !== "all" && form !== "junit") expect(seen, form).not.toContain("overflow");
    }
  });
});

function withoutHiddenTests(json) {
  const results = JSON.parse(json);
  return JSON.stringify({ ...results, tests: results.tests?.filter((t) => t.visibility !== "hidden") });
}

test.each([
  ["verdict", []],
  ["samples", ["sample"]],
  ["counterexample", ["sample", "counterexample", "diagnosis"]],
  ["all", ["sample", "counterexample", "diagnosis"]],
])("the level %s shows %j", async (level, expected) => {
  const submission = wrong("7", {
    failure: { test: "sample/1", reason: "", difference: differenceOf("4\n", "<sample>\n"), stderr: "" },
    counterexample: counterexample({ input: "<counterexample>\n" }),
    diagnosis: { kind: "growth", message: "<diagnosis>", location: null, secret: false },
  });
  const { feedback } = await studentForms([submission], level);
  expect(["sample", "counterexample", "diagnosis"].filter((part) => feedback.includes(`<${part}>`))).toEqual(
    expected,
  );
});

test("feedback has the score by group, the counterexample and a diff that shows white space", async () => {
  const submission = wrong("squares", {
    ...{ earned: 4, score: 3, adjustments: [{ kind: "late", points: -1, reason: "1 day" }] },
    groups: [
      { name: "sample", verdict: "AC", earned: 0, max: 0 },
      { name: "secret", verdict: "AC", earned: 4, max: 4 },
      { name: "small", verdict: "WA", earned: 0, max: 6 },
    ],
    counterexample: counterexample({
      expected: "1\n2 6\n",
      actual: "1\n2 99 \n",
      reason: "line 2, word 2: expected 6, got 99",
      sentence: "The first difference is on line 2, word 2: expected 6, got 99",
    }),
    diagnosis: { kind: "hint", message: "the rounding differs", location: null, secret: false },
  });
  const { text } = await stored(draftOf([submission]));
  expect(text("feedback/squares.txt")).toBe(`Lab 1: squares (Python)

Verdict: Wrong answer
Score:   3 of 10
  Earned by the tests: 4
  Late: 1 day: -1
Limits:  1 s and 256 MiB for each test

Your program passed 2 of the 3 tests that were run. Test small/01: line 1, token 1: expected 80, got 1600

Groups of tests
---------------
  sample  passed
  secret  passed        4 of 4
  small   wrong answer  0 of 6

The smallest failing input that we found
----------------------------------------
Input:
    3

Expected output:
    1 | 1↵
    2 | 2·6↵
          ^

Your output:
    1 | 1↵
    2 | 2·99·↵
          ^^

(^ marks the first difference; · is a space, → a tab, ↵ the end of a line.)

The first difference is on line 2, word 2: expected 6, got 99.

The likely cause
----------------
The rounding differs.
`);
});

test.each(LEVELS)("at the level %s, the compiler is quoted and nobody else is mentioned", async (level) => {
  const submission = accepted("7", {
    ...{ verdict: "CE", results: [], compilerOutput: "main.c:3: expected ';'", notes: ["as classmate's"] },
    adjustments: [{ kind: "override", points: -10, reason: "copied from classmate" }],
  });
  const { feedback, gradescope } = await studentForms([submission, wrong("classmate")], level);
  expect(feedback).toContain("main.c:3: expected ';'");
  expect(feedback + withoutHiddenTests(gradescope)).not.toContain("classmate");
});

test("a long trace keeps its end, and has no frame of ours", async () => {
  const frames = '  File "a.py", line 2, in f\n    f()\n'.repeat(500);
  const stderr = `Traceback (most recent call last):\n  File "<start>", line 19, in <module>\n${frames}KeyError: 5\n`;
  const failure = {
    test: "sample/1",
    ...wordsFor({ verdict: "RTE", cause: "exit", code: 1, said: "" }),
    difference: null,
    stderr,
  };
  const { feedback } = await studentForms(
    [wrong("7", { verdict: "RTE", failure, counterexample: null })],
    "samples",
  );
  expect(feedback).toContain("Your program exited with code 1.");
  expect(feedback).toMatch(/KeyError: 5\n$/);
  expect(feedback).not.toMatch(/<start>|RTE|WA/);
});

test.each([
  ["a.c:(.text+0x5): undefined reference to `pritnf'", "'pritnf' is used, but never defined"],
  ["crt1.o:function _start: error: undefined reference to 'main'", "no function called 'main'"],
  [
    "ld: b.o:(.bss+0x0): multiple definition of `count'; a.o: first defined here",
    "'count' is defined in more than one file",
  ],
])("the linker's %j is put in words", async (compilerOutput, cause) => {
  const { feedback } = await studentForms(
    [accepted("7", { verdict: "CE", results: [], compilerOutput })],
    "verdict",
  );
  expect(feedback).toContain(cause);
});
