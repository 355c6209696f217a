// One submission's details on the report page: its score, failure, times and source.

import type { JSX } from "preact";
import { raisedDoubts } from "../model/doubts.js";
import { isBorderline, languageName, peaksOf } from "../model/figures.js";
import * as format from "../model/format.js";
import { failedParts } from "../model/part-rows.js";
import type { ReportedSubmission } from "../model/report.js";
import { safeLines, safeText } from "../safe-text.js";
import {
  Badge,
  Facts,
  Marks,
  More,
  type SubmissionProps,
  sentence,
  Topic,
  useRoster,
  verdictName,
} from "./components.js";
import { Failure } from "./failure.js";
import { Score, ScoreHistory } from "./score.js";
import { Sources } from "./sources.js";

export function Detail(props: SubmissionProps): JSX.Element {
  const { submission } = props;
  const { marksOf, served } = useRoster();
  const marks = marksOf(submission);
  const { id, name, language, verdict, notes, worker, feedback, comment, reviewed } = submission;
  const doubts = raisedDoubts(submission);
  const facts = [
    <>
      <Badge verdict={verdict} /> {verdictName(verdict)}
    </>,
    marks.length > 0 && <Marks marks={marks} />,
    language && languageName(language),
    id !== name && `Id ${id}`,
    worker && `Judged by ${worker}`,
    !!served?.studentLink && <a href={served.studentLink(id)}>All submissions</a>,
  ];
  return (
    <>
      <header class="detail-head">
        <h2 id="drawer-title">
          <bdi>{safeText(name)}</bdi>
        </h2>
        <Facts items={facts} />
      </header>
      {!submission.partFailures?.length && <Message {...submission} />}
      {doubts.length + notes.length > 0 && (
        <ul class="notes">
          {doubts.map(({ title, detail }) => (
            <li>
              <strong>{reviewed ? "Settled" : title}:</strong> {sentence(detail)}
            </li>
          ))}
          {notes.map((note) => (
            <li>{sentence(note)}</li>
          ))}
        </ul>
      )}
      <Score submission={submission} />
      <Remark title="Your feedback" text={feedback} />
      <Remark title="Your comment" text={comment} />
      <ScoreHistory {...props} />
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

function Remark({ title, text }: { title: string; text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <Topic title={title}>
      <p class="feedback">{safeLines(text)}</p>
    </Topic>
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
    `slowest ${format.time(timeMs)} (${format.percent(timeMs / limitMs)})`,
    memoryKiB !== null && `most memory ${format.memory(memoryKiB)} of ${report.problem.memoryLimitMiB}`,
    isBorderline(submission) && "borderline",
  ];
  return (
    <Topic title="Time against the limit" facts={facts}>
      <div class="times" data-limit={`${format.limit(limitMs)} limit`} aria-hidden="true" />
      <More summary="Every test">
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
      </More>
    </Topic>
  );
}
