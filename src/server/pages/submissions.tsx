// One student's submissions to a problem: the chosen one in full, then the list. The page's script fetches it anew.

import type { JSX } from "preact";
import { hasEvidence } from "../../report/evidence.js";
import { Badge, More, sentence, Topic, verdictName } from "../../report/html/components.js";
import { Panes } from "../../report/html/evidence.js";
import * as format from "../../report/model/format.js";
import { safeLines, safeText } from "../../report/safe-text.js";
import { counted, decodeText } from "../../text.js";
import { isTypable } from "../handout/handout.js";
import type { Queue } from "../judging/queue.js";
import { type Listed, listed, type Told, told } from "../student/told.js";
import type { Work } from "../student/work.js";
import { Time } from "./frame.js";

export interface ListProps {
  work: Work;
  queue: Queue;
  /** `submission` is the id of the one to show, by default the latest. With `all`, none is left off the list. */
  query: { submission?: string; all?: string };
  /** The teacher is looking at a student's. */
  isOthers?: boolean;
}

const MOST_LISTED = 10;
const MOST_SOURCE_BYTES = 256 * 1024;
const SIZE = { lines: 20, width: 200 };

export function SubmissionList({ work, queue, query, isOthers }: ListProps): JSX.Element {
  const { problem, submissions, counts, attemptsLeft } = work;
  const shown = submissions.find(({ id }) => id === query.submission) ?? submissions[0];
  const lines = submissions.flatMap((each, at) =>
    at < MOST_LISTED || query.all || each.seq === counts
      ? { ...listed(work, each, queue), number: submissions.length - at }
      : [],
  );
  const rule = problem.policy.course.counts === "best" ? "The best one counts" : "The last one counts";
  return (
    <>
      {shown && (
        <section class="card result">
          <Result of={told(work, shown, queue)} number={submissions.length - submissions.indexOf(shown)} />
          <Files
            id={shown.id}
            files={problem.submissions.filesOf(shown.seq, MOST_SOURCE_BYTES)}
            mayEdit={!isOthers}
          />
        </section>
      )}
      <section class="card" data-pending={lines.some(({ status }) => status !== "done") || undefined}>
        <header>
          <h2>Submissions</h2>
          <span class="faint">
            {rule}.{attemptsLeft !== null && ` ${counted(attemptsLeft, "attempt")} left.`}
          </span>
        </header>
        {lines.length === 0 ? (
          <p class="faint">None yet.</p>
        ) : (
          <table class="list">
            <thead>
              <tr>
                {["No.", "Time", "Result by the tests"].map((title) => (
                  <th scope="col">{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {lines.map((line) => (
                <tr aria-current={line.id === shown?.id || undefined}>
                  <td>{line.number}</td>
                  <td>
                    <a href={`?submission=${line.id}${query.all ? "&all=1" : ""}`} data-submission={line.id}>
                      <Time iso={line.time} />
                    </a>
                  </td>
                  <td>
                    <Outcome of={line} marksCounted />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {lines.length < submissions.length && <a href="?all=1">Show all {submissions.length}</a>}
      </section>
    </>
  );
}

export function Outcome({ of, marksCounted }: { of: Listed; marksCounted?: boolean }): JSX.Element {
  const { status, verdict, score, earned, maxScore, isLate, counts } = of;
  const points = score ?? earned;
  const isWaiting = status !== "done" && verdict === null && points === null;
  return (
    <span class="outcome">
      {isWaiting ? (
        <span class="waiting">{status === "queued" ? "Waiting" : "Judging"}</span>
      ) : (
        <>
          <Badge verdict={verdict} /> {verdictName(verdict)}
        </>
      )}
      {points !== null && (
        <b>
          {format.share(points, maxScore)}
          {score === null && " so far"}
        </b>
      )}
      {isLate && <span class="mark late">Late</span>}
      {marksCounted && counts && !isWaiting && <span class="mark adjust">Counts</span>}
    </span>
  );
}

function Result({ of, number }: { of: Told; number: number }): JSX.Element {
  const { status, verdict, feedback, remark } = of;
  const counterexamples = of.counterexamples.filter(({ counterexample }) => hasEvidence(counterexample));
  return (
    <>
      <header>
        <h2>Submission {number}</h2>
        <Outcome of={of} marksCounted />
      </header>
      {feedback && status === "queued" && (
        <p class="waiting">The problem has changed, so this will be judged again</p>
      )}
      {feedback && status === "judging" && verdict !== "AC" && <p class="waiting">Looking for the cause</p>}
      {remark && (
        <Topic title="From your teacher">
          <p class="remark">{safeLines(remark)}</p>
        </Topic>
      )}
      {counterexamples.map(({ part, counterexample }) => (
        <Topic
          title={`${counterexample.minimal ? "The smallest failing input that we found" : "An input on which it fails"}${part ? ` (${safeText(part)})` : ""}`}
        >
          <Panes {...counterexample} size={SIZE} />
          <p>{sentence(counterexample.sentence ?? counterexample.reason)}</p>
        </Topic>
      ))}
      {feedback && (
        <More summary="All the feedback" open={counterexamples.length === 0 && verdict !== "AC"}>
          <pre class="pane feedback-text">{feedback}</pre>
        </More>
      )}
    </>
  );
}

function Files(props: {
  id: string;
  files: { path: string; bytes: Buffer }[];
  mayEdit: boolean;
}): JSX.Element {
  const texts = props.files.filter(isTypable);
  return (
    <More summary="The submitted files">
      {texts.map(({ path, bytes }) => (
        <figure class="pane" data-file={path}>
          <figcaption>
            <bdi>{safeText(path)}</bdi>
          </figcaption>
          <pre>
            <code>{decodeText(bytes)}</code>
          </pre>
        </figure>
      ))}
      <p class="row">
        <a class="button" href={`/api/submissions/${props.id}/files.zip`}>
          Download them
        </a>
        {props.mayEdit && texts.length > 0 && (
          <button type="button" class="button" data-edit>
            Open them in the editor
          </button>
        )}
      </p>
    </More>
  );
}
