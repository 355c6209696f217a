// Removes byte-order marks and CRLF from stored tests, and warns of suspicious files.
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../errors.js";
import { type FileData, readAll, readPart } from "../store/data.js";
import type { Store } from "../store/store.js";
import { counted, decodeText } from "../text.js";
import { fileAt, type Warn } from "./folder-entries.js";
import type { Checking, StoredTest } from "./problem.js";

const HEAD_BYTES = 4096;
const LONGEST_LINK_BYTES = 300;

/**
 * Undoes what editors and version control do to test files. A byte-order mark goes, as no right program would
 * read or print one. Inputs get LF line ends with `convertLineEnds`; otherwise they only get a warning.
 */
export function inspectTests(
  tests: StoredTest[],
  checking: Checking,
  store: Store,
  warn: Warn,
  convertLineEnds: boolean,
): StoredTest[] {
  const troubles = new Map<string, string[]>();
  const note = (file: FileData, trouble: string): void => {
    if (!troubles.get(trouble)?.push(file.path)) troubles.set(trouble, [file.path]);
  };
  const open = (stored: FileData, crlfTrouble: string | null): FileData => {
    let head = headOf(stored);
    const target = linkTarget(stored, head);
    if (target) {
      note(stored, "a link that was saved as text; its target is used");
      head = headOf(target);
    }
    const file = target ?? stored;
    const text = hasMark(head) ? Buffer.from(decodeText(readAll(file))) : null;
    if (text) note(file, "has a byte-order mark, and is read as plain text");
    if (crlfTrouble && (text ?? head).includes("\r\n"))
      note(file, `has Windows line ends (CRLF), ${crlfTrouble}`);
    return text ? store.put(text) : file;
  };

  const inspected = tests.map((test) => {
    const rules = checking.kind === "compare" ? (test.expected.compare ?? checking.rules) : null;
    const crlfTrouble =
      rules?.mode === "exact" || rules?.spaceSensitive
        ? "which outputs must match here; save it with LF, or set compare: lines"
        : null;
    const input = open(test.input, convertLineEnds ? null : "which reach programs unchanged");
    const converted = convertLineEnds ? withLf(input, store) : input;
    if (converted === input) return { ...test, input, answer: test.answer && open(test.answer, crlfTrouble) };
    note(test.input, "has CRLF or CR line ends, which programs get as LF");
    // A program may copy its input's line ends, so the answer's change with them.
    return { ...test, input: converted, answer: test.answer && withLf(open(test.answer, null), store) };
  });
  for (const [trouble, paths] of troubles) warn(`${firstOf(paths)}: ${trouble}`);
  return inspected;
}

/** One name for many files that share a fault. */
export function firstOf(paths: string[]): string {
  return paths.length > 1 ? `${paths[0]} (and ${counted(paths.length - 1, "other")})` : `${paths[0]}`;
}

/** The file itself if it has no CR, or is not text. */
export function withLf(file: FileData, store: Store): FileData {
  const bytes = readAll(file);
  if (!bytes.includes("\r") || bytes.includes(0)) return file;
  return store.put(Buffer.from(bytes.toString("latin1").replace(/\r*\n|\r/g, "\n"), "latin1"));
}

function headOf(file: FileData): Buffer {
  let head: Buffer;
  try {
    head = readPart(file, 0, HEAD_BYTES);
  } catch (error) {
    throw new UsageError(`${messageOf(error)}; check its permissions`);
  }
  if (head.toString("latin1", 0, 64).startsWith("version https://git-lfs.github.com/spec/")) {
    throw new UsageError(`${file.path}: is a Git LFS pointer, not the test itself; run git lfs pull`);
  }
  return head;
}

/** Git on Windows checks a link out as a file that holds the target's path. */
function linkTarget(file: FileData, head: Buffer): FileData | null {
  if (file.size > LONGEST_LINK_BYTES || !/^[\w./-]+\.(in|ans|out)$/.test(head.toString())) return null;
  const path = join(dirname(file.path), head.toString());
  return path === file.path ? null : fileAt(path);
}

/** UTF-16 counts only where text follows the mark: any bytes may be an answer. */
function hasMark(head: Buffer): boolean {
  return /^(efbbbf|fffe..00|feff00)/.test(head.toString("hex", 0, 4));
}
