import { expect, test } from "vitest";
import { renderComment } from "../../src/report/formats/feedback.js";
import { draftOf, wrong } from "./drafts.js";

test("Moodle's comment is HTML, and shows only what the feedback level allows", () => {
  const submission = wrong("squares", { message: "expected 6, got <b>" });
  const at = (feedback) =>
    renderComment(draftOf([submission], { course: { title: "", feedback } }), submission);
  expect(at("verdict")).toBe("Wrong answer on a test that is not shown.");
  expect(at("all")).toMatch(/^Wrong answer\. expected 6, got &lt;b&gt;\./);
});

test("the verdict is named even where the program printed its name", () => {
  const submission = wrong("squares", { message: 'expected 6, got "Wrong answer"' });
  const report = draftOf([submission], { course: { title: "", feedback: "all" } });
  expect(renderComment(report, submission)).toMatch(/^Wrong answer\. expected 6/);
});
