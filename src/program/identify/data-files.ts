// Chooses the data files of a hand-in that its program may read.

import { posix } from "node:path";
import type { Language } from "../language.js";
import { PROGRAM } from "../recipe.js";
import { isSourceOf, type LeftOut, type SourceFile, textOf } from "../source.js";
import { mentions, NOT_READ, plainPath } from "./tidy.js";

/** Every test gets a fresh copy of them. */
const MOST_BYTES = 16 << 20;
const MOST_FILES = 200;
const TOO_MUCH = `is past the limit of ${MOST_FILES} data files or ${MOST_BYTES >> 20} MiB`;
/** The first bytes of a Linux, Windows or macOS executable, in hex. */
const EXECUTABLE = /^(7f454c46|4d5a9000|c[ef]faedfe)/;
/** A program that reads all the files of a folder would read one with two names twice. */
const LISTS_FOLDER =
  /\b(\w?glob|(list|scan|iter|read|open)dir\w*|walk|listFiles|Files\.list|\w*directory_?(iterator|stream))\b/i;

/**
 * The files that stay beside a program without being its source: a name that it reads from its input can be any
 * of them. `root` is the folder, ending in a slash, that was taken off the paths of its `sources`.
 */
export function dataAmong(
  others: SourceFile[],
  sources: SourceFile[],
  root: string,
  { syntax: { libraries = [] } }: Language,
): { data: SourceFile[]; leftOut: LeftOut[] } {
  const code = textOf(sources);
  const isNamed = ({ path }: SourceFile) =>
    isSourceOf({ extensions: libraries }, path) || mentions(code, path);
  // Whether "days-1.txt" is a second "days.txt" may show only as the program runs, so it gets both names.
  const all = others.flatMap((file) => {
    const path = isNamed(file) ? file.path : plainPath(file, others);
    const plain = { ...file, path };
    return path === file.path || (LISTS_FOLDER.test(code) && !isNamed(plain)) ? [file] : [plain, file];
  });
  const [named, unnamed] = [all.filter(isNamed), all.filter((file) => !isNamed(file))];
  const data: SourceFile[] = [];
  const leftOut: LeftOut[] = [];
  let bytes = 0;
  for (const file of [...named, ...unnamed]) {
    // One above the root is found as an IDE would find it, from the project's folder.
    const path = posix.relative(`/${root}`, `/${file.path}`).replace(/^(\.\.\/)+/, "");
    if (path.startsWith(PROGRAM) || isExecutable(file.bytes)) continue;
    if (file.bytes === NOT_READ) {
      if (named.includes(file)) leftOut.push({ path, reason: "is a kind of file that is not kept" });
    } else if (data.length === MOST_FILES || bytes + file.bytes.length > MOST_BYTES) {
      leftOut.push({ path, reason: TOO_MUCH });
    } else if (![...sources, ...data].some((other) => pathsClash(path, other.path))) {
      data.push({ path, bytes: file.bytes });
      bytes += file.bytes.length;
    }
  }
  return { data, leftOut };
}

export function isExecutable(bytes: Buffer): boolean {
  return EXECUTABLE.test(bytes.toString("hex", 0, 4));
}

/** Whether they are the same, or one needs a folder where the other is a file. */
export function pathsClash(a: string, b: string): boolean {
  return `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
}
