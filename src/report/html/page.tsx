// Puts report.html together: one file that needs no network.

import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { cached } from "../../cached.js";
import { termsOf, titleOf } from "../model/figures.js";
import { marksIn } from "../model/marks.js";
import { namesOf } from "../model/mistakes.js";
import { describeIsolation } from "../model/needs-review.js";
import type { Report } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeText } from "../safe-text.js";
import { pageAssets } from "./assets.js";
import { Bar, Facts, Icon, type PageProps, Roster, type Served, useRoster } from "./components.js";
import { Detail } from "./detail.js";
import { Grid } from "./grid.js";
import { Mistakes } from "./mistakes.js";
import { NeedsReview } from "./needs-review.js";
import { Overview } from "./overview.js";
import { SideBySide, Similarity } from "./similarity.js";

/**
 * `report.html`, in pieces. The markup of each submission's details is kept as plain text until it is opened:
 * parsing all of it would take a large class seconds. Rendered markup cannot end its script element, as
 * every "<" in a text is escaped. `details` keeps that markup, by the students' ids, for one who renders it again.
 */
export function* renderPage(
  report: Report,
  read: ReadFile,
  details?: Map<string, string>,
): Generator<string> {
  const markupOf = rendererFor(report);
  const stored = (id: string, part: JSX.Element): string =>
    `\n<script type="text/html" id="${id}">${markupOf(part)}</script>`;
  function* body(): Generator<string> {
    for (const [position, submission] of report.submissions.entries()) {
      const make = () =>
        stored(`submission-${position}`, <Detail report={report} submission={submission} read={read} />);
      yield details ? cached(details, submission.id, make) : make();
    }
    for (const [position, pair] of report.similarity?.entries() ?? [])
      yield stored(`pair-${position}`, <SideBySide pair={pair} />);
    // After the stored markup, so that a browser does not lay the page out again and again while reading that.
    yield `\n${markupOf(<Body report={report} />)}`;
  }
  yield* documentOf(titleOf(report), pageAssets(), body());
}

export function* documentOf(
  title: string,
  { style, script, policy }: { style: string; script: string; policy?: string },
  body: Iterable<string>,
): Generator<string> {
  const head = (
    <>
      <meta charSet="utf-8" />
      {policy && <meta http-equiv="Content-Security-Policy" content={policy} />}
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{`${safeText(title)} · verdict`}</title>
      <link rel="icon" href="data:," />
    </>
  );
  yield `<!doctype html>\n<html lang="en"><head>${render(head)}<style>${style}</style></head><body>\n`;
  yield* body;
  yield `\n<script type="module">${script}</script>`;
  yield "\n</body></html>\n";
}

/** Renders any part of one report's page. */
export function rendererFor(report: Report, served?: Served): (part: JSX.Element) => string {
  const positions = new Map(report.submissions.map(({ id }, position) => [id, position]));
  const roster = { nameOf: namesOf(report), marksOf: marksIn(report), positions, served };
  return (part) => render(<Roster.Provider value={roster}>{part}</Roster.Provider>);
}

export function Body(props: PageProps): JSX.Element {
  const { served } = useRoster();
  const { report } = props;
  const { problem } = report;
  const title = titleOf(report);
  const facts = [title !== problem.name && problem.name, ...termsOf(report), `Seed ${report.seed}`];
  return (
    <>
      <Bar>
        <nav aria-label="Sections">
          {served?.home && <a href={served.home}>Problems</a>}
          <a href="#overview">Overview</a>
          {report.mistakes.length > 0 && <a href="#mistakes">Mistakes</a>}
          <a href="#submissions">Submissions</a>
          {report.similarity && <a href="#similarity">Similarity</a>}
        </nav>
        <IconButton id="theme" aria-label="Dark theme" aria-pressed="false" />
      </Bar>
      <main class="page" data-api={served?.api} data-version={served?.version}>
        {served && (
          <div id="alerts" role="alert">
            <p class="notice unsaved" hidden />
          </div>
        )}
        <header class="masthead" id="overview">
          <h1>{safeText(title)}</h1>
          <Facts items={[...facts, `Isolation: ${describeIsolation(report)}`]} />
        </header>
        {served?.tools}
        <NeedsReview {...props} />
        <Overview {...props} />
        <Mistakes {...props} />
        <Grid {...props} />
        <Similarity {...props} />
        <footer>
          This page is for the teacher: it shows every submission and the secret tests. What each student may
          see is in {served ? <code>feedback.zip</code> : ["the ", <code>feedback</code>, " folder"]}.
        </footer>
      </main>
      {/* The empty frame in which a submission, or a pair of them, opens. */}
      <dialog id="drawer" aria-labelledby="drawer-title">
        <div class="controls">
          <bdi id="who" />
          <span id="place" />
          <IconButton id="previous" aria-label="Previous" title="Previous (k)" />
          <IconButton id="next" aria-label="Next" title="Next (j)" />
          <IconButton id="close" aria-label="Close" title="Close (Esc)" />
        </div>
        {served && <p class="notice unsaved" hidden />}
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
