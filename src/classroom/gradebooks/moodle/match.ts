// Matches hand-ins to the rows of Moodle's grading worksheet.

import { groupBy } from "../../../group-by.js";
import type { Person } from "../../platforms/platform.js";
import { fold, type MoodleWorksheet } from "./read.js";

/**
 * The worksheet's rows for each hand-in, by its id. A team's number is a group id, which may be someone
 * else's participant id, so a team is found by its name. A match that is not certain is left out.
 */
export function matchRows(sheet: MoodleWorksheet, handIns: Person[]) {
  const column = groupColumn(sheet, handIns);
  const groups = groupBy(sheet.students.values(), (cells) => asFolderName(cells[column] ?? ""));
  groups.delete("");

  const matches = handIns.map(({ id, name }) => {
    const members = groups.get(asFolderName(name));
    // The groups "1/2" and "12" have the same name in a download.
    const isOneGroup = new Set(members?.map((cells) => cells[column]?.trim())).size === 1;
    if (members) return { id, rows: isOneGroup ? members : [], isTeam: true };
    const own = sheet.students.get(id);
    // A hand-in that the teacher named by its participant id has no other name.
    const isTheirs = own && (name === id ? column === -1 : isNamed(own, sheet, { id, name }));
    return { id, rows: isTheirs ? [own] : [], isTeam: false };
  });
  const claimed = matches.flatMap(({ rows }) => rows);
  const claims = groupBy(claimed, (cells) => cells);
  const isOwn = (cells: string[]): boolean => claims.get(cells)?.length === 1;
  return new Map(matches.filter(({ rows }) => rows[0] && rows.every(isOwn)).map((each) => [each.id, each]));
}

/** In another language, it is the column between the name and the grade that names the most hand-ins. */
function groupColumn({ columns, students }: MoodleWorksheet, handIns: Person[]): number {
  if (columns.group !== -1) return columns.group;
  const names = handIns.map(({ name }) => asFolderName(name));
  let best = { column: -1, count: 0 };
  for (let column = columns.id + 2; column < columns.grade; column++) {
    const values = new Set([...students.values()].map((cells) => asFolderName(cells[column] ?? "")));
    const count = names.filter((name) => values.has(name)).length;
    if (count > 0 && count >= best.count) best = { column, count };
  }
  return best.column;
}

/**
 * Whether a row has the hand-in's name, in any order of its words. A folder's name may also hold the group's
 * or the username, and under anonymous marking it is the word "Participant".
 */
function isNamed(cells: string[], { columns }: MoodleWorksheet, { id, name }: Person): boolean {
  const wordsOf = (text: string): string[] =>
    asFolderName(text)
      .split(/[^\p{L}\p{M}\p{N}]+/u)
      .map(fold)
      .filter(Boolean);
  const given = wordsOf(name);
  const isPart = (some: string[], all: string[]): boolean =>
    some.some((word) => /\p{L}/u.test(word)) && some.every((word) => all.includes(word));
  const listed = wordsOf(cells[columns.name] ?? "");
  return isPart(listed, given) || isPart(given, listed) || fold(cells[columns.id] ?? "") === fold(name + id);
}

/** A name as Moodle writes it in a download: `format_string`, then `clean_filename`. */
function asFolderName(name: string): string {
  return name
    .normalize("NFC")
    .replace(/&?amp;|[\p{Cc}&<>"`|':\\/]/gu, "")
    .replace(/[\s_]+/g, " ")
    .trim();
}
