// Decides which translation unit serves which of a submission's files. A dispatcher is added to the unit
// itself, since only there can a static function be called.

import { posix } from "node:path";
import { captured } from "../../../lexer.js";
import { type SourceFile, textOf } from "../../../source.js";
import type { Grammar } from "../../../syntax-tree/grammar.js";
import { readSyntaxTree } from "../../../syntax-tree/parse.js";
import { includesIn } from "../includes.js";
import { type Declarations, declarationsIn } from "./declarations.js";

export type ParsedFile = SourceFile & Declarations;

export interface Unit extends SourceFile {
  /** Itself, and all that it includes. */
  sees: ParsedFile[];
  /** Those of them that no earlier unit serves. */
  serves: ParsedFile[];
}

/** The grammar would take `API` in `API int f()` for the type. */
const SPECIFIER_MACRO =
  /^[ \t]*#[ \t]*define[ \t]+(\w+)(?:[ \t]+(?:static|inline|extern|__attribute__.*))*[ \t\r]*$/gm;

export async function parseDeclarations(
  files: readonly SourceFile[],
  grammar: Grammar,
): Promise<ParsedFile[]> {
  const parsed = [];
  const specifiers = captured(textOf(files), SPECIFIER_MACRO);
  for (const file of files) {
    const text = textOf(file);
    const plain = text.replace(/^[ \t]*#.*|\w+/gm, (word) => (specifiers.includes(word) ? "" : word));
    const found = await readSyntaxTree(grammar, plain, declarationsIn);
    parsed.push({ ...file, functions: [], classes: [], typedefs: [], ...found });
  }
  return parsed;
}

/** A unit with a main function comes last: it sees the least of a template that is defined in a source file. */
export function unitsFrom(sources: readonly SourceFile[], files: ParsedFile[]): Unit[] {
  const served = new Set<ParsedFile>();
  const hasMain = ({ path }: SourceFile): number =>
    Number(files.some((file) => file.path === path && file.functions.some(({ name }) => name === "main")));
  return sources
    .toSorted((a, b) => hasMain(a) - hasMain(b))
    .map((source) => {
      const sees = [...files.filter((file) => file.path === source.path), ...includedBy(source, files)];
      const serves = sees.filter((file) => !served.has(file) && served.add(file));
      return { path: source.path, bytes: source.bytes, sees, serves };
    });
}

/** The text of a unit for the headers that define something and that no source includes. Empty if there are none. */
export function looseHeaders(sources: readonly SourceFile[], files: ParsedFile[]): string {
  const seen = unitsFrom(sources, files).flatMap(({ sees }) => sees);
  const loose = files.filter((file) => !seen.includes(file));
  const inner = loose.flatMap((file) =>
    includedBy(file, files).filter((other) => !includedBy(other, files).includes(file)),
  );
  const defines = ({ functions, classes }: ParsedFile) =>
    classes.length > 0 || functions.some(({ body }) => body !== null);
  return loose
    .filter((file) => !inner.includes(file) && (sources.length === 0 || defines(file)))
    .map(({ path }) => `#include "${path}"\n`)
    .join("");
}

function includedBy(user: SourceFile, files: ParsedFile[], found = new Set<ParsedFile>()): ParsedFile[] {
  for (const name of includesIn(textOf(user))) {
    const file = files.find(({ path }) => posix.basename(path) === posix.basename(name));
    if (file && !found.has(file)) includedBy(file, files, found.add(file));
  }
  return [...found];
}
