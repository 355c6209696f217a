// Ranks the students on the open problems that have `standings`. Only the tests count, and never a teacher's mark.

import type { Person } from "../../classroom/platforms/platform.js";
import type { Course, Timing } from "../../classroom/policy/course.js";
import { hasWork, timingAt } from "../../classroom/served/counted.js";
import { groupBy } from "../../group-by.js";
import { rounded } from "../../score.js";
import type { ServedProblem } from "../judging/served-problem.js";
import { outcomeByTests } from "./told.js";

export interface Scoreboard {
  kind: NonNullable<Course["standings"]>;
  problems: string[];
  rows: (Person & { rank: number; points: number; minutes: number; cells: (Cell | null)[] })[];
}

/** In `icpc`, a solved problem is one point, and `minutes` has the penalty for its earlier `tries`. */
export interface Cell {
  points: number;
  isSolved: boolean;
  tries: number;
  minutes: number;
}

const PENALTY_MINUTES = 20;

/** One for each kind of standings that is in use. */
export function scoreboardsOf(open: ServedProblem[]): Scoreboard[] {
  return [...groupBy(open, ({ policy }) => policy.course.standings)].flatMap(([kind, problems]) => {
    if (kind === null) return [];
    const starts = problems.map(
      ({ id, policy, submissions }) => policy.course.opens?.toMillis() ?? submissions.firstMs(id),
    );
    const people = new Map(
      problems.flatMap(({ policy }) =>
        (policy.course.roster?.students ?? []).map(({ id, name }) => [id, name]),
      ),
    );
    const rows = [...people].flatMap(([id, name]) => {
      const cells = problems.map((problem, at) => {
        const student = problem.policy.students.get(id);
        if (!student) return null;
        return kind === "points" ? pointsCell(problem, student) : icpcCell(problem, student, starts[at] ?? 0);
      });
      const total = (key: "points" | "minutes") =>
        rounded(
          cells.reduce((sum, cell) => sum + (cell?.[key] ?? 0), 0),
          "reported",
        );
      // Who has not handed in is nobody's business.
      return cells.some(Boolean)
        ? { id, name, cells, rank: 0, points: total("points"), minutes: total("minutes") }
        : [];
    });
    rows.sort((a, b) => b.points - a.points || a.minutes - b.minutes);
    for (const [at, row] of rows.entries()) {
      const above = rows[at - 1];
      row.rank = above?.points === row.points && above.minutes === row.minutes ? above.rank : at + 1;
    }
    return { kind, problems: problems.map(({ name }) => name), rows };
  });
}

function pointsCell(problem: ServedProblem, student: Timing): Cell | null {
  const tried = problem.counting.countedFor(student.id, student);
  const { score = null, verdict } = tried ? outcomeByTests(problem, student, tried) : {};
  return score === null ? null : { points: score, isSolved: verdict === "AC", tries: 0, minutes: 0 };
}

/** A compile error or a judge error costs no time, and a late submission is not in the contest. */
function icpcCell(
  { policy: { course }, counting }: ServedProblem,
  student: Timing,
  startMs: number,
): Cell | null {
  const tries = counting
    .triesOf(student.id)
    .filter(
      (each) =>
        hasWork(each) &&
        !timingAt(course, student, each).flaggedLate &&
        each.verdict !== "CE" &&
        each.verdict !== "JE",
    )
    .sort((a, b) => a.seq - b.seq);
  if (tries.length === 0) return null;
  const at = tries.findIndex(({ verdict }) => verdict === "AC");
  const solvedMs = tries[at]?.timeMs;
  if (solvedMs === undefined) return { points: 0, isSolved: false, tries: tries.length, minutes: 0 };
  const minutes = Math.max(0, Math.floor((solvedMs - startMs) / 60_000)) + PENALTY_MINUTES * at;
  return { points: 1, isSolved: true, tries: at + 1, minutes };
}
