import { join } from "node:path";
import { expect, test } from "vitest";
import { loadProblem } from "../../../src/problem/load.js";
import { BUILT_IN } from "../../../src/program/languages.js";
import { checkRules } from "../../../src/program/syntax-tree/check-rules.js";
import { OPERATORS } from "../../../src/program/syntax-tree/operator-names.js";
import { folderWith } from "../../harness.js";

const c = (body, before = "") => `${before}\nint f(int a, int b, int *p) { ${body} }`;
const java = (body) => `class A { int f(int a, int b) { ${body} } }`;

// A program, and the operators that the function f uses. One in brackets is a doubt.
const ROWS = [
  ["c", c("return a + b ? a % 2 : !b;"), "+ % ! ?:"],
  ["c", c("a += 1; b--; a <<= 2; return a <= b;"), "+ += - << <<= -- <="],
  ["c", c("int *q = &a, **r = &q; *p = **r; return -1; /* a + b */"), ""],
  ["c", c("char *s = \"a+b\"; a = - 1; a = -(1); a = 1e-5; return '-';"), ""],
  ["c", c("return -a;"), "-"],
  ["c", c("return a -1;"), "-"],
  ["c", c("return (a) - 1;"), "-"],
  ["c", c("return (a) * (b) | (a) & b;"), "* & |"],
  [
    "c",
    c("a = (u) -1; a = (u) *p; a = (unsigned) -1; a = (uint32_t) *p; return (u) &a;", "typedef long u;"),
    "",
  ],
  ["c", c("return (W) *p;", "#define W unsigned int"), ""],
  ["c", c("return (uint) *p;"), "(*)"],
  ["c", c("return sizeof(a) * b;"), "*"],
  ["c", c("return a;", "#if A && B > 1\n#endif\nint main() { return 1 + 2; }\n#define ADD(x) x + 1"), ""],
  ["c", c("return g(a);", "#define ADD(x, y) \\\n ((x) + (y))\nint g(int a) { return ADD(a, 1); }"), "+"],
  ["c", c("return M(a, b);", "#define N(x, y) ((x) * (y))\n#define M(x, y) (N(x, y) - 1)"), "- *"],
  ["c", c("return a PLUS b;", "#define PLUS +"), "+"],
  ["c", c("return a NEXT;", "#define NEXT + 1"), "(+)"],
  [
    "c",
    c(
      "S s; UP(a); return AT(p) ^ LOW;",
      "#define S char *\n#define LOW (-1)\n#define AT(p) (*(p))\n#define UP(x) do { x++; } while (0)",
    ),
    "+ ^ ++",
  ],
  [
    "cpp",
    c("std::vector<std::vector<int>> v; int &r = a; auto &&s = g<T>(a); return static_cast<int>(a);"),
    "",
  ],
  ["cpp", c("std::cout << a << b; std::stringstream s; s >> a; return 0;"), ""],
  ["cpp", c("std::cout << (a << b); return a bitand b or not a;"), "<< & || !"],
  ["java", java("List<List<Integer>> v; a *= -1; return a > b ? a >>> 1 : (a) - 1;"), "- * *= (>>) >>> > ?:"],
  ["java", java('System.out.println("a" + a + b); return (int) -1;'), "(+)"],
  ["python", "def f(a, *r, b: int | None = -1, **k):\n  g(*r, **k)\n  return [*r], 'a + b'", ""],
  [
    "python",
    "def f(a, b):\n  a //= 2\n  return f'{a ** b}' if a < b <= 3 and not b else -a",
    "- (/) ** // //= && ! < <= ?:",
  ],
  ["python", "def f(a):\n  return '%d' % a", "(%)"],
  [
    "javascript",
    "function* g() {}\nfunction f(a, ...r) { g(); a ??= -1; return a?.b === 1 ? a++ : ~a; }",
    "+ ?? ??= ++ ~ (==) === ?:",
  ],
  ["typescript", "function f<T>(a: A | B, b?: Array<T>): A & B { return a! ^ 1; }", "^"],
];

test.each(ROWS)("in %s, %s uses: %s", async (key, text, expected) => {
  const rules = { forbid: [...OPERATORS], require: [], tested: { names: ["f"], isRun: false } };
  const { broken, doubts } = await checkRules(rules, BUILT_IN[key], [
    { path: "a", bytes: Buffer.from(`${text}\n`) },
  ]);
  const found = [
    ...broken.map((each) => /uses (\S+),/.exec(each)?.[1]),
    ...doubts.map((each) => `(${/may use (\S+),/.exec(each)?.[1]})`),
  ];
  expect(found.sort()).toEqual(expected.split(" ").filter(Boolean).sort());
});

test("an operator can be required, and is told with its own line", async () => {
  const files = [{ path: "a.py", bytes: Buffer.from("x = (1\n  + 2 << 3)\n") }];
  const { broken } = await checkRules({ forbid: ["+"], require: ["<<", "^"] }, BUILT_IN.python, files);
  expect(broken).toEqual(["a.py, line 2: uses +, which is not allowed", "The code must use ^, and does not"]);
});

const load = (yaml) => loadProblem(join(folderWith({ "verdict.yaml": yaml, "1.in": "", "1.ans": "" })), {});

test.each(["[+, *]", "[&&]", "&&", "[sort,\n  !=]", "\n  - sort # x\n\n  - ?:", "\n- -", "[~]", "!"])(
  "forbid: %j asks for quotes",
  async (value) => {
    await expect(async () => load(`forbid: ${value}\n`)).rejects.toThrow("without quotes");
  },
);

test("operators are read beside names", async () => {
  const { codeRules } = await load(`forbid:\n  - "*" # not *\n  - ==\n  - sort\nrequire: ['&&', "?:"]`);
  expect(codeRules).toEqual({ forbid: ["*", "==", "sort"], require: ["&&", "?:"] });
});
