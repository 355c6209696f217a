import type { Node } from "@vscode/tree-sitter-wasm";
import type { CodeNode } from "./code-node.js";

/** How a language's sources are parsed into syntax trees. */
export interface Grammar {
  /** Its name in tree-sitter, and in highlight.js. */
  name: string;
  /** What the parser sees in place of a source. It must keep every position. */
  masked?(text: string): string;
  /** Another grammar, for a source that this one has misread. */
  fallback?(root: Node): Grammar | null;
  /** For each integer type, a narrower one that a mutant can use. */
  narrowerIntegers?: Readonly<Record<string, string>>;
  /** Without it, `forbid` and `require` cannot be checked. */
  names?: NameRules;
}

/**
 * How a language defines and uses names. A type is a node's type in the grammar. A place is where a node
 * stands: "parent_type.field", or "parent_type" for a child with no field.
 */
export interface NameRules {
  /** Types that are called something else in a `CodeNode`. */
  types: ReadonlyMap<string, string>;
  /** Places where a name is defined. */
  defines: ReadonlySet<string>;
  /** Those of them that define it for the whole function, or the whole file. */
  definesIn?: ReadonlyMap<string, "function" | "file">;
  /** Places between a name and the place that defines it, as in `*p`. */
  wraps: ReadonlySet<string>;
  /** The same, where the name gets only a part of the value, as in `a, b = pair`. */
  unpacks: ReadonlySet<string>;
  /** Places where a name is neither defined nor used, such as that of a keyword argument. */
  labels: ReadonlySet<string>;
  /** The library's name for the value of each type of literal. */
  literals: ReadonlyMap<string, string>;
  /** The namespace whose names need no import. */
  standard: string[];
  /** Finds "type.method" where no other built-in type has that method. */
  uniqueMethods?: RegExp;
  /** Finds the condition of a top-level `if` that holds only where its file is run as the program. */
  mainOnly?: RegExp;
  /** Finds the library's names that run text as code, or look up a name that is computed. */
  dynamic: RegExp;
  /** All files share their top-level names, methods see their class's names, and functions may be overloaded. */
  compiled?: true;
  /** A call never means a variable, even one of the same name. */
  callsOnlyMethods?: true;
  /** A function or class exists only once its definition has run. */
  definesInOrder?: true;
  /** Rewrites a node, before its children, into the forms that `CodeNode` lists. */
  rewrite(node: CodeNode): void;
}

/** The words of a text, as a set. */
export function words(text: string): Set<string> {
  return new Set(text.trim().split(/\s+/));
}

/** From each word to the key that it is listed under. */
export function keyByWord<Key extends string>(lists: Partial<Record<Key, string>>): Map<string, Key> {
  const entries = Object.entries(lists) as [Key, string][];
  return new Map(entries.flatMap(([key, text]) => [...words(text)].map((word) => [word, key] as const)));
}
