// What the database remembers of each problem that was served.

import type { Database } from "./database.js";

export interface StoredProblem {
  id: string;
  /** The absolute path of `--course`. */
  course: string | null;
  isOneOfSeveral: 0 | 1;
  /** The key of the suite that it is judged on. */
  suite: string;
}

export function problemsIn(db: Database): StoredProblem[] {
  return db.all("SELECT id, course, isOneOfSeveral, suite FROM problems");
}

export function storeProblem(db: Database, { id, course, isOneOfSeveral, suite }: StoredProblem): void {
  const update = "UPDATE SET course = ?2, isOneOfSeveral = ?3, suite = ?4";
  db.run(
    `INSERT INTO problems VALUES (?1,?2,?3,?4,'{}') ON CONFLICT DO ${update}`,
    id,
    course,
    isOneOfSeveral,
    suite,
  );
}

/** What its report carries over from the one before. */
export function historyOf<History>(db: Database, id: string): Partial<History> {
  const [found] = db.all<{ history: string }>("SELECT history FROM problems WHERE id = ?", id);
  return JSON.parse(found?.history ?? "{}");
}

export function storeHistory(db: Database, id: string, history: object): void {
  db.run("UPDATE problems SET history = ? WHERE id = ?", JSON.stringify(history), id);
}
