import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { isSameValue } from "../../src/check/calls/compare-values.js";
import { parseSteps } from "../../src/program/calls/parse-steps.js";
import { float } from "../../src/program/calls/value.js";
import { writeJava } from "../../src/program/languages/java/notation.js";
import { missing } from "../harness.js";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";
import { judgedCall, resultsOf } from "./harness-run.js";

const EXACT = { tolerance: { absoluteTolerance: 0, relativeTolerance: null }, tuples: false, stated: false };
const call = (name, ...args) => ({ kind: "call", name, args });

/** A declared type, a value, and the value as Java. */
const TYPED = [
  ["long", 2 ** 40, "1099511627776L"],
  ["Double", 2, "2.0"],
  ["float", float(0.5), "0.5f"],
  ["byte", -3, "(byte) -3"],
  ["char", "'", "'\\''"],
  ["BigInteger", { int: "1".repeat(30) }, `new BigInteger("${"1".repeat(30)}")`],
  ["int[][]", [[1], []], "new int[][]{{1}, {}}"],
  ["List<Long>", [1, null], "Arrays.asList(1L, null)"],
  ["List<String[]>", [["a"]], 'List.<String[]>of(new String[]{"a"})'],
  ["LinkedList<Character>", ["a"], "new LinkedList<>(List.of('a'))"],
  ["TreeSet<Integer>", { set: [1] }, "new TreeSet<>(Set.of(1))"],
  ["Map<String, List<Double>>", { map: [["a", [1]]] }, 'Map.of("a", List.of(1.0))'],
];

const LIBRARY = `import java.math.*; import java.util.*;
class Lib {
  ${TYPED.map(([type], at) => `static ${type} typed${at}(${type} x) { return x; }`).join("\n")}
  ${TYPED.map(([type, , java], at) => `static ${type} pasted${at}() { return typed${at}(${java}); }`).join("\n")}
  ${["int", "long", "double", "char", "String", "Object", "int[]", "long[]", "List<Integer>"]
    .map((type) => `static String which(${type} x) { return "${type}"; }`)
    .join("\n")}
  static int sum(int first, int... rest) { return first + Arrays.stream(rest).sum(); }
  static <T extends Comparable<T>> void order(T[] a) { Arrays.sort(a); }
  enum Colour { RED }
  static class Node { private Node self = this; Colour colour = Colour.RED;
    public boolean equals(Object o) { throw new Error(); } public String toString() { throw new Error(); } }
  static Object node() { return new Node(); }
  static Object huge() { return new int[4000000]; }
  static Object endless() { return java.util.stream.Stream.generate(() -> 1); }
  static Object deep() { Object[] a = {}; for (int i = 0; i < 5000; i++) a = new Object[] {a}; return a; }
  static Runnable function() { return () -> {}; }
  class Counter { int n; Counter(int n) { this.n = n; } int next() { return ++n; } }
}`;

test.each(TYPED)("a %s is written as Java", (type, value, java) => expect(writeJava(value, type)).toBe(java));

describe.skipIf(missing("javac"))("the Java harness", () => {
  const java = (steps) => resultsOf("java", "Lib.java", LIBRARY, steps);
  const returned = async (steps) => (await java(steps)).map(({ returns }) => returns);

  test("a value survives the trip there and back: as a declared type, and pasted", async () => {
    const expected = TYPED.flatMap(([, value]) => [value, value]);
    const results = await returned(
      TYPED.flatMap(([, value], at) => [call(`typed${at}`, value), call(`pasted${at}`)]),
    );
    expect(results).toHaveLength(expected.length);
    expect(results.filter((result, at) => !isSameValue(expected[at], result, EXACT))).toEqual([]);
  });

  test("overloads are chosen as Java would, and arguments are read afterwards", async () => {
    const written = ["1", "1L", "1.5", "'a'", '"a"', "true", "new int[]{1}", "new long[]{1}", "List.of(1)"];
    const results = await java([
      ...written.flatMap((text) => parseSteps(`which(${text})`)),
      ...parseSteps('sum(1, 2, 3); Counter c = new Counter(5); c.next(); order(new String[]{"b", "a"})'),
      call("typed3", 200),
    ]);
    expect(
      results
        .slice(0, 9)
        .map(({ returns }) => returns)
        .join(" "),
    ).toBe("int long double char String Object int[] long[] List<Integer>");
    expect(results.slice(9)).toMatchObject([
      ...[{ returns: 6 }, { returns: { made: "c" } }, { returns: 6 }],
      ...[{ args: [["a", "b"]] }, { signature: "typed3(byte)" }],
    ]);
  });

  test("results that are cyclic, huge, endless or deep are cut off", async () => {
    expect(await returned(["node", "huge", "endless", "deep", "function"].map((name) => call(name)))).toEqual(
      [
        { object: "Node", fields: Object.entries({ self: { cycle: 1 }, colour: "RED" }) },
        ...Array(2).fill({ opaque: "a value of over 3,000,000 items" }),
        { opaque: "a value nested over 500 levels deep" },
        { opaque: "a function" },
      ],
    );
  });
});

