// Reads and changes the #include lines of a C or C++ source.
import { posix } from "node:path";
import { captured, uncommented } from "../../lexer.js";
import { edited, type SourceFile } from "../../source.js";

const INCLUDE = /(^[ \t]*#[ \t]*include[ \t]*|__has_include\s*\(\s*)("[^"\n]+"|<[^>\n]+>)/gm;

/** The headers that it names in quotes. */
export function includesIn(text: string): string[] {
  return captured(uncommented(text), /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm);
}

/** The files, where `#include <course.h>` leads to the problem's header, even if the system has one of that name. */
export function withProvidedHeaders(files: SourceFile[], provided: SourceFile[]): SourceFile[] {
  const paths = new Set(provided.flatMap(({ path }) => (path.startsWith("bits/") ? [] : path)));
  return files.map((file) =>
    withIncludes(file, (name, isQuoted) =>
      !isQuoted && paths.has(name) && name !== file.path
        ? posix.relative(posix.dirname(`/${file.path}`), `/${name}`)
        : undefined,
    ),
  );
}

/** The file, where each header that `pathOf` has a path for is included by that path, in quotes. */
export function withIncludes(
  file: SourceFile,
  pathOf: (name: string, isQuoted: boolean) => string | undefined,
): SourceFile {
  return edited(file, (text) =>
    text.replace(INCLUDE, (whole, start: string, named: string) => {
      const path = pathOf(Buffer.from(named.slice(1, -1), "latin1").toString(), named.startsWith('"'));
      return path ? `${start}"${Buffer.from(path).toString("latin1")}"` : whole;
    }),
  );
}
