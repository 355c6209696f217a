import { describe, expect, test } from "vitest";
import { BUILT_IN } from "../../src/program/languages.js";
import { declarationsIn, withoutTestSource } from "../../src/program/unit/compile-errors.js";
import { withoutTests } from "../../src/program/unit/cut/without-tests.js";
import { whereTestsLook } from "../../src/program/unit/placement.js";

const filesOf = (paths: string[]) => paths.map((path) => ({ path, bytes: Buffer.from(path) }));

test.each([
  ["python", ["stack.py", "demo.py"], ["stack.py"], ["demo.py", "stack.py"]],
  ["python", ["My_Stack (1).py"], ["mystack.py"], ["My_Stack (1).py", "mystack.py"]],
  ["python", ["stack.py", "node.py"], ["src/stack.py"], ["src/node.py", "src/stack.py"]],
  ["python", ["wc.py"], ["wc.py", "week6/wc.py"], ["wc.py", "week6/wc.py"]],
  ["python", ["series.py"], ["series/series.py", "series.py"], ["series/__init__.py", "series/series.py"]],
  ["python", ["hw.py"], ["stack.py", "queue2.py"], ["hw.py"]],
  ["cpp", ["mine.cpp"], ["stack.cpp"], ["stack.cpp"]],
  ["cpp", ["Stack.hpp", "Stack.cpp"], ["stack.h"], ["Stack.cpp", "Stack.hpp", "stack.h"]],
])("in %s, %j for tests that load %j", (language, own, always, expected) => {
  const placed = whereTestsLook(filesOf(own), [], { always, maybe: [] }, BUILT_IN[language]);
  expect(placed.map(({ path }) => path).sort()).toEqual(expected);
});

test("the reference's declarations are found, and its statements are not", () => {
  const source = `class S { public:\n  static std::vector<int> top(const std::string& s, int n) const { return top(s, 1); }
    int other(); void run() { push(3); if (n) { int x = pop(); } } };`;
  expect(declarationsIn(source, "top push pop if")).toEqual([
    "static std::vector<int> top(const std::string& s, int n) const",
  ]);
});

describe("a compiler's errors never quote the tests", () => {
  const [junit] = BUILT_IN.java.unitFrameworks;
  const [gtest] = BUILT_IN.cpp.unitFrameworks;
  const unit = { files: { "T.java": "", "t.cpp": "" }, signatures: ["int push(int n)"] };
  test.each([
    [
      junit,
      "T.java:3: error: method push in class S cannot be applied to given types;\n    s.push(98765);\n     ^\n  required: no arguments\n  found:    int\n1 error",
      "error: the tests call push(int), but it takes (); expected: int push(int n)",
    ],
    [
      junit,
      "T.java:3: error: incompatible types: void cannot be converted to int\n    int a = s.push(98765);\n     ^",
      "error: where the tests use your code: incompatible types: void cannot be converted to int; expected: int push(int n)",
    ],
    [junit, "S.java:1: error: ';' expected\nint x\n     ^", "S.java:1: error: ';' expected\nint x\n     ^"],
    [
      gtest,
      "In file included from t.cpp:2:\ns.h:1:1: error: ‘x’ does not name a type\n    1 | x y;\nt.cpp:4:1: note: here\n    4 | f(98765);",
      "s.h:1:1: error: ‘x’ does not name a type\n    1 | x y;",
    ],
    [
      gtest,
      "/usr/bin/ld: cc1.o: in function `Secret_98765_Test::TestBody()':\nt.cpp:(.text+0x1): undefined reference to `S::push(int)'\ncollect2: error: ld returned 1 exit status",
      "error: the tests need S::push(int), which is declared but not defined; expected: int push(int n)",
    ],
  ])("%#", (framework, output, expected) => {
    expect(withoutTestSource(output, unit, framework).output).toBe(expected);
  });
});

