import type { JSX } from "preact";
import type { Person } from "../../classroom/platforms/platform.js";
import * as format from "../../report/model/format.js";
import { safeText } from "../../report/safe-text.js";
import { counted } from "../../text.js";
import type { ServedProblem } from "../judging/served-problem.js";
import { type Cell, type Scoreboard, scoreboardsOf } from "../student/scoreboard.js";
import { fragment } from "./frame.js";

/** A large board changes with every verdict and is watched by everyone, so it is drawn at most this often. */
const LARGE = { rows: 50, everyMs: 2000 };

/** Gives the boards of these problems, with the reader's row marked. Readers share one drawing. */
export function scoreboardView(): (problems: ServedProblem[], reader: Person) => JSX.Element {
  const drawn = new Map<string, { version: string; untilMs: number; html: string; ids: string[] }>();
  return (problems, reader) => {
    const [key, version] = [
      problems.map(({ url }) => url).join(),
      problems.map((each) => each.version()).join(),
    ];
    let known = drawn.get(key);
    if (!known || (known.version !== version && known.untilMs <= performance.now())) {
      const boards = scoreboardsOf(problems);
      const ids = boards.flatMap(({ rows }) => rows.map(({ id }) => id));
      const untilMs = ids.length > LARGE.rows ? performance.now() + LARGE.everyMs : 0;
      known = { version, untilMs, html: fragment(<Scoreboards boards={boards} />), ids };
      drawn.set(key, known);
    }
    const { html, ids } = known;
    let at = 0;
    const marked = html.replace(/<tr class="rank"/g, (tag) =>
      ids[at++] === reader.id ? `${tag} aria-current="true"` : tag,
    );
    return <div id="scoreboards" dangerouslySetInnerHTML={{ __html: marked }} />;
  };
}

function Scoreboards({ boards }: { boards: Scoreboard[] }): JSX.Element {
  return (
    <>
      {boards.map(({ kind, problems, rows }) => {
        const titles = [
          "Rank",
          "Name",
          ...(kind === "icpc" ? ["Solved", "Minutes"] : ["Points"]),
          ...problems,
        ];
        return (
          <section class="card wide" aria-label={kind === "icpc" ? "By problems solved" : "By points"}>
            <table class="list">
              <thead>
                <tr>
                  {titles.map((title) => (
                    <th scope="col">{safeText(title)}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map(({ name, rank, points, minutes, cells }) => (
                  <tr class="rank">
                    <td>{rank}</td>
                    <th scope="row">
                      <bdi>{safeText(name)}</bdi>
                    </th>
                    <td>
                      <b>{format.points(points)}</b>
                    </td>
                    {kind === "icpc" && <td>{minutes}</td>}
                    {cells.map((cell) => (
                      <td class={cell?.isSolved ? "solved" : undefined}>{cell && textOf(cell, kind)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
            {rows.length === 0 && <p class="faint">Nobody has a result yet.</p>}
          </section>
        );
      })}
    </>
  );
}

function textOf({ points, isSolved, tries, minutes }: Cell, kind: Scoreboard["kind"]): string {
  if (kind === "points") return format.points(points);
  return `${isSolved ? `✓ ${minutes} min, ` : ""}${counted(tries, "try", "tries")}`;
}
