// What goes with a language whose files are all linked into one program, in which nothing checks the use of memory.

import { replaceInCode, topLevelHeads } from "../../lexer.js";
import { edited, type SourceFile, textOf } from "../../source.js";
import { definedIn } from "./defined.js";
import { faultFinder } from "./faults/fault-finder.js";
import { withProvidedHeaders } from "./includes.js";
import { explainLinkError, preloaded } from "./linking.js";
import { memoryChecks } from "./memory-checks.js";
import { readSanitizer, withOwnFrames } from "./sanitizer.js";
import { withTextbookHabits } from "./textbook.js";

const FREOPEN = /(?:\bstd\s*::\s*|::)?\bfreopen\s*\([^;]{1,300}?,\s*(stdin|stdout|stderr)\s*\)/g;

export type Native = typeof native;

export const native = {
  /** The source with its main function under another name, unless the driver renames it by itself, to call it. */
  renameMain: (text: string, name: string, driver: string): string =>
    /#\s*define\s+main\b/.test(driver) ? text : replaceInCode(text, /\bmain(?=\s*\()/, name),
  /** The source without its calls that tie a standard stream to a file. */
  withoutRedirection: (text: string): string =>
    // The call's value is the stream. Its line ends stay, and so do the numbers of later lines.
    text.replace(
      FREOPEN,
      (call, stream) => `(clearerr(${stream}), ${stream})${call.match(/\\?\r?\n/g)?.join("") ?? ""}`,
    ),
  withHabits: withTextbookHabits,
  withProvidedHeaders,
  withOneMain,
  explainLinkError,
  preloaded,
  /** What `--debug` adds to the flags. */
  debugFlags: ["-D_GLIBCXX_DEBUG", "-fsanitize=undefined"],
  readSanitizer,
  withOwnFrames,
  memoryChecks,
  faultFinder,
};

/** Lets several programs be linked together: a function that an earlier one has too, as `main`, gets another name. */
function withOneMain(files: SourceFile[]): SourceFile[] {
  const taken = new Set<string>();
  return files.map((file, at) => {
    const heads = /\.c[^./]*$/i.test(file.path) ? topLevelHeads(textOf(file)) : [];
    if (!heads.some((head) => /(?<!::)\bmain\s*\(/.test(head))) return file;
    const names = ["main", ...definedIn(textOf(file))];
    const repeated = names.filter((name) => taken.has(name));
    for (const name of names) taken.add(name);
    const rename = (text: string, name: string): string =>
      replaceInCode(text, new RegExp(`(?<![.:]|->)\\b${name}\\b`), `${name}_in_file_${at}`);
    return edited(file, (text) => repeated.reduce(rename, text));
  });
}
