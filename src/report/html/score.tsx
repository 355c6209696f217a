// How one submission's score came about: its parts, its groups of tests, the steps after them, and regrades.
import type { JSX } from "preact";
import * as format from "../model/format.js";
import type { ReportedSubmission } from "../model/report.js";
import { safeText } from "../safe-text.js";
import { Badge, Marks, type SubmissionProps, sentence, Topic } from "./components.js";

const STEPS = { late: "Late", adjust: "Adjusted", override: "Override" };

export function Score({ submission }: { submission: ReportedSubmission }): JSX.Element | null {
  const { score, earned, maxScore, groups, parts, adjustments, byTests } = submission;
  if (score === null && !parts) return null;
  const rows = [
    [
      parts ? "Earned by the parts" : byTests === undefined ? "Earned by the tests" : replacing(byTests),
      format.points(earned),
    ],
    ...adjustments.map(({ kind, points, reason }) => [
      `${STEPS[kind]}: ${safeText(reason)}`,
      format.change(points),
    ]),
    ["Score", format.points(score)],
  ];
  return (
    <Topic title="Score" facts={[score === null ? "none yet" : format.share(score, maxScore)]}>
      {parts && <Tiles class="groups parts" items={parts} />}
      <Tiles class="groups" items={groups} />
      {(adjustments.length > 0 || byTests !== undefined) && <Ledger class="ledger" rows={rows} />}
    </Topic>
  );
}

function replacing(byTests: number | null): string {
  return `Set by you${byTests === null ? "" : `; the tests gave ${format.points(byTests)}`}`;
}

function Tiles(props: { class: string; items: NonNullable<ReportedSubmission["parts"]> }): JSX.Element {
  return (
    <ul class={props.class}>
      {props.items.map(({ name, verdict, earned, max, byTests }) => (
        <li>
          <span>{safeText(name)}</span>
          <b>{`${format.points(earned)} / ${format.points(max)}`}</b>
          {verdict && <Badge verdict={verdict} />}
          {!verdict && earned === null && <Marks marks={["unmarked"]} />}
          {byTests !== undefined && <small>{replacing(byTests)}</small>}
        </li>
      ))}
    </ul>
  );
}

export function ScoreHistory({ report, submission }: SubmissionProps): JSX.Element | null {
  const own = [report.history ?? [], report.changes].flat(2).filter(({ id }) => id === submission.id);
  if (own.length === 0) return null;
  const rows = own.map((change) => [sentence(change.reason ?? "graded again"), format.move(change)]);
  return (
    <Topic title="How the score moved" facts={["oldest first"]}>
      <Ledger class="ledger history" rows={rows} />
    </Topic>
  );
}

function Ledger(props: { rows: string[][]; class: string }): JSX.Element {
  const cells = props.rows.map(([step, points]) => [<dt>{step}</dt>, <dd>{points}</dd>]);
  return <dl class={props.class}>{cells}</dl>;
}
