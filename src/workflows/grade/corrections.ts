// A correction is a folder in `regraded/`. It is judged whenever a run is given the files that it replaced.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, parse, relative } from "node:path";
import { readHandInFiles } from "../../classroom/hand-ins/hand-in-files.js";
import { itemAt } from "../../classroom/hand-ins/listing.js";
import { type Class, type HandIn, handInOf, type ReadOptions } from "../../classroom/hand-ins/read-class.js";
import { junkKind } from "../../files/junk.js";
import type { Correction } from "../../report/model/report.js";
import { REGRADED } from "../../report/run-folder/regraded.js";
import { keyOf } from "../../store/data.js";

/** What one run of `grade` was given. */
export interface Given extends Class {
  paths: string[];
  /** The run folder. */
  out: string;
  reading: ReadOptions;
}

/** The correction as a hand-in, if it has files. `own` is the student's hand-in in this run. */
export async function readCorrection(
  { id, folder, student, hasOwnTime }: Correction,
  own: Pick<HandIn, "name" | "time" | "flaggedLate" | "team" | "contentsHash"> | undefined,
  { out, reading }: Given,
): Promise<HandIn | null> {
  const path = join(out, REGRADED, folder);
  if (!existsSync(path)) return null;
  const read = await readHandInFiles(itemAt(path).entries, reading.store, reading.languages, reading.hashAll);
  if (read.files.length === 0 && read.refusal === null) return null;
  const found = await handInOf(read, reading);
  const { name, team } = own ?? student;
  const { time, flaggedLate } = own && !hasOwnTime ? own : student;
  const notes = [noteOn(folder), ...found.notes];
  return {
    ...found,
    id,
    name,
    team,
    time,
    flaggedLate,
    contentsHash: own?.contentsHash ?? read.contentsHash,
    notes,
  };
}

export function noteOn(folder: string): string {
  return `Graded on the correction in ${REGRADED}/${folder} in the run folder. To end that, delete it`;
}

/**
 * Chooses between a student's download and their correction, and returns the correction as it is to be stored.
 * Files that have changed in the very place that the correction came from are newer than it, whatever they hold.
 */
export function settle(
  own: HandIn,
  corrected: HandIn,
  correction: Correction,
  given: Given,
): { handIn: HandIn; correction: Correction } {
  const { folder, given: from } = correction;
  const isUndone = from.place === placeOf(own, given) && from.files !== own.filesHash;
  if (isUndone) correction = { ...correction, replaces: [] };
  if (correction.replaces.includes(own.filesHash)) return { handIn: corrected, correction };
  const note = `The download has changed, so the correction in ${REGRADED}/${folder} in the run folder is not used. Delete it, or correct the new files`;
  return { handIn: { ...own, notes: [note, ...own.notes] }, correction };
}

/** The folder or archive that holds a hand-in, whether a path names that or the hand-in itself. */
export function placeOf({ id }: HandIn, { paths, out, platform }: Given): string {
  const own = paths.filter((path) => [basename(path), parse(path).name].includes(id)).map(dirname);
  return keyOf(
    platform,
    (own.length > 0 ? own : paths).map((path) => relative(out, path)),
  );
}

/** Warns of what is in `regraded/` and is not among the `known` folders. */
export function strayWarnings(out: string, known: string[]): string[] {
  const path = join(out, REGRADED);
  return (existsSync(path) ? readdirSync(path) : [])
    .filter((name) => !junkKind(name) && !known.includes(name))
    .map((name) => `${join(path, name)}: is not graded; give a correction with --only, or delete it`);
}
