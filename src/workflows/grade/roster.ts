// Applies the course's roster to a download and to the stored run, and lists who handed in nothing.
import type { Class, HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Person } from "../../classroom/platforms/platform.js";
import type { Roster } from "../../classroom/policy/course.js";
import { idKey } from "../../classroom/policy/ids.js";
import { asListed, enrol, type Identity } from "../../classroom/roster/enrol.js";
import { matcherFor } from "../../classroom/roster/match.js";
import type { Report, ReportedSubmission } from "../../report/model/report.js";
import { withIds } from "../../report/model/with-ids.js";
import { counted, firstFew } from "../../text.js";
import type { Student } from "./row.js";

const MOST_NAMED = 50;

/** Whether `--only` names a hand-in, by its id in the download or by its student's. */
export function namedBy(only: string[], roster: Roster | null, stored: Report | null) {
  const wanted = new Set(only.map(idKey));
  const earlier = stored ? identitiesIn(stored) : [];
  const match = matcherFor(roster?.students ?? [], [earlier.map(asListed)], stored?.platform ?? null);
  const known = new Set(earlier.flatMap((each) => (wanted.has(idKey(each.id)) ? asListed(each).id : [])));
  return (listed: Person): boolean =>
    known.has(listed.id) ||
    [listed, ...(match(listed)?.students ?? [])].some(({ id }) => wanted.has(idKey(id)));
}

/**
 * The download under the roster's ids. `current` gives a stored run those ids too, so that it may have been graded
 * with another roster, or with none.
 */
export function withRoster(download: Class, roster: Roster | null, stored: Report | null) {
  const students = roster?.students ?? [];
  const lists = [download.handIns, stored ? identitiesIn(stored) : []].map((all) => [
    ...new Map(all.map(asListed).map((each) => [each.id, each])).values(),
  ]);
  const match = matcherFor(students, lists, download.platform ?? stored?.platform ?? null);
  const enrolled = enrol(download.handIns, students, match);
  const handIns = download.handIns.flatMap((handIn) =>
    (enrolled.get(handIn.id) ?? []).map((identity): HandIn => {
      const notes = [
        ...(identity.team && !handIn.team ? [`Handed in by a team of ${identity.team.length}`] : []),
        ...(identity.listedAs && match(handIn)?.isByName
          ? ["Found on the roster by name, and not by id"]
          : []),
      ];
      return { ...handIn, ...identity, notes: [...notes, ...handIn.notes] };
    }),
  );
  const current = (report: Report): Report => withIds(report, enrol(identitiesIn(report), students, match));
  return { handIns, current };
}

/** The roster's students who have no hand-in, and a warning about the hand-ins that are no student's. */
export function rollCall(roster: Roster | null, present: Student[]) {
  if (!roster) return { absent: [], warnings: [] };
  const [here, listed] = [present, roster.students].map((all) => new Set(all.map(({ id }) => id)));
  const absent = roster.students.flatMap(({ id, name }): Student | [] =>
    here?.has(id) ? [] : { id, name, time: null, flaggedLate: false, filesHash: "", isAbsent: true },
  );
  const strangers = present.filter(({ id }) => !listed?.has(id)).map(asListed);
  const names = strangers.map(({ id, name }) => (name === id ? id : `${name} (${id})`));
  const warning = `${roster.path}: has no row that is certainly theirs for ${counted(names.length, "hand-in")}, graded all the same: ${firstFew(names, MOST_NAMED)}. Write what a hand-in is called in its student's column "folder".`;
  return { absent, warnings: [...roster.warnings, ...(names.length > 0 ? [warning] : [])] };
}

export function absentRow({ id, name }: Student, maxScore: number): ReportedSubmission {
  return {
    ...{ id, name, isAbsent: true, message: "No hand-in was found.", language: null, verdict: null },
    ...{ earned: null, score: null, maxScore, adjustments: [], groups: [], results: [], sources: [] },
    ...{ counterexample: null, diagnosis: null, failure: null, compilerOutput: null, worker: null },
    ...{ notes: [], doubts: [] },
  };
}

/** Everyone of whom a stored run has a hand-in or a correction. */
function identitiesIn({ submissions, corrections = [] }: Report): Identity[] {
  const rows = submissions.filter(({ isAbsent }) => !isAbsent);
  return [
    ...rows.map(({ id, name, basis }) => ({ id, name, team: basis?.team, listedAs: basis?.listedAs })),
    ...corrections.flatMap(({ id, student }) =>
      rows.some((row) => row.id === id) ? [] : { id, ...student },
    ),
  ];
}