describe.skipIf(missing("javac"))("a Java class", () => {
  const COUNT = "int n = 0; for (int v : seq) if (v < x) n++; return n;";

  const FAULTS = [
    ["recurses", "static int recurses() { return recurses() + 1; }", "RTE", "threw StackOverflowError"],
    ["fills", "static int fills() { return new long[1 << 28].length; }", "MLE", "memory"],
    [
      "leaves",
      "static int leaves() { new Thread(() -> { for (;;); }).start(); System.out.close(); return 1; }",
      "AC",
      "",
    ],
  ];
  const lab = {
    "a.java": `class Lab {\n static int parse(String s) { return Integer.parseInt(s); }
      static int Capital() { return 1; }
      ${FAULTS.map(([, text]) => text).join("\n")} }`,
  };

  test.each(FAULTS)(
    "with a method that %s has its own verdict for that call",
    async (name, _, verdict, reason) => {
      const judged = await judgedCall("java", lab, `${name}()`, { memoryMiB: 32 });
      expect([judged.verdict, judged.reason ?? ""]).toEqual([verdict, expect.stringContaining(reason)]);
    },
  );

  test("shows only its own frames in a trace", async () => {
    const { stderr } = await judgedCall("java", lab, 'parse("x")');
    expect(stderr.match(/\tat .*/g)).toEqual(["\tat Lab.parse(a.java:2)"]);
  });

  test.each([
    ["capital() + 0", "capital is not defined; there is Capital"],
    ["parse(1 + 1)", "error: incompatible types: int cannot be converted to String"],
  ])("is told why the code %s does not fit it", async (code, reason) => {
    expect((await judgedCall("java", lab, code)).reason).toContain(reason);
  });

  test("on a spec's calls: any class may hold the function, and the smallest call is Java", async () => {
    const spec = `export default (input) => input.call("Solution.search", input.int("x", 0, 1),
      input.ints("seq", input.int("n", 0, 2), 0, 1, { sorted: true }))`;
    const { rows } = await gradeClass(
      {
        "input.ts": spec,
        "verdict.yaml":
          "groups: { small: { tests: 3 }, edge: { tests: 0 }, medium: { tests: 0 }, largest: { tests: 0 } }",
        "submissions/accepted/A.java": `class Solution { static int search(int x, int[] seq) { ${COUNT} } }`,
      },
      {
        "untidy/src/lab 4.java": `package lab; public class Lab4 { static { System.out.print("hi"); }
          private long search(long x, java.util.List<Integer> seq) { System.out.print(x); ${COUNT} }
          public static void main(String[] a) { new java.util.Scanner(System.in).nextInt(); } }`,
        "untidy/src/Scratch.java": "class Scratch { int",
        "wrong.java": `class B { static int search(int x, int[] seq) { ${COUNT.replace("<", "<=")} } }`,
      },
    );
    expect(rows.untidy.verdict).toBe("AC");
    expect(rows.wrong.counterexample.input).toBe("new Solution().search(0, new int[]{0})\n");
  });

  test("on tests that are code: each is built alone, in the submission's scope", async () => {
    const tests = [
      {
        setup: "Stack s = new Stack(); // ours\nfor (int i = 0; i < 3; i++) s.push(i)",
        call: "s.pop()",
        returns: 1,
      },
      { setup: "List<Integer> a = new ArrayList<>(List.of(2, 1));", call: "order(a, x -> x)" },
    ];
    const order = `static void order(java.util.List<Integer> a, java.util.function.IntUnaryOperator key) { a.sort(null); }`;
    const stack = "int top; void push(int x) { top = x; } int pop() { return top - 1; }";
    const { rows } = await gradeClass(
      {
        ...testsYaml(tests),
        "submissions/accepted/A.java": `class A { ${order} }\nclass Stack { ${stack} }`,
      },
      {
        "renamed.java": `package p; class Main { private ${order.replace("static", "")}\n static class Pile { ${stack} } }`,
        "lacks.java": `class Main { ${order.replace("a.sort(null);", "")} }`,
        "slips.java": `class Main { ${order} }\nclass Stack { ${stack.replace("top - 1", "1 / (top - 2)")} }`,
      },
      "--no-explain",
    );
    expect(verdictsOf(rows.renamed)).toBe("AC AC");
    expect(verdictsOf(rows.lacks)).toBe("RTE WA");
    expect(rows.lacks.message).toContain("Stack is not defined");
    expect(rows.slips.failure.stderr.match(/at .*/g)).toEqual(["at Stack.pop(slips.java:2)"]);
  });
});

test.skipIf(missing("javac")).each([
  ["calls", testsYaml([{ setup: "Student s = new Student();", call: "s.grade()", returns: 7 }])],
  [
    "unit tests",
    {
      ...testsYaml([{ unit: "grades/StudentTest.java" }]),
      "grades/StudentTest.java": `package grades;\nimport org.junit.*;\npublic class StudentTest {
        @Test public void works() { Assert.assertEquals(7, new Student().grade()); } }`,
    },
  ],
])("files that %s do not reach decide nothing", async (kind, tests) => {
  if (kind === "unit tests" && !existsSync("/usr/share/java/junit4.jar")) return;
  const main = "public static void main(String[] a) {}";
  const student = (value = "7") =>
    `package grades;\npublic class Student { int grade() { return ${value}; } ${main} }`;
  const { rows } = await gradeClass(
    { ...tests, "submissions/accepted/ref/grades/Student.java": student() },
    {
      "broken/src/grades/Student.java": student("Marks.top"),
      "broken/src/grades/Tools.java": "package grades;\nclass Marks { static int top = 7; }",
      "broken/src/Main.java": `public class Main {\n<<<<<<< HEAD\n${main} }`,
      "twins/grades/Student.java": student(),
      "twins/Student.java": `public class Student { ${main} }`,
      "twins/one/Sum.java": `public class Sum { ${main} }`,
      "twins/two/Sum.java": `public class Sum { int n; ${main} }`,
      "uses/Student.java": student("Marks.top"),
      "uses/Marks.java": "package grades;\nclass Marks { static int top = 7 }",
      "versions/a/Student.java": student(),
      "versions/b/Student.java": student("8"),
    },
    "--no-explain",
  );
  expect([rows.broken, rows.twins, rows.uses].map(({ verdict }) => verdict)).toEqual(["AC", "AC", "CE"]);
  expect(rows.versions.message).toContain("unclear");
});
