// Remembers which files each student's marks were given for. The sheet knows a student by id alone.
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { keyOf } from "../../store/data.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import { sourcesOf } from "./earlier-run.js";
import { MARKS_SHEET } from "./manifest.js";

/**
 * Marks are for the files of the run before they were entered or last edited. The warning names the students whose
 * files differ from those. A whole class that looks like another one is refused. Likewise `reviewed` is for one
 * result: a row of `next` that has another gets its doubts back.
 */
export function checkMarkedFiles(folder: string, earlier: Report | null, next: Report, isWhole: boolean) {
  const filesIn = (rows: Report["submissions"] = []) =>
    new Map(
      rows
        .filter(({ isAbsent }) => !isAbsent)
        .map((row) => [row.id, { files: keyOf(sourcesOf(row)), contents: row.basis?.contents, row }]),
    );
  const [before, now] = [filesIn(earlier?.submissions), filesIn(next.submissions)];
  const known = new Map(earlier?.marked?.map((entry) => [entry.id, entry]));
  const marked = next.submissions.flatMap((row) => {
    const { id, basis, reviewed: text } = row;
    const entry = known.get(id);
    // An outdated review is remembered while its text stands, or it would look new in the next run.
    const written = text ? { text: keyOf(text), result: resultOf(before.get(id)?.row ?? row) } : undefined;
    const reviewed = written && written.text === entry?.reviewed?.text ? entry.reviewed : written;
    if (reviewed && reviewed.result !== resultOf(row))
      Object.assign(row, { reviewed: undefined, doubts: basis?.doubts ?? [] });
    if (!basis?.marks) return reviewed ? { id, marks: "", files: "", contents: undefined, reviewed } : [];
    const contents = before.get(id)?.contents ?? basis.contents;
    return entry?.marks === basis.marks
      ? { ...entry, contents: entry.contents ?? contents, reviewed }
      : { id, marks: basis.marks, files: (before.get(id) ?? now.get(id))?.files ?? "", contents, reviewed };
  });
  const stale = marked.flatMap(({ id, marks, files, contents }) => {
    const present = now.get(id);
    return !marks || !present || (files === present.files && contents === (present.contents ?? contents))
      ? []
      : id;
  });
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
    marked: [
      ...marked,
      ...[...known.values()].filter(({ id }) => !now.has(id) && !marked.some((each) => each.id === id)),
    ],
    warnings: stale.length > 0 ? [warning] : [],
  };
}

/** Names a student's files, and what judging made of them. No mark changes it. */
export function resultOf(row: ReportedSubmission): string {
  const { earned, contents, doubts = row.doubts } = row.basis ?? { ...row, contents: undefined };
  const verdicts = row.results.map(({ verdict }) => verdict === "AC");
  return keyOf(sourcesOf(row), contents, row.verdict, earned, verdicts, doubts).slice(0, 16);
}
