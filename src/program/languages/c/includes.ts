// Reads and changes the #include lines of a C or C++ source.
import { captured, uncommented } from "../../lexer.js";
import { edited, type SourceFile } from "../../source.js";

const INCLUDE = /(^[ \t]*#[ \t]*include[ \t]*|__has_include\s*\(\s*)("[^"\n]+"|<[^>\n]+>)/gm;

/** The headers that it names in quotes. */
export function includesIn(text: string): string[] {
  return captured(uncommented(text), /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm);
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
