// Remembers which files each student's marks were given for. The sheet knows a student by id alone.
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { keyOf } from "../../store/data.js";
import type { Report } from "../model/report.js";
import { sourcesOf } from "./earlier-run.js";
import { MARKS_SHEET } from "./manifest.js";

/**
 * Marks are for the files of the run before they were entered or last edited. The warning names the students whose
 * files differ from those. A whole class that looks like another one is refused.
 */
export function checkMarkedFiles(folder: string, earlier: Report | null, next: Report, isWhole: boolean) {
  const filesIn = (rows: Report["submissions"] = []) =>
    new Map(
      rows
        .filter(({ isAbsent }) => !isAbsent)
        .map((row) => [row.id, { files: keyOf(sourcesOf(row)), contents: row.basis?.contents }]),
    );
  const [before, now] = [filesIn(earlier?.submissions), filesIn(next.submissions)];
  const known = new Map(earlier?.marked?.map((entry) => [entry.id, entry]));
  const marked = next.submissions.flatMap(({ id, basis }) => {
    const entry = known.get(id);
    if (!basis?.marks) return [];
    const contents = before.get(id)?.contents ?? basis.contents;
    return entry?.marks === basis.marks
      ? { ...entry, contents: entry.contents ?? contents }
      : { id, marks: basis.marks, files: (before.get(id) ?? now.get(id))?.files ?? "", contents };
  });
  const stale = marked.flatMap(({ id, files, contents }) =>
    files === now.get(id)?.files && contents === (now.get(id)?.contents ?? contents) ? [] : id,
  );
  const both = [...now.keys()].filter((id) => before.has(id));
  const changed = both.filter((id) => before.get(id)?.files !== now.get(id)?.files);
  const isOtherClass = isWhole && changed.length > 1 && changed.length * 2 > both.length;
  if (isOtherClass && changed.some((id) => stale.includes(id))) {
    throw new UsageError(
      `${join(folder, MARKS_SHEET)}: holds marks for other hand-ins with the same ids; grade into another folder with --out, and copy this file there if its marks still hold`,
    );
  }
  const warning = `${MARKS_SHEET}: the files of ${stale.join(", ")} changed after they were marked; change their marks, or write in their comment that they still hold`;
  return {
    // A student who is missing from this download may be back in the next.
    marked: [...marked, ...[...known.values()].filter(({ id }) => !now.has(id))],
    warnings: stale.length > 0 ? [warning] : [],
  };
}
