import { expect, test } from "vitest";
import { concernsOf } from "../../src/report/model/needs-review.js";
import { readRunFolder } from "../../src/report/run-folder/read-run.js";
import { scoreHistory } from "../../src/report/run-folder/score-history.js";
import { accepted, blob, draftOf, result, stored, unscored, wrong } from "./drafts.js";

const step = (kind, points, reason) => ({ score: 10 + points, adjustments: [{ kind, points, reason }] });
const style = (earned) => ({ parts: [{ name: "style", verdict: null, earned, max: 2 }] });
const slower = { problem: { name: "Double", timeLimitMs: 2000, memoryLimitMiB: 256 } };
const passes = " (it now passes test small/01)";

test.each([
  [
    `the hand-in changed${passes}`,
    wrong("a", { sources: [{ name: "a.py", file: blob("") }] }),
    accepted("a"),
    {},
  ],
  [`the time limit went from 1 s to 2 s${passes}`, wrong("a"), accepted("a"), slower],
  [`the settings for checking or scoring changed${passes}`, wrong("a"), accepted("a"), { suiteHash: "2" }],
  [
    `the settings or the version of verdict changed${passes}`,
    wrong("a"),
    accepted("a"),
    { suiteHash: "2:1" },
  ],
  ["3 tests were removed", wrong("a"), wrong("a", { earned: 5, score: 5 }), { tests: [] }],
  [
    "the same program ran differently on the same tests (it now fails test small/01)",
    accepted("a"),
    wrong("a"),
    {},
  ],
  ["it could not be judged this time", accepted("a"), unscored("a", "JE", ""), {}],
  ["a new override: appeal", accepted("a"), accepted("a", step("override", -3, "appeal")), {}],
  ["the late penalty no longer applies", accepted("a", step("late", -1, "1 day")), accepted("a"), {}],
  [
    "another adjustment: style",
    accepted("a", step("adjust", -1, "style")),
    accepted("a", step("adjust", -2, "style")),
    {},
  ],
  [
    "the maximum went from 10 to 20",
    accepted("a"),
    accepted("a", { earned: 20, score: 20, maxScore: 20 }),
    {},
  ],
  [
    "the mark for style changed",
    accepted("a", { ...style(null), earned: null, score: null }),
    accepted("a", style(2)),
    {},
  ],
])("a moved score has its reason: %s", (reason, was, is, more) => {
  const [earlier, next] = [draftOf([was], { suiteHash: "1" }), draftOf([is], { suiteHash: "1", ...more })];
  expect(scoreHistory(earlier, next).changes.map((change) => change.reason)).toEqual([reason]);
});

test("the history stays through later regrades, and ends with the class", async () => {
  const { folder } = await stored(draftOf([wrong("a")]));
  const first = (await stored(draftOf([accepted("a")]), folder)).report.changes;
  expect(first).toMatchObject([{ id: "a", before: 0, after: 10 }]);
  for (const _ of [1, 2]) await stored(draftOf([accepted("a")]), folder);
  expect(readRunFolder(folder).report).toMatchObject({ changes: [], history: [first] });
  expect((await stored(draftOf([accepted("b")]), folder)).report.history).toBeUndefined();
});

const parts = [
  { name: "small", verdict: "WA", earned: 4, max: 4 },
  { name: "secret", verdict: "AC", earned: 3, max: 6 },
];

test.each([
  ["Score out of range", accepted("a", step("override", 65, "typed as a percentage"))],
  ["Failed, with full marks", wrong("a", { earned: 10, score: 10 })],
  ["Failed, with full marks", wrong("a", { earned: 7, score: 7, parts })],
  ["Failed, with full marks", accepted("a", { results: [result("sample/1", "WA")] })],
  ["To mark", accepted("a", { ...style(null), score: null })],
])("%s needs review", (title, row) => {
  expect(concernsOf(draftOf([row, accepted("b")]))).toMatchObject([{ title, submissions: [{ id: "a" }] }]);
});
