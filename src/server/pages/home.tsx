// The list of open problems, each with its deadline and how the reader is doing.

import type { JSX } from "preact";
import type { Person } from "../../classroom/platforms/platform.js";
import { TEACHER } from "../../classroom/served/served-course.js";
import { safeText } from "../../report/safe-text.js";
import type { Site } from "../site.js";
import { told } from "../student/told.js";
import type { Work } from "../student/work.js";
import { Terms } from "./problem.js";
import { Outcome } from "./submissions.js";

export function Home({ all, site, user }: { all: Work[]; site: Site; user: Person }): JSX.Element {
  if (all.length === 0) return <p>No problem is open yet.</p>;
  return (
    <ul class="problems">
      {all.map((work) => {
        const { problem, submissions, counts } = work;
        const counted = submissions.find(({ seq }) => seq === counts);
        return (
          <li class="card">
            <div>
              <h2>
                <a href={problem.url}>{safeText(problem.name)}</a>
              </h2>
              <Terms work={work} />
            </div>
            {counted ? (
              <Outcome of={told(work, counted, site.queue)} />
            ) : (
              <span class="faint">Nothing submitted</span>
            )}
            {user.id === TEACHER && (
              <a class="button" href={`${problem.url}/report`}>
                Class and marks
              </a>
            )}
          </li>
        );
      })}
    </ul>
  );
}
