// Finds the program in the starter, once, with the reference laid over it. Every hand-in is then built the same way.

import { UsageError } from "../../errors.js";
import { entriesAmong, hasDefaultName, hasMain } from "../../program/identify/entry.js";
import { unitTestsAmong } from "../../program/identify/unit-tests.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import type { Languages } from "../../program/languages.js";
import { isPartOf, isSourceOf, type SourceFile } from "../../program/source.js";
import { listingsOf } from "../../program/starter/notebooks.js";
import { type Layout, overlaid } from "../../program/starter/starter.js";

/** `main` is the setting. The entry is null where several files could start the program. */
export function programIn(
  given: SourceFile[],
  changed: SourceFile[],
  ownPaths: string[],
  main: string | undefined,
  languages: Languages,
): Pick<Layout, "language" | "entry" | "apart"> {
  const laid = overlaid(given, changed);
  const listings = listingsOf(laid, ownPaths);
  const all = overlaid(laid, listings);
  const stated = all.find(({ path }) => path === main?.replaceAll("\\", "/").replace(NOTEBOOK, ".py"));
  if (main !== undefined && !stated)
    throw new UsageError(
      `${main}: is in neither the starter nor the reference; write "main" as a path from the starter's top`,
    );
  const isOwn = (file: SourceFile): boolean => ownPaths.includes(file.path) || listings.includes(file);
  const deciding = stated ? [stated] : all.filter(isOwn);
  const count = (files: SourceFile[], belongs: (path: string) => boolean) =>
    files.filter(({ path }) => belongs(path)).length;
  // Headers alone belong to C or C++, and the starter's sources then say which.
  const [found] = Object.entries(languages)
    .filter(([, row]) => !row.tools.obsolete && count(deciding, (path) => isPartOf(row, path)) > 0)
    .map(([key, language]) => {
      const [own, whole] = [deciding, all].map((files) => count(files, (path) => isSourceOf(language, path)));
      return { key, language, rank: (own ?? 0) * all.length + (whole ?? 0) };
    })
    .sort((a, b) => b.rank - a.rank);
  if (!found) return { language: "script", entry: null, apart: [] };

  const { key, language } = found;
  const everySource = all.filter(({ path }) => isSourceOf(language, path));
  const tests = unitTestsAmong(everySource, language).filter((file) => !isOwn(file) && file !== stated);
  const sources = everySource.filter((file) => !tests.includes(file));
  const starts = sources.filter((file) => hasMain(file, language));
  const own = entriesAmong(sources.filter(isOwn), language, []).entries;
  const named = starts.filter(({ path }) => hasDefaultName(path));
  // In a script language, any module of the student's could start; the starter's main.py is then meant.
  const choices = language.syntax.main ? [own, named, starts] : [named, own, listings];
  const [entry] = stated ? [stated] : (choices.find(({ length }) => length === 1) ?? []);
  const tools = language.native ? starts.filter((file) => file !== entry && !isOwn(file)) : [];
  return { language: key, entry: entry?.path ?? null, apart: [...tests, ...tools].map(({ path }) => path) };
}
