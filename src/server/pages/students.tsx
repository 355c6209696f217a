// The teacher's page of students and their links.

import type { JSX } from "preact";
import { TEACHER } from "../../classroom/served/served-course.js";
import { safeText } from "../../report/safe-text.js";
import type { Accounts } from "../people/accounts.js";

export function Students({ accounts }: { accounts: Accounts }): JSX.Element {
  const everyone = [...accounts.students(), { id: TEACHER, name: "You, the teacher", isAdded: 0 }];
  return (
    <div id="students">
      <section class="card">
        <header>
          <h2>Add a student</h2>
        </header>
        <form id="add-student" class="row">
          <label>
            Id <input name="id" required maxLength={200} />
          </label>
          <label>
            Name <input name="name" maxLength={200} />
          </label>
          <button type="submit" class="button primary">
            Add
          </button>
          <span class="faint">Or add rows to the course's roster.</span>
        </form>
        <p id="refusal" role="alert" />
      </section>
      <section class="card wide">
        <header>
          <h2>Links</h2>
          <span class="faint">Whoever has a link is its owner, so send each student only theirs.</span>
          <a class="button" href="/links.csv">
            Download links.csv
          </a>
        </header>
        <table class="list">
          <thead>
            <tr>
              {["Name", "Id", "Link", "Change"].map((title) => (
                <th scope="col">{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {everyone.map(({ id, name, isAdded }) => (
              <tr data-id={id} data-name={safeText(name)}>
                <th scope="row">
                  <bdi>{safeText(name)}</bdi>
                </th>
                <td>
                  <bdi>{safeText(id)}</bdi>
                </td>
                <td>
                  <input readOnly value={accounts.linkOf(id)} aria-label={`The link of ${safeText(name)}`} />
                </td>
                <td>
                  <button type="button" class="link" data-change="link">
                    Replace the link
                  </button>{" "}
                  {isAdded === 1 && (
                    <button type="button" class="link" data-change="remove">
                      Remove
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}
