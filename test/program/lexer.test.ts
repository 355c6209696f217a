import { expect, test } from "vitest";
import { withTextbookHabits } from "../../src/program/languages/c/textbook.js";
import { BUILT_IN } from "../../src/program/languages.js";
import { blanked } from "../../src/program/lexer.js";
import { edited, fileOf, textOf } from "../../src/program/source.js";

const toolchain = { modules: ["os"] };

test.each([
  ["c", '#include "a.h"\n/*\n#include "b.h"\n*/\n#include "stdio.h"\n#include <c.h>', ["a.h"]],
  [
    "python",
    '"""\nimport b\n"""\nimport os, a as c # d, e\nfrom f.g import h\nif x:\n  import i',
    ["a.py", "f.py"],
  ],
  [
    "javascript",
    'const a = require("./a"); // it\'s\n/*\nimport "./b.js"\n*/\nimport "./c.js"',
    ["./a.js", "./c.js"],
  ],
  ["typescript", 'import { a } from "./a.js"\n/*\nimport "./b"\n*/', ["./a.ts"]],
  ["rust", "mod a;\n/*\nmod b;\n*/\nfn f<'a>(x: &'a str) {}\npub mod c;", ["a.rs", "c.rs"]],
])("%s imports nothing in a comment or a string", (key, text, imported) => {
  const { localImports, lexicon } = BUILT_IN[key].syntax;
  expect(localImports(text, toolchain)).toEqual(imported);
  expect(blanked(text, lexicon).replace(/./g, " ")).toBe(text.replace(/./g, " "));
});

test.each([
  ['// public class A {}\n@Tags({"public class B {"}) public final class C { public class D {} }', "C.java"],
  ["class A {}\npublic record B(int n) {}", "B.java"],
  ["class A { public static void main(String[] a) {} }", null],
  ["void main() {}", "_1_a.java"],
])("the Java source %j belongs in %s", (text, name) => {
  expect(BUILT_IN.java.syntax.requiredName(text, "1 a.java")).toBe(name);
});

test("an edit keeps every other byte, and a file that it does not change", () => {
  const file = { path: "a.c", bytes: Buffer.from("a /* \xe9 */", "latin1") };
  expect(edited(file, (text) => text.replace("a", "b")).bytes).toEqual(Buffer.from("b /* \xe9 */", "latin1"));
  expect(edited(file, (text) => text)).toBe(file);
});

test("a source that was saved as UTF-16 is edited like any other", () => {
  const text = "#include <conio.h>\nvoid main() { /* é */ }";
  const wide = { path: "a.c", bytes: Buffer.from(`\ufeff${text}`, "utf16le") };
  const [plain, saved] = [fileOf("a.c", text), wide].map((file) => textOf(withTextbookHabits([file], [])));
  expect(plain).toContain("void main_()");
  expect(saved).toBe(plain);
});
