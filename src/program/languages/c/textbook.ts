// Lets C from old textbooks compile, such as `void main` and conio.h.

import { posix } from "node:path";
import { replaceInCode, withoutCommentsAndStrings } from "../../lexer.js";
import { edited, fileOf, type SourceFile } from "../../source.js";
import { withIncludes } from "./includes.js";

const VOID_MAIN = /\bvoid\s+main\s*\([^()]*\)\s*\{/g;
/** Through a pointer, since the program's own function may take no parameters. */
const INT_MAIN = `

int main(int argc, char **argv) {
  void (*volatile start)(int, char **) = (void (*)(int, char **))main_;
  start(argc, argv);
  return 0;
}
`;

const CONIO = `#include <stdio.h>
#define getch() getchar()
#define _getch() getchar()
#define getche() getchar()
#define clrscr() ((void)0)
`;

/**
 * Makes two habits from textbooks and Windows compilers work: `void main`, which would exit with whatever code
 * was left in a register, and conio.h's getch(). Line numbers stay. Flags that ask for strictness turn it off.
 */
export function withTextbookHabits(files: SourceFile[], flags: readonly string[]): SourceFile[] {
  if (flags.includes("-Werror") || flags.includes("-pedantic-errors")) return files;
  const hasConio = files.some(({ path }) => posix.basename(path) === "conio.h");
  let needsConio = false;
  const changed = files.map((file) => {
    if (!/\.(c|cc|cpp|cxx|c\+\+|h|hpp)$/i.test(file.path)) return file;
    const withMain = edited(file, withIntMain);
    if (hasConio) return withMain;
    return withIncludes(withMain, (name) => {
      needsConio ||= name === "conio.h";
      return name === "conio.h" ? name : undefined;
    });
  });
  return needsConio ? [...changed, fileOf("conio.h", CONIO)] : changed;
}

/** Not where there is another main, as in a class, a namespace or the other branch of an #if. */
function withIntMain(text: string): string {
  const code = withoutCommentsAndStrings(text);
  if (code.match(VOID_MAIN)?.length !== 1 || /\bint\s+main\s*\(/.test(code)) return text;
  return replaceInCode(text, /\bmain(?=\s*\()/, "main_") + INT_MAIN;
}
