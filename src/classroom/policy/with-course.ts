// Matches the course's sheets to a class: the worksheet's times, and the rows of overrides and marks.
import { UsageError } from "../../errors.js";
import { groupBy } from "../../group-by.js";
import { asListed } from "../roster/enrol.js";
import type { PlatformName } from "../schema.js";
import type { Course, Timing } from "./course.js";
import { idKey, nameKey } from "./ids.js";
import { lateWarnings, overrideFor } from "./policy.js";

/**
 * Adds to each hand-in what only the worksheet, or the rest of the class, can say about it. Stops on a faulty row
 * that is about one of these students, and on a row that fits two. The warnings are for what will have no effect.
 */
export function withCourse<Student extends Timing>(
  course: Course,
  given: Student[],
  platform: PlatformName | null = null,
) {
  // A worksheet knows the hand-ins of its own platform by the ids that it gave them.
  const inWorksheet = (handIn: Timing) => (platform === "moodle" ? asListed(handIn) : handIn);
  const present = given.filter(({ isAbsent }) => !isAbsent).map(inWorksheet);
  const moodle = course.timingsOf?.([...new Map(present.map((each) => [each.id, each])).values()]);
  const handIns = given.map(
    (handIn): Student => ({
      ...handIn,
      ...(!handIn.isAbsent && moodle?.timings.get(inWorksheet(handIn).id)),
    }),
  );
  // With no platform, a time is a commit's. Among clones, a hand-in that has none may be late.
  if (platform === null && !moodle && given.some(({ time }) => time !== null))
    for (const handIn of handIns) handIn.lacksTime = handIn.time === null && !handIn.isAbsent;
  const byId = groupBy(handIns, ({ id }) => idKey(id));
  for (const handIn of handIns) handIn.hasSimilarId = byId.get(idKey(handIn.id))?.length !== 1;
  const byName = groupBy(handIns, ({ name }) => nameKey(name));
  const usesTimes = course.due !== null && course.late.percentPerDay !== null;
  const warnings = [...((usesTimes && moodle?.warnings) || []), ...course.warnings];

  for (const { key, message, onlyIfTwoFit } of course.refusals)
    if ((byId.get(key)?.length ?? 0) > (onlyIfTwoFit ? 1 : 0)) throw new UsageError(message);
  for (const { id, name, where } of course.names) {
    const [owner] = byId.get(idKey(id)) ?? [];
    const named = (nameKey(name) && byName.get(nameKey(name))) || [];
    if (!owner || !named[0] || named.some((other) => idKey(other.id) === idKey(id))) continue;
    throw new UsageError(
      `${where} ${id} is the id of ${owner.name}, but ${name} has the id ${named[0].id}; correct the id or the name`,
    );
  }
  for (const [key, { id, where }] of course.overrides) {
    if (!where) continue;
    const similar = byId.get(key) ?? [];
    const team = /^participant/i.test(id) && similar.find(({ isTeam, listedAs }) => isTeam && !listedAs);
    if (team) {
      throw new UsageError(
        `The override for ${id} names one student, but ${team.id} is the id of the team ${team.name}; ` +
          "write a team's id as in grades.csv, and one member's grade in the worksheet",
      );
    }
    const exact = similar.filter((handIn) => overrideFor(course, handIn));
    const [match, other] = exact.length > 0 ? exact : similar;
    const unused = `${where} the row for ${id} was not used: no hand-in has that id. The ids are in grades.csv.`;
    if (!match) warnings.push(unused);
    else if (other) {
      throw new UsageError(
        `The override for ${id} fits both ${match.id} and ${other.id}; write the id exactly as in grades.csv`,
      );
    }
  }
  return { handIns, warnings: [...warnings, ...lateWarnings(course, handIns)] };
}
