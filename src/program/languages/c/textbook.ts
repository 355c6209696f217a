// Lets C from old textbooks compile, such as `void main` and conio.h.

import { posix } from "node:path";
import { assetFile, assetText } from "../../assets.js";
import { replaceInCode, withoutCommentsAndStrings } from "../../lexer.js";
import { edited, type SourceFile } from "../../source.js";
import { withIncludes } from "./includes.js";
import { withVisualStudio } from "./visual-studio.js";

const VOID_MAIN = /\bvoid\s+main\s*\([^()]*\)\s*\{/g;

/**
 * Makes habits from textbooks and Windows compilers work: `void main`, which would exit with whatever code was
 * left in a register, conio.h's getch(), and scanf_s. Line numbers stay. Flags that ask for strictness turn it off.
 */
export function withTextbookHabits(files: SourceFile[], flags: readonly string[]): SourceFile[] {
  if (flags.includes("-Werror") || flags.includes("-pedantic-errors")) return files;
  const hasConio = files.some(({ path }) => posix.basename(path) === "conio.h");
  let needsConio = false;
  const changed = withVisualStudio(files).map((file) => {
    if (!/\.(c|cc|cpp|cxx|c\+\+|h|hpp)$/i.test(file.path)) return file;
    const withMain = edited(file, withIntMain);
    if (hasConio) return withMain;
    return withIncludes(withMain, (name) => {
      needsConio ||= name === "conio.h";
      return name === "conio.h" ? name : undefined;
    });
  });
  return needsConio ? [...changed, assetFile("c/conio.h")] : changed;
}

/** Not where there is another main, as in a class, a namespace or the other branch of an #if. */
function withIntMain(text: string): string {
  const code = withoutCommentsAndStrings(text);
  if (code.match(VOID_MAIN)?.length !== 1 || /\bint\s+main\s*\(/.test(code)) return text;
  return `${replaceInCode(text, /\bmain(?=\s*\()/, "main_")}\n\n${assetText("c/int-main.h")}`;
}
