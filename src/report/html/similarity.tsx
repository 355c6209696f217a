// The report page's pairs of similar submissions, and their side-by-side view.
import type { ComponentChildren, JSX } from "preact";
import type { SimilarPair } from "../../classroom/schema.js";
import { counted } from "../../text.js";
import * as format from "../model/format.js";
import { safeText } from "../safe-text.js";
import { Collapsible, Facts, Name, type PageProps, Section, useRoster } from "./components.js";

const SHOWN = 10;
const LEGEND = "Matching passages are marked, and those on the right are moved to sit beside their match";

export function Similarity({ report }: PageProps): JSX.Element {
  if (!report.similarity) return <section id="similarity" hidden />;
  const rows = report.similarity.map((pair, position) => (
    <button
      type="button"
      class="pair"
      data-open={`pair-${position}`}
      data-pair={safeText(pair.ids.join(" "))}
    >
      <b>{format.percent(pair.similarity)}</b>
      <i style={`--share:${pair.similarity.toFixed(2)}`} />
      <span class="who">
        <Both {...pair} />
      </span>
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
        {rows.length === 0 ? <p>No pair stands out.</p> : <Collapsible items={rows} shown={SHOWN} />}
      </div>
    </Section>
  );
}

// The page's script fills each side with that submission's sources.
export function SideBySide({ pair }: { pair: SimilarPair }): JSX.Element {
  const { positions } = useRoster();
  const matches = pair.matches.map((match) =>
    match.map((range) => ({ ...range, file: safeText(range.file) })),
  );
  const sides = pair.ids.map((id) => `submission-${positions.get(id)}`);
  return (
    <>
      <header class="detail-head">
        <h2 id="drawer-title">
          <Both {...pair} />
        </h2>
        <Facts items={[`${format.percent(pair.similarity)} alike`, LEGEND]} />
      </header>
      <section class="sides" data-sides={sides.join(" ")} data-matches={JSON.stringify(matches)}>
        <header>
          {pair.ids.map((id) => (
            <h3>
              <Name id={id} class="link" />
            </h3>
          ))}
        </header>
        <code class="lines" />
      </section>
    </>
  );
}

function Both({ ids }: SimilarPair): ComponentChildren {
  const { nameOf } = useRoster();
  return ids.map((id, side) => [side > 0 && " and ", <bdi>{safeText(nameOf(id))}</bdi>]);
}
