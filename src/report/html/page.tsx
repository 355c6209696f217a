// Puts report.html together: one file that needs no network.

import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { termsOf, titleOf } from "../model/figures.js";
import { marksIn } from "../model/marks.js";
import { namesOf } from "../model/mistakes.js";
import { describeIsolation } from "../model/needs-review.js";
import type { Report } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeText } from "../safe-text.js";
import { pageAssets } from "./assets.js";
import { Facts, Icon, type PageProps, Roster } from "./components.js";
import { Detail } from "./detail.js";
import { Grid } from "./grid.js";
import { Mistakes } from "./mistakes.js";
import { NeedsReview } from "./needs-review.js";
import { Overview } from "./overview.js";
import { SideBySide, Similarity } from "./similarity.js";

/**
 * `report.html`, in pieces. The markup of each submission's details is kept as plain text until it is opened:
 * parsing all of it would take a large class seconds. Rendered markup cannot end its script element, as
 * every "<" in a text is escaped.
 */
export function* renderPage(report: Report, read: ReadFile): Generator<string> {
  const { style, script, policy } = pageAssets();
  const positions = new Map(report.submissions.map(({ id }, position) => [id, position]));
  const roster = { nameOf: namesOf(report), marksOf: marksIn(report), positions };
  const markupOf = (part: JSX.Element): string =>
    render(<Roster.Provider value={roster}>{part}</Roster.Provider>);
  const stored = (id: string, part: JSX.Element): string =>
    `\n<script type="text/html" id="${id}">${markupOf(part)}</script>`;
  const head = (
    <>
      <meta charSet="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={policy} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{`${safeText(titleOf(report))} · verdict`}</title>
      <link rel="icon" href="data:," />
    </>
  );
  yield `<!doctype html>\n<html lang="en"><head>${render(head)}<style>${style}</style></head><body>\n`;
  for (const [position, submission] of report.submissions.entries())
    yield stored(`submission-${position}`, <Detail report={report} submission={submission} read={read} />);
  for (const [position, pair] of report.similarity?.entries() ?? [])
    yield stored(`pair-${position}`, <SideBySide pair={pair} />);
  // After the stored markup, so that a browser does not lay the page out again and again while reading that.
  yield `\n${markupOf(<Body report={report} />)}`;
  yield `\n<script type="module">${script}</script>`;
  yield "\n</body></html>\n";
}

function Body(props: PageProps): JSX.Element {
  const { report } = props;
  const { problem } = report;
  const title = titleOf(report);
  const facts = [title !== problem.name && problem.name, ...termsOf(report), `Seed ${report.seed}`];
  return (
    <>
      <header class="bar">
        <div class="page">
          <span class="brand">
            <Icon name="check" />
            verdict
          </span>
          <nav aria-label="Sections">
            <a href="#overview">Overview</a>
            {report.mistakes.length > 0 && <a href="#mistakes">Mistakes</a>}
            <a href="#submissions">Submissions</a>
            {report.similarity && <a href="#similarity">Similarity</a>}
          </nav>
          <IconButton id="theme" aria-label="Dark theme" aria-pressed="false" />
        </div>
      </header>
      <main class="page">
        <header class="masthead" id="overview">
          <h1>{safeText(title)}</h1>
          <Facts items={[...facts, `Isolation: ${describeIsolation(report)}`]} />
        </header>
        <NeedsReview {...props} />
        <Overview {...props} />
        <Mistakes {...props} />
        <Grid {...props} />
        <Similarity {...props} />
        <footer>
          This page is for the teacher: it shows every submission and the secret tests. What each student may
          see is in the <code>feedback</code> folder.
        </footer>
      </main>
      {/* The empty frame in which a submission, or a pair of them, opens. */}
      <dialog id="drawer" aria-labelledby="drawer-title">
        <div class="controls">
          <span id="place" />
          <IconButton id="previous" aria-label="Previous" title="Previous (k)" />
          <IconButton id="next" aria-label="Next" title="Next (j)" />
          <IconButton id="close" aria-label="Close" title="Close (Esc)" />
        </div>
        <div id="content" tabIndex={-1} />
      </dialog>
    </>
  );
}

function IconButton(props: { id: "theme" | "previous" | "next" | "close"; title?: string }): JSX.Element {
  return (
    <button type="button" class="icon-button" {...props}>
      <Icon name={props.id} />
    </button>
  );
}
