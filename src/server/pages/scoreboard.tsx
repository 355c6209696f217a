import type { JSX } from "preact";
import type { Person } from "../../classroom/platforms/platform.js";
import * as format from "../../report/model/format.js";
import { safeText } from "../../report/safe-text.js";
import { counted } from "../../text.js";
import type { Cell, Scoreboard } from "../student/scoreboard.js";

export function Scoreboards({ boards, user }: { boards: Scoreboard[]; user: Person }): JSX.Element {
  return (
    <div id="scoreboards">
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
                {rows.map(({ id, name, rank, points, minutes, cells }) => (
                  <tr aria-current={id === user.id || undefined}>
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
    </div>
  );
}

function textOf({ points, isSolved, tries, minutes }: Cell, kind: Scoreboard["kind"]): string {
  if (kind === "points") return format.points(points);
  return `${isSolved ? `✓ ${minutes} min, ` : ""}${counted(tries, "try", "tries")}`;
}
