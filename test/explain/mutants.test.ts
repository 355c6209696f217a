import { expect, test } from "vitest";
import { changesTo } from "../../src/explain/mutants/changes.js";
import { mutantsOf } from "../../src/explain/mutants/mutants.js";
import { BUILT_IN } from "../../src/program/languages.js";

const languageOf = (extension: string) =>
  Object.values(BUILT_IN).find(({ extensions }) => extensions.includes(extension));

test.each([
  [
    ".c",
    "#include <a-1.h>\nint main() { long long x = a < 0; /* 1 < 2 */ f(\"1+2\", '1', *p); }",
    "long long:int <:<= <:> 0:1",
  ],
  [
    ".cpp",
    "vector<int64_t> v; auto min = std::max(a, 1'000LL); // 1 + 1",
    "int64_t:int32_t max:min 1'000LL:999LL 1'000LL:100LL",
  ],
  [
    ".java",
    'class A { List<B> c; long f() { s += "1 < 2"; return Math.min(a, 0x1f); } }',
    "long:int +=:-= +=:= min:max",
  ],
  [
    ".rs",
    'fn f<T>(a: &T) -> i64 { for i in a..n { if b && true { g("1") } } }',
    "i64:i32 ..:..= &&:|| true:false",
  ],
  [
    ".py",
    '"""1 + 1"""\nfor é in range(a, n):  # 2\n  x = f"1<2" if a <= b or c else 0.5',
    "n:n - 1 <=:< or:and",
  ],
  [".js", "const r = /1+2/, s = `3 < 4`; f((a) => a === b);", "===:!=="],
  [".ts", "const m: Map<number, string> = g<number>(a % 2);", "%:* 2:3 2:1"],
])("%s is changed only in its code", async (extension, text, expected) => {
  const changes = await changesTo(languageOf(extension), text);
  expect(
    changes.map(({ start, end, replacement }) => `${text.slice(start, end)}:${replacement}`).join(" "),
  ).toBe(expected);
});

test("a long program gives a bounded choice that keeps the rare kinds, and its other bytes", async () => {
  const text = `# caf\xe9\r\n${"x = 5\r\n".repeat(200)}y = a != b\r\n`;
  const source = {
    language: "python",
    entry: "a.py",
    files: [{ path: "a.py", bytes: Buffer.from(text, "latin1") }],
  };
  const mutants = await mutantsOf(languageOf(".py"), source, 10);
  expect(mutants).toHaveLength(10);
  expect(mutants.at(-1)).toMatchObject({
    file: "a.py",
    line: 202,
    before: "y = a != b",
    after: "y = a == b",
  });
  expect(mutants.at(-1).source.files[0].bytes.toString("latin1")).toBe(text.replace("!=", "=="));
  expect(await mutantsOf(languageOf(".py"), source, 10)).toEqual(mutants);
});
