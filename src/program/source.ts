import { cached } from "../cached.js";
import { type Hash, hashData, keyOf } from "../store/data.js";
import { decodeText } from "../text.js";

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
  /** The other files that came with it. They lie beside it as it is built and run, but are not shown or compared. */
  data?: SourceFile[];
  /** The file that starts it, where the language needs one. */
  entry: string | null;
  /** Build it with sanitizers and checked containers. */
  debug?: boolean;
  /** Files that stand for its standard input and output. */
  namedFiles?: { inputs: string[]; outputs: string[] };
}

/** A file that was handed in and is not part of the program, though the student may have meant it to be. */
export interface LeftOut {
  path: string;
  /** Follows the path in a sentence: "is a link, …". */
  reason: string;
}

/** One of a problem's own programs, with the path that messages call it by. */
export interface NamedSource extends Source {
  path: string;
}

export function sourceKey({ language, entry, files, data = [], namedFiles }: Source): Hash {
  const hashes = (list: SourceFile[]) => list.map((file) => [file.path, hashData(file.bytes)]).sort();
  return keyOf(language, entry, hashes(files), ...hashes(data), ...(namedFiles ? [namedFiles] : []));
}

export function isSourceOf({ extensions }: { extensions: readonly string[] }, path: string): boolean {
  return extensions.some((extension) => path.toLowerCase().endsWith(extension));
}

/** Whether it is a source of the language, or goes with them, as a header does. */
export function isPartOf(
  { extensions, companions = [] }: { extensions: readonly string[]; companions?: readonly string[] },
  path: string,
): boolean {
  return isSourceOf({ extensions: [...extensions, ...companions] }, path);
}

export function fileOf(path: string, text: string): SourceFile {
  return { path, bytes: Buffer.from(text) };
}

/** By their bytes, which a file keeps when it is renamed. */
const texts = new WeakMap<Buffer, string>();

/** The text of a file, or of several, one after another. Each is decoded once. */
export function textOf(files: SourceFile | readonly SourceFile[]): string {
  if (!("bytes" in files)) return files.map(textOf).join("\n");
  return cached(texts, files.bytes, () => decodeText(files.bytes));
}

/** A file with a byte-order mark, which may be UTF-16, as plain UTF-8. */
export function withoutMark(file: SourceFile): SourceFile {
  return /^(fffe|feff|efbbbf)/.test(file.bytes.toString("hex", 0, 3))
    ? fileOf(file.path, textOf(file))
    : file;
}

/** The file after `change`, which gets a character for each byte, so that any encoding survives. The same file if nothing changed. */
export function edited(file: SourceFile, change: (text: string) => string): SourceFile {
  const text = withoutMark(file).bytes.toString("latin1");
  const changed = change(text);
  return changed === text ? file : { path: file.path, bytes: Buffer.from(changed, "latin1") };
}
