// Finds the other files of a hand-in that one part's files need.

import { posix } from "node:path";
import { cached } from "../../cached.js";
import { hasMain } from "../../program/identify/entry.js";
import { mentions, withoutCopyNumber } from "../../program/identify/tidy.js";
import type { Language } from "../../program/language.js";
import { CLASS_NAME, outerClassesIn } from "../../program/languages/java/declared.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import { withoutCommentsAndStrings } from "../../program/lexer.js";
import { isPartOf, isSourceOf, type SourceFile, textOf } from "../../program/source.js";

/** A class or a function, defined from the start of a line. */
const DEFINITION =
  /^(?:\w+ ){0,3}(?:class|interface|enum|record) (\w+)|^(?=\w)[\w*&<>: \t]{0,200}?\b(\w+)[ \t]*\([^;{}]{0,500}\)\s*\{/gm;

/** The files, and every other that they import or include. One of `helpers` also comes if it defines a name that they lack. */
export function withUsed(
  own: SourceFile[],
  code: SourceFile[],
  helpers: SourceFile[],
  languages: Language[],
): SourceFile[] {
  const used = [...own];
  const take = (user: SourceFile, among: SourceFile[], isNeeded: (file: SourceFile) => boolean): void => {
    for (const file of among.toSorted((a, b) => Number(isBeside(b, user)) - Number(isBeside(a, user))))
      if (!used.some(({ path }) => moduleOf(path) === moduleOf(file.path)) && isNeeded(file)) used.push(file);
  };
  for (const user of used) take(user, code, (file) => usesByName(user, file, languages));
  const alike = helpers.filter((file) =>
    own.some(({ path }) => posix.extname(path) === posix.extname(file.path)),
  );
  for (const user of alike.length > 0 ? used : []) {
    const words = new Set(codeOf(user).match(/\w+/g));
    take(user, alike, (file) => {
      const defined = used.flatMap(definedIn);
      return definedIn(file).some((name) => words.has(name) && !defined.includes(name));
    });
    take(user, code, (file) => usesByName(user, file, languages));
  }
  return used;
}

/** The files, and each Java file beside them that declares a class which they lack, even if it is a program too. */
export function withClasses(own: SourceFile[], code: SourceFile[], languages: Language[]): SourceFile[] {
  const isJava = ({ path }: SourceFile): boolean => path.endsWith(".java");
  const users = own.filter(isJava);
  const declared = users.flatMap((file) => codeOf(file).match(CLASS_NAME) ?? []);
  const lacking = new Set(users.flatMap((file) => codeOf(file).match(/\w+/g) ?? []));
  for (const name of declared) lacking.delete(name);
  const found = code.find(
    (file) =>
      isJava(file) &&
      users.some((user) => isBeside(user, file)) &&
      outerClassesIn(codeOf(file)).some((name) => lacking.has(name)),
  );
  return found ? withClasses(withUsed([...own, found], code, [], languages), code, languages) : own;
}

/** Whether `user` imports or includes the file. A header brings the source of its name. */
function usesByName(user: SourceFile, { path }: { path: string }, languages: Language[]): boolean {
  const plain = withoutCopyNumber(path);
  const linked = languages.filter((each) => each.native);
  const isSource = (file: string): boolean => linked.some((each) => isSourceOf(each, file));
  const isHeader = linked.some((each) => isPartOf(each, user.path)) && !isSource(user.path);
  const hasSameName = posix.parse(plain).name === posix.parse(withoutCopyNumber(user.path)).name;
  if (isHeader && hasSameName && isSource(plain)) return true;
  // Any word can name a Java class, so a comment or a prompt could seem to.
  const text = path.endsWith(".java") ? codeOf(user) : linesOf(user);
  return mentions(text, path) || mentions(text, plain);
}

/** Every script can. */
export function startsProgram(file: SourceFile, languages: Language[]): boolean {
  return languages.some((language) => isSourceOf(language, file.path) && hasMain(file, language));
}

/** The data files, but for those in a folder that holds only other parts' code, such as their Makefiles. */
export function dataFor(own: SourceFile[], data: SourceFile[], code: SourceFile[]): SourceFile[] {
  return data.filter(({ path }) => {
    const isBelow = (file: SourceFile): boolean => file.path.startsWith(`${posix.dirname(path)}/`);
    return own.some(isBelow) || !code.some(isBelow) || own.some((file) => usesByName(file, { path }, []));
  });
}

/** The file's name; for a Python package's own file, the package's. */
function moduleOf(path: string): string {
  return posix.basename(path.replace(/\/__init__\.py$/, ".py"));
}

function definedIn(file: SourceFile): string[] {
  return [...codeOf(file).matchAll(DEFINITION)].flatMap(([, type, name]) => type ?? name ?? []);
}

/** In a notebook's JSON, each line of code is a string. */
function linesOf(file: SourceFile): string {
  return NOTEBOOK.test(file.path) ? textOf(file).replace(/\\n"|"/g, "\n") : textOf(file);
}

const codes = new WeakMap<SourceFile, string>();

function codeOf(file: SourceFile): string {
  return cached(codes, file, () => withoutCommentsAndStrings(linesOf(file)));
}

function isBeside(a: SourceFile, b: SourceFile): boolean {
  return posix.dirname(a.path) === posix.dirname(b.path);
}
