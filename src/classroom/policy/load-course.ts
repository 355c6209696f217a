// Gives the course policy: the course file's or the default one.
import { manualNames, type Part } from "../../problem/settings/part.js";
import type { Languages } from "../../program/languages.js";
import { type Course, type CourseFile, DEFAULT_COURSE } from "./course.js";

/** Each of several files adds to those before it. `parts` are an assignment's. */
export async function loadCourse(
  given: string | null | CourseFile[],
  languages: Languages,
  parts: Part[] = [],
): Promise<Course> {
  const manual = manualNames(parts);
  if (manual.length > 0) (await import("./columns.js")).checkPartNames(manual);
  const files = typeof given === "string" ? [{ path: given }] : (given ?? []);
  if (files.length === 0) return DEFAULT_COURSE;
  return (await import("./course-file.js")).readCourseFiles(files, languages, parts);
}
