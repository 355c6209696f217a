import { expect, test } from "vitest";
import { renderGradescope } from "../../src/report/formats/gradescope.js";
import { readRunFolder } from "../../src/report/run-folder/read-run.js";
import { accepted, draftOf, stored, unscored, wrong } from "./drafts.js";

async function resultsOf(submission, more = {}) {
  const { report, read } = readRunFolder((await stored(draftOf([submission], more))).folder);
  return JSON.parse(renderGradescope(report, report.submissions[0], read));
}

test("the score is the gradebook's, each group is a test, and all output is plain text", async () => {
  const results = await resultsOf(wrong("squares", { score: 2.5 }));
  expect(results).toMatchObject({ score: 2.5, output_format: "text", stdout_visibility: "hidden" });
  expect(results.output).toContain("expected 6, got 9");
  expect(results.tests).toEqual([
    {
      ...{ name: "secret", score: 0, max_score: 10, status: "failed" },
      ...{ output: "Wrong answer", output_format: "text", visibility: "visible" },
    },
  ]);
});

test.each(["JE", null])("the verdict %s has no score anywhere", async (verdict) => {
  const submission = { ...unscored("a", verdict, "g++ is missing"), groups: accepted("a").groups };
  const results = JSON.stringify(await resultsOf(submission));
  expect(results).not.toMatch(/"(max_)?score"/);
  expect(results).toContain("g++ is missing");
  expect(JSON.parse(results).tests[0]).toMatchObject({ name: "Not graded", visibility: "visible" });
});

test.each(["full", "limits", "none"])(
  "under the isolation %s, notes hide no test, since Gradescope would then hide the total",
  async (isolation) => {
    const more = { isolation, sandbox: { mechanism: null, lacks: [] }, warnings: ["for the teacher"] };
    const results = await resultsOf({ ...accepted("a"), notes: ["for the teacher"] }, more);
    expect(results).toMatchObject({ score: 10, extra_data: { isolation } });
    expect(JSON.stringify(results.tests)).not.toContain("hidden");
    expect(JSON.stringify(results)).not.toContain("for the teacher");
  },
);

test("a doubt is a hidden test", async () => {
  const { tests } = await resultsOf({ ...wrong("a"), doubts: ["Look at it."] });
  expect(tests.at(-1)).toMatchObject({ output: "Look at it.", visibility: "hidden" });
});
