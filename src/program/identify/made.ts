// A hand-in that its Makefile builds. The Makefile decides which files count, so all keep their place beside it.
import { posix } from "node:path";
import type { Languages } from "../languages.js";
import {
  fileOf,
  isPartOf,
  isSourceOf,
  type LeftOut,
  type Source,
  type SourceFile,
  textOf,
} from "../source.js";
import { dataAmong, pathsClash } from "./data-files.js";
import { isText, NOT_READ, unwrapped } from "./tidy.js";

/** The names that make looks for. */
const MAKEFILE = /^(GNUmakefile|[Mm]akefile)$/;
/** As editors and course platforms rename it. */
const RENAMED = /^makefile(-\d+| ?\(\d+\))?(\.txt)?$/i;
/** What an earlier build left. Programs and shared libraries are known by their first bytes. */
const STALE = /\.(o|obj|a|d|gch|so|exe|class)$/i;

const FOLDER_MARK = Buffer.alloc(0);

/** Stands for a folder among files. Its name is hidden, so all but `madeProgram` pass over it. */
export function folderMark(folder: string): SourceFile {
  return { path: `${folder}/.keep`, bytes: FOLDER_MARK };
}

export function isFolderMark({ bytes }: SourceFile): boolean {
  return bytes === FOLDER_MARK;
}

export function hasMakefile(files: readonly { path: string }[]): boolean {
  return files.some(({ path }) => MAKEFILE.test(path));
}

/** Null if it has no source, or no Makefile. `isProvided`: the problem adds one. */
export function madeProgram(
  given: SourceFile[],
  languages: Languages,
  isProvided: boolean,
): { source: Source; leftOut: LeftOut[] } | null {
  const depthOf = ({ path }: SourceFile): number => path.split("/").length;
  const named = (pattern: RegExp) =>
    given.filter(({ path }) => pattern.test(posix.basename(path))).sort((a, b) => depthOf(a) - depthOf(b));
  const [makefile] = [...named(MAKEFILE), ...named(RENAMED)];
  if (!makefile && !isProvided) return null;
  const root = makefile?.path.replace(/[^/]+$/, "") ?? "";
  const inside = given.flatMap((file) =>
    file !== makefile && file.path.startsWith(root) ? { ...file, path: file.path.slice(root.length) } : [],
  );
  const real = inside.filter((file) => !isFolderMark(file));
  const all = makefile ? real : unwrapped(real);
  const wrapper = real[0]?.path.slice(0, -(all[0]?.path.length ?? 0)) ?? "";
  const marked = inside.flatMap((file) =>
    isFolderMark(file) && file.path.startsWith(wrapper) ? file.path.slice(wrapper.length) : [],
  );
  const texts = all.filter((file) => !STALE.test(file.path) && isText(file));

  const counted = Object.entries(languages).map(([key, language]) => {
    return { key, language, sources: texts.filter(({ path }) => isSourceOf(language, path)) };
  });
  // A script that tests a C project does not make it a Python one.
  const rank = ({ language, sources }: (typeof counted)[number]): number =>
    sources.length &&
    Number(!!language.native) * texts.length + texts.filter(({ path }) => isPartOf(language, path)).length;
  const [chosen] = counted.sort((a, b) => rank(b) - rank(a));
  if (!chosen?.sources[0]) return null;

  const code = texts.filter(({ path }) => isPartOf(chosen.language, path));
  const rest = all.filter(({ path }) => !STALE.test(path) && !code.some((file) => file.path === path));
  const { data, leftOut } = dataAmong(rest, code, "", chosen.language);
  // A Makefile may count on a folder, such as obj/, that was empty or held only what is left out.
  const folders = new Set([...all.map(({ path }) => path), ...marked].map(posix.dirname));
  const emptied = [...folders].filter(
    (name) => name !== "." && ![...code, ...data].some(({ path }) => pathsClash(name, path)),
  );
  data.push(...emptied.map(folderMark));
  const files = [...code];
  if (makefile && makefile.bytes !== NOT_READ)
    files.push(fileOf("Makefile", isText(makefile) ? textOf(makefile).replaceAll("\r\n", "\n") : ""));
  const kept = data.filter(({ path }) => !MAKEFILE.test(path));
  return { source: { language: chosen.key, files, data: kept, entry: chosen.sources[0].path }, leftOut };
}
