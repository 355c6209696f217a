// Chooses the file that starts a program.
import { posix } from "node:path";
import type { Language } from "../language.js";
import { withoutCommentsAndStrings } from "../lexer.js";
import { type SourceFile, textOf } from "../source.js";
import { PROSE, type Reach, testedIn } from "./reached.js";
import { mentions, withoutCopyNumber } from "./tidy.js";

/** A module whose name is worked out while the program runs. */
const LOADS_BY_NAME = /\b(__import__|import_module|forName|require)\(\s*[^\s"']/;
const TOOL_SETTINGS =
  /^((.+\.(config|conf|setup|workspace)|gulpfile|gruntfile|setupTests)\.[cm]?[jt]s|(conftest|noxfile|conanfile)\.py)$/i;

/** `entries` could each be the program: one means that it is clear. `passedOver` are programs too, but lost. */
type Entries = { entries: SourceFile[]; passedOver: SourceFile[] };

/** Among one language's sources. A file called main beats the others. */
export function entriesAmong(sources: SourceFile[], language: Language, borrowed: SourceFile[]): Entries {
  const { main } = language.syntax;
  const code = new Map(
    sources.map((file) => [file, main ? withoutCommentsAndStrings(textOf(file)) : textOf(file)]),
  );
  const all = sources.filter((file) => (main ?? /\S/).test(code.get(file) ?? ""));
  const own = all.filter(({ bytes }) => !borrowed.some((file) => file.bytes === bytes));
  const starters = own.length > 0 && !language.native ? own : all;
  if (starters.length < 2 || language.native) return { entries: starters, passedOver: [] };

  // A module that another file uses is a part, even with a main function of its own for testing.
  const unused = starters.filter(
    (file) => ![...code].some(([user, text]) => user !== file && uses(text, file.path, language)),
  );
  const named = starters.filter(({ path }) => hasDefaultName(withoutCopyNumber(path)));
  if (named.length > 0) {
    const mayUseAny = sources.some((file) => LOADS_BY_NAME.test(textOf(file)));
    return { entries: named, passedOver: mayUseAny ? [] : unused.filter((file) => !named.includes(file)) };
  }
  return { entries: unused.length > 0 ? unused : starters, passedOver: [] };
}

/** Of files that would each do, those that the student changed, and of those any with the name of one of the reference's. */
export function likeReference(
  all: SourceFile[],
  expected: string[],
  starter: SourceFile[] = [],
): SourceFile[] {
  const changed = all.filter(({ bytes }) => !starter.some((given) => given.bytes.equals(bytes)));
  const rivals = changed.length > 0 ? changed : all;
  const nameOf = (path: string): string => posix.basename(withoutCopyNumber(path)).toLowerCase();
  const named = rivals.filter(({ path }) => expected.some((each) => nameOf(each) === nameOf(path)));
  return named.length > 0 ? named : rivals;
}

/** Scripts that only set up a build or test tool, and that the other sources do not use. */
export function toolSettingsAmong(sources: SourceFile[]): SourceFile[] {
  const settings = sources.filter(
    (file) =>
      TOOL_SETTINGS.test(posix.basename(file.path)) ||
      (/(^|\/)setup\.py$/.test(file.path) && /\b(setuptools|distutils)\b/.test(textOf(file))),
  );
  const others = sources.filter((file) => !settings.includes(file));
  return settings.filter(
    ({ path }) => others.length > 0 && !others.some((file) => mentions(textOf(file), path)),
  );
}

/** The package format's default entry points: Main, main.js and __main__.py. */
export function hasDefaultName(path: string): boolean {
  return /^(main|__main__)$/i.test(posix.parse(path).name);
}

function uses(code: string, path: string, { syntax }: Language): boolean {
  const plain = withoutCopyNumber(path);
  // Where a file is named after its class, two versions of it each hold the other's name.
  const isTwin = !!syntax.requiredName && code.split(/\bclass\s+([\w$]+)/).includes(posix.parse(plain).name);
  return (mentions(code, path) || mentions(code, plain)) && !isTwin;
}

/** Whether the file could start a program. */
export function hasMain(file: SourceFile, { syntax: { main } }: Language): boolean {
  return main ? main.test(withoutCommentsAndStrings(textOf(file))) : /\S/.test(textOf(file));
}

/**
 * For calls, a file that no other uses is one more module, unless it is another version of one. Of several versions,
 * the one that the tests import is meant. Versions that the tests do not reach decide nothing.
 */
export function asModules(
  { entries: all, passedOver }: Entries,
  sources: SourceFile[],
  testCode: string,
  { named, reached }: Reach,
): Entries {
  const namesIn = (file: SourceFile): string[] =>
    textOf(file)
      .replace(PROSE, "")
      .match(/(?<=^(?:\w+ ){0,3}(?:def|class|function) )(?!main\b)\w+/gim) ?? [];
  const repeats = (file: SourceFile, others: SourceFile[]): boolean =>
    others.some((other) => other !== file && namesIn(other).some((name) => namesIn(file).includes(name)));
  const nameOf = ({ path }: SourceFile): string => posix.basename(withoutCopyNumber(path));
  const asked = named.filter((file) => all.includes(file));
  const versions = all.filter((file) => !named.includes(file) && repeats(file, asked));
  const entries = all.filter((file) => !versions.includes(file));
  const left = [...versions, ...passedOver.filter((file) => repeats(file, entries))];
  const used = entries.filter((file) => reached.includes(file));
  const rivals = reached.length > 0 ? used : entries;
  // Two modules that the tests import by name may each have their own Node.
  const unclear = rivals.filter((file) =>
    repeats(file, named.includes(file) ? rivals.filter((other) => nameOf(other) === nameOf(file)) : rivals),
  );
  const first = used[0] ?? entries[0];
  if (!first || unclear.length > 0) return { entries: unclear, passedOver: left };
  const modules = sources.filter((file) => !left.includes(file));
  return { entries: [testedAmong(modules, first, testCode) ?? first], passedOver: left };
}

/** The entry must compile. So a demonstration that the tests do not use gives way to a module that they do. */
function testedAmong(modules: SourceFile[], entry: SourceFile, testCode: string): SourceFile | undefined {
  // Imports start from the entry's folder or the top one, so those must be the same.
  const folder = entry.path.replace(/[^/]*$/, "");
  if (!modules.every(({ path }) => path.startsWith(folder))) return undefined;
  const words = new Set(testCode.match(/[\w$]+/g));
  const defines = (file: SourceFile): boolean => testedIn(file, words).length > 0;
  if (mentions(testCode, entry.path) || defines(entry)) return undefined;
  const imported = modules.filter((file) => mentions(testCode, file.path) && defines(file));
  const names = modules.flatMap((file) => testedIn(file, words));
  // Where two files define a name, the entry's imports say which is meant.
  return imported[0] ?? (new Set(names).size === names.length ? modules.find(defines) : undefined);
}
