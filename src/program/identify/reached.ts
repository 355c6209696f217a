// Where tests only call code, the program is the files that define what they name, and the files that those use.

import { posix } from "node:path";
import type { Language } from "../language.js";
import { CLASS_NAME, outerClassesIn, PACKAGE } from "../languages/java/declared.js";
import { withoutCommentsAndStrings } from "../lexer.js";
import { type SourceFile, textOf } from "../source.js";
import { mentions, withoutCopyNumber } from "./tidy.js";

export interface Reach {
  /** The modules or classes that the tests ask for by name. */
  named: SourceFile[];
  /** Those, the files that define the tests' other names, and all that they use. Empty if the tests name nothing here. */
  reached: SourceFile[];
  /** Files that lost to another of their name. */
  rivals: SourceFile[];
  /** Different files for one Java class that the tests name. */
  tied: SourceFile[];
}

/** A docstring or a block comment, where "Function that adds" defines nothing. */
export const PROSE = /("""|''')[\s\S]*?\1|^[ \t]*\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/gm;
/** A name that a file defines at its top level, or a static method. */
const DEFINED =
  /(?<=^(?:\w+ ){0,3}(?:def|class|function|const|let|var) |\bas |\bexports\.)[\w$]+|^[\w$]+(?= *=)|\b\w+(?=\()(?<=\bstatic [^=(\n]{1,200})/gm;
/** A Java method or static field: a name that follows its type. */
const MEMBER =
  /(?=[\p{L}_$])(?<=[\p{L}\w>\]]\s+)(?<!\b(?:else|new|return)\s+)[\p{L}\w$]+(?:(?=\s*\([^;{}]{0,500}\)[\w\s,.]{0,200}\{)|(?=\s*[=;,])(?<=\bstatic\s[^;({]{1,200}))/gu;
/** Loads a class by a name that is made while it runs, so any class may be the one. */
const COMPUTED_CLASS = /\b(forName|loadClass)\s*\((?!\s*"[^"]*"\s*[,)])|\bServiceLoader\b/;
const WORD = /[\p{L}\w$]+/gu;

export function reachOf(testCode: string, sources: SourceFile[], language: Language): Reach {
  const isJava = !!language.syntax.requiredName;
  // Reflection names a class in a string.
  const codeOf = (text: string): string =>
    isJava && !/\b(forName|loadClass)\b/.test(text) ? withoutCommentsAndStrings(text) : text;
  const tests = codeOf(testCode);
  const asked = new Set(tests.match(WORD));
  const all = sources.map((file) => {
    const code = codeOf(textOf(file));
    const members = isJava ? [CLASS_NAME, MEMBER].flatMap((kind) => code.match(kind) ?? []) : [];
    const name =
      language.syntax.requiredName?.(textOf(file), file.path) ?? posix.basename(withoutCopyNumber(file.path));
    const home = (isJava && PACKAGE.exec(code)?.[1]) || "";
    const isHomeNamed = home !== "" && [`package ${home};`, `${home}.`].some((text) => tests.includes(text));
    const tested = new Set(members.filter((word) => word !== "main" && asked.has(word)));
    const classes = isJava ? [posix.parse(name).name, ...outerClassesIn(code)] : [];
    return { file, code, name, home, isHomeNamed, tested, classes, outer: testedIn(file, asked) };
  });
  type Module = (typeof all)[number];
  const depthOf = ({ file }: Module): number => file.path.split("/").length;
  // In one package they are versions, and a backup lies deeper. In two, they are different classes.
  const beats = (a: Module, b: Module): boolean =>
    a.name === b.name &&
    (a.home === b.home
      ? depthOf(a) < depthOf(b) ||
        (isJava && a.code === b.code && a.file.path < b.file.path && depthOf(a) === depthOf(b))
      : !b.isHomeNamed && (a.isHomeNamed || a.tested.size > b.tested.size));
  const best = (found: Module[]): Module[] =>
    found.filter((each) => !found.some((other) => beats(other, each)));

  const reached = new Set<Module>();
  const take = (user: Module): void => {
    if (reached.has(user)) return;
    reached.add(user);
    const words = new Set(user.code.match(WORD));
    const distance = ({ file }: Module): number =>
      posix.relative(user.file.path, file.path).split("/").length;
    const uses = ({ file, name, home, classes }: Module): boolean =>
      isJava
        ? (home === user.home || user.code.includes(`${home}.`)) &&
          classes.some(
            (word) =>
              words.has(word) && ![...reached].some((had) => had.home === home && had.classes.includes(word)),
          )
        : mentions(user.code, file.path) || mentions(user.code, name);
    const isFileOfClass = ({ name }: Module): number => Number(words.has(posix.parse(name).name));
    const used = all
      .filter(uses)
      .sort((a, b) => distance(a) - distance(b) || isFileOfClass(b) - isFileOfClass(a));
    for (const each of used) if (uses(each)) take(each);
  };
  const candidates = all.filter(({ name }) => mentions(tests, name));
  const named = best(candidates);
  named.forEach(take);
  const found = [...reached];
  const others = all.filter(
    ({ name, outer, tested }) =>
      !named.some((each) => each.name === name) &&
      (outer.some((word) => !found.some((each) => each.outer.includes(word))) ||
        [...tested].some((word) => !found.some((each) => each.tested.has(word)))),
  );
  (isJava ? best(others) : others).forEach(take);
  if (isJava && [tests, ...[...reached].map(({ code }) => code)].some((code) => COMPUTED_CLASS.test(code)))
    best(all.filter(({ name }) => !named.some((each) => each.name === name))).forEach(take);

  const filesOf = (modules: Module[]): SourceFile[] => modules.map(({ file }) => file);
  const isTied = (a: Module): boolean =>
    isJava && named.some((b) => b !== a && b.name === a.name && (b.home === a.home || !a.isHomeNamed));
  return {
    named: filesOf(named),
    reached: filesOf(all.filter((each) => reached.has(each))),
    rivals: filesOf([...candidates, ...others].filter((each) => !reached.has(each))),
    tied: filesOf(named.filter(isTied)),
  };
}

/** The tests' words that the file defines at its top level, or as static methods. */
export function testedIn(file: SourceFile, words: ReadonlySet<string>): string[] {
  return [...new Set(textOf(file).replace(PROSE, "").match(DEFINED))].filter(
    (name) => name !== "main" && words.has(name),
  );
}
