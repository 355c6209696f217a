import { posix } from "node:path";
import { withoutCommentsAndStrings } from "./code-text.js";
import type { Language } from "./language.js";
import { mentions, type TextFile, withoutCopyNumber } from "./tidy.js";

/** The files among one language's sources that could be the program. One means that it is clear. */
export function entriesAmong(sources: TextFile[], language: Language): TextFile[] {
  const filled = sources.filter(({ text }) => text.trim() !== "");
  const { main } = language;
  const starters = main ? filled.filter(({ text }) => main.test(withoutCommentsAndStrings(text))) : filled;
  if (starters.length < 2) return starters;

  // A module that another file uses is a part, even with a main function of its own for testing.
  const unused = starters.filter((file) => !filled.some((other) => uses(other, file)));
  const candidates = unused.length > 0 ? unused : starters;
  if (language.linksEveryFile) return candidates;
  const named = candidates.filter(({ path }) => hasDefaultName(withoutCopyNumber(path)));
  return named.length > 0 ? named : candidates;
}

/** The package format's default entry points: Main, main.js and __main__.py. */
export function hasDefaultName(path: string): boolean {
  return /^(main|__main__)$/i.test(posix.parse(path).name);
}

function uses(user: TextFile, { path, text }: TextFile): boolean {
  // Two versions of one Java class each hold the other's name.
  const declared = new RegExp(
    `\\bclass\\s+${posix.parse(withoutCopyNumber(path)).name.replace(/\W/g, ".")}\\b`,
  );
  if (user.text === text || (path.endsWith(".java") && declared.test(user.text))) return false;
  const code = path.endsWith(".java") ? withoutCommentsAndStrings(user.text) : user.text;
  return mentions(code, path) || mentions(code, withoutCopyNumber(path));
}
