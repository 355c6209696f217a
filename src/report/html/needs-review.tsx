// The report page's list of what the teacher should review before grades go out, with the scores that regrades moved.
import type { ComponentChildren, JSX } from "preact";
import { groupBy } from "../../group-by.js";
import { counted } from "../../text.js";
import { type Concern, concernsOf } from "../model/needs-review.js";
import type { ScoreChange } from "../model/report.js";
import { Collapsible, Icon, More, Moves, Names, type PageProps, sentence, useRoster } from "./components.js";

const SHOWN = { rows: 8, reasons: 6, moves: 12 };

export function NeedsReview({ report }: PageProps): JSX.Element {
  const { changes, history = [], similarity } = report;
  const concerns = concernsOf(report, useRoster().served?.isMarkable);
  const rowsOf = (weight: Concern["weight"]): JSX.Element[] =>
    concerns.flatMap((each, at) =>
      each.weight === weight ? <ConcernRow {...each} id={`review-${at + 1}`} /> : [],
    );
  const rows = [
    ...rowsOf("act"),
    ...(changes.length > 0 ? [<Changes id="changes" title="Scores that moved" changes={changes} />] : []),
    ...rowsOf("check"),
    ...(similarity?.length ? [<SimilarPairs pairs={similarity.length} />] : []),
  ];
  const notes = rowsOf("note");
  const regrades = history.map((moved, at) => (
    <Changes id={`regrade-${at + 1}`} title={`Regrade ${at + 1}`} changes={moved} />
  ));
  const earlier = `Scores that moved in ${counted(regrades.length, "earlier regrade")}`;
  const empty = rows.length === 0;
  return (
    <section class={`needs-review card ${empty ? "empty" : ""}`} aria-labelledby="needs-review-title">
      <header>
        <Icon name={empty ? "check" : "alert"} />
        <h2 id="needs-review-title">{empty ? "Nothing needs review" : "Needs review"}</h2>
        {empty && (
          <p>
            {report.submissions.length > 0
              ? "Every hand-in has a score, and no verdict was close."
              : "Nobody has handed in yet."}
          </p>
        )}
      </header>
      <Collapsible items={rows} shown={SHOWN.rows} />
      {regrades.length > 0 && (
        // Open where this run moved nothing, so that the last changes stay in view.
        <More summary={earlier} open={changes.length === 0}>
          {regrades.toReversed()}
        </More>
      )}
      {notes.length > 0 && (
        <More summary={`${counted(notes.length, "note")} on how the hand-ins were read and scored`}>
          {notes}
        </More>
      )}
    </section>
  );
}

function ConcernRow({
  id,
  weight,
  title,
  detail,
  submissions,
  isDoubt,
}: Concern & { id: string }): JSX.Element {
  const { served } = useRoster();
  return (
    <div class={`concern ${weight}`} id={id} data-list={title}>
      <h3>{title}</h3>
      <Reason text={detail}>
        {submissions.length > 0 && <Names submissions={submissions} />}
        {isDoubt && served?.settle(submissions)}
      </Reason>
    </div>
  );
}

/** One regrade's changes, by reason. What happened to each one's tests is in its own details. */
function Changes({ id, title, changes }: { id: string; title: string; changes: ScoreChange[] }): JSX.Element {
  const byReason = groupBy(changes, (change) => change.sharedReason ?? change.reason ?? "");
  const reasons = [...byReason].map(([reason, moves]) => (
    <Reason text={reason}>
      <Moves moves={moves} shown={SHOWN.moves} />
    </Reason>
  ));
  return (
    <div class="concern check" id={id} data-list={title}>
      <h3>{title}</h3>
      <Collapsible items={reasons} shown={SHOWN.reasons} class="reasons" />
    </div>
  );
}

function Reason({ text, children }: { text: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="reason">
      {text !== "" && <p>{sentence(text)}</p>}
      {children}
    </div>
  );
}

function SimilarPairs({ pairs }: { pairs: number }): JSX.Element {
  return (
    <div class="concern check">
      <h3>Unusually alike</h3>
      <p>
        <a href="#similarity">{counted(pairs, "pair")}</a> of submissions. No score was changed for it.
      </p>
    </div>
  );
}
