// Finds failures that may come from how we read a hand-in: a file that it could not open, or one that we left out.

import { posix } from "node:path";
import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Judgement, Suite } from "../../judge/types.js";
import { hasCode, usesFiles } from "../../problem/test.js";
import { withoutCopyNumber } from "../../program/identify/tidy.js";
import { isListing } from "../../program/languages/python/cells.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import { BUILT_IN } from "../../program/languages.js";
import { withNamedFiles } from "../../program/named-files.js";
import { isSourceOf, type LeftOut, type Source, textOf } from "../../program/source.js";
import { sourcesOf } from "../../program/unit/unit-file.js";
import { frameworkOf } from "../../program/unit/with-unit-tests.js";

/** How compilers, runtimes and students' own messages say that something is missing. */
const NOT_FOUND =
  /no such file|not found|no module named|does not exist|(cannot|can't|could not|couldn't|unable to|failed to) (open|find|read|load|import)|NotFoundException|NoSuchFile|NoClassDef/i;
const COLAB_ONLY = /^(google|ipywidgets)$/;
const NO_PACKAGE = /No module named '(\w+)/g;
const ARCHIVE = /\.(zip|rar|7z|tar|t?gz|bz2|xz|jar)$/i;
const OUTPUT_READ_CHARS = 4096;
const MOST_DOUBTS = 3;

/** A sentence for each such file. None unless the program was judged, and failed. */
export function fileDoubts(handIn: HandIn, judgement: Judgement, suite: Suite): string[] {
  const { program, fileNames } = handIn;
  if (program.kind !== "program" || judgement.verdict === "AC" || judgement.verdict === "JE") return [];
  const { source, doubts } = program;
  if (doubts) {
    const known = [...fileNames, ...(suite.rules.starter?.own ?? [])];
    const unread = program.leftOut.filter(({ path }) => isCode(path) || ARCHIVE.test(path));
    return [
      ...packageDoubts(judgement, source, known),
      ...guessesOn(handIn, suite),
      ...unread.map(leftOutDoubt),
    ].slice(0, MOST_DOUBTS);
  }
  const code = textOf(source.files);
  // A large report or picture that the program never names has no part in its failure.
  const leftOut = program.leftOut.filter(
    ({ path }) =>
      isCode(path) || ARCHIVE.test(path) || code.toLowerCase().includes(posix.basename(path).toLowerCase()),
  );
  const errors = missingFileErrors(judgement);
  const modules = missingModules(errors, code);
  const passedNone = judgement.results.every(({ verdict }) => verdict !== "AC");
  const accounted = [{ path: source.entry ?? "" }, ...leftOut].map(({ path }) => posix.basename(path));
  const unopened = fileNames.filter((path) => {
    const { base, name, dir } = posix.parse(path);
    if (accounted.includes(base)) return false;
    // A module is imported by its name, or by its folder's.
    const imported =
      isCode(path) &&
      [withoutCopyNumber(name), posix.basename(dir)].some((word) => modules.has(word.toLowerCase()));
    return (
      imported ||
      [base, withoutCopyNumber(base)].some((spelling) => errors.includes(spelling.toLowerCase())) ||
      (passedNone && !isCode(path) && usesOtherPath(code, base, source))
    );
  });
  return [
    ...(program.guessed ? [`No file is named after this part, so ${source.entry} was judged.`] : []),
    ...packageDoubts(judgement, source, fileNames),
    ...guessesOn(handIn, suite),
    ...(passedNone && judgement.failure && usesNamedFiles(source, suite)
      ? ["It opens a file for its input or output, and the tests use standard input and output."]
      : []),
    ...failsInIncluded(judgement, source, suite).map(
      (path) => `The problem's ${path} does not compile with it. A class or function may have another name.`,
    ),
    ...unopened.map((path) => `It may have failed to open or import ${path}, which was handed in.`),
    ...leftOut.map(leftOutDoubt),
  ].slice(0, MOST_DOUBTS);
}

