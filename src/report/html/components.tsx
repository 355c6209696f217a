// Small parts that the sections of the report page share.
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { VERDICT_NAMES, type Verdict } from "../../verdict.js";
import * as format from "../model/format.js";
import { MARKS, type Mark } from "../model/marks.js";
import type { Report, ReportedSubmission, ScoreChange } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeText } from "../safe-text.js";

/** What the served page has beside report.html. */
export interface Served {
  /** The addresses of the page, and of the problem's requests. */
  page: string;
  api: string;
  version: string;
  isMarkable: boolean;
  /** Where submissions arrive: the list of problems, and that of a student's submissions. */
  home?: string;
  studentLink?: (id: string) => string;
  tools: JSX.Element;
  settle(rows: ReportedSubmission[]): JSX.Element | null;
  giveBack(part: string | null, rows: ReportedSubmission[]): JSX.Element | null;
}

/** Who is who, for the whole page. */
export const Roster = createContext({
  nameOf: (id: string) => id,
  marksOf: (_: ReportedSubmission): Mark[] => [],
  /** By id. The markup refers to a submission by its position, never by text that a student chose. */
  positions: new Map<string, number>(),
  served: undefined as Served | undefined,
});

export const useRoster = () => useContext(Roster);

export type PageProps = { report: Report };
export type SubmissionProps = PageProps & { submission: ReportedSubmission; read: ReadFile };
type Parent = { children: ComponentChildren };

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
export function Name({ id, class: kind }: { id: string; class: string }): JSX.Element {
  const { positions, nameOf } = useRoster();
  const name = <bdi>{safeText(nameOf(id))}</bdi>;
  if (!positions.has(id)) return <span class={kind}>{name}</span>;
  const student = kind === "name" ? safeText(id) : undefined;
  return (
    <button type="button" class={kind} data-open={`submission-${positions.get(id)}`} data-student={student}>
      {name}
    </button>
  );
}

/** One of the report's files: its path in the run folder, or a link to download it. */
export function FileName({ file, label }: { file: string; label?: string }): ComponentChildren {
  const { served } = useRoster();
  const name = label ?? <code>{safeText(file)}</code>;
  if (!served) return name;
  return (
    <a href={`${served.page}/file?${new URLSearchParams({ path: file })}`} download>
      {name}
    </a>
  );
}

export function Names({ submissions }: { submissions: { id: string }[] }): JSX.Element {
  const chips = submissions.map(({ id }) => <Name id={id} class="chip" />);
  return <Collapsible items={chips} shown={NAMES_SHOWN} class="chips" />;
}

export function Moves({ moves, shown }: { moves: ScoreChange[]; shown: number }): JSX.Element {
  const items = moves.map((move) => (
    <span class="change">
      <Name id={move.id} class="chip" />
      {format.move(move)}
    </span>
  ));
  return <Collapsible items={items} shown={shown} class="chips moves" />;
}

export function Marks({ marks }: { marks: Mark[] }): JSX.Element[] {
  return marks.map((mark) => <span class={`mark ${mark}`}>{MARKS[mark]}</span>);
}

/** The first few items, and the rest behind "N more". `class` lays out both. */
export function Collapsible(props: {
  items: JSX.Element[];
  shown: number;
  class?: string;
}): ComponentChildren {
  // "1 more" would take as much room as the item.
  const shown = props.shown + (props.items.length === props.shown + 1 ? 1 : 0);
  const laidOut = (items: ComponentChildren) =>
    props.class ? <div class={props.class}>{items}</div> : items;
  const rest = props.items.slice(shown);
  const more = rest.length > 0 && <More summary={`${rest.length} more`}>{laidOut(rest)}</More>;
  return laidOut([props.items.slice(0, shown), more]);
}

export function More({ summary, open, children }: Parent & { summary: string; open?: boolean }): JSX.Element {
  return (
    <details class="more" open={open}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

/** A line of short facts. Those that are false or empty are left out. */
export function Facts({ items }: { items: (JSX.Element | string | false | null)[] }): JSX.Element {
  const shown = items.map((item) => item && <li>{typeof item === "string" ? safeText(item) : item}</li>);
  return <ul class="facts">{shown}</ul>;
}

export function Section(props: Parent & { id: string; title: string; lead: string }): JSX.Element {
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

/** A section of one submission's details. */
export function Topic(props: Parent & { title: string; facts?: (string | false)[] }): JSX.Element {
  return (
    <section>
      <h3>
        {props.title} {props.facts && <span>{props.facts.filter(Boolean).join(", ")}</span>}
      </h3>
      {props.children}
    </section>
  );
}

/** A reason as a sentence of its own. */
export function sentence(text: string): string {
  return safeText(text).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

/** The strip at the top of every page. */
export function Bar({ children }: Parent): JSX.Element {
  return (
    <header class="bar">
      <div class="page">
        <span class="brand">
          <Icon name="check" />
          verdict
        </span>
        {children}
      </div>
    </header>
  );
}
