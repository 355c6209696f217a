// Gives a program those of Visual Studio's own functions, such as scanf_s, that it uses and does not define.
import { posix } from "node:path";
import { assetText } from "../../assets.js";
import { withoutCommentsAndStrings } from "../../lexer.js";
import { fileOf, type SourceFile, textOf } from "../../source.js";
import { definedIn } from "./defined.js";
import { withIncludes } from "./includes.js";

const WRITTEN = ["gets_s", "fopen_s", "strcpy_s", "strncpy_s", "strcat_s", "sprintf_s"];
/** Each name, and the rest of its #define. */
const MACROS = Object.entries({
  scanf_s: "(...) verdict_scan(stdin, 0, __VA_ARGS__)",
  fscanf_s: "(file, ...) verdict_scan(file, 0, __VA_ARGS__)",
  sscanf_s: "(...) verdict_scan(0, __VA_ARGS__)",
  ...{ printf_s: " printf", fprintf_s: " fprintf", strtok_s: " strtok_r", strnlen_s: " strnlen" },
  ...{ errno_t: " int", _countof: "(array) (sizeof(array) / sizeof((array)[0]))" },
  ...Object.fromEntries(WRITTEN.map((name) => [name, ` verdict_${name}`])),
});
const DECLARING = /^(c?(stdio|stdlib|string)(\.h)?|iostream|bits\/stdc\+\+\.h)$/;

/** Each standard header that would declare them is replaced by one that includes it, so that line numbers stay. */
export function withVisualStudio(files: SourceFile[]): SourceFile[] {
  const text = textOf(files);
  if (!MACROS.some(([name]) => text.includes(name))) return files;
  const [code, own] = [withoutCommentsAndStrings(text), definedIn(text)];
  const lacking = MACROS.filter(
    ([name]) =>
      new RegExp(`\\b${name}\\b`).test(code) &&
      !own.has(name) &&
      !new RegExp(`(#\\s*define|typedef \\w+)\\s+${name}\\b`).test(code),
  );
  if (lacking.length === 0) return files;
  const added =
    assetText("habits/visual-studio.h") + lacking.map(([name, rest]) => `#define ${name}${rest}\n`).join("");
  const headers = new Map<string, SourceFile>();
  const changed = files.map((file) =>
    withIncludes(file, (name) => {
      if (!DECLARING.test(name) || files.some(({ path }) => posix.basename(path) === name)) return undefined;
      const path = `verdict-visual-studio-${name.replace(/\W/g, "-")}.h`;
      headers.set(path, fileOf(path, `#include <${name}>\n${added}`));
      return posix.relative(posix.dirname(`/${file.path}`), `/${path}`);
    }),
  );
  return [...changed, ...headers.values()];
}
