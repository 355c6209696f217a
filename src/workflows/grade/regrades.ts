// Keeps the files that `--only` judged in place of a student's download, until that download changes.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Class, type HandIn, handInOf, type ReadOptions } from "../../classroom/hand-ins/read-class.js";
import type { Timing } from "../../classroom/policy/course.js";
import { NOT_READ } from "../../program/identify/tidy.js";
import type { Regrade, ReportedSubmission } from "../../report/model/report.js";
import { storedReport } from "../../report/run-folder/run-folder.js";

/** Whom one run judges, and what it takes from the stored run. */
export interface Plan {
  handIns: HandIn[];
  /** The students whose stored results stay. */
  kept: (Timing & { name: string })[];
  /** By id. */
  regrades: Map<string, Regrade>;
  downloadWarnings: string[];
  warnings: string[];
  hackInputs?: (part: string | undefined) => Buffer[];
}

export const REGRADED =
  "Graded on the files that you gave with --only. To end that, delete their folder in regraded/ in the run folder";

/** The download's hand-ins, with each regrade that still holds in its student's place. */
export async function planWholeClass(
  folder: string,
  name: string,
  download: Class,
  options: ReadOptions,
): Promise<Plan> {
  const handIns = new Map(download.handIns.map((handIn) => [handIn.id, handIn]));
  const regrades = new Map<string, Regrade>();
  const warnings: string[] = [];
  const stored = storedReport(folder);
  const isSameClass = stored?.problem.name === name && stored.submissions.some(({ id }) => handIns.has(id));
  if (isSameClass && stored.submissions.some(({ regrade }) => regrade)) {
    const { report, read } = (await import("../../report/run-folder/read-run.js")).readRunFolder(folder);
    for (const row of report.submissions) {
      const { id, regrade, basis } = row;
      const own = handIns.get(id);
      if (!regrade || !hasFiles(folder, regrade) || own?.filesHash === basis?.files) continue;
      const replaces = regrade.replaces ?? (own ? [own.filesHash] : []);
      if (own ? !replaces.includes(own.filesHash) : replaces.length > 0) {
        warnings.push(
          `The download of ${id} has changed, so it counts in place of the files that you gave with --only`,
        );
        continue;
      }
      if (!regrade.replaces)
        warnings.push(
          `The files that you gave for ${id} with --only still count; check that ${id} has not handed in again`,
        );
      const files = regrade.files.map(({ name, file }) => {
        return { path: name, bytes: file === null ? NOT_READ : read(file, Number.POSITIVE_INFINITY).bytes };
      });
      const found = await handInOf({ files, leftOut: [], refusal: null }, options);
      handIns.set(id, { ...(own ?? storedTiming(row)), ...found, notes: [REGRADED, ...found.notes] });
      regrades.set(id, {
        replaces,
        files: regrade.files.map(({ name, file }) => ({ name, file: file && join(folder, file) })),
      });
    }
  }
  return {
    handIns: [...handIns.values()],
    kept: [],
    regrades,
    downloadWarnings: download.warnings,
    warnings,
  };
}

function hasFiles(folder: string, { files }: Regrade): boolean {
  return (
    files.some(({ file }) => file) &&
    files.every(({ file }) => file === null || existsSync(join(folder, file)))
  );
}

export function storedTiming({ id, name, basis }: ReportedSubmission): Timing & { name: string } {
  return { id, name, time: basis?.time ?? null, flaggedLate: basis?.flaggedLate ?? false };
}
