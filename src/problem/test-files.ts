import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, UsageError } from "../errors.js";
import { type FileData, readAll, readPart } from "../store/data.js";
import type { Store } from "../store/store.js";
import { counted, decodeText } from "../text.js";
import type { Warn } from "./folder-entries.js";
import type { Checking, StoredTest } from "./problem.js";

const HEAD_BYTES = 4096;
const LONGEST_LINK_BYTES = 300;

/**
 * Looks at the start of each test file for what editors and version control do to them. Inputs stay as they are,
 * with a warning. An answer loses its byte-order mark, which no right output would match.
 */
export function inspectTests(
  tests: StoredTest[],
  checking: Checking,
  store: Store,
  warn: Warn,
): StoredTest[] {
  const troubles = new Map<string, string[]>();
  const note = (file: FileData, trouble: string): void => {
    if (!troubles.get(trouble)?.push(file.path)) troubles.set(trouble, [file.path]);
  };
  const open = (file: FileData): { file: FileData; head: Buffer } => {
    const head = headOf(file);
    const target = linkTarget(file, head);
    if (!target) return { file, head };
    note(file, "a link that was saved as text; its target is used");
    return { file: target, head: headOf(target) };
  };

  const inspected = tests.map((test) => {
    const input = open(test.input);
    if (hasMark(input.head)) {
      note(input.file, "has a byte-order mark, which programs will read as input; save it as plain UTF-8");
    } else if (input.head.includes("\r\n")) {
      note(input.file, "has Windows line ends (CRLF), which reach programs unchanged");
    }
    if (!test.answer) return { ...test, input: input.file };

    const { file, head } = open(test.answer);
    const rules = checking.kind === "compare" ? (test.options.compare ?? checking.rules) : null;
    if (head.includes("\r\n") && (rules?.mode === "exact" || rules?.spaceSensitive)) {
      note(
        file,
        "has Windows line ends (CRLF), which outputs must match here; save it with LF, or set compare: lines",
      );
    }
    if (!hasMark(head)) return { ...test, input: input.file, answer: file };
    if (rules?.mode === "exact") {
      note(file, "has a byte-order mark, which outputs must match here; save it as plain UTF-8");
      return { ...test, input: input.file, answer: file };
    }
    note(file, "has a byte-order mark, and is read as plain text");
    return { ...test, input: input.file, answer: store.put(Buffer.from(decodeText(readAll(file)))) };
  });
  for (const [trouble, paths] of troubles) warn(`${firstOf(paths)}: ${trouble}`);
  return inspected;
}

/** One name for many files that share a fault. */
export function firstOf(paths: string[]): string {
  return paths.length > 1 ? `${paths[0]} (and ${counted(paths.length - 1, "other")})` : `${paths[0]}`;
}

function headOf(file: FileData): Buffer {
  let head: Buffer;
  try {
    head = readPart(file, 0, HEAD_BYTES);
  } catch (error) {
    throw new UsageError(`${file.path}: cannot be read (${codeOf(error)}); check its permissions`);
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
  return path !== file.path && existsSync(path) ? { path, size: statSync(path).size } : null;
}

/** UTF-16 counts only where text follows the mark: any bytes may be an answer. */
function hasMark(head: Buffer): boolean {
  return /^(efbbbf|fffe..00|feff00)/.test(head.toString("hex", 0, 4));
}
