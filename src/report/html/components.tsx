// Small parts that the sections of the report page share.
import type { ComponentChildren, JSX } from "preact";
import { VERDICT_NAMES, type Verdict } from "../../verdict.js";
import { formatMove } from "../model/figures.js";
import { MARKS, type Mark } from "../model/marks.js";
import type { Report, ReportedSubmission, ScoreChange } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeText } from "../safe-text.js";

export interface Roster {
  nameOf: (id: string) => string;
  marksOf: (submission: ReportedSubmission) => Mark[];
  /** By id. The markup refers to a submission by its position, never by text that a student chose. */
  positions: Map<string, number>;
}

export interface PageProps {
  report: Report;
  roster: Roster;
}

export interface SubmissionProps extends PageProps {
  submission: ReportedSubmission;
  read: ReadFile;
}

const NAMES_SHOWN = 6;

const ICONS = {
  check: "M4 8.5l2.7 2.7L12 5.3",
  alert: "M8 2.2l6.3 11H1.7zM8 6.6v3M8 11.3v.1",
  theme: "M13.5 9.6A5.8 5.8 0 016.4 2.5a5.8 5.8 0 107.1 7.1z",
  search: "M7 12A5 5 0 107 2a5 5 0 000 10zM10.7 10.7L14 14",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  close: "M4 4l8 8M12 4l-8 8",
};

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Badge({ verdict }: { verdict: Verdict | null }): JSX.Element {
  return (
    <abbr class={`badge ${verdict ?? "none"}`} title={verdictName(verdict)}>
      {verdict ?? "n/a"}
    </abbr>
  );
}

export function verdictName(verdict: Verdict | null): string {
  return verdict === null ? "Not judged" : VERDICT_NAMES[verdict];
}

/** A submission's name, which opens its details. */
export function Name(props: { id: string; roster: Roster; class: string }): JSX.Element {
  const { id, roster, class: className } = props;
  const position = roster.positions.get(id);
  const name = <bdi>{safeText(roster.nameOf(id))}</bdi>;
  if (position === undefined) return <span class={className}>{name}</span>;
  return (
    <button
      type="button"
      class={className}
      data-open={`submission-${position}`}
      data-student={className === "name" ? safeText(id) : undefined}
    >
      {name}
    </button>
  );
}

export function Names(props: { submissions: { id: string }[]; roster: Roster }): JSX.Element {
  const chips = props.submissions.map(({ id }) => <Name id={id} roster={props.roster} class="chip" />);
  return (
    <div class="chips">
      <Collapsible items={chips} shown={NAMES_SHOWN} class="chips" />
    </div>
  );
}

export function Moves(props: { moves: ScoreChange[]; roster: Roster; shown: number }): JSX.Element {
  const items = props.moves.map((move) => (
    <span class="change">
      <Name id={move.id} roster={props.roster} class="chip" />
      {formatMove(move)}
    </span>
  ));
  return (
    <div class="chips moves">
      <Collapsible items={items} shown={props.shown} class="chips moves" />
    </div>
  );
}

export function Marks({ marks }: { marks: Mark[] }): JSX.Element {
  return (
    <>
      {marks.map((mark) => (
        <span class={`mark ${mark}`}>{MARKS[mark]}</span>
      ))}
    </>
  );
}

/** The first few items, and the rest behind "N more". */
export function Collapsible(props: { items: JSX.Element[]; shown: number; class: string }): JSX.Element {
  // "1 more" would take as much room as the item.
  const shown = props.shown + (props.items.length === props.shown + 1 ? 1 : 0);
  const rest = props.items.slice(shown);
  return (
    <>
      {props.items.slice(0, shown)}
      {rest.length > 0 && (
        <details class="more">
          <summary>{`${rest.length} more`}</summary>
          <div class={props.class}>{rest}</div>
        </details>
      )}
    </>
  );
}

export function Section(props: {
  id: string;
  title: string;
  lead: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section id={props.id} aria-labelledby={`${props.id}-title`}>
      <header class="section-head">
        <h2 id={`${props.id}-title`}>{props.title}</h2>
        <p>{props.lead}</p>
      </header>
      {props.children}
    </section>
  );
}

/** A reason as a sentence of its own. */
export function sentence(text: string): string {
  return safeText(text).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}
