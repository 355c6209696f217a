// The form beside a submission's source. Each field is one cell of marks.csv.
import type { ComponentChildren, JSX } from "preact";
import { nameOf as nameOfColumn, namesWithColumns, partColumn } from "../../classroom/policy/columns.js";
import { overrideFor } from "../../classroom/policy/policy.js";
import { useRoster } from "../../report/html/components.js";
import { raisedDoubts } from "../../report/model/doubts.js";
import * as format from "../../report/model/format.js";
import type { ReportedSubmission } from "../../report/model/report.js";
import { resultOf } from "../../report/run-folder/marked-files.js";
import { safeText } from "../../report/safe-text.js";
import { studentOf } from "../../workflows/grade/row.js";
import { seenAs } from "./marks-cells.js";
import type { Shown } from "./served-page.js";

export function MarksForm({ submission, cells, parts, course }: Shown & { submission: ReportedSubmission }) {
  const { id, maxScore, basis, reviewed } = submission;
  const { nameOf } = useRoster();
  const cell = (column: string) => {
    return { id: `cell-${seenAs(column)}`, name: column, "data-was": seenAs(cells.textOf(id, column)) };
  };
  const field = (column: string, label: string, hint: string, button?: ComponentChildren) => (
    <div class="field">
      <label for={cell(column).id}>
        {safeText(label)} <small>{hint}</small>
      </label>
      <input {...cell(column)} value={cells.textOf(id, column)} />
      {button}
    </div>
  );
  const words = (column: string, label: string, hint: string) => (
    <div class="field">
      <label for={cell(column).id}>
        {label} <small>{hint}</small>
      </label>
      <textarea {...cell(column)} rows={column === "feedback" ? 3 : 2} value={cells.textOf(id, column)} />
    </div>
  );
  const pointsField = (name: string): JSX.Element | null => {
    const part = parts.find((each) => each.name === name);
    if (part && !basis?.parts) return null;
    if (part?.manual) {
      const max = submission.parts?.find((each) => each.name === name)?.max ?? part.points;
      const scaled = max === part.points ? "" : `, which count as ${format.points(max)}`;
      return field(partColumn(name), name, `out of ${format.points(part.points)}${scaled}`);
    }
    // A part is marked in its own points, and a lone problem in the course's.
    const { byTests = submission.earned } = submission;
    const tested = part ? (basis?.parts?.find((each) => each.name === name)?.earned ?? null) : byTests;
    const max = part?.points ?? maxScore;
    const giveBack = (tested ?? 0) < max && (
      <button
        type="button"
        class="button"
        data-fill="100%"
        aria-label={`Give back the points of ${safeText(part?.name ?? "the tests")}`}
      >
        Give back
      </button>
    );
    const hint =
      tested === null ? `out of ${format.points(max)}` : `the tests gave ${format.share(tested, max)}`;
    return field(partColumn(name), part?.name ?? "Points before lateness", hint, giveBack);
  };
  const named = namesWithColumns(parts);
  const manual = named.filter((name) => parts.some((part) => part.manual && part.name === name));
  const sharing = cells.sharing(id).map(nameOf).join(", ");
  const { paths = {} } =
    overrideFor(course, { ...studentOf(submission), hasSimilarId: cells.hasSimilarId(id) }) ?? {};
  const elsewhere = Object.entries(paths).filter(([column]) => cells.textOf(id, column) === "");
  const due = course.due?.toFormat("yyyy-MM-dd HH:mm z") ?? "2027-02-01 23:59 UTC";
  return (
    <form
      id="marking"
      aria-label="Marks"
      autocomplete="off"
      data-id={JSON.stringify(id)}
      data-result={resultOf(submission)}
    >
      <div class="fields">
        {sharing && <p class="notice">{safeText(`Their row of marks.csv is also that of ${sharing}.`)}</p>}
        {elsewhere.map(([column, path]) => (
          <p class="notice">{safeText(`Their ${nameOfColumn(column)} is set in ${path}.`)}</p>
        ))}
        {manual.map(pointsField)}
        {words("feedback", "Feedback", "for the student")}
        {words("reason", "Comment", "for you alone")}
        {raisedDoubts(submission).length > 0 && !manual.includes("reviewed") && (
          <label class="check">
            <input type="checkbox" {...cell("reviewed")} checked={!!reviewed} /> The doubts are settled
          </label>
        )}
        <h3>Change the score</h3>
        {named.filter((name) => !manual.includes(name)).map(pointsField)}
        {field("due", "Extension", `as ${due}`)}
        {field("adjust", "Adjust", "as +2 or -10%")}
        {field("score", "Override", `the final score, out of ${format.points(maxScore)}`)}
      </div>
      <div class="actions">
        <p id="marking-status" role="status" />
        <button type="submit" class="button primary">
          Save and next
        </button>
        <button type="button" class="button" id="save">
          Save
        </button>
        <button type="reset" class="button">
          Discard
        </button>
        <small>
          <kbd>m</kbd> to mark, <kbd>Ctrl+Enter</kbd> to save and go on, <kbd>Ctrl+S</kbd> to save
        </small>
      </div>
    </form>
  );
}
