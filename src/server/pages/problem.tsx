// A problem's page: the statement and the shown tests beside the editor and the results.

import type { JSX } from "preact";
import type { Person } from "../../classroom/platforms/platform.js";
import type { Course } from "../../classroom/policy/course.js";
import { TEACHER } from "../../classroom/served/served-course.js";
import { Collapsible, Facts, More } from "../../report/html/components.js";
import { Panes, TextPane } from "../../report/html/evidence.js";
import * as format from "../../report/model/format.js";
import { safeText } from "../../report/safe-text.js";
import { keyOf } from "../../store/data.js";
import type { Statement } from "../handout/statement.js";
import { assetUrl } from "../http/downloads.js";
import { MOST_UPLOAD_MIB } from "../http/upload.js";
import type { ServedProblem } from "../judging/served-problem.js";
import type { Work } from "../student/work.js";
import { Time } from "./frame.js";
import { type ListProps, SubmissionList } from "./submissions.js";

const TESTS_OPEN = 4;
const MOST_TESTS = 100;
const CODE_SIZE = { lines: 400, width: 400 };
const SIZE = { lines: 40, width: 400 };

export function ProblemPage(props: ListProps & { user: Person; statements: Statement[] }): JSX.Element {
  const { work, statements, user } = props;
  const { problem } = work;
  return (
    <>
      <Terms work={work}>
        {user.id === TEACHER && <a href={`${problem.url}/report`}>Class and marks</a>}
      </Terms>
      <div class="columns">
        <div>
          {statements.map(({ part, html, pdf }) => (
            <section class="card statement" aria-label={`Statement${part ? ` of ${safeText(part)}` : ""}`}>
              {part && <h2>{safeText(part)}</h2>}
              {html && <div dangerouslySetInnerHTML={{ __html: html }} />}
              {pdf && (
                <p>
                  <a class="button" href={`${problem.url}/statement/${pdf}`}>
                    Open the statement (PDF)
                  </a>
                </p>
              )}
            </section>
          ))}
          <Handout problem={problem} />
        </div>
        <div>
          <Submit problem={problem} user={user} />
          <div id="submissions" data-from={`${problem.url}/submissions`}>
            <SubmissionList {...props} />
          </div>
        </div>
      </div>
    </>
  );
}

export function Terms({ work, children }: { work: Work; children?: JSX.Element | false }): JSX.Element {
  const { problem, due } = work;
  const { course } = problem.policy;
  const { timeLimitMs, memoryLimitMiB } = problem.loaded.ready.report.problem;
  const { opens } = course;
  const items = [
    !!opens && opens.toMillis() > Date.now() && (
      <>
        Opens to students <Time iso={opens.toJSDate().toISOString()} />
      </>
    ),
    due && (
      <>
        Due <Time iso={due.toJSDate().toISOString()} />
      </>
    ),
    due && lateTerms(course),
    `${format.limit(timeLimitMs)} and ${memoryLimitMiB} MiB a test`,
    children ?? null,
  ];
  return <Facts items={items} />;
}

function lateTerms({ late: { percentPerDay, percentIfFlagged } }: Course): string | false {
  const percent = percentPerDay ?? percentIfFlagged;
  if (!percent) return false;
  if (percent === 100) return "Late work earns nothing";
  return `Late work loses ${percent}%${percentPerDay ? " for each day begun" : ""}`;
}

function Handout({ problem: { url, loaded } }: { problem: ServedProblem }): JSX.Element | null {
  const { tests, testFiles, testCode, starter } = loaded.handout;
  if (tests.length + starter.length === 0) return null;
  const items = tests.slice(0, MOST_TESTS).map(({ name, evidence }) => (
    <div class="shown-test">
      <h3>{safeText(name)}</h3>
      {evidence && <Panes {...evidence} size={SIZE} />}
    </div>
  ));
  return (
    <section class="card">
      <header>
        <h2>{tests.length > 0 ? "Shown tests" : "Starter"}</h2>
        {starter.length > 0 && (
          <a class="button" href={`${url}/starter.zip`}>
            Download the starter
          </a>
        )}
        {testFiles.length > 0 && (
          <a class="button" href={`${url}/tests.zip`}>
            Download the tests
          </a>
        )}
      </header>
      <Collapsible items={items} shown={TESTS_OPEN} />
      {testCode.slice(0, MOST_TESTS).map(({ name, text }) => (
        <More summary={safeText(name)}>
          <TextPane title="The tests' code" text={text} size={CODE_SIZE} />
        </More>
      ))}
    </section>
  );
}

function Submit({ problem, user }: { problem: ServedProblem; user: Person }): JSX.Element {
  const { drafts, languages } = problem.loaded.handout;
  const editor = {
    script: assetUrl("editor.js"),
    draft: `draft ${keyOf(user.id, problem.id)}`,
    drafts,
    languages,
  };
  return (
    <section
      class="card"
      id="submit"
      data-to={`/api${problem.url}/submissions`}
      data-editor={JSON.stringify(editor)}
    >
      <header>
        <h2>Your solution</h2>
        <div id="files" />
        <button type="button" class="link" id="add-file">
          Add a file
        </button>
      </header>
      <form id="typed">
        <div class="row">
          <label>
            File <input id="file-name" required spellcheck={false} autocapitalize="off" />
          </label>
          <label>
            Language
            <select id="language">
              {languages.map(({ name, extensions }) => (
                <option value={extensions[0]}>{name}</option>
              ))}
              <option value="">Other</option>
            </select>
          </label>
          <button type="button" class="link" id="remove-file">
            Remove this file
          </button>
        </div>
        <div id="editor" />
        <div class="row">
          <button type="submit" class="button primary">
            Submit
          </button>
          <span class="faint" id="draft-state">
            Your draft is kept in this browser. Esc, then Tab, leaves the editor.
          </span>
        </div>
      </form>
      <form id="uploaded" class="row">
        <label>
          Or files, or a zip, up to {MOST_UPLOAD_MIB} MiB <input type="file" name="file" multiple required />
        </label>
        <button type="submit" class="button">
          Submit these files
        </button>
      </form>
      <p id="refusal" role="alert" />
      <p id="news" role="status" class="unseen" />
    </section>
  );
}
