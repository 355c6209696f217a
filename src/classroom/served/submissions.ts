// The stored submissions: their files, what is left to do for each, and their results.

import { randomUUID } from "node:crypto";
import type { SourceFile } from "../../program/source.js";
import type { Verdict } from "../../verdict.js";
import type { Database } from "./database.js";

/** In the order in which the work is done. The numbers are stored. */
export const TODO = { judge: 1, explain: 2, rejudge: 3, explainAgain: 4 } as const;
export type Todo = (typeof TODO)[keyof typeof TODO];

/** What decides whether a submission counts. `earned` is by the tests, in the problem's own points. */
export interface Try {
  /** Rises in the order of arrival. */
  seq: number;
  timeMs: number;
  /** As JSON, the ids of the team that it belongs to. */
  team: string | null;
  /** The key of the suite that it was judged on. */
  suite: string | null;
  verdict: Verdict | null;
  earned: number | null;
}

export interface StoredSubmission extends Try {
  /** Random, so that it tells nothing of other submissions. */
  id: string;
  problem: string;
  /** Who sent it. */
  student: string;
  todo: Todo | null;
}

type Usage = Record<"recent" | "waiting" | "bytes", number>;

const COLUMNS = "seq, id, submissions.problem, student, team, timeMs, todo, suite, verdict, earned";
const ALL = `SELECT ${COLUMNS} FROM submissions`;
const OWNED = "FROM owners JOIN submissions USING (seq) WHERE owners.problem = ?1 AND owner = ?2";
const TRIES = `SELECT seq, team, timeMs, suite, verdict, earned ${OWNED}`;

export class Submissions {
  constructor(private readonly db: Database) {}

  /** It is on disk when this returns. It belongs to this team for good, whatever becomes of the roster. */
  add(
    problem: string,
    student: string,
    timeMs: number,
    files: SourceFile[],
    members?: string[],
  ): StoredSubmission {
    const [id, todo] = [randomUUID(), TODO.judge];
    const team = members ? JSON.stringify(members) : null;
    const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
    const insert =
      "INSERT INTO submissions (id, problem, student, team, timeMs, bytes, todo) VALUES (?,?,?,?,?,?,?)";
    return this.db.durably(() => {
      const seq = this.db.run(insert, id, problem, student, team, timeMs, size, todo);
      for (const { path, bytes } of files) this.db.run("INSERT INTO files VALUES (?,?,?)", seq, path, bytes);
      for (const owner of members ?? [student])
        this.db.run("INSERT INTO owners VALUES (?,?,?)", problem, owner, seq);
      return { seq, id, problem, student, team, timeMs, todo, suite: null, verdict: null, earned: null };
    });
  }

  find(id: string): StoredSubmission | undefined {
    return this.db.all<StoredSubmission>(`${ALL} WHERE id = ?`, id)[0];
  }

  at(seq: number): StoredSubmission | undefined {
    return this.db.all<StoredSubmission>(`${ALL} WHERE seq = ?`, seq)[0];
  }

  ownersOf(seq: number): string[] {
    return this.db
      .all<{ owner: string }>("SELECT owner FROM owners WHERE seq = ?", seq)
      .map(({ owner }) => owner);
  }

  /** The latest comes first. */
  by(problem: string, owner: string): StoredSubmission[] {
    return this.db.all(`SELECT ${COLUMNS} ${OWNED} ORDER BY owners.seq DESC`, problem, owner);
  }

  /** Those that may count: all after `dueMs`, and of the others the latest, the latest with work in it and the best. */
  contenders(problem: string, owner: string, dueMs: number): Try[] {
    const first = (rest: string): string =>
      `SELECT * FROM (${TRIES} AND timeMs <= ?3 ${rest} owners.seq DESC LIMIT 1)`;
    const sql = [
      `${TRIES} AND timeMs > ?3`,
      first("ORDER BY"),
      first("AND COALESCE(verdict, earned) IS NOT NULL ORDER BY"),
      first("ORDER BY earned DESC,"),
    ];
    return this.db.all<Try>(sql.join(" UNION "), problem, owner, dueMs);
  }

  /** Up to the first that is accepted. */
  untilAccepted(problem: string, student: string): Try[] {
    const first = `SELECT MIN(seq) FROM (${TRIES} AND verdict = 'AC')`;
    return this.db.all<Try>(`${TRIES} AND seq <= COALESCE((${first}), seq)`, problem, student);
  }

