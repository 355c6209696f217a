// The course of a served problem: which files say it, and who its students are.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { groupBy } from "../../group-by.js";
import type { Part } from "../../problem/settings/part.js";
import type { Languages } from "../../program/languages.js";
import type { Person } from "../platforms/platform.js";
import type { Course, CourseFile, RosterRow, Timing } from "../policy/course.js";
import { idKey, nameKey } from "../policy/ids.js";
import { loadBareCourse } from "../policy/load-course.js";
import type { Database } from "./database.js";

/** No student's id is empty. */
export const TEACHER = "";

export interface Account extends Person {
  token: string;
  /** 1 for a student whom the teacher added in the browser. The others are there while a roster lists them. */
  isAdded: 0 | 1;
}

export function accountsIn(db: Database): Account[] {
  return db.all<Account>("SELECT * FROM people ORDER BY rowid");
}

export function ownCourseFile(problem: string): string {
  return resolve(join(problem, "course.yaml"));
}

/** The problem's own file adds to the shared one. What is about one assignment cannot be said for several. */
export function courseFilesOf(shared: string | null, problem: string, isOneOfSeveral: boolean): CourseFile[] {
  const own = ownCourseFile(problem);
  const ignored: CourseFile["ignored"] = isOneOfSeveral ? ["title", "starter"] : [];
  return [
    ...(shared === null || resolve(shared) === own ? [] : [{ path: shared, ignored }]),
    ...(existsSync(own) ? [{ path: own }] : []),
  ];
}

/** Its roster has the added students too. The server knows when a submission came, so no worksheet is asked. */
export async function loadServedCourse(
  files: CourseFile[],
  { languages, parts }: { languages: Languages; parts: Part[] },
  db: Database,
): Promise<Course> {
  const course = await loadBareCourse(files, languages, parts);
  const { path = db.folder, students = [], warnings = [] } = course.roster ?? {};
  const accounts = accountsIn(db).filter(({ id }) => id !== TEACHER);
  const listed = underStoredIds(students, accounts);
  const ids = new Set(listed.map(({ id }) => id));
  const added = accounts.flatMap(({ id, name, isAdded }) =>
    isAdded && !ids.has(id) ? { id, name, otherIds: [] } : [],
  );
  return { ...course, timingsOf: undefined, roster: { path, students: [...listed, ...added], warnings } };
}

/** A spreadsheet that saves 007 as 7 must not part a student from their link and their work. */
function underStoredIds(students: RosterRow[], accounts: Account[]): RosterRow[] {
  const [listed, stored] = [students, accounts].map((all) => new Set(all.map(({ id }) => id)));
  const unlisted = groupBy(
    accounts.filter(({ id }) => !listed?.has(id)),
    ({ id }) => idKey(id),
  );
  return students.map((row) => {
    const [same, other] = (!stored?.has(row.id) && unlisted.get(idKey(row.id))) || [];
    const isSame = same && !other && (row.name === row.id || nameKey(row.name) === nameKey(same.name));
    return isSame ? { ...row, id: same.id } : row;
  });
}

/**
 * The class, by the id under which each one's submissions are stored. Whoever has submitted stays in it after leaving
 * the roster. Those with one `folder` are a team. A teacher's own tries stand in until there is a student.
 */
export function classOf(course: Course, accounts: Account[], submitters: string[]): Map<string, Timing> {
  const listed = course.roster?.students ?? [];
  const teams = groupBy(listed, ({ folder }) => folder);
  const timingOf = ({ id, name }: Person, team?: string[]): Timing => {
    return { id, name, team, time: null, flaggedLate: false, isAbsent: true };
  };
  const students = new Map(
    listed.map((row) => {
      const team = (row.folder !== undefined && teams.get(row.folder)?.map(({ id }) => id)) || [];
      return [row.id, timingOf(row, team.length > 1 ? team : undefined)];
    }),
  );
  const unlisted = new Set(submitters.filter((id) => id !== TEACHER && !students.has(id)));
  for (const account of accounts) if (unlisted.has(account.id)) students.set(account.id, timingOf(account));
  if (students.size === 0 && submitters.includes(TEACHER)) students.set(TEACHER, teacherAsStudent());
  return students;
}

export function teacherAsStudent(): Timing {
  return { id: "teacher", name: "Teacher", time: null, flaggedLate: false };
}
