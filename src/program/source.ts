import { type Hash, hashData, keyOf } from "../store/data.js";

export interface SourceFile {
  /** Relative, with forward slashes. */
  path: string;
  bytes: Buffer;
}

/** The files of one program, ready to build. */
export interface Source {
  /** A key of the language table. */
  language: string;
  files: SourceFile[];
  /** The file that starts it, where the language needs one. */
  entry: string | null;
}

/** One of a problem's own programs, with the path that messages call it by. */
export interface NamedSource extends Source {
  path: string;
}

export function sourceKey({ language, entry, files }: Source): Hash {
  return keyOf(language, entry, files.map((file) => [file.path, hashData(file.bytes)]).sort());
}

export function isSourceOf({ extensions }: { extensions: readonly string[] }, path: string): boolean {
  return extensions.some((extension) => path.toLowerCase().endsWith(extension));
}
