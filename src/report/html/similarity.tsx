// The report page's pairs of similar submissions, and their side-by-side view.
import type { JSX } from "preact";
import type { SimilarPair } from "../../classroom/schema.js";
import { counted } from "../../text.js";
import { formatPercent } from "../model/figures.js";
import { safeText } from "../safe-text.js";
import { Collapsible, Name, type PageProps, type Roster, Section } from "./components.js";

const SHOWN = 10;

export function Similarity({ report, roster }: PageProps): JSX.Element | null {
  if (!report.similarity) return null;
  const rows = report.similarity.map((pair, position) => (
    <button
      type="button"
      class="pair"
      data-open={`pair-${position}`}
      data-pair={safeText(pair.ids.join(" "))}
    >
      <b>{formatPercent(pair.similarity)}</b>
      <i style={`--share:${pair.similarity.toFixed(2)}`} />
      <span class="who">{both(pair, roster)}</span>
      <small>{counted(pair.matches.length, "matching passage")}</small>
    </button>
  ));
  return (
    <Section
      id="similarity"
      title="Similarity"
      lead="Pairs that are more alike than is usual in this class. A reason to look, not proof."
    >
      <div class="card pairs">
        {rows.length === 0 ? (
          <p>No pair stands out.</p>
        ) : (
          <Collapsible items={rows} shown={SHOWN} class="rows" />
        )}
      </div>
    </Section>
  );
}

// The page's script fills each side with that submission's sources.
export function SideBySide({ pair, roster }: { pair: SimilarPair; roster: Roster }): JSX.Element {
  const matches = pair.matches.map((match) =>
    match.map((range) => ({ ...range, file: safeText(range.file) })),
  );
  const sides = pair.ids.map((id) => `submission-${roster.positions.get(id)}`);
  return (
    <>
      <header class="detail-head">
        <h2 id="drawer-title">{both(pair, roster)}</h2>
        <ul class="facts">
          <li>{`${formatPercent(pair.similarity)} alike`}</li>
          <li>Matching passages are marked, and those on the right are moved to sit beside their match</li>
        </ul>
      </header>
      <section class="sides" data-sides={sides.join(" ")} data-matches={JSON.stringify(matches)}>
        <header>
          {pair.ids.map((id) => (
            <h3>
              <Name id={id} roster={roster} class="link" />
            </h3>
          ))}
        </header>
        <code class="lines" />
      </section>
    </>
  );
}

function both({ ids }: SimilarPair, roster: Roster): JSX.Element {
  return (
    <>
      <bdi>{safeText(roster.nameOf(ids[0]))}</bdi> and <bdi>{safeText(roster.nameOf(ids[1]))}</bdi>
    </>
  );
}
