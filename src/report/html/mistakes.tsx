// The report page's cards of common mistakes, each with its cause, its counterexample and who made it.
import type { JSX } from "preact";
import { counted } from "../../text.js";
import { mistakesOf, type ShownMistake } from "../model/mistakes.js";
import { safeText } from "../safe-text.js";
import {
  Badge,
  Collapsible,
  Moves,
  Names,
  type PageProps,
  type Roster,
  Section,
  sentence,
} from "./components.js";
import { Panes } from "./evidence.js";

const SHOWN = 6;
const SIZE = { lines: 5, width: 60 };

export function Mistakes({ report, roster }: PageProps): JSX.Element | null {
  const cards = mistakesOf(report).map((mistake, at) => (
    <Card {...mistake} number={at + 1} roster={roster} />
  ));
  if (cards.length === 0) return null;
  return (
    <Section
      id="mistakes"
      title="Common mistakes"
      lead="By cause, with the smallest input that we found to show it."
    >
      <div class="mistakes">
        <Collapsible items={cards} shown={SHOWN} class="mistakes" />
      </div>
    </Section>
  );
}

type CardProps = ShownMistake & { number: number; roster: Roster };

function Card({ number, roster, ...mistake }: CardProps): JSX.Element {
  const { verdict, title, part, submissions, counterexample, explanation, isForm, remedy } = mistake;
  return (
    <article class={isForm ? "card mistake form" : "card mistake"}>
      <header>
        <Badge verdict={verdict} />
        <h3>
          {part !== null && <span class="faint">{`${safeText(part)} · `}</span>}
          {safeText(title)}
        </h3>
        <span class="count">{counted(submissions.length, "submission")}</span>
      </header>
      {explanation !== "" && <p>{sentence(explanation)}</p>}
      {counterexample && <Panes {...counterexample} size={SIZE} />}
      <div
        id={`mistake-${number}`}
        data-list={safeText([title, !isForm && explanation].filter(Boolean).join(": "))}
      >
        <Names submissions={submissions} roster={roster} />
      </div>
      {remedy && (
        <div class="remedy" id={`remedy-${number}`} data-list={`Would move with ${safeText(remedy.setting)}`}>
          <p>
            To accept it, set <code>{safeText(remedy.setting)}</code> in {safeText(remedy.file)}.
          </p>
          {remedy.moves.length === 0 ? (
            <p>That would move no score.</p>
          ) : (
            <details class="more" open={remedy.moves.length <= SHOWN}>
              <summary>{`That would move ${counted(remedy.moves.length, "score")}`}</summary>
              <Moves moves={remedy.moves} roster={roster} shown={Number.POSITIVE_INFINITY} />
            </details>
          )}
        </div>
      )}
    </article>
  );
}
