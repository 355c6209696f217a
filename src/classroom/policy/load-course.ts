// Gives the course policy: the course file's or the default one, with the teacher's marks added.
import { manualNames, type Part } from "../../problem/settings/part.js";
import type { Languages } from "../../program/languages.js";
import type { Course } from "./course.js";

const DEFAULT_COURSE: Course = {
  title: null,
  points: null,
  allowedLanguages: null,
  due: null,
  late: { percentPerDay: null, percentIfFlagged: null },
  overrides: new Map(),
  refusals: [],
  names: [],
  warnings: [],
  feedback: "counterexample",
  worksheet: null,
  starter: [],
};

/** `parts` are an assignment's. `marks` is the run folder's sheet, which adds to the overrides. */
export async function loadCourse(
  path: string | null,
  languages: Languages,
  { parts = [], marks = null }: { parts?: Part[]; marks?: string | null } = {},
): Promise<Course> {
  const manual = manualNames(parts);
  if (manual.length > 0) (await import("./columns.js")).checkPartNames(manual);
  const course =
    path === null
      ? DEFAULT_COURSE
      : (await import("./course-file.js")).readCourseFile(path, languages, parts);
  return marks === null ? course : (await import("./overrides.js")).withOverrides(course, marks, parts, true);
}