  /** Everyone who has a submission to this problem. */
  students(problem: string): string[] {
    const sql =
      "SELECT id FROM people WHERE EXISTS (SELECT 1 FROM owners WHERE problem = ? AND owner = people.id)";
    return this.db.all<{ id: string }>(sql, problem).map(({ id }) => id);
  }

  /** What one student has sent: how many since then, how many wait for a verdict on `served`, and all the bytes. */
  usageOf(student: string, sinceMs: number, served: string[]): Usage {
    const waiting = `TOTAL(todo = ${TODO.judge} AND problem IN (SELECT value FROM json_each(?))) AS waiting`;
    const sql = `SELECT TOTAL(timeMs > ?) AS recent, ${waiting}, TOTAL(MAX(bytes, COALESCE(judgedBytes, 0))) AS bytes FROM submissions WHERE student = ?`;
    return this.db.all<Usage>(sql, sinceMs, JSON.stringify(served), student)[0] as Usage;
  }

  /** When the first student submitted to this problem. */
  firstMs(problem: string): number | undefined {
    const sql = "SELECT timeMs FROM submissions WHERE +problem = ? AND student <> '' ORDER BY seq LIMIT 1";
    return this.db.all<{ timeMs: number }>(sql, problem)[0]?.timeMs;
  }

  /** None, if together they have more than `mostBytes`. */
  filesOf(seq: number, mostBytes = Number.MAX_SAFE_INTEGER): SourceFile[] {
    const fits = "(SELECT bytes FROM submissions WHERE seq = ?1) <= ?2";
    const sql = `SELECT path, bytes FROM files WHERE submission = ?1 AND ${fits} ORDER BY path`;
    const rows = this.db.all<{ path: string; bytes: ArrayBuffer }>(sql, seq, mostBytes);
    return rows.map(({ path, bytes }) => ({ path, bytes: Buffer.from(bytes) }));
  }

  resultAt<Result>(seq: number): Result | undefined {
    const [found] = this.db.all<{ json: string }>("SELECT json FROM results WHERE submission = ?", seq);
    return found && JSON.parse(found.json);
  }

  /** `judgedBytes` is the size of its program, which an archive may hide. */
  record({ seq, todo, suite, verdict, earned }: StoredSubmission, result: object, judgedBytes = 0): void {
    this.db.atomically(() => {
      const sql =
        "UPDATE submissions SET todo = ?, suite = ?, verdict = ?, earned = ?, judgedBytes = ? WHERE seq = ?";
      this.db.run(sql, todo, suite, verdict, earned, judgedBytes, seq);
      this.db.run("INSERT OR REPLACE INTO results VALUES (?,?)", seq, JSON.stringify(result));
    });
  }

  /** The oldest first. */
  withTodo(todo: Todo, problem: string): StoredSubmission[] {
    return this.db.all(`${ALL} WHERE todo = ? AND problem = ? ORDER BY seq`, todo, problem);
  }

  firstWith(
    todo: Todo,
    problem: string,
    but: { students: string[]; seqs: number[] },
  ): StoredSubmission | undefined {
    const others =
      "student NOT IN (SELECT value FROM json_each(?)) AND seq NOT IN (SELECT value FROM json_each(?))";
    const sql = `${ALL} WHERE todo = ? AND problem = ? AND ${others} ORDER BY seq LIMIT 1`;
    return this.db.all<StoredSubmission>(
      sql,
      todo,
      problem,
      JSON.stringify(but.students),
      JSON.stringify(but.seqs),
    )[0];
  }

  countWith(todo: Todo, problem: string): number {
    const sql = "SELECT COUNT(*) AS count FROM submissions WHERE todo = ? AND problem = ?";
    return this.db.all<{ count: number }>(sql, todo, problem)[0]?.count ?? 0;
  }

  countJudgeErrors(problem: string): number {
    const sql = "SELECT COUNT(*) AS count FROM submissions WHERE problem = ? AND verdict = 'JE'";
    return this.db.all<{ count: number }>(sql, problem)[0]?.count ?? 0;
  }

  /** Their results stand until they are replaced. */
  queueAgain(problem: string, which: "all" | "judge errors"): void {
    const test = which === "all" ? "suite IS NOT NULL" : "verdict = 'JE'";
    this.db.run(`UPDATE submissions SET todo = ? WHERE problem = ? AND ${test}`, TODO.rejudge, problem);
  }
}
