// What a run remembers of its course, so that other marks can be applied with no course file at hand.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Course, DEFAULT_COURSE } from "../../classroom/policy/course.js";
import { ifPossible } from "../../errors.js";
import { isOneFile } from "../../files/walk.js";
import type { Part } from "../../problem/settings/part.js";
import { hashData } from "../../store/data.js";
import type { Policy, Report } from "../model/report.js";
import { MARKS_SHEET, OWN_FOLDER } from "./manifest.js";
import type { ReadFile } from "./read-run.js";

/** The course as a report stores it, and the copies of its sheets by their paths in the run folder. */
export function keepCourse(folder: string, course: Course, parts: Part[]) {
  const { points, due, late, overridesPath, marksPaths, worksheet } = course;
  const files = new Map<string, Buffer>();
  const keep = (path: string, from = course.copies?.get(path) ?? path) => {
    if (isOneFile(from, join(folder, MARKS_SHEET))) return { path, copy: MARKS_SHEET };
    const bytes = readFileSync(from);
    const copy = `${OWN_FOLDER}/course/${hashData(bytes).slice(0, 16)}.csv`;
    files.set(copy, bytes);
    return { path, copy };
  };
  const policy: Omit<Policy, "warnings"> = {
    ...{ points, late, parts },
    due: due && { ms: due.toMillis(), zone: due.zone.name },
    overrides: overridesPath ? keep(overridesPath) : null,
    marks: marksPaths.map((path) => keep(path)).filter(({ copy }) => copy !== MARKS_SHEET),
    worksheet: worksheet && { ...worksheet, ...keep(worksheet.path, worksheet.copy) },
  };
  return { policy, files };
}

/** Null for a run of an earlier release, and for one whose hidden files are lost. Its sheets are not read yet. */
export async function keptCourse(folder: string, report: Report, read: ReadFile): Promise<Course | null> {
  if (!report.policy) return null;
  const { points, late, due, overrides, marks, worksheet: kept } = report.policy;
  const sheets = [overrides ?? [], marks, kept ?? []].flat();
  if (sheets.some(({ copy }) => copy !== MARKS_SHEET && !ifPossible(() => read(copy, 0)))) return null;
  const [{ DateTime }, { readWorksheet }, { moodleTimings }] = await Promise.all([
    import("luxon"),
    import("../../classroom/gradebooks/worksheet.js"),
    import("../../classroom/gradebooks/moodle/lateness.js"),
  ]);
  const worksheet = kept && { ...kept, copy: join(folder, kept.copy) };
  const sheet = worksheet && readWorksheet(worksheet);
  return {
    ...DEFAULT_COURSE,
    ...{ ...report.course, points, late, worksheet },
    due: due && DateTime.fromMillis(due.ms, { zone: due.zone, locale: "en-US" }),
    overridesPath: overrides?.copy === MARKS_SHEET ? join(folder, MARKS_SHEET) : (overrides?.path ?? null),
    marksPaths: marks.map(({ path }) => path),
    copies: new Map(
      sheets.flatMap(({ path, copy }) => (copy === MARKS_SHEET ? [] : [[path, join(folder, copy)]])),
    ),
    timingsOf: sheet?.platform === "moodle" ? (handIns) => moodleTimings(sheet, handIns) : undefined,
  };
}
