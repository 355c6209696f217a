// Reads Blackboard's download of an assignment.
import { buffer } from "node:stream/consumers";
import { decodeText } from "../../text.js";
import { type Item, type Person, type Reading, readByName } from "./platform.js";

const NAME =
  /^(?<stem>.+?_.+?)_attempt_(?<day>\d{4}-\d\d-\d\d)-(?<clock>\d\d-\d\d-\d\d)(?:\.txt|_(?<file>.+))$/s;
/** A receipt's first line, in any language: "Name: Full Name (username)". */
const RECEIPT = /^[^:：\n]{1,40}[:：] *(?<name>.{0,200}) \((?<id>[^()\n]{1,100})\)/;
const MOST_RECEIPT_BYTES = 1 << 20;

/** `<Assignment>_<username>_attempt_<time>_<fileName>`. The same stem with `.txt` is a receipt. */
export async function readBlackboard(items: Item[]): Promise<Reading> {
  const stems = new Set<string>();
  const students = new Map<string, Person>();
  for (const item of items) {
    const parts = NAME.exec(item.name)?.groups;
    if (!parts?.stem) continue;
    stems.add(parts.stem);
    const student = parts.file === undefined ? await readReceipt(item) : null;
    if (student && parts.stem.endsWith(`_${student.id}`)) students.set(parts.stem, student);
  }

  // Titles and usernames may both hold underscores. A receipt tells them apart; else the common prefix does.
  const [known] = students;
  const title = known ? known[0].slice(0, -known[1].id.length) : sharedTitle([...stems]);
  return readByName(items, (item) => {
    const parts = NAME.exec(item.name)?.groups;
    if (!parts?.stem) return null;
    const id = parts.stem.startsWith(title) ? parts.stem.slice(title.length) : parts.stem;
    const student = students.get(parts.stem) ?? { id, name: id };
    const time = `${parts.day}T${parts.clock?.replaceAll("-", ":")}`;
    return { ...student, fileName: parts.file ?? "", time };
  });
}

async function readReceipt({ entries: [entry] }: Item): Promise<Person | null> {
  if (entry?.kind !== "file" || entry.size > MOST_RECEIPT_BYTES) return null;
  // A receipt only adds a name, so a damaged one costs nobody a grade.
  const bytes = await buffer(entry.chunks()).catch(() => Buffer.alloc(0));
  const parts = RECEIPT.exec(decodeText(bytes))?.groups;
  return parts?.id ? { id: parts.id, name: parts.name || parts.id } : null;
}

function sharedTitle(stems: string[]): string {
  let shared = stems[0] ?? "";
  for (const stem of stems) {
    while (shared !== "" && (!stem.startsWith(shared) || stem === shared)) shared = shared.slice(0, -1);
  }
  return shared.slice(0, shared.lastIndexOf("_") + 1);
}
