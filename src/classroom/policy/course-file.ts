// Reads and checks the course file: points, due date, late penalty and feedback level.

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { UsageError } from "../../errors.js";
import { readConfigFile } from "../../problem/settings/config-file.js";
import { readSourceFiles } from "../../program/identify/read-files.js";
import { type Languages, languageKey } from "../../program/languages.js";
import { parseNumber } from "../cells.js";
import { moodleTimings } from "../gradebooks/moodle/lateness.js";
import { readWorksheet } from "../gradebooks/worksheet.js";
import { readRoster } from "../roster/read-roster.js";
import { feedback } from "../schema.js";
import { type Course, type CourseFile, DEFAULT_COURSE } from "./course.js";
import { parseDue, parseStart } from "./dates.js";

const text = z
  .preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().trim())
  .meta({ type: ["string", "number"] });
const number = (unit: RegExp, schema: z.ZodNumber): z.ZodType<number> =>
  z
    .preprocess(
      (value) => (typeof value === "string" ? (parseNumber(value.replace(unit, "")) ?? value) : value),
      schema,
    )
    .meta({ type: ["number", "string"], pattern: `^\\d[\\d.,]*\\s*(${unit.source})?$` });
const percent = number(/%$/, z.number().min(0).max(100));
const list = z
  .preprocess((value) => (typeof value === "string" ? value.split(",") : value), z.array(text).min(1))
  .meta({ type: ["array", "string"] });
const word = <Word>(schema: z.ZodType<Word>) =>
  z.preprocess((value) => (typeof value === "string" ? value.toLowerCase() : value), schema);
const late = z.strictObject({
  "percent-per-day": percent.describe("Taken off for each day begun after the due date"),
  "percent-if-flagged": percent.describe("Taken off where the platform only says that a hand-in is late"),
});

export const COURSE_FILE = z
  .strictObject({
    title: text.describe("The assignment's name in reports and gradebooks"),
    points: number(/[Pp](oin)?ts$/i, z.number().positive()).describe("The full score"),
    "allowed-languages": list.describe("Hand-ins in other languages are not judged"),
    due: text.describe("With its time zone, as 2027-02-01 23:59 Europe/Berlin"),
    late: late.partial().describe("The penalty for lateness"),
    roster: text.describe("A CSV file of the students: id, name and folder; or a gradebook export"),
    overrides: text.describe("A CSV file of extensions and changed scores"),
    feedback: word(feedback).describe("How much students are told"),
    worksheet: text.describe("Moodle's grading worksheet, or Canvas's gradebook export"),
    "grade-column": text.describe("The worksheet's grade column, where it cannot be told"),
    starter: list.describe("Code that every student was given, which is not similarity"),
    opens: text.describe("For serve: when the problem appears, with its time zone"),
    attempts: number(/attempts?$/, z.int().min(1)).describe(
      "For serve: how many submissions each student has",
    ),
    counts: word(z.enum(["best", "last"])).describe("For serve: which submission is graded"),
    standings: word(z.enum(["points", "icpc", "off"])).describe(
      "For serve: the scoreboard that students see",
    ),
  })
  .partial();

type Stated = z.infer<typeof COURSE_FILE>;

/** Each adds to those before it. The files that they name are read too, but for the overrides. */
export function readCourseFiles(files: CourseFile[], languages: Languages): Course {
  const all = files.map(({ path, ignored = [] }) => {
    const stated = readConfigFile(path, COURSE_FILE);
    for (const key of ignored) delete stated[key];
    return { path, stated: Object.entries(stated).filter(([, value]) => value !== undefined) };
  });
  const file: Stated = Object.fromEntries(all.flatMap(({ stated }) => stated));
  const pathOf = (key: keyof Stated): string =>
    all.findLast(({ stated }) => stated.some(([name]) => name === key))?.path ?? "";
  const beside = (key: keyof Stated, name: string): string => {
    const path = pathOf(key);
    const found = isAbsolute(name) ? name : join(dirname(path), name.replaceAll("\\", "/"));
    if (existsSync(found)) return found;
    throw new UsageError(
      `${path}: ${key} names ${found}, which does not exist; a path starts from this file's folder`,
    );
  };
  const keyOf = (name: string): string => {
    const key = languageKey(name, languages);
    if (key !== null) return key;
    const path = pathOf("allowed-languages");
    throw new UsageError(`${path}: allowed-languages has "${name}"; "verdict doctor" lists the languages`);
  };

  const { title, late, "grade-column": gradeColumn } = file;
  const due = file.due ? parseDue(file.due, null, `${pathOf("due")}: due`) : null;
  const opens = file.opens ? parseStart(file.opens, due?.zone ?? null, `${pathOf("opens")}: opens`) : null;
  if (opens && due && opens > due)
    throw new UsageError(`${pathOf("opens")}: opens is after due; correct one of the dates`);
  const worksheet = file.worksheet ? { path: beside("worksheet", file.worksheet), gradeColumn, title } : null;
  const sheet = worksheet && readWorksheet(worksheet);
  return {
    ...DEFAULT_COURSE,
    title: title || null,
    points: file.points ?? sheet?.points ?? null,
    allowedLanguages: file["allowed-languages"]?.map(keyOf) ?? null,
    due,
    late: {
      percentPerDay: late?.["percent-per-day"] ?? null,
      percentIfFlagged: late?.["percent-if-flagged"] ?? null,
    },
    feedback: file.feedback ?? DEFAULT_COURSE.feedback,
    roster: file.roster ? readRoster(beside("roster", file.roster)) : null,
    overridesPath: file.overrides ? beside("overrides", file.overrides) : null,
    worksheet,
    timingsOf: sheet?.platform === "moodle" ? (handIns) => moodleTimings(sheet, handIns) : undefined,
    starter: (file.starter ?? []).flatMap((name) => readSourceFiles(beside("starter", name))),
    opens,
    attempts: file.attempts ?? null,
    counts: file.counts ?? DEFAULT_COURSE.counts,
    standings: file.standings === "off" ? null : (file.standings ?? null),
  };
}
