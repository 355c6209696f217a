// Decides which files are judged for each student of a class. A correction is a folder in `regraded/`, and is judged
// whenever a run is given the files that it replaced.

import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, parse, relative } from "node:path";
import { itemAt } from "../../classroom/hand-ins/listing.js";
import {
  type Class,
  type HandIn,
  type ReadOptions,
  readHandIn,
} from "../../classroom/hand-ins/read-class.js";
import { junkKind } from "../../files/junk.js";
import type { Part } from "../../problem/settings/part.js";
import { isFolderMark } from "../../program/identify/made.js";
import type { Correction, Report } from "../../report/model/report.js";
import { REGRADED, type Regraded } from "../../report/run-folder/regraded.js";
import { keyOf } from "../../store/data.js";
import type { Student } from "./row.js";

/** What one run of `grade` was given. */
export interface Given extends Class {
  paths: string[];
  /** The run folder. */
  out: string;
  reading: ReadOptions;
  /** Gives the stored run the ids that its students have now. */
  current: (stored: Report) => Report;
}

/** Whom one run judges, and what it takes from the stored run. */
export interface Plan {
  handIns: HandIn[];
  /** The students whose stored results stay. */
  kept: Student[];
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
  const hasSameParts = namesOf(rows[0]?.parts) === namesOf(parts);
  return stored.problem.name === name || (hasSameParts && same.length * 2 > rows.length);
}

/** The download's hand-ins, with each correction that holds in its student's place. */
export async function planWholeClass(given: Given, stored: Report | null): Promise<Plan> {
  const handIns = new Map(given.handIns.map((handIn) => [handIn.id, handIn]));
  const corrections: Correction[] = [];
  const regraded: Regraded = new Map();
  const earlier = stored?.corrections
    ? given.current((await import("../../report/run-folder/read-run.js")).readRunFolder(given.out).report)
        .corrections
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
  const downloadWarnings = given.warnings;
  return { handIns: [...handIns.values()], kept: [], corrections, regraded, downloadWarnings, warnings: [] };
}

/** The correction as a hand-in, if it has files. `own` is the student's hand-in in this run. */
export async function readCorrection(
  { id, folder, student, hasOwnTime }: Correction,
  own: Omit<Student, "filesHash"> | undefined,
  { out, reading }: Given,
): Promise<HandIn | null> {
  const path = join(out, REGRADED, folder);
  if (!existsSync(path)) return null;
  const found = await readHandIn(itemAt(path).entries, reading);
  if (found.files?.every(isFolderMark)) return null;
  const { name, team, listedAs } = own ?? student;
  const { time, flaggedLate } = own && !hasOwnTime ? own : student;
  const notes = [noteOn(folder), ...found.notes];
  const contentsHash = own?.contentsHash ?? found.contentsHash;
  return { ...found, id, name, team, listedAs, time, flaggedLate, contentsHash, notes };
}

export function noteOn(folder: string): string {
  return `Graded on the correction in ${REGRADED}/${folder} in the run folder. To end that, delete it`;
}

/**
 * Chooses between a student's download and their correction, and returns the correction as it is to be stored.
 * Files that have changed in the very place that the correction came from are newer than it, whatever they hold.
 */
export function settle(own: HandIn, corrected: HandIn, correction: Correction, given: Given) {
  const { folder, given: from } = correction;
  const isUndone = from.place === placeOf(own, given) && from.files !== own.filesHash;
  if (isUndone) correction = { ...correction, replaces: [] };
  if (correction.replaces.includes(own.filesHash)) return { handIn: corrected, correction };
  const note = `The download has changed, so the correction in ${REGRADED}/${folder} in the run folder is not used. Delete it, or correct the new files`;
  return { handIn: { ...own, notes: [note, ...own.notes] }, correction };
}

/** The folder or archive that holds a hand-in, whether a path names that or the hand-in itself. */
export function placeOf({ id, listedAs }: HandIn, { paths, out, platform }: Given): string {
  const own = paths
    .filter((path) => [basename(path), parse(path).name].some((name) => name === id || name === listedAs?.id))
    .map(dirname);
  const places = (own.length > 0 ? own : paths).map((path) => relative(out, path));
  return keyOf(platform, places);
}

/** Warns of what is in `regraded/` and is nobody's correction. */
export function strayWarnings(out: string, { corrections, regraded }: Plan): string[] {
  const known = [...corrections.map(({ folder }) => folder), ...regraded.keys()];
  const path = join(out, REGRADED);
  return (existsSync(path) ? readdirSync(path) : [])
    .filter((name) => !junkKind(name) && !known.includes(name))
    .map((name) => `${join(path, name)}: is not graded; give a correction with --only, or delete it`);
}
