// The words for a hand-in in which no program was found.
import { firstFew } from "../../text.js";
import type { Languages } from "../languages.js";
import { isPartOf, isSourceOf, type SourceFile, textOf } from "../source.js";
import { unwrapped } from "./tidy.js";

/** `wanted` is what to hand in, or to name, in its place. */
export type NoProgram = { kind: "none"; reason: string; wanted?: string };

export function none(reason: string, wanted?: string): NoProgram {
  return { kind: "none", reason, wanted };
}

export function withAdvice({ reason, wanted }: NoProgram, verb: "Hand in" | "Name"): string {
  return wanted ? `${reason}. ${verb} ${wanted}` : reason;
}

export function whyNoSource(files: SourceFile[], texts: SourceFile[], languages: Languages): NoProgram {
  if (files.length === 0) return none("It holds no files.");
  const extensions = Object.values(languages).flatMap((language) => language.extensions);
  const empty = texts.filter(
    (file) => textOf(file).trim() === "" && (files.length === 1 || isSourceOf({ extensions }, file.path)),
  );
  if (empty.length > 0) return none(`${listed(empty)} ${empty.length === 1 ? "is" : "are"} empty.`);
  const headers = texts.filter(({ path }) =>
    Object.values(languages).some((row) => isPartOf(row, path) && !isSourceOf(row, path)),
  );
  if (headers.length > 0) {
    const reason = `It has only headers (${listed(headers)}), and the problem has no main program to include them`;
    return none(reason, "the source file too.");
  }
  const usual = Object.values(languages).flatMap((row) =>
    row.tools.obsolete ? [] : (row.extensions[0] ?? []),
  );
  const what =
    texts.length === 0
      ? `${listed(files)} ${files.length === 1 ? "is a binary file" : "are binary files"}, not source code`
      : `No source code was recognised in ${listed(files)}`;
  return none(what, `a text file that ends in one of ${usual.join(" ")}`);
}

export function listed(files: SourceFile[]): string {
  return firstFew(unwrapped(files).map(({ path }) => path));
}
