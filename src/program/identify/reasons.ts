// The words for a hand-in in which no program was found.
import { firstFew } from "../../text.js";
import type { Languages } from "../languages.js";
import { isPartOf, isSourceOf, type SourceFile, textOf } from "../source.js";
import { unwrapped } from "./tidy.js";

/** `wanted` is what to hand in, or to name, in its place. `instead` is what the teacher can do about a hand-in. */
export type NoProgram = { kind: "none"; reason: string; wanted?: string; instead?: string };

export function none(reason: string, wanted?: string): NoProgram {
  return { kind: "none", reason, wanted };
}

export function withAdvice({ reason, wanted, instead }: NoProgram, verb: "Hand in" | "Name"): string {
  const more = instead && verb === "Hand in" ? ` ${instead}` : "";
  return wanted ? `${reason}. ${verb} ${wanted}${more}` : reason;
}

/** `called`: the tests start no program, and these files are versions of the code that they call. */
export function unclearAmong(rivals: SourceFile[], called: boolean): NoProgram {
  const what = called ? "version of the tested code" : "program";
  return {
    ...none(`It is unclear which ${what} is meant: ${listed(rivals)}`, "only one."),
    instead: 'Or the teacher can say which files count, with "starter" and "files" in verdict.yaml.',
  };
}

export function whyNoSource(files: SourceFile[], texts: SourceFile[], languages: Languages): NoProgram {
  if (files.length === 0) return none("It holds no files.");
  const extensions = Object.values(languages).flatMap((language) => language.extensions);
  const empty = texts.filter(
    (file) => textOf(file).trim() === "" && (files.length === 1 || isSourceOf({ extensions }, file.path)),
  );
  if (empty.length > 0) return none(`${listed(empty)} ${empty.length === 1 ? "is" : "are"} empty.`);
  const notebooks = files.filter(({ path }) => /\.ipynb$/i.test(path));
  if (notebooks.length > 0)
    return none(`${listed(notebooks)} cannot be read as a notebook in Python`, "it as Jupyter saves it.");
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
