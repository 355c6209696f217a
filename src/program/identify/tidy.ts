// Tidies the names and folders of a hand-in's files.

import { posix } from "node:path";
import { keyOf } from "../../store/data.js";
import { decodeText } from "../../text.js";
import type { Languages } from "../languages.js";
import { BUILT_IN } from "../languages.js";
import { type SourceFile, textOf } from "../source.js";

/** Stands for the bytes of a file that is not worth reading, so that a message can still call it a binary file. */
export const NOT_READ = Buffer.from([0]);

const LONGEST_NAME_BYTES = 255;
/** Canvas puts it before all extensions, and from the eighth copy on it is a UUID. */
const COPY_NUMBER =
  /(?<=[^/])(-\d{1,3}|-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d{1,3}\))(?=(\.[a-z]\w*)*(\.[^./]+)?$)/i;

/** The path with each name that Linux cannot hold cut short. Windows counts characters, and Linux bytes. */
export function withShortNames(path: string): string {
  return path.replace(/[^/]+/g, (name) =>
    Buffer.byteLength(name) <= LONGEST_NAME_BYTES
      ? name
      : `${[...name].slice(0, 40).join("")}-${keyOf(name).slice(0, 8)}${/(\.\w{1,8}){1,2}$/.exec(name)?.[0] ?? ""}`,
  );
}

export function isText({ bytes }: SourceFile): boolean {
  const start = decodeText(bytes.subarray(0, 4096));
  return !start.includes("\0") && !start.startsWith("%PDF-");
}

/** Takes off the folders that hold everything. */
export function unwrapped(files: SourceFile[]): SourceFile[] {
  const wrapper = /^[^/]+\//.exec(files[0]?.path ?? "")?.[0];
  if (!wrapper || !files.every(({ path }) => path.startsWith(wrapper))) return files;
  return unwrapped(files.map((file) => ({ ...file, path: file.path.slice(wrapper.length) })));
}

/** The path without the number that a platform or a browser gave a second copy: util-1.h, util (2).h. */
export function withoutCopyNumber(path: string): string {
  return path.replace(COPY_NUMBER, "");
}

/** The file's path without its copy number, unless a different file has or could have that path: a-1.txt, a-2.txt. */
export function plainPath(file: SourceFile, files: SourceFile[]): string {
  const plain = withoutCopyNumber(file.path);
  const isRival = ({ path, bytes }: SourceFile): boolean =>
    path === plain || (withoutCopyNumber(path) === plain && !bytes.equals(file.bytes));
  return plain === file.path || files.some(isRival) ? file.path : plain;
}

/** Code loses its copy number if another file, or one of the problem's, asks for it only by its plain name. */
export function withPlainNames(
  files: SourceFile[],
  provided: SourceFile[],
  isCode: (path: string) => boolean,
): SourceFile[] {
  const numbered = files.filter((file) => isCode(file.path) && plainPath(file, files) !== file.path);
  if (numbered.length === 0) return files;
  const texts = [...files, ...provided].filter(isText);
  const isAskedFor = (given: string, { bytes }: SourceFile): boolean => {
    const path = given.replace(/\.txt$/i, "");
    return (
      provided.some((file) => file.path === posix.basename(path)) ||
      texts.some((other) =>
        // A Makefile may name only what is built from it.
        /makefile|\.mk$/i.test(posix.basename(other.path))
          ? textOf(other)
              .split(/[^\w-]+/)
              .includes(posix.parse(path).name)
          : other.bytes !== bytes && mentions(textOf(other), path),
      )
    );
  };
  return renamed(files, (file) => {
    const plain = withoutCopyNumber(file.path);
    return numbered.includes(file) && isAskedFor(plain, file) && !isAskedFor(file.path, file)
      ? plain
      : file.path;
  });
}

/** Whether the text includes, imports or names the file. */
export function mentions(text: string, path: string): boolean {
  // A Python package is imported by its folder's name.
  const { base, name, ext } = posix.parse(path.replace(/\/__init__\.py$/, ".py"));
  const quoted = (word: string): string => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (!text.includes(name)) return false;
  if (new RegExp(`["'<\`/]${quoted(base)}["'>\`]`).test(text)) return true;
  const word = `(?<![\\w$-])${quoted(name)}(?![\\w$-])`;
  if (ext === ".json") return new RegExp(`require\\(\\s*["']\\.{1,2}/([^"']{0,200}/)?${word}["']`).test(text);
  const language = Object.values(BUILT_IN).find(({ extensions }) => extensions.includes(ext));
  // A file that is named after its class is used by that name alone.
  if (language?.syntax.requiredName) return new RegExp(word).test(text);
  if (!language?.syntax.localImports || language.native) return false;
  const importing = `(^|;)[ \\t]*(import|from|(pub )?mod)\\b.{0,200}${word}|["']\\.{1,2}/(.{0,200}/)?${word}`;
  return new RegExp(importing, "m").test(text);
}

/** Gives each file its new path, unless another file has that one. */
export function renamed(files: SourceFile[], pathOf: (file: SourceFile) => string): SourceFile[] {
  const taken = new Set(files.map(({ path }) => path));
  return files.map((file) => {
    const path = pathOf(file);
    if (taken.has(path)) return file;
    taken.add(path);
    return { ...file, path };
  });
}

/** The path with the extension that its compiler expects: main.cpp for main.cpp.txt and main.CPP. */
export function withTrueExtension(file: SourceFile, languages: Languages): string {
  const { path } = file;
  const known = (extension: string): boolean =>
    Object.values(languages).some(({ extensions }) => extensions.includes(extension.toLowerCase()));
  const bare = path.replace(/(\.txt)+$/i, "");
  const extension = posix.extname(bare);
  if (extension === "" && bare === path && /^#!.*(python|pypy)/.test(textOf(file))) return `${path}.py`;
  if (/^\.h(pp)?$/i.test(extension)) return bare;
  if (!known(extension)) return path;
  const stem = bare.slice(0, -extension.length);
  // .C is C++ by Unix custom, and C to someone who types in capitals.
  const isCpp = extension === ".C" && /#\s*include\s*<(\w+>|bits\/)|\bstd::|\bnamespace\b/.test(textOf(file));
  return stem + (isCpp ? ".cpp" : extension.toLowerCase());
}
