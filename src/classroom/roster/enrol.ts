// Gives hand-ins their students' ids and names. Each keeps as `listedAs` what its download called it.
import { groupBy } from "../../group-by.js";
import type { Person } from "../platforms/platform.js";
import type { RosterRow, Timing } from "../policy/course.js";
import { exactId, idKey } from "../policy/ids.js";
import type { Matcher } from "./match.js";

export type Identity = Pick<Timing, "id" | "name" | "team" | "listedAs">;
export type OwnersOf = (id: string, name: string) => string[];

export function asListed({ id, name, listedAs }: Identity): Person {
  return listedAs ?? { id, name };
}

/** For each of the present ids, who stands for that hand-in under this roster: one student, or a team. */
export function enrol(given: Identity[], roster: RosterRow[], match: Matcher): Map<string, Identity[]> {
  const listed = new Map(given.map(asListed).map((each) => [each.id, each]));
  const claims = [...listed.values()].flatMap((each) => {
    const found = match(each);
    return found?.students.map((student) => ({ student, rank: found.rank, by: each.id })) ?? [];
  });
  const won = [...groupBy(claims, ({ student }) => student).values()].flatMap((rivals) => {
    const [best, next] = rivals.sort((a, b) => a.rank - b.rank);
    return best && best.rank !== next?.rank ? best : [];
  });
  const owners = groupBy(won, ({ by }) => by);
  const taken = new Set(roster.map(({ id }) => idKey(id)));
  const peopleOf = ({ id, name }: Person): Person[] => {
    const free = taken.has(idKey(id)) ? `${id} (not on the roster)` : id;
    return owners.get(id)?.map(({ student }) => student) ?? [{ id: free, name: name === id ? free : name }];
  };

  const people = new Map(given.map((each) => [each.id, peopleOf(asListed(each))]));
  return new Map(
    given.map((each) => {
      const from = asListed(each);
      const members = (each.team ?? [each.id]).flatMap((id) => people.get(id) ?? []).map(({ id }) => id);
      const team = new Set(members).size > 1 ? [...new Set(members)] : undefined;
      const identities = peopleOf(from).map(({ id, name }) => {
        return { id, name, team, listedAs: id === from.id && name === from.name ? undefined : from };
      });
      return [each.id, identities];
    }),
  );
}

/**
 * Whom a row of marks or overrides is about. One that was written before there was a roster has the download's id.
 * Where that is now another student's id, the row's name decides.
 */
export function ownersAmong(students: Identity[]): OwnersOf {
  const present = new Set(students.map(({ id }) => idKey(id)));
  const renamed = groupBy(students, ({ listedAs }) => listedAs && idKey(listedAs.id));
  return (id, name) => {
    const alike = renamed.get(idKey(id)) ?? [];
    const exact = alike.filter((each) => exactId(asListed(each).id) === exactId(id));
    const owners = exact.length > 0 ? exact : alike;
    const [first, ...others] = owners.map(asListed);
    if (!first || others.some((other) => other.id !== first.id)) return [id];
    const isOld =
      !present.has(idKey(id)) || exactId(name).toLowerCase() === exactId(first.name).toLowerCase();
    return isOld && !owners.some((each) => idKey(each.id) === idKey(id) && !each.team)
      ? owners.map((each) => each.id)
      : [id];
  };
}
