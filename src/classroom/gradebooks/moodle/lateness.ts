// Reads from Moodle's grading worksheet when, and how late, each student handed in.

import { DateTime, Info } from "luxon";
import { firstFew } from "../../../text.js";
import type { Person } from "../../platforms/platform.js";
import type { Timing } from "../../policy/course.js";
import { matchRows } from "./match.js";
import { DATE_AND_TIME, type MoodleWorksheet } from "./read.js";

const LATE = /- (?:(?<years>\d+) years? ?)?(?:(?<days>\d+) days? ?)?(?<rest>(?:\d+ [a-z]+ ?){0,2}) ?late\b/i;
const CLOCK = /(?<![\d.])(\d\d?)[:.](\d\d)(?::\d\d)?(?![\d.])\s*(?:([ap])\.? ?m\b)?/i;
/** The languages whose names of months are read. */
const LOCALES = "en de fr es pt it nl ca sv da nb fi pl cs sk hu ro tr el ru uk id".split(" ");

/** What the worksheet says about each hand-in's time: when it came, how late, and any extension. */
export function moodleTimings(sheet: MoodleWorksheet, handIns: Person[]) {
  const { submitted, due, grade, id: idColumn } = sheet.columns;
  const months = monthNumbers();
  const statusOf = (cells: string[]): string[] =>
    cells.slice(idColumn + 1, grade).filter((cell) => cell.includes(" - "));
  const daysLate = (cells: string[]): number => {
    const late = LATE.exec(statusOf(cells).join())?.groups;
    return late
      ? Math.max(1, Number(late.years ?? 0) * 365 + Number(late.days ?? 0) + (late.rest ? 1 : 0))
      : 0;
  };
  const inOrder = (texts: string[]) => texts.flatMap((text) => parseTime(text, months) ?? []).sort();
  const marksLate = [...sheet.students.values()].some(daysLate);

  const hasTimes = submitted !== -1;
  const timings = new Map<string, Partial<Timing>>(handIns.map(({ id }) => [id, { lacksTime: hasTimes }]));
  const unread: string[] = [];
  for (const [id, { rows, isTeam }] of matchRows(sheet, handIns)) {
    const times = rows.map((cells) => cells[submitted] ?? "").filter((cell) => /\d/.test(cell));
    // In any language, a date in the status is an extension.
    const extensions = rows
      .flatMap((cells) => [...statusOf(cells).flatMap((status) => status.split(" - ")), cells[due] ?? ""])
      .filter((text) => DATE_AND_TIME.test(text));
    const failed = [...times, ...extensions].find((text) => parseTime(text, months) === null);
    if (failed) unread.push(`"${failed}"`);
    const days = rows.map(daysLate).filter((count) => count > 0);
    timings.set(id, {
      isTeam,
      lacksTime: hasTimes && (!!failed || times.length === 0),
      time: failed ? null : (inOrder(times).at(-1) ?? null),
      flaggedLate: days.length > 0,
      platformDaysLate: days.length > 0 ? Math.min(...days) : marksLate ? 0 : undefined,
      platformDue: inOrder(extensions).at(-1),
    });
  }
  const warning = `${sheet.path} has times that we cannot read, so they are not compared with the due date: ${firstFew(unread)}. Download it with Moodle set to English.`;
  return { timings, warnings: unread.length > 0 ? [warning] : [] };
}

/** "Monday, 1 February 2027, 9:15 AM" or "Montag, 1. Februar 2027, 09:15", as ISO 8601 with no offset. */
function parseTime(written: string, months: Map<string, number>): string | null {
  const text = written.normalize("NFC").toLowerCase();
  const [clock = "", hours, minutes, half] = CLOCK.exec(text) ?? [];
  const date = text.replace(clock, " ");
  const numbers = (date.match(/\d+/g) ?? []).map(Number);
  const named = date
    .match(/\p{L}+/gu)
    ?.flatMap((word) => months.get(word) ?? [])
    .at(-1);
  // With no name for the month, only "2027-02-01" and "2027年 02月 1日" are certain.
  const [year, month, day] = named ? [Math.max(...numbers), named, Math.min(...numbers)] : numbers;
  if (!clock || numbers.length !== (named ? 2 : 3) || !year || year < 1970) return null;
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const time = DateTime.fromObject({ year, month, day, hour, minute: Number(minutes) }, { zone: "utc" });
  return time.toISO({ includeOffset: false, suppressMilliseconds: true });
}

function monthNumbers(): Map<string, number> {
  const lists = LOCALES.flatMap((locale) => [
    Info.months("long", { locale }),
    Info.monthsFormat("long", { locale }),
  ]);
  return new Map(lists.flatMap((names) => names.map((name, at) => [name.toLowerCase(), at + 1] as const)));
}
