// `grade --only`: judges some students again, and applies the present marks and policy to all.
import { existsSync } from "node:fs";
import { basename, join, parse } from "node:path";
import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import { idKey } from "../../classroom/policy/ids.js";
import { asListed } from "../../classroom/roster/enrol.js";
import { UsageError } from "../../errors.js";
import { suggestion } from "../../problem/settings/suggestion.js";
import { ofPart, partRows } from "../../report/model/part-rows.js";
import type { Correction, ReportedSubmission } from "../../report/model/report.js";
import { stemsOf } from "../../report/run-folder/file-names.js";
import { readRunFolder } from "../../report/run-folder/read-run.js";
import { REGRADED, type Regraded } from "../../report/run-folder/regraded.js";
import { type Given, noteOn, type Plan, placeOf, readCorrection, settle } from "./plan.js";
import { studentOf } from "./row.js";

/**
 * The hand-ins to judge again, and what carries over from the stored run. Files that the run folder does not know
 * become their student's correction. Files that it knows are treated as in a run of the whole class.
 */
export async function planOnly(given: Given, ids: string[]): Promise<Plan> {
  const { out, platform } = given;
  if (ids.length === 0) throw new UsageError("--only names nobody; give one or more ids from grades.csv");
  if (!existsSync(join(out, "report.json"))) {
    throw new UsageError(
      `${out}: holds no run for --only to update; grade the whole class first, or name its run folder with --out`,
    );
  }
  const { report: stored, read } = readRunFolder(out);
  const report = given.current(stored);
  report.submissions = report.submissions.filter(({ isAbsent }) => !isAbsent);
  if (report.submissions.some(({ basis }) => !basis)) {
    throw new UsageError(
      `${out}: was graded by an earlier version, which kept too little for --only; grade the whole class once without it`,
    );
  }
  const rows = new Map(report.submissions.map((row) => [row.id, row]));
  const corrections = new Map(report.corrections?.map((correction) => [correction.id, correction]));
  const chosen = chosenHandIns(ids, given, rows, corrections);
  const stemOf = stemsOf([...report.submissions.filter(({ id }) => !chosen.has(id)), ...chosen.values()]);
  const handIns: HandIn[] = [];
  const regraded: Regraded = new Map();

  for (const [id, own] of chosen) {
    const [row, earlier] = [rows.get(id), corrections.get(id)];
    const download = earlier ? earlier.download : (row?.basis?.files ?? null);
    const corrected = earlier && (await readCorrection(earlier, own, given));
    const place = placeOf(own, given);
    const isReplaced = corrected && earlier.replaces.includes(own.filesHash);
    const isRepeated = isReplaced && earlier.given.files === own.filesHash;
    const isOlder = isReplaced && !isRepeated && earlier.given.place !== place;
    if (own.filesHash === download || isRepeated || (isOlder && platform)) {
      const settled =
        corrected &&
        (corrected.filesHash !== download || own.filesHash !== download) &&
        settle(own, corrected, earlier, given);
      handIns.push(settled ? settled.handIn : own);
      if (settled) corrections.set(id, settled.correction);
      else if (!corrected) corrections.delete(id);
      continue;
    }
    if (isOlder) {
      throw new UsageError(
        `--only was given these files for ${id} before, and a correction has replaced them since. To go back to them, delete ${join(out, REGRADED, earlier.folder)}; to keep the correction, grade the whole class without --only`,
      );
    }
    if (row && own.isPlain) refuseLostParts(own, row);
    const { name, time, flaggedLate, team, listedAs, filesHash, files = [] } = own;
    // A team shares one folder, so that an edit there is for all of them.
    const mate = team
      ?.map((member) => corrections.get(member))
      .find((other) => other?.given.files === filesHash);
    const folder = mate?.folder ?? earlier?.folder ?? stemOf(id);
    regraded.set(folder, files);
    corrections.set(id, {
      id,
      folder,
      download,
      classmates: row ? earlier?.classmates : [...(earlier?.classmates ?? []), ...rows.keys()],
      replaces: [...new Set([...(earlier?.replaces ?? []), download ?? [], filesHash].flat())],
      given: { files: filesHash, place },
      student: { name, time, flaggedLate, team, listedAs },
      hasOwnTime:
        !own.isPlain ||
        given.handIns.some((each) => each.id === id && each.time !== null) ||
        (!!corrected && earlier.hasOwnTime),
    });
    handIns.push({ ...own, notes: [noteOn(folder), ...own.notes] });
  }

  // Like a mark, an edit in regraded/ counts whomever --only names.
  const warnings = [...given.warnings];
  for (const correction of corrections.values()) {
    const { id, download } = correction;
    const row = rows.get(id);
    if (!row || chosen.has(id) || row.basis?.files === download) continue;
    const corrected = await readCorrection(correction, studentOf(row), given);
    const own = given.handIns.find((handIn) => handIn.id === id && handIn.filesHash === download);
    const handIn = corrected ?? own;
    if (!handIn)
      warnings.push(`${id} keeps the result of a correction that you deleted, until the download is graded`);
    else if (handIn.filesHash !== row.basis?.files) handIns.push(handIn);
  }

  const kept = report.submissions.filter(({ id }) => !handIns.some((handIn) => handIn.id === id));
  return {
    handIns,
    kept: kept.map(studentOf),
    corrections: [...corrections.values()],
    regraded,
    downloadWarnings: report.downloadWarnings ?? report.warnings,
    warnings,
    hackInputs: (part) =>
      ofPart(part, report.tests, "name")
        .filter(({ origin }) => origin === "hack")
        .map(({ input }) => read(input, Number.POSITIVE_INFINITY).bytes),
  };
}

