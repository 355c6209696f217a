// The programs that a problem.xml or an info.toml lists by path, and that share headers with each other.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cached } from "../cached.js";
import { UsageError } from "../errors.js";
import { withIncludes } from "../program/languages/c/includes.js";
import { isSourceOf, type NamedSource } from "../program/source.js";
import { fileAt, type Warn } from "./folder-entries.js";
import { type Found, findProgram, type Reader } from "./programs.js";
import { readConfigText } from "./settings/config-file.js";

export interface Headers {
  /** Searched after the including file's own folder. */
  folders: string[];
  /** Headers that the format's tool would write, by path. */
  made?: ReadonlyMap<string, Buffer>;
}

/** The text of the problem.xml or info.toml; empty if there is none. */
export function listingAt(path: string, warn: Warn): string {
  const text = existsSync(path) ? readConfigText(path) : null;
  if (text?.trim() === "") warn(`${path}: is empty, and is not used; restore it`, true);
  return text ?? "";
}

/** The program at `path`, with the headers that it includes. `beside` are further sources to build it with. */
export function findListed(path: string, reader: Reader, headers: Headers, beside: string[] = []): Found {
  if (!existsSync(path)) throw new UsageError(`${path}: is listed in the package, but missing; restore it`);
  const found = findProgram(path, reader, { scripts: false });
  const language = found.source && reader.languages[found.source.language];
  if (!found.source || !language?.companions?.includes(".h")) return found;

  // All files go in one folder, so that the program builds anywhere and can be exported.
  const names = new Map([path, ...beside].map((each) => [each, basename(each)]));
  const freeName = (header: string): string => {
    let name = basename(header) + (isSourceOf(language, header) ? ".h" : "");
    while ([...names.values()].includes(name)) name = `_${name}`;
    return name;
  };
  const exists = (each: string) => headers.made?.has(each) || fileAt(each);
  const main = found.source.files.find((file) => file.path === found.source.entry);
  const files: NamedSource["files"] = [];
  for (const [from, name] of names) {
    const bytes = (from === path ? main?.bytes : headers.made?.get(from)) ?? readFileSync(from);
    const pathOf = (included: string, isQuoted: boolean): string | undefined => {
      const folders = [...(isQuoted ? [dirname(from)] : []), ...headers.folders];
      const header = folders.map((folder) => join(folder, included)).find(exists);
      return header && cached(names, header, () => freeName(header));
    };
    files.push(withIncludes({ path: name, bytes }, pathOf));
  }
  return { source: { ...found.source, files, entry: basename(path) }, skipped: null };
}

/** A program that the problem cannot be judged without. */
export function required({ source, skipped }: Found, path: string, role: string): NamedSource {
  if (source) return source;
  throw new UsageError(
    `${path}: the ${role} cannot be run, as ${skipped}; add its language in verdict.yaml, or rewrite it`,
  );
}
