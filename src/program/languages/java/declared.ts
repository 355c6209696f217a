// What a Java source declares and imports, by its words alone. outline.ts knows more, but needs a grammar.
import { posix } from "node:path";
import { captured, topLevelHeads } from "../../lexer.js";

export const CLASS_NAME =
  /(?<![\p{L}\w$])(?=[\p{L}_$])(?<=(?<![\w.])(?:class|interface|enum|record)\s+)[\p{L}\w$]+/gu;
export const PACKAGE = /\bpackage\s+([\w.$]+)\s*;/;

/** The classes that are in no other. */
export function outerClassesIn(text: string): string[] {
  return topLevelHeads(text).flatMap((head) => head.match(CLASS_NAME) ?? []);
}

/** As "org.junit.Test" or "static org.junit.Assert.*", from code that has no comments or strings. */
export function importsIn(code: string): string[] {
  return captured(code, /\bimport\s+((?:static\s+)?[\w.$]+\*?)/g).map((path) => path.replace(/\s+/, " "));
}

/** javac wants a public class in a file of its name. From Java 25 a source with no class takes its name from its file. */
export function requiredName(text: string, path: string): string | null {
  const heads = topLevelHeads(text);
  if (heads.some((head) => /\bvoid\s+main\b/.test(head)))
    return `${posix.basename(path, ".java").replace(/^(?=\d)|[^\p{L}\p{N}_$]+/gu, "_")}.java`;
  const [name] = heads.flatMap((head) => (/\bpublic\s/.test(head) && head.match(CLASS_NAME)) || []);
  return name ? `${name}.java` : null;
}
