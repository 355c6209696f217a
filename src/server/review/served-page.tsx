// What the served page has beside report.html: downloads, the state of judging, and buttons for a group of students.
import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { readWorksheet } from "../../classroom/gradebooks/worksheet.js";
import { namesWithColumns, partColumn } from "../../classroom/policy/columns.js";
import { TEST_POINTS } from "../../classroom/policy/course.js";
import { gradebookFiles } from "../../report/formats/gradebook.js";
import type { Served } from "../../report/html/components.js";
import type { ReportedSubmission } from "../../report/model/report.js";
import { resultOf } from "../../report/run-folder/marked-files.js";
import { safeLines } from "../../report/safe-text.js";
import { counted } from "../../text.js";
import { type Cells, cellsOf, type Edit, seenAs } from "./marks-cells.js";
import type { Review, Reviewed } from "./review.js";

export type Shown = Reviewed & { cells: Cells; served: Served };

export const FEEDBACK_ZIP = "feedback.zip";

/** Changes whenever the page would. */
export function versionOf(review: Review): string {
  return JSON.stringify([review.version(), review.judging?.state()]);
}

export async function shownOf(id: string, review: Review): Promise<Shown> {
  // Before the report, so that a change in between is fetched again and not missed.
  const version = versionOf(review);
  const reviewed = await review.current();
  const cells = cellsOf(review.folder, reviewed, reviewed.refusal ? null : undefined);
  const problem = `/problems/${encodeURIComponent(id)}`;
  const page = `${problem}/report`;
  const forAll = (label: string, rows: ReportedSubmission[], column: string, value: string) => {
    if (rows.length === 0 || reviewed.refusal) return null;
    const edits = rows.map((row): Edit => {
      return { id: row.id, result: resultOf(row), column, was: seenAs(cells.textOf(row.id, column)), value };
    });
    return (
      <button type="button" class="button small" data-edits={JSON.stringify(edits)}>
        {rows.length > 1 ? `${label} for ${counted(rows.length, "student")}` : label}
      </button>
    );
  };
  const served: Served = {
    ...{ page, api: `/api${problem}`, version, isMarkable: !reviewed.refusal },
    home: review.judging && "/",
    studentLink: review.judging && ((student) => `${problem}/students/${encodeURIComponent(student)}`),
    tools: <Tools {...reviewed} page={page} judging={review.judging?.state()} />,
    settle: (rows) => forAll("Settle", rows, "reviewed", "seen"),
    giveBack: (part, rows) => {
      const name = part ?? TEST_POINTS;
      const lacking = rows.filter((row) => {
        const { earned, max = row.maxScore } = row.parts?.find((each) => each.name === part) ?? {
          earned: row.earned,
        };
        return (earned ?? 0) < max;
      });
      const hasColumn = namesWithColumns(reviewed.parts).includes(name);
      return hasColumn ? forAll("Give back the points", lacking, partColumn(name), "100%") : null;
    },
  };
  return { ...reviewed, cells, served };
}

type ToolsProps = Reviewed & { page: string; judging: { waiting: number; hasChanged: boolean } | undefined };

function Tools({ report, course, refusal, page, judging }: ToolsProps): JSX.Element {
  const filled = course.worksheet && { platform: readWorksheet(course.worksheet).platform, csv: "" };
  return (
    <section id="tools" aria-label="Downloads and judging">
      <div class="actions">
        <span class="faint">Download</span>
        {[...gradebookFiles(report, filled).keys(), FEEDBACK_ZIP].map((name) => (
          <a class="button" href={`${page}/${name}`} download>
            {name}
          </a>
        ))}
        {!!judging?.waiting && (
          <strong class="notice">
            {`Not final: ${counted(judging.waiting, "submission is", "submissions are")} still to be judged.`}
          </strong>
        )}
        {judging && (
          <button type="button" id="rejudge" class={judging.hasChanged ? "button primary" : "button"}>
            Rejudge
          </button>
        )}
      </div>
      {judging?.hasChanged && (
        <p class="notice">The problem's files have changed. Scores follow its old tests until you rejudge.</p>
      )}
      {refusal && <p class="notice">{safeLines(refusal)}</p>}
    </section>
  );
}

/** In place of a report whose sheet of marks cannot be read. */
export function brokenPage(message: string): string {
  return render(
    <main class="page">
      <header class="masthead">
        <h1>The report cannot be shown</h1>
      </header>
      <p class="notice bad">{safeLines(message)}</p>
      <footer>This page comes back by itself once that is fixed.</footer>
    </main>,
  );
}
