// `grade --only`: judges some students again, and applies the present marks and policy to all.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Class, HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Course, Timing } from "../../classroom/policy/course.js";
import { idKey } from "../../classroom/policy/ids.js";
import { overrideFor } from "../../classroom/policy/policy.js";
import { UsageError } from "../../errors.js";
import { suggestion } from "../../problem/settings/suggestion.js";
import { NOT_READ } from "../../program/identify/tidy.js";
import type { Regrade, ReportedSubmission } from "../../report/model/report.js";
import { readRunFolder } from "../../report/run-folder/read-run.js";
import type { Store } from "../../store/store.js";
import { firstFew } from "../../text.js";
import { type Plan, REGRADED, storedTiming } from "./regrades.js";
import { withStoredPolicy } from "./row.js";

/** The hand-ins to judge again, and what carries over from the stored run. */
export function planOnly(folder: string, ids: string[], given: Class, course: Course, store: Store): Plan {
  if (ids.length === 0) throw new UsageError("--only names nobody; give one or more ids from grades.csv");
  if (!existsSync(join(folder, "report.json"))) {
    throw new UsageError(
      `${folder}: holds no run for --only to update; grade the whole class first, or name its run folder with --out`,
    );
  }
  const { report, read } = readRunFolder(folder);
  const rows = new Map(report.submissions.map((row) => [row.id, row]));
  const chosen = new Set(ids.map((id) => handInOf(id, given.handIns)));
  const givenIds = new Set(given.handIns.map(({ id }) => id));
  const isDownload =
    chosen.size < givenIds.size &&
    report.submissions.every(({ id, regrade }) => givenIds.has(id) || regrade?.replaces?.length === 0);

  const regrades = new Map<string, Regrade>();
  const handIns = given.handIns.flatMap((handIn) => {
    if (!chosen.has(handIn)) return [];
    const row = rows.get(handIn.id);
    const isSame = row?.basis?.files === handIn.filesHash && !row.regrade;
    if (!isDownload && !isSame) regrades.set(handIn.id, regradeOf(handIn, row, store));
    const notes = regrades.has(handIn.id) ? [REGRADED, ...handIn.notes] : handIn.notes;
    // A corrected file says nothing of the student's name, or of when they handed in.
    const isBare = given.platform === null && row !== undefined;
    if (isBare && !row.basis && row.adjustments.some(({ kind }) => kind === "late")) {
      throw new UsageError(
        `${folder}: does not record when ${row.id} handed in, so --only would lose the late penalty; grade the whole class once without --only`,
      );
    }
    return { ...handIn, ...(isBare && storedTiming(row)), notes };
  });

  const kept = report.submissions.filter(({ id }) => !handIns.some((handIn) => handIn.id === id));
  const unscored = kept.filter(
    (row) => !row.basis && (row.adjustments.length > 0 || overrideFor(course, storedTiming(row))),
  );
  const names = firstFew(
    unscored.map(({ id }) => id),
    5,
  );
  const downloadWarnings = isDownload ? given.warnings : (report.downloadWarnings ?? report.warnings);
  return {
    handIns,
    kept: kept.map(storedTiming),
    regrades,
    downloadWarnings,
    warnings: [
      ...given.warnings,
      ...(unscored.length > 0
        ? [
            `The marks and policy of ${names} stay as an earlier version applied them; grade the whole class once to apply any change`,
          ]
        : []),
    ],
    hackInputs: (part) =>
      report.tests.flatMap(({ group, origin, input }) =>
        origin === "hack" && (!part || group === `${part}/hack`)
          ? [read(input, Number.POSITIVE_INFINITY).bytes]
          : [],
      ),
  };
}

/** A stored row under the present marks and policy. */
export function rescored(
  row: ReportedSubmission,
  timing: Timing | undefined,
  course: Course,
): ReportedSubmission {
  if (!row.basis || !timing) return row;
  const { earned, maxScore, parts, notes, files } = row.basis;
  const before = { ...row, earned, maxScore, parts, notes, feedback: undefined };
  return { ...withStoredPolicy(before, { ...timing, filesHash: files }, course), groups: row.groups };
}

function regradeOf(
  { files = [], filesHash }: HandIn,
  row: ReportedSubmission | undefined,
  store: Store,
): Regrade {
  const earlier = row?.regrade ? row.regrade.replaces : [];
  // A student who was added this way has no hand-in in the download.
  const isAdded = !row || row.regrade?.replaces?.length === 0;
  const replaces = isAdded
    ? []
    : row.basis && earlier
      ? [...earlier, row.basis.files].filter((hash) => hash !== filesHash)
      : null;
  return {
    replaces,
    files: files.map(({ path, bytes }) => ({
      name: path,
      file: bytes === NOT_READ ? null : store.put(bytes).path,
    })),
  };
}

function handInOf(id: string, handIns: HandIn[]): HandIn {
  const [alike, other] = handIns.filter((handIn) => idKey(handIn.id) === idKey(id));
  const found = handIns.find((handIn) => handIn.id === id) ?? (other ? undefined : alike);
  if (found) return found;
  const hint =
    suggestion(
      id,
      handIns.map((handIn) => handIn.id),
    ) ?? "the ids are in grades.csv";
  throw new UsageError(`--only names "${id}", but none of the hand-ins given has that id; ${hint}`);
}
