// Finds the program among a hand-in's files: its language, its sources and its entry file.

import { UsageError } from "../../errors.js";
import { withoutJunk } from "../../files/junk.js";
import { firstFew } from "../../text.js";
import type { Language } from "../language.js";
import { isVendored } from "../languages/c/vendored.js";
import { NOTEBOOK, withNotebooksAsCode } from "../languages/python/notebook.js";
import type { Languages } from "../languages.js";
import {
  isPartOf,
  isSourceOf,
  type LeftOut,
  type NamedSource,
  type Source,
  type SourceFile,
  textOf,
} from "../source.js";
import { handInOn } from "../starter/hand-in.js";
import type { Starter } from "../starter/starter.js";
import { dataAmong } from "./data-files.js";
import { asModules, entriesAmong, hasMain, likeReference, toolSettingsAmong } from "./entry.js";
import { linkedFor, linksTo } from "./linked.js";
import { hasMakefile, isFolderMark, madeProgram } from "./made.js";
import { copiesAmong, expectedPath, partsAmong } from "./parts.js";
import { reachOf } from "./reached.js";
import { readSourceFiles } from "./read-files.js";
import { listed, type NoProgram, none, unclearAmong, whyNoSource, withAdvice } from "./reasons.js";
import { isText, renamed, unwrapped, withPlainNames, withShortNames, withTrueExtension } from "./tidy.js";
import { unitTestsAmong } from "./unit-tests.js";

export type Identified =
  | {
      kind: "program";
      source: Source;
      notes: string[];
      leftOut: LeftOut[];
      /** No file was named after the part, and this is the only program left. */
      guessed?: boolean;
      /** With a starter: all that the teacher should know of its files, if it fails. */
      doubts?: string[];
    }
  | NoProgram;

export interface IdentifyOptions {
  /** A folder with a `build` or `run` script is a program. Only for a problem's own programs. */
  scripts?: boolean;
  /** Python 2 is told by its syntax too, not only by its first line. For packages from its time. */
  legacy?: boolean;
  /** The tests only call its functions, which may be in any of its files. */
  called?: boolean;
  /** The source of the problem's unit tests and calls. */
  testCode?: string;
  /** The paths of the reference's sources, its entry first. They decide between files that would each do. */
  expected?: string[];
  /** Its Makefile builds it, and so decides which files count. */
  made?: boolean;
  /** Files that are there only because the others use them. One of them starts the program only if no other can. */
  borrowed?: SourceFile[];
  /** The problem's starter. It says which files count, so nothing is guessed. */
  laidOver?: Starter;
  /** Code that every student was given. */
  starter?: SourceFile[];
  /** What the problem adds to each submission, by language. With a driver, headers alone are a program. */
  include?: Readonly<Record<string, SourceFile[]>>;
}

const MAX_SOURCES = 200;

