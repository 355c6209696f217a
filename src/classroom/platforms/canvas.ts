// Reads Canvas's download of an assignment, by the names of its files.
import { type Item, type Reading, readByName } from "./platform.js";

type Parts = Record<string, string | undefined>;

const FILE = String.raw`(?:(?<attachment>[1-9]\d*)_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const AFTER_NAME = String.raw`(?<late>_LATE|_late)?_(?<id>[1-9]\d*)_${FILE}`;
const NAMED = new RegExp(String.raw`^(?<name>[^\sA-Z]*?)${AFTER_NAME}`, "s");
/** Canvas removes "_12_" from inside a name, but a group's name may end in "_12". */
const NUMBERED = new RegExp(String.raw`^(?<name>(?:(?!_\d+_)[^\sA-Z])*_\d+)${AFTER_NAME}`, "s");
const ANONYMOUS = new RegExp(`^(?<late>LATE_)?anon_(?<id>[A-Za-z0-9]{5})_${FILE}`, "s");

/** `<name>[_LATE]_<userId>_<attachmentId>_<fileName>`, or `[LATE_]anon_<anonymousId>_…`. */
export function readCanvas(items: Item[]): Reading {
  const { parsed, guessed } = parseNames(items);
  const reading = readByName(items, (item) => {
    const { id, name, late, attachment, file, page } = parsed.get(item) ?? {};
    if (!id) return null;
    const fileName = file ?? page ?? "";
    return { id, name: name || id, fileName, flaggedLate: late !== undefined, upload: Number(attachment) };
  });
  const all = [...parsed.values()].filter((parts) => parts !== undefined);
  const names = new Map(all.map(({ id, name }) => [id, name]));
  // "greedy_2027_1_lab.py" and "brute_2027_1_lab.py" only look like Canvas, and must not be merged.
  const isShared = all.some(({ id, name }) => names.get(id) !== name);
  if (isShared) return { attempts: [], strays: items, warnings: [] };
  // So do "lab_3_1001_greedy.py" and "lab_3_1002_brute.py", and nothing tells them from one student's files.
  const [only, other] = reading.attempts;
  const merged = items.length - reading.strays.length;
  if (only && !other && merged > 1) {
    reading.warnings.push(
      `${merged} names were read as Canvas's, and all as student ${only.students[0]?.id}'s. ` +
        "If each is a different student's, give their unpacked paths with --single.",
    );
  }
  if (guessed[0]) {
    reading.warnings.push(
      `It is unclear which number is the Canvas user id in ${guessed[0].name}; it was read as ${parsed.get(guessed[0])?.id}. ` +
        "Name Canvas's gradebook export as the worksheet in the course file, to have the ids checked.",
    );
  }
  if (all.some(({ name }) => name === undefined)) {
    reading.warnings.push(
      "This Canvas download is anonymous, and Canvas cannot match anonymous ids in an import. " +
        "Enter the scores in SpeedGrader, or download again once names are shown.",
    );
  }
  return reading;
}

/**
 * "team_1_4711_90210_a.py" is the group team_1's file "a.py", or user 1's file "90210_a.py". The reading that
 * counts is the one whose ids are nearest in size to those of the names that have only one reading.
 */
function parseNames(items: Item[]): { parsed: Map<Item, Parts | undefined>; guessed: Item[] } {
  const readings = items.map((item) => {
    const anonymous = ANONYMOUS.exec(item.name)?.groups;
    const first = anonymous ?? NAMED.exec(item.name)?.groups;
    const second = anonymous ? undefined : NUMBERED.exec(item.name)?.groups;
    return { item, first, second: second?.name === first?.name ? undefined : second };
  });
  const certain = readings.flatMap(({ first, second }) => (first?.attachment && !second ? [first] : []));
  const [id, attachment] = ["id", "attachment"].map(
    (key) => certain.map((parts) => Number(parts[key])).sort((a, b) => a - b)[certain.length >> 1],
  );
  const guessed: Item[] = [];
  const choose = (item: Item, first: Parts, second: Parts): Parts => {
    if (id && attachment) {
      const [key, usual] = second.attachment ? ["attachment", attachment] : ["id", id];
      const distance = (parts: Parts): number => Math.abs(Math.log(Number(parts[key]) / usual));
      return distance(second) < distance(first) ? second : first;
    }
    // With nothing to compare: a group's number is small, and a site has more attachments than users.
    if (Number(first.id) > 999 || Number(second.attachment) < Number(second.id)) return first;
    guessed.push(item);
    return Number(first.id) < 100 ? second : first;
  };
  const parsed = new Map(
    readings.map(({ item, first, second }) => [item, first && second ? choose(item, first, second) : first]),
  );
  return { parsed, guessed };
}
