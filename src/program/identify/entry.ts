// Chooses the file that starts a program.
import { posix } from "node:path";
import type { Language } from "../language.js";
import type { SourceFile } from "../source.js";
import { withoutCommentsAndStrings } from "../syntax.js";
import { mentions, type TextFile, withoutCopyNumber } from "./tidy.js";

/** A module whose name is worked out while the program runs. */
const LOADS_BY_NAME = /\b(__import__|import_module|forName|require)\(\s*[^\s"']/;
/** A docstring or a block comment, where "Function that adds" defines nothing. */
const PROSE = /("""|''')[\s\S]*?\1|^[ \t]*\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/gm;
/** A name that a file defines at its top level, or a static method. */
const DEFINED =
  /(?<=^(?:\w+ ){0,3}(?:def|class|function|const|let|var) |\bas |\bexports\.)[\w$]+|^[\w$]+(?= *=)|\b\w+(?=\()(?<=\bstatic [^=(\n]{1,200})/gm;

/**
 * Among one language's sources, `entries` could each be the program: one means that it is clear. `passedOver`
 * are programs too, but lost to a file called main.
 */
export function entriesAmong(
  sources: TextFile[],
  language: Language,
  borrowed: SourceFile[],
): { entries: TextFile[]; passedOver: TextFile[] } {
  const { main, linksEveryFile } = language;
  const code = new Map(
    sources.map((file) => [file, main ? withoutCommentsAndStrings(file.text) : file.text]),
  );
  const all = sources.filter((file) => (main ?? /\S/).test(code.get(file) ?? ""));
  const own = all.filter(({ bytes }) => !borrowed.some((file) => file.bytes === bytes));
  const starters = own.length > 0 && !linksEveryFile ? own : all;
  if (starters.length < 2 || linksEveryFile) return { entries: starters, passedOver: [] };

  // A module that another file uses is a part, even with a main function of its own for testing.
  const unused = starters.filter(
    (file) => ![...code].some(([user, text]) => user !== file && uses(text, file.path, language)),
  );
  const named = starters.filter(({ path }) => hasDefaultName(withoutCopyNumber(path)));
  if (named.length > 0) {
    const mayUseAny = sources.some(({ text }) => LOADS_BY_NAME.test(text));
    return { entries: named, passedOver: mayUseAny ? [] : unused.filter((file) => !named.includes(file)) };
  }
  return { entries: unused.length > 0 ? unused : starters, passedOver: [] };
}

/** The package format's default entry points: Main, main.js and __main__.py. */
export function hasDefaultName(path: string): boolean {
  return /^(main|__main__)$/i.test(posix.parse(path).name);
}

function uses(code: string, path: string, { requiredName }: Language): boolean {
  const plain = withoutCopyNumber(path);
  // Where a file is named after its class, two versions of it each hold the other's name.
  const isTwin = !!requiredName && code.split(/\bclass\s+([\w$]+)/).includes(posix.parse(plain).name);
  return (mentions(code, path) || mentions(code, plain)) && !isTwin;
}

/** Whether the file could start a program. */
export function hasMain({ text }: { text: string }, { main }: Language): boolean {
  return main ? main.test(withoutCommentsAndStrings(text)) : /\S/.test(text);
}

/**
 * For calls, a file that no other uses is one more module, unless it is another version of one. Of several versions,
 * the one that the `testCode` import is meant.
 */
export function asModules(
  { entries: all, passedOver }: ReturnType<typeof entriesAmong>,
  sources: TextFile[],
  testCode: string,
): ReturnType<typeof entriesAmong> {
  const namesIn = ({ text }: TextFile): string[] =>
    text.replace(PROSE, "").match(/(?<=^(?:\w+ ){0,3}(?:def|class|function) )(?!main\b)\w+/gim) ?? [];
  const repeats = (file: TextFile, others: TextFile[]): boolean =>
    others.some((other) => other !== file && namesIn(other).some((name) => namesIn(file).includes(name)));
  const nameOf = ({ path }: TextFile): string => posix.basename(withoutCopyNumber(path));
  const depthOf = ({ path }: TextFile): number => path.split("/").length;
  const imported = all.filter(
    (file) =>
      mentions(testCode, nameOf(file)) &&
      !all.some((other) => nameOf(other) === nameOf(file) && depthOf(other) < depthOf(file)),
  );
  const versions = all.filter((file) => !imported.includes(file) && repeats(file, imported));
  const entries = all.filter((file) => !versions.includes(file));
  const left = [...versions, ...passedOver.filter((file) => repeats(file, entries))];
  const [first] = entries;
  if (!first || entries.some((file) => repeats(file, entries))) return { entries, passedOver: left };
  const modules = sources.filter((file) => !left.includes(file));
  return { entries: [testedAmong(modules, first, testCode) ?? first], passedOver: left };
}

/** The entry must compile. So a demonstration that the tests do not use gives way to a module that they do. */
function testedAmong(modules: TextFile[], entry: TextFile, testCode: string): TextFile | undefined {
  // Imports start from the entry's folder or the top one, so those must be the same.
  const folder = entry.path.replace(/[^/]*$/, "");
  if (!modules.every(({ path }) => path.startsWith(folder))) return undefined;
  const words = new Set(testCode.match(/[\w$]+/g));
  const testedIn = ({ text }: TextFile): string[] =>
    [...new Set(text.replace(PROSE, "").match(DEFINED))].filter((name) => name !== "main" && words.has(name));
  if (mentions(testCode, entry.path) || testedIn(entry).length > 0) return undefined;
  const imported = modules.filter((file) => mentions(testCode, file.path) && testedIn(file).length > 0);
  const names = modules.flatMap(testedIn);
  // Where two files define a name, the entry's imports say which is meant.
  return (
    imported[0] ??
    (new Set(names).size === names.length ? modules.find((file) => testedIn(file).length > 0) : undefined)
  );
}