test.each([
  [
    "python",
    `import SECRET_helper, unittest as SECRET_alias
from answers import SECRET_ANSWER
SECRET_CASES = [1]
SECRET_CASES.append(2)
random.seed(1)
def SECRET_cases(): return SECRET_CASES
LIMIT = 2
class A(TestCase):
    def setUp(self):
        self.kept = 1
        self.SECRET_hard = []
        self.SECRET_hard.append(2)
    def SECRET_method(self): pass
    def test_same(self): f(LIMIT)
class B(TestCase):
    SECRET_N = 3
    def setUp(self): self.x = "SECRET_set_up"
    # SECRET_comment
    @visibility("SECRET_mark")
    def test_same(self): self.setUp(); f(SECRET_cases(), LIMIT, SECRET_ANSWER, self.SECRET_N, SECRET_helper.x,
      random, SECRET_alias, A.SECRET_method(), A.SECRET_hard)`,
    ["LIMIT = 2", "self.kept = 1", "f(LIMIT)", "random.seed"],
  ],
  [
    "java",
    `class A {
  static final int LIMIT = 2;
  private final int[] SECRET_CASES = {1};
  static int[] SECRET_more() { return null; }
  @BeforeAll static void load() {}
  String SECRET_hard;
  @BeforeEach void fill() { SECRET_hard = "x"; }
  int SECRET_method() { return 1; }
  @Test void test_same() { f(LIMIT); }
  class B {
    /** SECRET_comment */
    @MethodSource("SECRET_more") void test_same(int n) { load(); f(SECRET_CASES, LIMIT, SECRET_hard, SECRET_method()); }
    @BeforeEach void set() { f("SECRET_set_up"); }
  }
}`,
    ["LIMIT = 2", "void load", "f(LIMIT)"],
  ],
  [
    "python",
    `patcher = patch("a")
patcher.start()
DEPTH = 5000
sys.setrecursionlimit(DEPTH)
WANTED = [1]
def check(): assertEqual(f(), WANTED)
class A(TestCase):
    def test_same(self): check()
class B(TestCase):
    def test_same(self): patch("SECRET", WANTED, DEPTH)`,
    ["patcher.start()", "setrecursionlimit(DEPTH)", "assertEqual(f(), WANTED)", "WANTED = [1]"],
  ],
])("in %s, a hidden test is cut out with all that only it uses", async (language, source, kept) => {
  const { texts } = await withoutTests({ test: source }, BUILT_IN[language], {
    ...{ test: "test", others: [], solution: "", needed: "" },
    ...{ hidden: ["B.test_same[1]"], shown: ["A.test_same"] },
  });
  const left = texts.test;
  expect(left).not.toContain("SECRET");
  expect(kept.filter((text) => !left.includes(text))).toEqual([]);
  expect(left.split("\n")).toHaveLength(source.split("\n").length);
});

const FAKES = {
  python: `class Fake:
  limit = "KEPT"
  def other(self): return "KEPT"
  def size(self): return 1
  def same(self): return self
class Box:
  def __init__(self): self.inner = Fake()
@fixture
def made():
  fake = Fake()
  yield fake`,
  java: `class Fake { int size() { return 1; } String other() { return "KEPT"; } Fake same() { return this; } }
class Box { Fake inner = new Fake(); static Fake make() { return new Fake(); } }`,
  javascript: `class Fake { size() { return 1; } other() { return "KEPT"; } }\nmodule.exports = { Fake };`,
  cpp: `struct Fake { int size() { return 1; } const char *other() { return "KEPT"; } };`,
};
test.each([
  ["python", "f(Fake)", true],
  ["python", "f(x=[Fake()])", true],
  ["python", "from data import Fake as F; a = F(); f(a)", true],
  ["python", "f(made)", true],
  ["python", "f(Box())", true],
  ["python", "f(Fake().same())", true],
  ["python", "lab.store = Fake()", true],
  ["python", "f(made.size())", false],
  ["python", "from data import Fake as F; self.a: F = F(); f(self.a.size())", false],
  ["java", "Fake a = Box.make(); Lab.f(a);", true],
  ["java", "Lab.f(new Box());", true],
  ["java", "Lab.f(new Fake().same());", true],
  ["java", "Fake a = Box.make(); Lab.f(a.size());", false],
  ["javascript", "const a = new Fake(); f({ a });", true],
  ["javascript", "const a = new Fake(); f(a.size());", false],
  ["cpp", "Fake a; f(&a);", true],
  ["cpp", "Fake a; f(a.size());", false],
])("in %s, does `%s` hand over an object, with all its members? %s", async (language, code, isHanded) => {
  const test =
    { python: `def test_it(made):\n  ${code}`, java: `class T { @Test void test_it() { ${code} } }` }[
      language
    ] ?? (language === "cpp" ? `TEST(T, It) { ${code} }` : `require("node:test")("it", () => { ${code} });`);
  const { texts } = await withoutTests({ test, data: FAKES[language] }, BUILT_IN[language], {
    ...{ test: "test", others: ["a.other(); a.limit;"], solution: "a.size() + a.limit", needed: "" },
    ...{ hidden: [], shown: ["T.test_it"] },
  });
  const left = texts.data ?? FAKES[language];
  expect([/other.*KEPT/.test(left), /limit.*KEPT/.test(left)]).toEqual([
    isHanded,
    isHanded && language === "python",
  ]);
});
