// The report page's cards of common mistakes, each with its cause, its counterexample and who made it.
import type { JSX } from "preact";
import { counted } from "../../text.js";
import { mistakesOf, type ShownMistake } from "../model/mistakes.js";
import { safeText } from "../safe-text.js";
import {
  Badge,
  Collapsible,
  More,
  Moves,
  Names,
  type PageProps,
  Section,
  sentence,
  useRoster,
} from "./components.js";
import { Panes } from "./evidence.js";

const SHOWN = 6;
const SIZE = { lines: 5, width: 60 };

export function Mistakes({ report }: PageProps): JSX.Element {
  const cards = mistakesOf(report).map((mistake, at) => <Card {...mistake} number={at + 1} />);
  if (cards.length === 0) return <section id="mistakes" hidden />;
  return (
    <Section
      id="mistakes"
      title="Common mistakes"
      lead="By cause, with the smallest input that we found to show it."
    >
      <Collapsible items={cards} shown={SHOWN} class="mistakes" />
    </Section>
  );
}

function Card({ number, ...mistake }: ShownMistake & { number: number }): JSX.Element {
  const { verdict, title, part, submissions, counterexample, explanation, isForm, remedy } = mistake;
  const listed = safeText([title, !isForm && explanation].filter(Boolean).join(": "));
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
      <div id={`mistake-${number}`} data-list={listed}>
        <Names submissions={submissions} />
      </div>
      {useRoster().served?.giveBack(part, submissions)}
      {remedy && (
        <div class="remedy" id={`remedy-${number}`} data-list={`Would move with ${safeText(remedy.setting)}`}>
          <p>
            To accept it, set <code>{safeText(remedy.setting)}</code> in {safeText(remedy.file)}.
          </p>
          {remedy.moves.length === 0 ? (
            <p>That would move no score.</p>
          ) : (
            <More
              summary={`That would move ${counted(remedy.moves.length, "score")}`}
              open={remedy.moves.length <= SHOWN}
            >
              <Moves moves={remedy.moves} shown={Infinity} />
            </More>
          )}
        </div>
      )}
    </article>
  );
}
