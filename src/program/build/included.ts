import { posix } from "node:path";
import { pathsClash } from "../identify/data-files.js";
import { hasDefaultName, hasMain } from "../identify/entry.js";
import type { Language } from "../language.js";
import type { Toolchain } from "../recipe.js";
import { edited, isPartOf, isSourceOf, type Source, type SourceFile, textOf } from "../source.js";

/** A source with the problem's `include/` files laid over it. With `mayDrive`, a driver among them becomes the entry. */
export function withIncluded(
  source: Source,
  include: SourceFile[],
  language: Language,
  toolchain: Toolchain,
  mayDrive: boolean,
): Source {
  if (include.length === 0) return source;
  const isKept = ({ path }: SourceFile) => !include.some((file) => pathsClash(path, file.path));
  const data = source.data?.filter(isKept);
  const wantedBy = (file: SourceFile): string[] =>
    (language.syntax.localImports?.(textOf(file), toolchain) ?? [])
      .map((name) => posix.join(posix.dirname(file.path), name))
      .filter((wanted) => !wanted.startsWith("../") && !include.some((own) => provides(own, wanted)));
  const driver = mayDrive && driverAmong(include, source, language, wantedBy);
  let own = source.files.filter(isKept);
  if (driver) {
    const wanted = new Set(include.filter(({ path }) => isPartOf(language, path)).flatMap(wantedBy));
    const missing = [...wanted].filter(
      (path) => ![...own, ...(data ?? [])].some((file) => provides(file, path)),
    );
    const isUsed = own.some((file) => [...wanted].some((path) => provides(file, path)));
    own = underWantedName(source, own, isUsed ? [] : missing, language);
    own = own.map((file, at) => withoutMain(file, `unused_main_${at}`, driver, language));
  }
  const files = language.native?.withProvidedHeaders([...own, ...include], include) ?? [...own, ...include];
  return { ...source, files, data, entry: driver ? driver.path : source.entry };
}

/** The included file that has a main function. In a script language, it is called main or imports the submission. */
function driverAmong(
  include: SourceFile[],
  { files }: Source,
  language: Language,
  wantedBy: (file: SourceFile) => string[],
): SourceFile | undefined {
  const sources = include.filter(({ path }) => isSourceOf(language, path));
  if (language.syntax.main) return sources.find((file) => hasMain(file, language));
  return (
    sources.find(({ path }) => hasDefaultName(path)) ??
    sources.find((file) => wantedBy(file).some((path) => files.some((own) => provides(own, path)))) ??
    sources.find((file) => wantedBy(file).length > 0 && language.syntax.readsInput?.test(textOf(file)))
  );
}

/** Whether an import of `wanted` finds this file: itself, or a package or module of that name. */
export function provides({ path }: SourceFile, wanted: string): boolean {
  const stem = wanted.replace(/\.\w+$/, "");
  // A header's folder is searched too.
  if (/\.h\w*$/.test(wanted)) return `/${path}`.endsWith(`/${wanted}`);
  return path.startsWith(`${stem}/`) || path.replace(/\.(\w*[jt]s|json)$/, "") === stem || path === wanted;
}

/** The submission's files, with its code under the one name that the driver asks for and does not find. */
function underWantedName(
  source: Source,
  own: SourceFile[],
  missing: string[],
  language: Language,
): SourceFile[] {
  const entry = source.files.find(({ path }) => path === source.entry);
  const [wanted, another] = missing;
  if (!entry || another) return own;
  if (!wanted) {
    // The driver has taken the name of the submission's only file.
    const isLost = language.native && !own.some(({ path }) => isPartOf(language, path));
    return isLost ? [...own, { ...entry, path: entry.path.replace(/[^/]+$/, "submitted-$&") }] : own;
  }
  const [alike, second] = own.filter(({ path }) => posix.extname(path) === posix.extname(wanted));
  const file = alike && !second ? alike : entry;
  // A header keeps its own name too, as the submission's sources include it by that.
  const rest = isSourceOf(language, file.path) ? own.filter((other) => other !== file) : own;
  return [...rest, { ...file, path: wanted }];
}

export function withoutMain(
  file: SourceFile,
  name: string,
  driver: SourceFile,
  language: Language,
): SourceFile {
  const renameMain = language.native?.renameMain;
  if (!renameMain || !isPartOf(language, file.path)) return file;
  return edited(file, (text) => renameMain(text, name, textOf(driver)));
}