/** Finds the one program among a hand-in's files, and leaves out all that is not part of it. */
export function identifyProgram(
  given: SourceFile[],
  languages: Languages,
  options: IdentifyOptions = {},
): Identified {
  if (options.laidOver) {
    const found = handInOn(options.laidOver, given, options.testCode);
    return found.kind === "none" ? found : { ...found, notes: [], leftOut: [] };
  }
  const {
    scripts,
    made,
    legacy = false,
    called = false,
    testCode = "",
    include = {},
    borrowed = [],
    expected = [],
  } = options;
  const isSource = (path: string) => Object.values(languages).some((language) => isSourceOf(language, path));
  const isCode = (path: string) =>
    Object.values(languages).some((language) => isPartOf(language, path.replace(/\.txt$/i, "")));
  const own = withoutJunk(given).filter((file) => !(called && isVendored(file)));
  const plain = withPlainNames(own, Object.values(include).flat(), isCode);
  const { files: converted, idle } = withNotebooksAsCode(plain, isSource, options);
  const files = converted
    .map((file) => ({ ...file, path: withShortNames(file.path) }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  if (scripts && files.some(({ path }) => path === "build" || path === "run")) {
    return { kind: "program", source: { language: "script", files, entry: null }, notes: [], leftOut: [] };
  }
  const project =
    made &&
    !called &&
    madeProgram(
      [...files, ...given.filter(isFolderMark)],
      languages,
      Object.values(include).some(hasMakefile),
    );
  if (project) return { kind: "program", ...project, notes: [] };
  const allTexts = renamed(files.filter(isText), (file) => withTrueExtension(file, languages));
  const count = (language: Language) => allTexts.filter(({ path }) => isSourceOf(language, path)).length;
  if (Object.values(languages).some((language) => count(language) > MAX_SOURCES)) {
    return none(`It has more than ${MAX_SOURCES} source files`, "only the program.");
  }
  const tests = Object.values(languages).flatMap((language) => unitTestsAmong(allTexts, language));
  const settings = toolSettingsAmong(allTexts.filter(({ path }) => isSource(path)));
  const texts = allTexts.filter((file) => !tests.includes(file) && !settings.includes(file));
  const written = sourcesByLanguage(texts, languages, include, called);
  if (written.length === 0) return whyNoSource(files, texts, languages);
  const unclear = (rivals: SourceFile[]) => unclearAmong(rivals, called);
  const preferred = (rivals: SourceFile[]) => likeReference(rivals, expected, options.starter);

  const natives = written.filter(({ language }) => language.native);
  const native = natives.at(-1);
  const drivers = (native && (include[native.key] ?? include.default))?.filter(
    (file) => isSourceOf(native.language, file.path) && hasMain(file, native.language),
  );
  const linkedSources = natives.flatMap(({ sources }) => sources);
  const linked =
    native && (called || drivers?.[0])
      ? linkedFor(
          `${testCode}\n${textOf(drivers ?? [])}`,
          texts.filter(({ path }) => isPartOf(native.language, path)),
          native.language,
          preferred,
        )
      : null;
  if (linked?.tied[0]) return unclearAmong(linked.tied, true);

  const reaches = written.map((row) => {
    if (!called || row.language.native) return { ...row, reach: null };
    // The problem's own files may use a class on the tests' behalf.
    const provided =
      row.language.syntax.requiredName && testCode ? (include[row.key] ?? include.default ?? []) : [];
    const code = [testCode, ...provided.filter((file) => isSource(file.path) && isText(file)).map(textOf)];
    return { ...row, reach: reachOf(code.join("\n"), row.sources, row.language) };
  });
  const tied = reaches.flatMap(({ reach }) => reach?.tied ?? []);
  if (tied.length > 0) return unclear(tied);
  const isReached = reaches.some(({ reach }) => reach?.reached.length);
  const unused = [...(linked?.spare ?? [])];
  const rows = reaches.flatMap(({ reach, ...row }) => {
    if (linked && row.language.native) {
      const sources = linkedSources.filter((file) => !unused.includes(file));
      // Of C and C++, the later one builds the files of both.
      const builder = natives.findLast((each) => each.sources.some((file) => sources.includes(file)));
      if (row.key !== builder?.key || (isReached && !linked.isTested)) return [];
      // No main function of theirs is started, so any one may stand for the program.
      return {
        ...row,
        sources,
        entries: entriesAmong(sources, row.language, []).entries.slice(0, 1),
        passedOver: linked.versions,
      };
    }
    if (!reach) return { ...row, ...entriesAmong(row.sources, row.language, borrowed) };
    if ((isReached || linked?.isTested) && reach.reached.length === 0) return [];
    // Java's files are compiled together, so an unused one can break the rest. A script's is never loaded.
    const isCut = isReached && !!row.language.syntax.requiredName;
    const sources = isCut ? reach.reached : row.sources;
    unused.push(...row.sources.filter((file) => !sources.includes(file)));
    const found = asModules(entriesAmong(sources, row.language, borrowed), sources, testCode, reach);
    return { ...row, sources, ...found, passedOver: [...found.passedOver, ...(isCut ? reach.rivals : [])] };
  });
  const starts = rows.flatMap((row) => row.entries);
  // Where no file has what the tests call, each would fail them alike.
  const isLacking = called && testCode !== "" && !isReached && !linked?.isTested;
  const best = likeReference(starts, called ? expected : expected.slice(0, 1), options.starter);
  const entries = isLacking ? best.slice(0, 1) : best;
  const beaten = starts.filter((file) => !entries.includes(file));
  const sources = rows.flatMap((row) => row.sources);
  if (new Set(entries.map(textOf)).size > 1) return unclear(entries);
  const isNeeded = (file: SourceFile) =>
    linkedSources.includes(file) && entries.some((each) => linksTo(each, file));
  if (beaten.some(isNeeded)) return unclear(starts);
  // With no main function it is still a program: the problem may include one, or the compiler will say so.
  const chosen =
    rows.find((row) => row.entries.some((file) => entries.includes(file))) ??
    rows.find(({ language }) => sources.every(({ path }) => isPartOf(language, path)));
  if (!chosen) return unclear(sources);

  const { key, language } = chosen;
  const passedOver = [...chosen.passedOver, ...beaten];
  const start = entries[0] ?? chosen.sources[0];
  const others = [...entries, ...passedOver, ...unused].filter((file) => file !== start);
  const candidates = texts.filter((file) => !others.includes(file));
  const kept = partsAmong(candidates, language);
  const copies = copiesAmong(kept);
  const changed = copies.find(({ copy, original }) => textOf(copy) !== textOf(original));
  if (changed) return unclear([changed.original, changed.copy]);

  const parts = kept.filter((file) => file === start || !copies.some(({ copy }) => copy === file));
  const wrapped = renamed(parts, (file) => expectedPath(file, parts, language));
  const placed = unwrapped(wrapped);
  const root = wrapped[0]?.path.slice(0, -(placed[0]?.path.length ?? 0)) ?? "";
  const rest = files.filter(({ bytes }) => ![...kept, ...unused].some((file) => file.bytes === bytes));
  const { data, leftOut } = dataAmong(rest, placed, root, language);
  const entry = placed.find((_, at) => parts[at] === start);
  const source = {
    language: language.syntax.dialect?.(textOf(entry ?? []), legacy) ?? key,
    files: placed,
    ...(data.length > 0 && { data }),
    entry: entry?.path ?? null,
  };
  // Only their folders tell two files of one name apart.
  const hasTwin = passedOver.some(({ path }) => `/${path}`.endsWith(`/${source.entry}`));
  const judged = hasTwin ? start?.path : source.entry;
  const skipped = hasTwin ? firstFew(passedOver.map(({ path }) => path)) : listed(passedOver);
  const notes = passedOver.length > 0 ? [`Judged ${judged}, and left out ${skipped}.`] : [];
  const because = (reason: string, list: SourceFile[]) => list.map(({ path }) => ({ path, reason }));
  const notebooks = files.filter(({ path }) => NOTEBOOK.test(path));
  const binaries = rest.filter((file) => isSource(file.path) && !isText(file));
  const guessedTests = tests.filter(
    (test) => hasMain(test, language) && !language.syntax.testFramework?.test(textOf(test)),
  );
  const foreign = sources.filter((file) => !kept.includes(file) && !others.includes(file));
  leftOut.push(
    ...because(`is another program, and ${judged} was judged`, passedOver),
    ...because("lies beside a notebook, which was judged", idle),
    ...because(`is a notebook, and ${source.entry} was judged`, notebooks),
    ...because("is not a text file", binaries),
    ...because("was taken for a unit test", guessedTests),
    ...because(`is not ${language.name}`, foreign),
  );
  return { kind: "program", source, notes, leftOut };
}

/** The program in a file or folder that a trusted user named. */
export function readProgram(path: string, languages: Languages, options: IdentifyOptions = {}): NamedSource {
  const files = readSourceFiles(path, options.made);
  // A header that is named by itself can only be meant to be called.
  const called = options.called || (!options.scripts && /\.(h|hh|hpp|hxx)$/i.test(path));
  const found = identifyProgram(files, languages, { ...options, called });
  if (found.kind === "none") throw new UsageError(`${path}: ${withAdvice(found, "Name")}`);
  return { ...found.source, path };
}

function sourcesByLanguage(
  texts: SourceFile[],
  languages: Languages,
  include: NonNullable<IdentifyOptions["include"]>,
  called: boolean,
) {
  const where = (belongs: (language: Language, path: string, key: string) => boolean) =>
    Object.entries(languages).flatMap(([key, language]) => {
      const sources = texts.filter(({ path }) => belongs(language, path, key));
      return sources.some((file) => textOf(file).trim() !== "") ? [{ key, language, sources }] : [];
    });
  const written = where(isSourceOf);
  if (written.length > 0) return written;
  // Of C and C++, the later one builds the headers of both.
  return where(
    (language, path, key) =>
      isPartOf(language, path) &&
      (called || !!(include[key] ?? include.default)?.some((file) => isSourceOf(language, file.path))),
  ).slice(-1);
}
