// One submission's details on the report page: its score, failure, times and source.

import type { JSX } from "preact";
import { doubtsOf } from "../model/doubts.js";
import {
  formatLimit,
  formatMemory,
  formatPercent,
  formatTime,
  isBorderline,
  languageName,
  peaksOf,
} from "../model/figures.js";
import { failedParts } from "../model/part-rows.js";
import type { ReportedSubmission } from "../model/report.js";
import { safeLines, safeText } from "../safe-text.js";
import { Badge, Marks, type SubmissionProps, sentence, verdictName } from "./components.js";
import { Failure } from "./failure.js";
import { OwnHistory } from "./history.js";
import { Score } from "./score.js";
import { Sources } from "./sources.js";

export function Detail(props: SubmissionProps): JSX.Element {
  const { report, roster, submission } = props;
  const marks = roster.marksOf(submission);
  const { id, name, language, verdict, notes, worker, feedback } = submission;
  const doubts = doubtsOf(submission);
  const facts = [
    language && languageName(language),
    id !== name && `Id ${id}`,
    worker && `Judged by ${worker}`,
  ];
  return (
    <>
      <header class="detail-head">
        <h2 id="drawer-title">
          <bdi>{safeText(name)}</bdi>
        </h2>
        <ul class="facts">
          <li>
            <Badge verdict={verdict} /> {verdictName(verdict)}
          </li>
          {marks.length > 0 && (
            <li>
              <Marks marks={marks} />
            </li>
          )}
          {facts.map((fact) => fact && <li>{safeText(fact)}</li>)}
        </ul>
      </header>
      {!submission.partFailures?.length && <Message {...submission} />}
      {doubts.length + notes.length > 0 && (
        <ul class="notes">
          {doubts.map(({ title, detail }) => (
            <li>
              <strong>{title}:</strong> {sentence(detail)}
            </li>
          ))}
          {notes.map((note) => (
            <li>{sentence(note)}</li>
          ))}
        </ul>
      )}
      <Score submission={submission} />
      {feedback && (
        <section>
          <h3>Your feedback</h3>
          <p class="feedback">{safeLines(feedback)}</p>
        </section>
      )}
      <OwnHistory report={report} id={id} />
      {failedParts(submission).map((row) =>
        row.part === undefined ? (
          <Failure {...props} />
        ) : (
          <section class="failed-part">
            <h2>
              {safeText(row.part)} <Badge verdict={row.verdict} />
            </h2>
            <Message {...row} />
            <Failure {...props} submission={row} />
          </section>
        ),
      )}
      <Times {...props} />
      <Sources {...props} />
    </>
  );
}

function Message({ verdict, message, diagnosis }: ReportedSubmission): JSX.Element {
  return (
    <div class={`message ${verdict ?? "none"}`}>
      <p>{sentence(message)}</p>
      {diagnosis && <p class="diagnosis">{sentence(diagnosis.message)}</p>}
    </div>
  );
}

function Times({ report, submission }: SubmissionProps): JSX.Element | null {
  const { timeMs, memoryKiB } = peaksOf(submission);
  if (timeMs === null) return null;
  const limitMs = submission.timeLimitMs ?? report.problem.timeLimitMs;
  const facts = [
    `slowest ${formatTime(timeMs)} (${formatPercent(timeMs / limitMs)})`,
    memoryKiB !== null && `most memory ${formatMemory(memoryKiB)} of ${report.problem.memoryLimitMiB}`,
    isBorderline(submission) && "borderline",
  ];
  return (
    <section>
      <h3>
        Time against the limit <span>{facts.filter(Boolean).join(", ")}</span>
      </h3>
      <div class="times" data-limit={`${formatLimit(limitMs)} limit`} aria-hidden="true" />
      <details class="more">
        <summary>Every test</summary>
        <table class="runs">
          <thead>
            <tr>
              {["Test", "Verdict", "Time", "Memory"].map((title) => (
                <th scope="col">{title}</th>
              ))}
            </tr>
          </thead>
          <tbody />
        </table>
      </details>
    </section>
  );
}
