// The report page's list of submissions: its search, its filters, the table and its key.
import type { JSX } from "preact";
import { counted } from "../../text.js";
import { VERDICT_NAMES, VERDICTS } from "../../verdict.js";
import { classFigures, isBorderline } from "../model/figures.js";
import { MARKS } from "../model/marks.js";
import { Icon, type PageProps, Section, useRoster, verdictName } from "./components.js";
import { ROWS_AT_FIRST, Table } from "./grid-table.js";

export function Grid({ report }: PageProps): JSX.Element {
  const { submissions } = report;
  const occurring = new Set(submissions.flatMap(({ results }) => results.map(({ verdict }) => verdict)));
  const marks = submissions.flatMap(useRoster().marksOf);
  return (
    <Section id="submissions" title="Submissions" lead="Open one for its source, its diff and its times.">
      <div class="card grid-card">
        <div class="toolbar">
          <label class="search">
            <Icon name="search" />
            <input
              type="search"
              id="search"
              name="search"
              autocomplete="off"
              placeholder="Search names and reasons"
              aria-label="Search submissions"
            />
            <kbd>/</kbd>
          </label>
          <select id="filter" name="verdict" autocomplete="off" aria-label="Verdict">
            <option value="">All verdicts</option>
            {classFigures(report).verdicts.map(({ verdict, count }) => (
              <option value={verdict ?? "none"}>{`${verdictName(verdict)} (${count})`}</option>
            ))}
          </select>
          <select
            id="mark"
            hidden={marks.length === 0}
            name="mark"
            autocomplete="off"
            aria-label="Late, overridden and other marks"
          >
            <option value="">Everyone</option>
            {Object.entries(MARKS).map(([mark, label]) => {
              const count = marks.filter((each) => each === mark).length;
              return count > 0 && <option value={mark}>{`${label} (${count})`}</option>;
            })}
          </select>
          <output id="shown">{counted(submissions.length, "submission")}</output>
        </div>
        <div class="scroller">
          <Table report={report} />
        </div>
        <p id="no-match" hidden>
          No submission matches.
        </p>
        <button type="button" id="more" hidden={submissions.length <= ROWS_AT_FIRST}>
          Show more
        </button>
        <ul class="key">
          {VERDICTS.filter((verdict) => occurring.has(verdict)).map((verdict) => (
            <li class={verdict}>
              <i>{verdict === "AC" ? "✓" : verdict.charAt(0)}</i>
              {VERDICT_NAMES[verdict]}
            </li>
          ))}
          <li class="unrun">
            <i />
            Not run
          </li>
          {submissions.some(isBorderline) && <li>* Borderline</li>}
        </ul>
      </div>
    </Section>
  );
}
