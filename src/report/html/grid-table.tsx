// The report page's table, with a row for each submission and a column for each test.
import type { JSX } from "preact";
import { groupBy } from "../../group-by.js";
import type { TestResult } from "../../judge/types.js";
import { VERDICTS } from "../../verdict.js";
import { isBorderline, languageName, partsOf, peaksOf, timeMsOf } from "../model/figures.js";
import * as format from "../model/format.js";
import { MARKS } from "../model/marks.js";
import type { ReportedSubmission } from "../model/report.js";
import { safeText } from "../safe-text.js";
import { Badge, Marks, Name, type PageProps, useRoster, verdictName } from "./components.js";

/** Further rows are in the page but hidden: laying out a thousand rows would take seconds. */
export const ROWS_AT_FIRST = 50;
/** Beside the other columns, on one line of paper. A part's column takes the room of six. */
const PRINTED_TESTS = 42;

type TableProps = PageProps & { parts: string[] };

export function Table({ report }: PageProps): JSX.Element {
  const { tests, submissions } = report;
  const parts = partsOf(report).map(({ name }) => name);
  return (
    <table
      id="grid"
      class={tests.length + 6 * parts.length > PRINTED_TESTS ? "wide" : undefined}
      data-rows-at-first={ROWS_AT_FIRST}
      aria-labelledby="submissions-title"
      style={`--tests:${tests.length || 1};--parts:${parts.length}`}
    >
      <Head report={report} parts={parts} />
      <tbody>
        {submissions.map((submission) => (
          <Row report={report} parts={parts} submission={submission} />
        ))}
      </tbody>
    </table>
  );
}

function Head({ report, parts }: TableProps): JSX.Element {
  const column = (title: string) => ({ title, kind: title.toLowerCase(), sort: title.toLowerCase() });
  const columns = [
    ...["Submission", "Language", "Verdict", "Score"].map(column),
    ...parts.map(safeText).map((title) => ({ title, kind: "score part", sort: `part:${title}` })),
    ...["Time", "Memory"].map(column),
  ];
  const groups: { name: string; size: number }[] = [];
  for (const { group } of report.tests) {
    const last = groups.at(-1);
    if (last?.name === group) last.size++;
    else groups.push({ name: group, size: 1 });
  }
  const wrong = report.submissions.flatMap(({ results }) =>
    results.filter(({ verdict }) => verdict !== "AC"),
  );
  const failures = groupBy(wrong, ({ test }) => test);
  const most = [...failures.values()].reduce((most, { length }) => Math.max(most, length), 1);
  return (
    <thead>
      <tr>
        {columns.map(({ title, kind, sort }) => (
          <th scope="col" rowSpan={2} class={kind} data-title={title}>
            <button type="button" data-sort={sort}>
              {title}
            </button>
          </th>
        ))}
        {groups.map(({ name, size }) => (
          <th scope="colgroup" colSpan={size} class="group" title={safeText(name)}>
            <span>
              {safeText(name)
                .split(/(?<=[/_.])/)
                .map((piece) => [piece, <wbr />])}
            </span>
          </th>
        ))}
      </tr>
      <tr class="tests">
        {report.tests.map(({ name, group }, i) => {
          const isFirst = group !== report.tests[i - 1]?.group;
          const failed = failures.get(name)?.length ?? 0;
          const label = `${safeText(name)}: ${failed} failed`;
          return (
            <th scope="col" class={isFirst ? "first" : undefined} data-test={safeText(name)}>
              <button
                type="button"
                data-sort={`test:${safeText(name)}`}
                tabIndex={i === 0 ? 0 : -1}
                title={label}
                aria-label={label}
                style={`--share:${(failed / most).toFixed(2)}`}
              />
            </th>
          );
        })}
      </tr>
    </thead>
  );
}

function Row({ report, parts, submission }: TableProps & { submission: ReportedSubmission }): JSX.Element {
  const { marksOf, positions } = useRoster();
  const position = positions.get(submission.id) ?? 0;
  const { id, name, language, verdict, score, maxScore, message, results } = submission;
  const { timeMs, memoryKiB } = peaksOf(submission);
  const limitMs = submission.timeLimitMs ?? report.problem.timeLimitMs;
  const byTest = new Map(results.map((result) => [result.test, result]));
  const packed = report.tests.map((test) => encodeResult(byTest.get(test.name), limitMs));
  const marks = marksOf(submission);
  const labels = [languageName(language), verdict, verdictName(verdict)];
  const words = [name, id, ...labels, message, ...marks.map((mark) => MARKS[mark])];
  return (
    <tr
      id={`row-${position}`}
      hidden={position >= ROWS_AT_FIRST}
      data-verdict={verdict ?? "none"}
      data-marks={marks.join(" ") || undefined}
      data-results={results.length > 0 ? packed.join(";") : undefined}
      data-words={safeText(words.join("|"))}
    >
      <th scope="row" class="submission">
        <div class="who">
          <Name id={id} class="name" />
          <Marks marks={marks.filter((mark) => mark !== "borderline" && mark !== "moved")} />
        </div>
      </th>
      <td class="language">{safeText(languageName(language))}</td>
      <td class="verdict" data-value={verdict ? VERDICTS.indexOf(verdict) : VERDICTS.length}>
        <Badge verdict={verdict} />
        {isBorderline(submission) && <abbr title="Borderline">*</abbr>}
      </td>
      <td class="score" data-value={score ?? -1} title={`out of ${format.points(maxScore)}`}>
        {format.points(score)}
      </td>
      {parts.map((partName) => {
        const { earned = null, max = 0 } = submission.parts?.find((part) => part.name === partName) ?? {};
        return (
          <td class="score part" data-value={earned ?? -1} title={`out of ${format.points(max)}`}>
            {format.points(earned)}
          </td>
        );
      })}
      <td class="time" data-value={timeMs ?? -1}>
        {format.time(timeMs)}
      </td>
      <td class="memory" data-value={memoryKiB ?? -1}>
        {format.memory(memoryKiB)}
      </td>
      {results.length === 0 && (
        <td class="why" colSpan={report.tests.length + 1}>
          <span>{safeText(message)}</span>
        </td>
      )}
    </tr>
  );
}

// The page's script makes cells of these, and only for the rows that it shows.
function encodeResult(result: TestResult | undefined, limitMs: number): string {
  if (!result) return "";
  const timeMs = timeMsOf(result);
  const figures = `${format.time(timeMs)},${format.memory(result.memoryKiB)},${(timeMs / limitMs).toFixed(3)}`;
  return `${result.verdict},${figures}${result.borderline ? ",*" : ""}`;
}
