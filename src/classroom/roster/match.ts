// Decides whose each hand-in is. Where that is not certain, it is nobody's.
import { ARCHIVE_ENDING } from "../../files/archive.js";
import { groupBy } from "../../group-by.js";
import { BUILT_IN } from "../../program/languages.js";
import { isSourceOf } from "../../program/source.js";
import { readMoodle } from "../platforms/moodle.js";
import { stemOf } from "../platforms/plain.js";
import type { Person } from "../platforms/platform.js";
import type { RosterRow } from "../policy/course.js";
import { exactId, idKey, nameKey } from "../policy/ids.js";
import type { PlatformName } from "../schema.js";

/** Several students are a team. Of two hand-ins that fit a student, the one with the lower `rank` is theirs. */
export type Match = { students: RosterRow[]; rank: number; isByName: boolean };
export type Matcher = (listed: Person) => Match | null;

const EXTENSIONS = [".ipynb", ".pdf", ...Object.values(BUILT_IN).flatMap(({ extensions }) => extensions)];

/** `downloads` list hand-ins as they were named. They show which prefix and which kind of id are in use. */
export function matcherFor(
  roster: RosterRow[],
  downloads: Person[][],
  platform: PlatformName | null,
): Matcher {
  const index = (keysOf: (row: RosterRow) => string[]) => {
    const pairs = roster.flatMap((row) => [...new Set(keysOf(row))].map((key) => ({ key, row })));
    const groups = groupBy(pairs, ({ key }) => key);
    return (key: string): RosterRow[] => (key && groups.get(key)?.map(({ row }) => row)) || [];
  };
  const inFolder = index(({ folder }) => spellingsOf(folder));
  const inAnyCase = index(({ folder }) => spellingsOf(folder).map(idKey));
  const inGroup = index(({ folder = "" }) => [nameKey(folder)]);
  const withId = index(({ id }) => [id]);
  const withAnyId = index(({ id, otherIds }) =>
    [id, ...otherIds].flatMap((each) => [each, each.replace(/@.*/, "")].map(idKey)),
  );
  const withName = index(({ id, name }) => (name === id ? [] : ordersOf(name)));

  /** A platform's number may be another student's id on the roster. */
  const ifAgreeing = (rows: RosterRow[], { id, name }: Person): RosterRow[] =>
    rows.filter((row) => {
      if (name === id || row.name === row.id) return true;
      const named = withName(nameKey(name));
      if (named.length > 0) return named.includes(row);
      return platform !== "moodle" || wordsOf(name).some((word) => wordsOf(row.name).includes(word));
    });
  const byIds = (listed: Person): RosterRow[][] => [
    inFolder(exactId(listed.id)),
    listed.name === listed.id ? [] : inGroup(nameKey(listed.name)),
    ifAgreeing(withId(exactId(listed.id)), listed),
    inAnyCase(idKey(listed.id)),
    ifAgreeing(withAnyId(idKey(listed.id)), listed),
  ];
  /** "team-3" is not the student 3. */
  const after = (prefix: string, { id, name }: Person): RosterRow[] => {
    const rest = id.slice(prefix.length);
    if (name !== id || !id.startsWith(prefix) || /^\d{0,4}$/.test(rest)) return [];
    return byIds({ id: rest, name: rest }).find((rows) => rows.length > 0) ?? [];
  };
  const prefixes = downloads.flatMap(
    (all) => prefixesOf(all).find((prefix) => all.some((each) => after(prefix, each).length > 0)) ?? [],
  );

  // Where the platform's ids are the roster's, a student with another id is someone else of the same name.
  const hasSameIds = downloads
    .flat()
    .some((each) => each.name !== each.id && ifAgreeing(withAnyId(idKey(each.id)), each).length > 0);
  const namesakes = downloads.flatMap((all) => [...groupBy(all, ({ name }) => nameKey(name)).values()]);
  const unclear = new Set(namesakes.flatMap((all) => (all.length > 1 ? all.map(({ id }) => id) : [])));
  const byName = ({ id, name }: Person): RosterRow[] => {
    const rows = (hasSameIds && name !== id) || unclear.has(id) ? [] : withName(nameKey(name));
    // The teacher has said that this student's hand-in is called something else.
    return name === id && rows.some(({ folder }) => folder) ? [] : rows;
  };

  return (listed) => {
    const ways = [...byIds(listed), ...prefixes.map((prefix) => after(prefix, listed)), byName(listed)];
    const rank = ways.findIndex((rows) => rows.length > 0);
    const [first, ...others] = ways[rank] ?? [];
    const isTeam = others.every(({ folder }) => folder !== undefined && folder === first?.folder);
    return first && isTeam
      ? { students: [first, ...others], rank, isByName: rank === ways.length - 1 }
      : null;
  };
}

/** A folder as it was written, and the id that a download gives it. */
function spellingsOf(folder = ""): string[] {
  const name = folder.replace(/[/\\]+$/, "").replace(/.*[/\\]/, "");
  const isFile = ARCHIVE_ENDING.test(name) || isSourceOf({ extensions: EXTENSIONS }, name);
  const [inMoodle] = readMoodle([{ name, isFolder: true, entries: [] }]).attempts;
  return [folder, name, isFile ? stemOf(name) : name, inMoodle?.students[0]?.id ?? name];
}

/** The starts that most names share, as "lab1-" in "lab1-alice". The shortest comes first. */
function prefixesOf(all: Person[]): string[] {
  const starts = all.flatMap(({ id }) =>
    [...id.matchAll(/[-_]/g)].map(({ index }) => id.slice(0, index + 1)),
  );
  return [...groupBy(starts, (start) => start)]
    .flatMap(([start, { length }]) => (length > Math.max(1, all.length / 2) ? start : []))
    .sort((a, b) => a.length - b.length);
}

/** "Ann Lee" may be written "Lee, Ann", or "leeann". */
function ordersOf(name: string): string[] {
  const words = wordsOf(name);
  return words.map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(""));
}

function wordsOf(name: string): string[] {
  return name
    .split(/[\s,_]+/)
    .map(nameKey)
    .filter(Boolean);
}
