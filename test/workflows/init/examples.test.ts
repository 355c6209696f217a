import { expect, test } from "vitest";
import { readExamples } from "../../../src/workflows/init/calls/examples.js";

const read = (text: string, doctests = false) =>
  readExamples("calls.txt", text, {
    doctests,
    own: new Set(["f", "print_all", "S"]),
    caught: (call) => `try ${call}`,
  }).map(
    ({ setup, call, result, raises }) =>
      [...setup, call].join("; ") + (result ? ` = ${result}` : "") + (raises ? ` ! ${raises}` : ""),
  );

test.each([
  "f(1) -> 2",
  "f(1)->2",
  "f(1) => 2",
  "f(1) → 2",
  "f(1) = 2",
  "f(1): 2",
  "f(1) returns 2",
  "f(1) should return 2",
  "f(1) == 2  # a comment",
  "f(1) === 2; // a comment",
  "- f(1) -> 2",
  "3. f(1) -> 2",
  'assert f(1) == 2, "a message"',
  "assert(f(1) == 2);",
  "print(f(1) == 2)",
  "self.assertEqual(f(1), 2)",
  "assertEquals(2, f(1));",
  "assert.strictEqual(f(1), 2);",
  "Assertions.assertArrayEquals(2, f(1));",
  ">>> f(1)\n2",
  ">>> print(f(1))\r\n2\r\n",
  "Examples for lab 3\n\nfrom lab import f\n# easy\nf(1) -> 2\n\n",
])("%j is a call with its result", (text) => {
  expect(read(text)).toEqual(["f(1) = 2"]);
});

test.each([
  ["f(1); f(2)\rf(3);", ["f(1)", "f(2)", "f(3)"]],
  ['print("sum:", f(1))\nconsole.log(f(2));\nSystem.out.println(A.f(3));', ["f(1)", "f(2)", "A.f(3)"]],
  ['cout << f(1) << endl;\nprintf("%d\\n", f(2));', ["f(1)", "f(2)"]],
  ['f("a; b # c -> d")', ['f("a; b # c -> d")']],
  ["pprint(f(1))\nself.assertNotEqual(f(2), 3)\nassert not f(3)", ["f(1)", "f(2)", "f(3)"]],
  ["print_all(f(1))\np = P()\np.print(f(2))", ["print_all(f(1))", "p = P(); p.print(f(2))"]],
  ["a = A()\nb = A()\na == b -> False", ["a = A(); b = A(); a == b = False"]],
  ["f(“a”)", ['f("a")']],
  ["f(7 // 2)", ["f(7 // 2)"]],
  ["f([1, # one\n2])", ["f([1, \n2])"]],
  ["f([]) raises ValueError\nf(0) -> KeyError", ["f([]) ! ValueError", "f(0) ! KeyError"]],
  [">>> f(0)\nTraceback (most recent call last):\n  ...\nlab.Empty: no items", ["f(0) ! Empty"]],
  [
    "a = A()\nb = A()\na.add(1)\nb.size()\na = A(2)\na.size()",
    ["a = A(); a.add(1)", "b = A(); b.size()", "a = A(2); a.size()"],
  ],
  ["a = S()\na.pop() raises E\na.size()", ["a = S(); a.pop() ! E", "a = S(); try a.pop(); a.size()"]],
  [
    "a = S()\na.add(1)\nq = Q()\nb = S()\nb.size()\nb = S()\nb.size()",
    ["a = S(); a.add(1)", "a = S(); a.add(1); b = S(); b.size()", "b = S(); b.size()"],
  ],
  [
    "a = A()\nc = a\nr = c.pop()\nr = c.pop()\na.size()",
    ["a = A(); c = a; r = c.pop(); r = c.pop(); a.size()"],
  ],
  ["a = S()\nS.count()\nS(2)", ["a = S(); S.count()", "S(2)"]],
  ["S s;\nint x = s.pop();\nS s;\ns.size();", ["S s; s.size()"]],
  ["a = A()\na.x = 2\na.x += 1\na.x -> 3", ["a = A(); a.x = 2; a.x += 1; a.x = 3"]],
  ["Stack<Integer> s = new Stack<>();\ns.pop();", ["Stack<Integer> s = new Stack<>(); s.pop()"]],
  ["int a[] = {1, 2};\nf(a, 2)", ["int a[] = {1, 2}; f(a, 2)"]],
])("%j", (text, expected) => {
  expect(read(text)).toEqual(expected);
});

test("in a program, only doctests are examples", () => {
  const program =
    'def f(x):\n    """>>> f(1)\n    2\n\n    More.\n    >>> f(2)\n    3"""\n    return g(x >>> 1)\nprint(f(9))';
  expect(read(program, true)).toEqual(["f(1) = 2", "f(2) = 3"]);
});

test.each([
  ["f(1)\nf([2)\nf(3)", "calls.txt:2: a bracket is never closed"],
  ["3\n10 20", "calls.txt:1: is not a call"],
])("%j is refused", (text, message) => {
  expect(() => read(text)).toThrow(message);
});