/** What we guessed about its files, which could cost points or give them. */
export function guessesOn({ program }: HandIn, { rules }: Suite): string[] {
  if (program.kind !== "program") return [];
  const ofTests = Object.values(rules.unitFiles ?? {}).flatMap((file) => {
    const { guessesOn } = frameworkOf(file, BUILT_IN);
    const test = guessesOn && sourcesOf(file.files).find(({ path }) => path === file.path);
    return test ? guessesOn(test, program.source.files) : [];
  });
  return [...new Set([...ofTests, ...(program.doubts ?? [])])].slice(0, MOST_DOUBTS);
}

/** Jupyter and Colab come with many packages, so a notebook may rightly import one that is not among its own `paths`. */
function packageDoubts({ failure, results }: Judgement, source: Source, paths: string[]): string[] {
  const said = [failure?.outcome.stderr, ...results.map(({ message }) => message)].join("\n");
  const own = new Set(paths.flatMap((path) => withoutCopyNumber(path).toLowerCase().split(/[/.]/)));
  const name = [...said.matchAll(NO_PACKAGE)]
    .map(([, name = ""]) => name)
    .find((each) => !own.has(each.toLowerCase()));
  if (name === undefined || !(COLAB_ONLY.test(name) || source.files.some(isListing))) return [];
  return [
    COLAB_ONLY.test(name)
      ? "It uses something that only Jupyter's page or Colab has."
      : `It failed to import ${name}, which is neither handed in nor installed here.`,
  ];
}

function leftOutDoubt({ path, reason }: LeftOut): string {
  return `We left out a file: ${path} ${reason}.`;
}

function usesNamedFiles(source: Source, { tests }: Suite): boolean {
  const isAskedFor = tests.some((test) => usesFiles(test) || hasCode(test));
  return !isAskedFor && withNamedFiles(source, BUILT_IN) !== source;
}

/** The problem's own file, if the compiler's first error is there. */
function failsInIncluded(
  { verdict, compilerOutput }: Judgement,
  { language }: Source,
  { rules }: Suite,
): string[] {
  const file =
    verdict === "CE" && /^(\S+?):\d+:(?:\d+:)? (?:fatal )?error\b/m.exec(compilerOutput ?? "")?.[1];
  const included = rules.include[language] ?? rules.include.default ?? [];
  return included.flatMap(({ path }) => (file && `/${file}`.endsWith(`/${path}`) ? path : []));
}

/** The lines that say so, in lower case and without the place in the source that starts a compiler's message. */
function missingFileErrors({ compilerOutput, failure }: Judgement): string {
  const said = [compilerOutput, failure?.outcome.stderr, failure?.outcome.output.slice(0, OUTPUT_READ_CHARS)];
  const lines = said.join("\n").split("\n");
  return lines
    .flatMap((line) => (NOT_FOUND.test(line) ? line.replace(/^.*?:\d+:/, "") : []))
    .join("\n")
    .toLowerCase();
}

/** The parts of each module name in the errors. Of `lab3.tools` they may name only `lab3`, so the code gives the rest. */
function missingModules(errors: string, code: string): Set<string> {
  const partsOf = (name: string): string[] => name.match(/[^./]+/g) ?? [];
  const named = errors.match(/(?<=['"]|package |noclassdeffounderror: )[^\s'"]+/g) ?? [];
  if (named.length === 0) return new Set();
  const longer = (code.toLowerCase().match(/[\w.]+/g) ?? []).filter((name) =>
    named.some((start) => name.startsWith(`${start}.`)),
  );
  return new Set([...named, ...longer].flatMap(partsOf));
}

/** Whether the code names the file by a path that does not lead to it here, as "C:\Lab\Data.txt". C says nothing then. */
function usesOtherPath(code: string, base: string, { files, data = [] }: Source): boolean {
  const known = [...files, ...data].map(({ path }) => `/${path}`);
  return (code.match(/"[^"\n]*"|'[^'\n]*'/g) ?? []).some((quoted) => {
    const path = quoted.slice(1, -1);
    const isFile = path.split(/[/\\]/).at(-1)?.toLowerCase() === base.toLowerCase();
    return isFile && !known.some((other) => other.endsWith(`/${posix.normalize(path)}`));
  });
}

function isCode(path: string): boolean {
  return NOTEBOOK.test(path) || Object.values(BUILT_IN).some((language) => isSourceOf(language, path));
}
