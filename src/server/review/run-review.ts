// A run folder, as the teacher's page sees it.
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { DEFAULT_COURSE } from "../../classroom/policy/course.js";
import { readRunFolder } from "../../report/run-folder/read-run.js";
import type { Review } from "./review.js";

export async function openRun(folder: string, _courseFile: string | null): Promise<Review> {
  const { file } = readRunFolder(folder);
  return {
    folder: dirname(file),
    version: () => String(statSync(file).mtimeMs),
    current: async () => ({ ...readRunFolder(folder), course: DEFAULT_COURSE, parts: [] }),
    check: () => {},
  };
}
