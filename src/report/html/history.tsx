// The scores that regrades moved, and why: for the class, and for one submission.
import type { JSX } from "preact";
import { counted } from "../../text.js";
import { formatMove } from "../model/figures.js";
import type { Report, ScoreChange } from "../model/report.js";
import { Collapsible, Moves, type PageProps, type Roster, sentence } from "./components.js";

const REASONS_SHOWN = 6;
const MOVES_SHOWN = 12;

/** One regrade's changes, by reason. What happened to each one's tests is in its own details. */
export function Changes(props: {
  id: string;
  title: string;
  changes: ScoreChange[];
  roster: Roster;
}): JSX.Element {
  const byReason = new Map<string, ScoreChange[]>();
  for (const change of props.changes) {
    const reason = change.sharedReason ?? change.reason ?? "";
    byReason
      .set(reason, byReason.get(reason) ?? [])
      .get(reason)
      ?.push(change);
  }
  const lines = [...byReason].map(([reason, moves]) => (
    <div class="reason">
      {reason !== "" && <p>{sentence(reason)}</p>}
      <Moves moves={moves} roster={props.roster} shown={MOVES_SHOWN} />
    </div>
  ));
  return (
    <div class="concern check changes" id={props.id} data-list={props.title}>
      <h3>{props.title}</h3>
      <div class="reasons">
        <Collapsible items={lines} shown={REASONS_SHOWN} class="reasons" />
      </div>
    </div>
  );
}

/** Newest first. It is open where this run moved nothing, so that the last changes stay in view. */
export function History({ report: { history = [], changes }, roster }: PageProps): JSX.Element | null {
  if (history.length === 0) return null;
  const rounds = history.map((moved, at) => (
    <Changes id={`regrade-${at + 1}`} title={`Regrade ${at + 1}`} changes={moved} roster={roster} />
  ));
  return (
    <details class="more" open={changes.length === 0}>
      <summary>{`Scores that moved in ${counted(history.length, "earlier regrade")}`}</summary>
      {rounds.reverse()}
    </details>
  );
}

export function OwnHistory({ report, id }: { report: Report; id: string }): JSX.Element | null {
  const own = [...(report.history ?? []), report.changes].flatMap((moved) =>
    moved.filter((change) => change.id === id),
  );
  if (own.length === 0) return null;
  return (
    <section>
      <h3>
        How the score moved <span>oldest first</span>
      </h3>
      <dl class="ledger history">
        {own.map((change) => (
          <>
            <dt>{sentence(change.reason ?? "graded again")}</dt>
            <dd>{formatMove(change)}</dd>
          </>
        ))}
      </dl>
    </section>
  );
}
