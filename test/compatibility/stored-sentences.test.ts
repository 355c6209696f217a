// Releases kept some facts only in their sentences. A run of theirs must show all that it showed then.
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderFeedback } from "../../src/report/formats/feedback.js";
import { marksIn } from "../../src/report/model/marks.js";
import { mistakesOf } from "../../src/report/model/mistakes.js";
import { readRunFolder } from "../../src/report/run-folder/read-run.js";
import { folderWith, ROOT } from "../harness.js";
import { accepted, draftOf, wrong } from "../report/drafts.js";

const runs = ["run-version-1", "release-0.1.0/run"].map((run) =>
  readRunFolder(join(ROOT, "test/fixtures", run)),
);
const explanations = (report) => mistakesOf(report).map(({ explanation }) => explanation);

function reopened(submissions, more = {}) {
  const rows = submissions.map((row) => ({ ...row, sources: [], counterexample: null }));
  const report = { ...draftOf(rows, more), tests: [], revision: more.revision };
  return readRunFolder(folderWith({ "report.json": JSON.stringify(report) })).report;
}

test("a mistake names no file or line", () => {
  expect(runs.flatMap(({ report }) => explanations(report))).toEqual(
    expect.arrayContaining(["expected 14, got 49", "ZeroDivisionError: integer division or modulo by zero"]),
  );
});

test("a student is told of a failure in a whole sentence", () => {
  const feedback = runs
    .flatMap(({ report, read }) => report.submissions.map((row) => renderFeedback(report, row, read)))
    .join();
  expect(feedback).toContain("Your program exited with code 1: ZeroDivisionError");
  expect(feedback).toContain("or too deep a recursion.");
  expect(feedback).toContain("The first difference is on line 1");
});

test.each([
  [
    { diagnosis: { kind: "crash", message: "lab 1.py, line 7: KeyError: 3", location: null, secret: false } },
    "KeyError: 3",
  ],
  [{ failure: null, message: "a.py, line 2: uses sorted. a.py, line 9: uses max" }, "uses sorted. uses max"],
  [
    {
      verdict: "CE",
      failure: null,
      message: "Does not compile: a.c:7:3: error: ‘retrun’ undeclared (first use in this function)",
    },
    "‘retrun’ undeclared",
  ],
  [{}, "expected 80, got 1600"],
])("a stored cause loses its place: %#", (more, cause) => {
  const mistakes = [{ verdict: "WA", submissions: ["id"] }];
  expect(explanations(reopened([wrong("id", more)], { mistakes }))).toEqual([cause]);
});

test("lateness that cost nothing is marked, and moved scores share their reason", () => {
  const late = accepted("ada", { notes: ["Late, with nothing taken off: flagged by the platform"] });
  const change = { id: "ada", before: 0, after: 10, reason: "the hand-in changed (it now passes test a/1)" };
  const report = reopened([late, accepted("bo")], { changes: [change], history: [[change]] });
  expect(report.submissions.map(marksIn(report))).toEqual([["late", "moved"], []]);
  const shared = { ...change, sharedReason: "the hand-in changed" };
  expect(report).toMatchObject({ changes: [shared], history: [[shared]] });
});

test("a part gets its own notes and doubts", () => {
  const parts = [{ name: "a", verdict: "AC", earned: 1, max: 1 }];
  const row = accepted("id", { parts, notes: ["one attempt", "a: left out b.py"], doubts: ["a: by chance"] });
  expect(reopened([row]).submissions[0].parts).toMatchObject([
    { notes: ["left out b.py"], doubts: ["by chance"] },
  ]);
});

test("a report that has its facts is not searched for them", () => {
  const [row] = reopened([wrong("id", { notes: ["Late, said a file"] })], { revision: 2 }).submissions;
  expect([row.isLate, row.failure.sentence]).toEqual([undefined, undefined]);
});
