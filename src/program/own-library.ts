import { statSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { ifPossible } from "../errors.js";
import type { Languages } from "./languages.js";
import type { NamedSource } from "./source.js";

/**
 * A lone source file with the headers or modules that it loads from its author's disk. Only for programs that
 * the user named: never for a hand-in. `onLookUp` hears of each path that decides the result, found or not.
 */
export function withOwnLibrary(
  source: NamedSource,
  languages: Languages,
  folders: readonly string[],
  onLookUp: (path: string) => void = () => {},
): NamedSource {
  const language = languages[source.language];
  const [entry] = source.files;
  const isArchive = !source.path
    .toLowerCase()
    .endsWith(entry?.path.replace(/.*(?=\.)/, "").toLowerCase() ?? "");
  if (!language?.syntax.ownLibrary || !entry || !isFile(source.path) || isArchive) return source;
  const { variables, find } = language.syntax.ownLibrary;
  const fromShell = variables.flatMap((name) => process.env[name]?.split(delimiter).filter(Boolean) ?? []);
  const files = find(entry, {
    home: dirname(resolve(source.path)),
    folders: [...folders, ...fromShell].map((folder) => resolve(folder)),
    flags: language.program.flags,
    exists(path) {
      onLookUp(path);
      return isFile(path);
    },
  });
  return { ...source, files };
}

function isFile(path: string): boolean {
  return ifPossible(() => statSync(path).isFile()) ?? false;
}
