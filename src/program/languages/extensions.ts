// Corrects the extension of a source file that was saved under another.

import { posix } from "node:path";
import type { Languages } from "../languages.js";
import { type SourceFile, textOf } from "../source.js";

/** The path with the extension that its compiler expects: main.cpp for main.cpp.txt and main.CPP. */
export function withTrueExtension(file: SourceFile, languages: Languages): string {
  const { path } = file;
  const known = (extension: string): boolean =>
    Object.values(languages).some(({ extensions }) => extensions.includes(extension.toLowerCase()));
  const bare = path.replace(/(\.txt)+$/i, "");
  const extension = posix.extname(bare);
  if (extension === "" && bare === path && /^#!.*(python|pypy)/.test(textOf(file))) return `${path}.py`;
  if (/^\.h(pp)?$/i.test(extension)) return bare;
  if (!known(extension)) return path;
  const stem = bare.slice(0, -extension.length);
  // .C is C++ by Unix custom, and C to someone who types in capitals.
  const isCpp = extension === ".C" && /#\s*include\s*<(\w+>|bits\/)|\bstd::|\bnamespace\b/.test(textOf(file));
  return stem + (isCpp ? ".cpp" : extension.toLowerCase());
}
