import { decodeText } from "../text.js";
import { hasDefaultName } from "./entry.js";
import type { Language } from "./language.js";
import { isSourceOf, type Source, type SourceFile } from "./source.js";

/** A source with the problem's `include/` files laid over it. A driver among them becomes the entry. */
export function withIncluded(source: Source, include: SourceFile[], language: Language): Source {
  if (include.length === 0) return source;
  const replaced = new Set(include.map(({ path }) => path));
  const driver = include.find(
    ({ path, bytes }) =>
      isSourceOf(language, path) && (language.main?.test(decodeText(bytes)) ?? hasDefaultName(path)),
  );
  return {
    language: source.language,
    files: [...source.files.filter(({ path }) => !replaced.has(path)), ...include],
    entry: driver?.path ?? source.entry,
  };
}
