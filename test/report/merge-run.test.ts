import { expect, test } from "vitest";
import { mergeIntoRun } from "../../src/report/run-folder/merge-run.js";
import { counterexample, draftOf, stored, wrong } from "./drafts.js";

const cause = { key: "small/01", alsoSame: "answers" };
const other = { counterexample: counterexample({ actual: "7\n", reason: "line 1: expected 6, got 7" }) };

test.each([
  ["its cause", cause],
  ["no cause, as an earlier release wrote it", undefined],
])("a regraded submission joins a stored mistake with %s, if it fails alike", async (_, storedCause) => {
  const mistakeOf = (id, cause) => ({ verdict: "WA", submissions: [id], cause });
  const { folder } = await stored(draftOf([wrong("a")], { mistakes: [mistakeOf("a", storedCause)] }));
  const regraded = draftOf([wrong("b"), wrong("c", other)], {
    mistakes: [mistakeOf("b", cause), mistakeOf("c", cause)],
  });
  const { mistakes } = mergeIntoRun(folder, regraded, (row) => row);
  expect(mistakes.map(({ submissions }) => submissions)).toEqual([["a", "b"], ["c"]]);
});