/** By id: the hand-ins that `ids` name, for every member of their teams. */
function chosenHandIns(
  ids: string[],
  { handIns }: Given,
  rows: Map<string, ReportedSubmission>,
  corrections: Map<string, Correction>,
): Map<string, HandIn> {
  const chosen = new Map<string, HandIn>();
  for (const named of ids.map((id) => handInOf(id, handIns))) {
    // Of two hand-ins that would have one id, one goes by its file's name or its path.
    const twin = handIns.find((other) => {
      const { id } = asListed(other);
      const names = [basename(id), parse(id).name];
      return other.id !== named.id && !rows.has(other.id) && names.includes(named.id);
    });
    const mate = chosen.get(named.id);
    if (twin || (mate && mate.filesHash !== named.filesHash)) {
      throw new UsageError(
        `--only names ${named.id}, who has two hand-ins among those given${twin ? ` (one is ${asListed(twin).id})` : ", with their team's"}; give only the one that should count`,
      );
    }
    const known = (id: string) => {
      const row = rows.get(id);
      if (!row) return corrections.get(id)?.student;
      const { filesHash: _, ...student } = studentOf(row);
      return student;
    };
    for (const id of (named.isPlain && known(named.id) ? known(named.id)?.team : named.team) ?? [named.id]) {
      const member = handIns.find((other) => other.id === id && other.filesHash === named.filesHash);
      // A corrected file says nothing of the student's name, of when they handed in, or of their other documents.
      // A clone has a time of its own.
      if (named.isPlain)
        chosen.set(id, { ...(member ?? named), ...known(id), id, ...(named.time && { time: named.time }) });
      else if (member) chosen.set(id, member);
    }
  }
  // Beside one student's files from a platform, a file of another name is more likely a correction than a classmate.
  const [only, other] = handIns.filter(({ isPlain }) => !isPlain);
  const loose = handIns.find(({ id, isPlain }) => isPlain && !chosen.has(id) && !rows.has(id));
  if (only && !other && loose && chosen.has(only.id)) {
    throw new UsageError(
      `--only cannot tell whether ${loose.fileNames[0] ?? loose.id} is part of the hand-in of ${only.id}; put all their files in a folder called ${only.id}`,
    );
  }
  return chosen;
}

/** A correction is a whole hand-in. One corrected file alone would cost the student their other parts. */
function refuseLostParts({ id, programs = [] }: HandIn, row: ReportedSubmission): void {
  const judged = partRows(row).filter(({ state }) => state !== "manual");
  const lost = judged.find(({ earned, sources }, at) => {
    const found = programs[at];
    if (!earned || programs.length < 2) return false;
    if (found?.kind !== "program") return true;
    const had = sources.map(({ name }) => basename(name));
    return found.guessed && !found.source.files.some(({ path }) => had.includes(basename(path)));
  });
  if (!lost) return;
  throw new UsageError(
    `The files given for ${id} have none for ${lost.part}, which earned points. A correction replaces the whole hand-in, so put all their files, under their own names, in a folder called ${id}`,
  );
}

function handInOf(id: string, handIns: HandIn[]): HandIn {
  const [alike, other] = handIns.filter((handIn) => idKey(handIn.id) === idKey(id));
  const found =
    handIns.find((handIn) => handIn.id === id) ??
    (other ? undefined : alike) ??
    handIns.find(({ listedAs }) => listedAs?.id === id);
  if (found) return found;
  const ids = handIns.map((handIn) => handIn.id);
  const hint =
    suggestion(id, ids) ??
    "the ids are in grades.csv, and a correction goes in a folder that has the id as its name";
  throw new UsageError(`--only names "${id}", but none of the hand-ins given has that id; ${hint}`);
}
