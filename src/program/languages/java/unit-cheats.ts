// What is looked for in a submission that is compiled with JUnit tests.

import { blanked, captured } from "../../lexer.js";
import { fileOf, type SourceFile, textOf } from "../../source.js";
import { importsIn, outerClassesIn } from "./declared.js";

/** The classes that tests judge with. One in the tests' package is found before one that is imported with a star. */
const JUDGES =
  /^(Assert|Assertions|Assume|Assumptions|(Core)?Matchers|MatcherAssert|Mockito|Math|Arrays|Objects)$/;
const ASSERTION =
  /\bpublic\s+static\b[^(;=]{0,100}\b(assert(?:Array|Not|Iterable)?(?:Equals|Same|Null|True|False|That|Throws))\s*\(/g;
const EQUALS = /\bboolean\s+equals\s*\(\s*(?:final\s+|@\w+\s+)*(?:java\.lang\.)?Object\s+([\w$]+)\s*\)\s*\{/g;

export function classesIn(files: SourceFile[]): string[] {
  return files.flatMap((file) => (file.path.endsWith(".java") ? outerClassesIn(textOf(file)) : []));
}

/** The classes of these files that the tests name, unless they name a library's in full. */
export function testedClasses(files: SourceFile[], tests: string): string[] {
  const code = blanked(tests);
  const words = new Set(code.match(/(?<![.\w$])[\p{L}\w$]+/gu));
  const imported = importsIn(code).filter((path) => /^(javax?|org|junit)\./.test(path));
  return classesIn(files).filter(
    (name) => words.has(name) && !imported.some((path) => path.endsWith(`.${name}`)),
  );
}

/** A compiler's error for each class or method that would judge in place of a library's. `own` are the task's classes. */
export function inPlaceOfJudges(student: SourceFile[], tests: string, own: readonly string[]): string[] {
  const opened = importsIn(blanked(tests)).flatMap((path) => /^static .*?(\w+)\.\*$/.exec(path)?.[1] ?? []);
  return student.flatMap((file) => {
    const classes = testedClasses([file], tests).filter((name) => JUDGES.test(name) && !own.includes(name));
    const isOpened = classesIn([file]).some((name) => opened.includes(name));
    const methods = isOpened ? captured(blanked(textOf(file)), ASSERTION) : [];
    return [...classes, ...methods.filter((name) => tests.includes(`${name}(`))].map(
      (name) => `${file.path}:1: error: the tests use a library's ${name}; give yours another name`,
    );
  });
}

/** Passes the answers of each equals() that never looks inside its argument to VerdictEquals. Lines keep their numbers. */
export function withEqualityHeard(file: SourceFile): SourceFile {
  if (!file.path.endsWith(".java")) return file;
  const text = textOf(file);
  const code = blanked(text);
  let heard = text;
  for (const { 0: head, 1: other = "", index } of [...code.matchAll(EQUALS)].slice(0, 100).reverse()) {
    const start = index + head.length;
    if (looksInside(bodyAt(code, start), other)) continue;
    const call = `verdict_unit.VerdictEquals.heard(this, ${other}, equals$(${other}))`;
    heard = `${heard.slice(0, start)} return ${call}; } private boolean equals$(Object ${other}) {${heard.slice(start)}`;
  }
  return heard === text ? file : fileOf(file.path, heard);
}

/** Whether it does more with the variable than ask for its class or identity, or copy it to one that is not used. */
function looksInside(body: string, variable: string): boolean {
  const wordOf = (name: string) => `(?<![\\w$.])${name.replaceAll("$", "\\$")}(?![\\w$])`;
  const [name, type] = [wordOf(variable), String.raw`[\w$.<>?]+`];
  const glances = [
    String.raw`${name}\s*(?:[=!]=|\.getClass\b)`,
    String.raw`[=!]=\s*${name}(?!\s*\.)`,
    String.raw`${name}\s+instanceof\s+${type}(?:\s+([\w$]+))?(?=\s*[;)&|?])`,
    String.raw`(?<![\w$])([\w$]+)\s*=\s*\(${type}\)\s*${name}\s*;`,
  ];
  const copies: string[] = [];
  const rest = body.replace(new RegExp(glances.join("|"), "g"), (_, matched?: string, cast?: string) => {
    copies.push(matched ?? cast ?? variable);
    return " ";
  });
  return [...new Set([variable, ...copies])].some((each) => new RegExp(wordOf(each)).test(rest));
}

function bodyAt(code: string, start: number): string {
  let end = start;
  for (let depth = 1; depth > 0 && end < code.length; end++)
    depth += { "{": 1, "}": -1 }[code[end] ?? ""] ?? 0;
  return code.slice(start, end);
}
