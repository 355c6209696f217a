// Who may sign in: the teacher, the rosters' students and those who were added. Their links are kept in two files.

import { renameSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { toCsv } from "../../classroom/gradebooks/gradebook.js";
import type { Person } from "../../classroom/platforms/platform.js";
import { idKey } from "../../classroom/policy/ids.js";
import type { Database } from "../../classroom/served/database.js";
import { type Account, accountsIn, TEACHER } from "../../classroom/served/served-course.js";
import { UsageError } from "../../errors.js";
import { Keys, linkFor, newToken } from "./keys.js";

const SAVE =
  "INSERT INTO people VALUES (?1,?2,?3,?4) ON CONFLICT DO UPDATE SET name = ?2, token = ?3, isAdded = ?4";

export class Accounts {
  readonly keys = new Keys();
  readonly linksFile: string;
  readonly #all: Map<string, Account>;
  #enrolled: string[] = [];

  constructor(
    private readonly db: Database,
    private readonly url: URL,
  ) {
    this.linksFile = resolve(db.folder, "links.csv");
    this.#all = new Map(accountsIn(db).map((account) => [account.id, account]));
    if (!this.#all.has(TEACHER))
      this.#save([{ id: TEACHER, name: "Teacher", token: newToken(), isAdded: 0 }]);
  }

  students(): Account[] {
    return this.#enrolled.flatMap((id) => this.#all.get(id) ?? []);
  }

  linkOf(id: string): string {
    return linkFor(this.url, this.#find(id).token);
  }

  /** From now on only these students can sign in. One who comes back has their old link. */
  enrol(students: Person[]): void {
    const listed = new Map(students.map((student) => [student.id, student]));
    const changed = [...listed.values()].flatMap(({ id, name }): Account | [] => {
      const known = this.#all.get(id);
      return known?.name === name ? [] : { token: newToken(), isAdded: 0, ...known, id, name };
    });
    this.#save(changed);
    this.#enrolled = [...listed.keys()];
    this.#publish();
  }

  /** They can sign in once the courses are read again. */
  add({ id, name }: Person): void {
    const same = this.students().find((student) => idKey(student.id) === idKey(id));
    if (same) throw new UsageError(`${same.name} has the id ${same.id} already; give another id`);
    this.#save([{ id, name, token: newToken(), isAdded: 1 }]);
  }

  /** Their submissions stay. */
  remove(id: string): void {
    const account = this.#find(id);
    if (!account.isAdded) throw new UsageError(`${account.name} was not added here; edit the roster`);
    this.#save([{ ...account, isAdded: 0 }]);
  }

  replaceLink(id: string): void {
    this.#save([{ ...this.#find(id), token: newToken() }]);
    this.#publish();
  }

  #find(id: string): Account {
    const account = this.#all.get(id);
    if (account) return account;
    throw new UsageError(`No student has the id ${id}; the ids are in links.csv`);
  }

  #save(accounts: Account[]): void {
    if (accounts.length === 0) return;
    this.db.durably(() => {
      for (const { id, name, token, isAdded } of accounts) this.db.run(SAVE, id, name, token, isAdded);
    });
    for (const account of accounts) this.#all.set(account.id, account);
  }

  #publish(): void {
    const students = this.students();
    this.keys.admit([this.#find(TEACHER), ...students]);
    const rows = students.map(({ id, name }) => [id, name, this.linkOf(id)]);
    writeWhole(this.linksFile, toCsv([["id", "name", "link"], ...rows]));
    writeWhole(resolve(this.db.folder, "teacher-link.txt"), `${this.linkOf(TEACHER)}\n`);
  }
}

function writeWhole(path: string, text: string): void {
  writeFileSync(`${path}.draft`, text, { mode: 0o600 });
  renameSync(`${path}.draft`, path);
}
