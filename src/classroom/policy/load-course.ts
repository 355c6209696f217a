// Gives the course policy: the course file's or the default one.
import { manualNames, type Part } from "../../problem/settings/part.js";
import type { Languages } from "../../program/languages.js";
import { type Course, type CourseFile, DEFAULT_COURSE } from "./course.js";

/** With its overrides, so that a mistake in them shows before anything is judged. `parts` are an assignment's. */
export async function loadCourse(
  path: string | null,
  languages: Languages,
  parts: Part[] = [],
): Promise<Course> {
  const course = await loadBareCourse(path === null ? [] : [{ path }], languages, parts);
  if (!course.overridesPath) return course;
  return (await import("./overrides.js")).withOverrides(course, course.overridesPath, parts, false);
}

export async function loadBareCourse(
  files: CourseFile[],
  languages: Languages,
  parts: Part[],
): Promise<Course> {
  const manual = manualNames(parts);
  if (manual.length > 0) (await import("./columns.js")).checkPartNames(manual);
  return files.length === 0
    ? DEFAULT_COURSE
    : (await import("./course-file.js")).readCourseFiles(files, languages);
}
