import { expect, test } from "vitest";
import { BUILT_IN } from "../../../src/program/languages.js";
import { readSyntaxTree, type SyntaxNode } from "../../../src/program/syntax-tree/parse.js";

function read<T>(language: string, text: string, reader: (root: SyntaxNode) => T): Promise<T | null> {
  const grammar = BUILT_IN[language]?.grammar;
  if (!grammar) throw new Error(`${language} has no grammar`);
  return readSyntaxTree(grammar, text, reader);
}

test.each(["python", "java", "c", "cpp", "javascript", "typescript", "rust"])("parses %s", async (key) => {
  const text = String(BUILT_IN[key]?.program.selfTest?.bytes ?? "?");
  expect(await read(key, text, (root) => [root.hasError, root.endIndex])).toEqual([false, text.length]);
});

test("in C, the keywords of C++ are names, and indexes are those of the string", async () => {
  const text = `/* ${"é😀".repeat(9000)} */ int delete(int class) { int new = class; return new; }`;
  const names = await read("c", text, (root) =>
    root.descendantsOfType("identifier").map((node) => [node?.text, node?.startIndex]),
  );
  expect(names?.map(([name]) => name)).toEqual(["delete", "class", "new", "class", "new"]);
  expect(names?.[0]?.[1]).toBe(text.indexOf("delete"));
});

test.each([
  [
    "int f(int *restrict p) { int new, class, noexcept, decltype = 1; return _Generic(p, int *: decltype); }",
    ["f"],
  ],
  ["int f(n) int n; { return n; }", ["f"]],
  ["f(int class) { return class; }\nmain() { f(1); }", ["f", "main"]],
  ["main(void) { }", ["main"]],
  ["char *f(s) char *s; { return s; }", ["f"]],
])("C is read as C, however old: %s", async (text, functions) => {
  const found = await read("c", text, (root) => [
    root.hasError,
    root.descendantsOfType("function_declarator").map((node) => node?.firstChild?.text),
  ]);
  expect(found).toEqual([false, functions]);
});

test("a source past the limit of size gives no tree", async () => {
  expect(await read("python", "x = 1\n".repeat(200_000), () => true)).toBeNull();
});
