// The SQLite file in the server's data folder: its tables, and how a query is made.

import { join } from "node:path";
import Sqlite from "libsql";
import { cached } from "../../cached.js";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { DATABASE } from "./data-folder.js";

/** Migration n takes version n - 1 to n. A released one never changes: add another. */
const MIGRATIONS = [
  `CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT NOT NULL, token TEXT NOT NULL, isAdded INTEGER NOT NULL);
   CREATE TABLE problems (
     id TEXT PRIMARY KEY, course TEXT, isOneOfSeveral INTEGER NOT NULL, suite TEXT NOT NULL, history TEXT NOT NULL);
   CREATE TABLE suites (key TEXT PRIMARY KEY, json TEXT NOT NULL);
   CREATE TABLE submissions (
     seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, problem TEXT NOT NULL, student TEXT NOT NULL,
     team TEXT, timeMs INTEGER NOT NULL, bytes INTEGER NOT NULL, judgedBytes INTEGER,
     todo INTEGER, suite TEXT, verdict TEXT, earned REAL);
   CREATE INDEX byStudent ON submissions (student);
   CREATE TABLE owners (
     problem TEXT, owner TEXT, seq INTEGER REFERENCES submissions, PRIMARY KEY (problem, owner, seq)) WITHOUT ROWID;
   CREATE INDEX bySubmission ON owners (seq);
   CREATE INDEX unfinished ON submissions (todo, problem) WHERE todo IS NOT NULL;
   CREATE INDEX unjudged ON submissions (problem) WHERE verdict = 'JE';
   CREATE TABLE files (
     submission INTEGER NOT NULL REFERENCES submissions, path TEXT NOT NULL, bytes BLOB NOT NULL,
     PRIMARY KEY (submission, path));
   CREATE TABLE results (submission INTEGER PRIMARY KEY REFERENCES submissions, json TEXT NOT NULL);`,
];

type Value = string | number | Buffer | null;

export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  /** Makes the file if there is none, and brings an older one up to date. */
  constructor(readonly folder: string) {
    const path = join(folder, DATABASE);
    try {
      this.#sqlite = new Sqlite(path);
      this.#sqlite.exec("PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
      const version = this.all<{ user_version: number }>("PRAGMA user_version")[0]?.user_version ?? 0;
      if (version > MIGRATIONS.length)
        throw new UsageError(`${path}: was written by a newer verdict; update verdict to open it`);
      for (const [at, sql] of MIGRATIONS.entries())
        if (at >= version) this.durably(() => this.#sqlite.exec(`${sql}; PRAGMA user_version = ${at + 1}`));
    } catch (error) {
      if (error instanceof UsageError) throw error;
      throw new UsageError(
        `${path}: cannot be opened (${messageOf(error)}); check its folder's permissions, or restore it from a backup`,
      );
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return cached(this.#statements, sql, () => this.#sqlite.prepare(sql)).all(values) as Row[];
  }

  run(sql: string, ...values: Value[]): number {
    return Number(cached(this.#statements, sql, () => this.#sqlite.prepare(sql)).run(values).lastInsertRowid);
  }

  /** All of the work or none. A power cut may undo it, so it is for what can be worked out again. */
  atomically<T>(work: () => T): T {
    this.#sqlite.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.#sqlite.exec("COMMIT");
      return result;
    } finally {
      // A full disk has rolled it back already. The library's own `transaction` would then hide that error.
      if (this.#sqlite.inTransaction) this.#sqlite.exec("ROLLBACK");
    }
  }

  /** The same, and on disk when it returns. */
  durably<T>(work: () => T): T {
    this.#sqlite.exec("PRAGMA synchronous = FULL");
    try {
      return this.atomically(work);
    } finally {
      this.#sqlite.exec("PRAGMA synchronous = NORMAL");
    }
  }

  close(): void {
    // The connection lasts until its statements are collected, so closing alone would leave the log unmerged.
    this.#sqlite.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
    this.#sqlite.close();
  }
}

/** Keeps a second server out of the folder, until the result is called or this process ends in any way. */
export function lockFolder(folder: string): () => void {
  const lock = new Sqlite(join(folder, "lock"));
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (codeOf(error) !== "SQLITE_BUSY") throw error;
    throw new UsageError(
      `${folder}: another server is using it; stop that one, or choose another with --data`,
    );
  }
  return () => lock.close();
}
