import { type Item, type Reading, readByName } from "./platform.js";

const FILE = String.raw`(?:[1-9]\d*_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const NAMED = new RegExp(String.raw`^(?<name>[^\sA-Z]*?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*)_${FILE}`, "s");
const ANONYMOUS = new RegExp(`^(?<late>LATE_)?anon_(?<id>[A-Za-z0-9]{5})_${FILE}`, "s");

/** `<name>[_LATE]_<userId>_<attachmentId>_<fileName>`, or `[LATE_]anon_<anonymousId>_…`. */
export function readCanvas(items: Item[]): Reading {
  const names = new Map<string, string>();
  let sharedId = false;
  let anonymous = false;
  const reading = readByName(items, (item) => {
    const parts = (ANONYMOUS.exec(item.name) ?? NAMED.exec(item.name))?.groups;
    if (!parts?.id) return null;
    const { id, name, late, file, page } = parts;
    anonymous ||= name === undefined;
    sharedId ||= (names.get(id) ?? name) !== name;
    if (name !== undefined) names.set(id, name);
    return { id, name: name || id, fileName: file ?? page ?? "", flaggedLate: late !== undefined };
  });
  // "greedy_2027_1_lab.py" and "brute_2027_1_lab.py" only look like Canvas, and must not be merged.
  if (sharedId) return { attempts: [], strays: items, warnings: [] };
  // So do "lab_3_1001_greedy.py" and "lab_3_1002_brute.py", and nothing tells them from one student's files.
  const [only, other] = reading.attempts;
  const merged = items.length - reading.strays.length;
  if (only && !other && merged > 1) {
    reading.warnings.push(
      `${merged} names were read as Canvas's, and all as student ${only.students[0]?.id}'s. ` +
        "If each is a different student's, give their unpacked paths with --single.",
    );
  }
  if (anonymous) {
    reading.warnings.push(
      "This Canvas download is anonymous, and Canvas cannot match anonymous ids in an import. " +
        "Enter the scores in SpeedGrader, or download again once names are shown.",
    );
  }
  return reading;
}
