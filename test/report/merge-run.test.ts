import { expect, test } from "vitest";
import { mergeIntoRun } from "../../src/report/run-folder/merge-run.js";
import { counterexample, draftOf, stored, wrong } from "./drafts.js";

const cause = { key: "small/01", alsoSame: "answers" };
const other = { counterexample: counterexample({ actual: "7\n", reason: "line 1: expected 6, got 7" }) };

test("a regraded submission joins the stored mistake of those who fail alike", async () => {
  const mistakeOf = (id) => ({ verdict: "WA", submissions: [id], cause });
  const { folder } = await stored(draftOf([wrong("a")], { mistakes: [mistakeOf("a")] }));
  const regraded = draftOf([wrong("b"), wrong("c", other)], { mistakes: ["b", "c"].map(mistakeOf) });
  const { mistakes } = mergeIntoRun(folder, regraded, (row) => row);
  expect(mistakes.map(({ submissions }) => submissions)).toEqual([["a", "b"], ["c"]]);
});

test("another version's run can only be graded again in full", async () => {
  const { folder } = await stored(draftOf([wrong("a")], { suiteHash: "abc" }));
  expect(() => mergeIntoRun(folder, draftOf([wrong("a")], { suiteHash: "2:abc" }), (row) => row)).toThrow(
    /graded it; grade the whole class again, without --only$/,
  );
});
