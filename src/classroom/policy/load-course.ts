// Gives the course policy: the course file's or the default one.
import { manualNames, type Part } from "../../problem/settings/part.js";
import type { Languages } from "../../program/languages.js";
import { type Course, DEFAULT_COURSE } from "./course.js";

/** `parts` are an assignment's. */
export async function loadCourse(
  path: string | null,
  languages: Languages,
  parts: Part[] = [],
): Promise<Course> {
  const manual = manualNames(parts);
  if (manual.length > 0) (await import("./columns.js")).checkPartNames(manual);
  if (path === null) return DEFAULT_COURSE;
  return (await import("./course-file.js")).readCourseFile(path, languages, parts);
}
