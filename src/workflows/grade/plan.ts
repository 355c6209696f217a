// Decides which files are judged for each student of a class.
import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Timing } from "../../classroom/policy/course.js";
import type { Part } from "../../problem/settings/part.js";
import type { Correction, Report } from "../../report/model/report.js";
import type { Regraded } from "../../report/run-folder/regraded.js";
import { type Given, readCorrection, settle } from "./corrections.js";

/** Whom one run judges, and what it takes from the stored run. */
export interface Plan {
  handIns: HandIn[];
  /** The students whose stored results stay. */
  kept: (Timing & { name: string })[];
  corrections: Correction[];
  regraded: Regraded;
  downloadWarnings: string[];
  warnings: string[];
  hackInputs?: (part: string | undefined) => Buffer[];
}

/** Whether a stored run is of this assignment. Under another name, it has the same parts and mostly the same programs. */
export function isRunOf(stored: Report, name: string, parts: Part[], handIns: HandIn[]): boolean {
  const namesOf = (list: { name: string }[] = []) => String(list.map(({ name }) => name).sort());
  const given = new Map(handIns.map(({ id, filesHash }) => [id, filesHash]));
  const rows = stored.submissions.filter(({ id, sources }) => given.has(id) && sources.length > 0);
  const same = rows.filter(
    ({ id, basis }) =>
      given.get(id) === (stored.corrections?.find((each) => each.id === id)?.download ?? basis?.files),
  );
  return (
    stored.problem.name === name ||
    (namesOf(rows[0]?.parts) === namesOf(parts) && same.length * 2 > rows.length)
  );
}

/** The download's hand-ins, with each correction that holds in its student's place. */
export async function planWholeClass(given: Given, stored: Report | null): Promise<Plan> {
  const handIns = new Map(given.handIns.map((handIn) => [handIn.id, handIn]));
  const corrections: Correction[] = [];
  const regraded: Regraded = new Map();
  const earlier = stored?.corrections
    ? (await import("../../report/run-folder/read-run.js")).readRunFolder(given.out).report.corrections
    : [];
  for (const correction of earlier ?? []) {
    const { id } = correction;
    const own = handIns.get(id);
    const corrected = await readCorrection(correction, own, given);
    if (!corrected) continue;
    const isTheirClass = given.handIns.some((other) => correction.classmates?.includes(other.id));
    if (own && isTheirClass) correction.classmates = undefined;
    if (!own) {
      // A student whom no download had stays in their class. Any other may be back in the next download.
      if (isTheirClass) handIns.set(id, corrected);
      corrections.push(correction);
    } else if (own.filesHash !== corrected.filesHash) {
      const settled = settle(own, corrected, correction, given);
      handIns.set(id, settled.handIn);
      corrections.push({ ...settled.correction, download: own.filesHash });
    } else if (correction.hasOwnTime && given.platform) {
      // It was a newer hand-in from the platform, which the download now has too.
      regraded.set(correction.folder, null);
    } else corrections.push({ ...correction, download: own.filesHash });
  }
  return {
    handIns: [...handIns.values()],
    kept: [],
    corrections,
    regraded,
    downloadWarnings: given.warnings,
    warnings: [],
  };
}
