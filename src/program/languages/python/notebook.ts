// Makes a hand-in's Jupyter notebooks sources, and settles what becomes of the programs beside them.

import { ifPossible } from "../../../errors.js";
import { testedIn } from "../../identify/reached.js";
import { mentions, withoutCopyNumber } from "../../identify/tidy.js";
import { PYTHON_STYLE, withProse } from "../../lexer.js";
import { fileOf, type SourceFile, textOf } from "../../source.js";
import { cellsIn, isListing, listingOf } from "./cells.js";
import { codeCellsOf, readNotebook } from "./ipynb.js";

export const NOTEBOOK = /\.ipynb$/i;

const SCRIPT = /\.py$/i;
const HEADING = /^\s*(def|class) \w+\s*(\(.*?\))?\s*(->[^:]*)?:/;
const PLACEHOLDER =
  /^(pass|(\w+ *= *)?\.\.\.|return( (None|False|0|""|''|\[\]))?|raise NotImplementedError.*|(import|from) [^;]*)?$/;
const DEFINITION = /^(async def|def|class) |^\w+ *= *lambda\b/;
const READS_INPUT = /\b(input\s*\(|stdin\b|open\(0|argv\b)/;

interface Options {
  starter?: SourceFile[];
  called?: boolean;
  testCode?: string;
}

/**
 * The files with each notebook as its listing, a .py file. A notebook stays as it is, and is not judged, only where
 * another file has more of what the tests ask for. The `idle` files gave way to a notebook, though they may be meant.
 */
export function withNotebooksAsCode(
  given: SourceFile[],
  isSource: (path: string) => boolean,
  options: Options = {},
): { files: SourceFile[]; idle: SourceFile[] } {
  const files = withTrueListings(given);
  const all = files.flatMap((file) => {
    const listing = listingAt(file);
    return listing ? { file, listing, work: workIn(listing, options) } : [];
  });
  if (all.length === 0) return { files, idle: [] };
  const scripts = files
    .filter(({ path }) => isSource(path))
    .map((file) => ({ file, work: workIn(file, options) }));
  const hasTestCells = /^# Jupyter notebook$/m.test(options.testCode ?? "");
  const rivals = [...scripts, ...all];
  const judged = all.filter(({ file, listing, work }) => {
    // A starter's main program, or another notebook, may import what the notebook holds.
    const others = [...scripts.map((each) => each.file), ...all.map((each) => each.listing)];
    const hasScript = files.some(({ path }) => path === listing.path);
    if (!hasScript && others.some((other) => other !== listing && mentions(textOf(other), listing.path)))
      return true;
    // Each of several notebooks may have its own tests, so only a later copy, as "lab (1)", can take its place.
    const isCopy = (other: SourceFile) => withoutCopyNumber(other.path) === withoutCopyNumber(file.path);
    if (hasTestCells) return !all.some((other) => isCopy(other.file) && hasMore(other.work, work));
    // It only tries out the script of its own name.
    if (hasScript && mentions(textOf(listing).replace(/%%(write)?file.*/g, ""), listing.path)) return false;
    return !rivals.some((other) => other.file !== file && hasMore(other.work, work));
  });
  if (judged.length === 0) return { files, idle: [] };

  const used = judged.map(({ listing }) => textOf(listing));
  const done = judged.flatMap(({ work }) => work.names);
  const isReplaced = (file: SourceFile): boolean => judged.some(({ listing }) => listing.path === file.path);
  const stays = ({ file, work }: (typeof scripts)[number]): boolean =>
    judged.some(({ listing }) => mentions(textOf(file), listing.path)) ||
    // Calls may go to several modules.
    (SCRIPT.test(file.path) && work.names.some((name) => !done.includes(name)));
  const idle = new Set(scripts.flatMap((each) => (isReplaced(each.file) || !stays(each) ? each.file : [])));
  used.push(...scripts.flatMap(({ file }) => (idle.has(file) ? [] : textOf(file))));
  for (const code of used) {
    for (const file of idle)
      if (!isReplaced(file) && isNamedIn(code, file.path) && idle.delete(file)) used.push(textOf(file));
  }
  const kept = files.flatMap((file) =>
    idle.has(file) ? [] : (judged.find((each) => each.file === file)?.listing ?? file),
  );
  const least = options.called && options.testCode ? 2 : Math.min(...judged.map(({ work }) => work.level));
  const mayBeMeant = scripts.filter(
    ({ file, work }) => idle.has(file) && (work.names.length > 0 || work.level >= least),
  );
  return { files: kept, idle: mayBeMeant.map(({ file }) => file) };
}

/** The notebook as a .py file. Null if it is none, or is in another language. */
export function listingAt(file: SourceFile): SourceFile | null {
  const cells = NOTEBOOK.test(file.path) && ifPossible(() => readNotebook(file)?.cells);
  return cells ? fileOf(file.path.replace(NOTEBOOK, ".py"), listingOf(codeCellsOf(cells))) : null;
}

/** A script that poses as a listing could hide code from the rules, so it is made anew. */
export function withTrueListings(files: SourceFile[]): SourceFile[] {
  return files.map((file) =>
    SCRIPT.test(file.path) && isListing(file) ? fileOf(file.path, listingOf(cellsIn(textOf(file)))) : file,
  );
}

/** As a module, or in a command such as `%run helper.py`. */
function isNamedIn(code: string, path: string): boolean {
  return mentions(code, path) || code.includes(` ${path.replace(/.*\//, "")}`);
}

/** What a file has of what the tests ask for. */
interface Work {
  /** The tested functions and classes that it has filled in. */
  names: string[];
  /** 0 as the course gave it, or with only placeholders. 2 if it sets a tested variable, or reads the tests' input. */
  level: number;
}

function hasMore(other: Work, own: Work): boolean {
  if (!own.names.every((name) => other.names.includes(name))) return false;
  return other.names.length > own.names.length || (own.names.length === 0 && other.level > own.level);
}

function workIn(file: SourceFile, { starter = [], called = false, testCode }: Options): Work {
  const text = textOf(file);
  const squeezed = (each: string): string => each.replace(/\s+/g, "");
  if (starter.some((given) => squeezed(textOf(listingAt(given) ?? given)) === squeezed(text)))
    return { names: [], level: 0 };
  const words = new Set(called ? testCode?.match(/[\p{L}\w$]+/gu) : []);
  if (!SCRIPT.test(file.path)) {
    const names = [...new Set(text.match(/[\p{L}\w$]+(?=\s*[({])/gu))].filter((name) => words.has(name));
    return { names, level: called && testCode ? 1 : 2 };
  }
  const code = withProse(text, PYTHON_STYLE, (piece) => (/^(#|"""|''')/.test(piece) ? "" : piece));
  const isEmpty = (line: string): boolean => PLACEHOLDER.test(line.replace(HEADING, "").trim());
  const filled = code.split(/\n(?=\S)/).filter((statement) => !statement.split("\n").every(isEmpty));
  const definitions = filled.filter((statement) => DEFINITION.test(statement));
  const tested = (statements: string[]) => testedIn(fileOf("", statements.join("\n")), words);
  const isMeant = called ? tested(filled).length > 0 : READS_INPUT.test(code);
  // A problem's own programs are read before its tests. There a script that could be the solution is.
  const isOwn = testCode === undefined && !isListing(file) && (isMeant || definitions.length > 0);
  return { names: tested(definitions), level: isOwn ? 3 : isMeant ? 2 : Math.min(1, filled.length) };
}
