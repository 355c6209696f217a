// Laws that hold for a test of every kind.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { prepareSuite } from "../../src/judge/suite/suite.js";
import { suiteHash } from "../../src/judge/suite/suite-hash.js";
import { withProblem } from "../../src/judge/with-problem.js";
import { testSchema } from "../../src/problem/schema.js";
import { PLAIN_TEST, testKey } from "../../src/problem/test.js";
import { packSuite, unpackSuite } from "../../src/remote/payload.js";
import { Store } from "../../src/store/store.js";
import { folderWith, verdict } from "../harness.js";

const store = new Store(folderWith());
const [one, two] = ["1", "2"].map((text) => store.put(Buffer.from(text)));
const compare = {
  ...{ mode: "tokens", caseSensitive: true, spaceSensitive: false },
  ...{ absoluteTolerance: null, relativeTolerance: null, pattern: null },
};
const run = PLAIN_TEST.given;
const calls = { kind: "calls", steps: [], files: {} };
const TESTS = [
  {},
  { input: two },
  { answer: two },
  { unprompted: two },
  ...[
    { ...run, args: ["a"] },
    { ...run, files: { path: "a" } },
    { ...run, files: { path: "b" } },
    { ...run, stdin: "" },
    { ...run, kind: "dialogue" },
    { kind: "named-files", input: "a" },
    { kind: "named-files", output: "a" },
    calls,
    { ...calls, steps: [{ kind: "call", name: "f", args: [1] }] },
    { ...calls, stdin: "a" },
    { kind: "unit", file: "a", id: "a" },
    { kind: "unit", file: "a", id: "b" },
    { kind: "command", command: "a", at: 0 },
    { kind: "command", command: "a", at: 1 },
  ].map((given) => ({ given })),
  ...["channels", "pass", "clean-end"].map((kind) => ({ expected: { kind } })),
  { expected: { kind: "output", compare } },
  { expected: { kind: "output", checkerArgs: ["a"] } },
].map((change) => ({
  ...PLAIN_TEST,
  name: "1",
  group: "g",
  origin: "stored",
  input: one,
  answer: one,
  ...change,
}));

const suiteOf = (tests) => ({
  rules: {
    limits: { timeMs: 1000, memoryMiB: 256, outputBytes: 1024 },
    checking: { kind: "compare", rules: compare },
    include: {},
  },
  tests,
  root: {},
});

test("each part of a test changes its key and its suite's hash, and reaches a worker", async () => {
  const kinds = testSchema.shape.given.options.map(({ shape }) => shape.kind.value);
  expect(new Set(TESTS.map(({ given }) => given.kind))).toEqual(new Set(kinds));
  expect(new Set(TESTS.map(testKey)).size).toBe(TESTS.length);
  expect(new Set(TESTS.map((each) => suiteHash(suiteOf([each])))).size).toBe(TESTS.length);
  expect(testKey({ ...TESTS[0], name: "2", input: { ...one, path: "/moved" } })).toBe(testKey(TESTS[0]));

  const uploads = new Map();
  const sent = packSuite(suiteOf(TESTS), {}, uploads);
  const { suite } = await unpackSuite(sent, async ({ hash }) => store.put(uploads.get(hash)));
  expect(suite).toEqual(suiteOf(TESTS));
});

test("an inferred time limit is measured again when, and only when, a test changes", async () => {
  const folder = folderWith({
    "problem.yaml": "name: lab",
    "submissions/accepted/one.py": `# ${Date.now()}\ndef f():\n    return 1\nif __name__ == "__main__":\n    print(1)\n`,
  });
  const isTimed = async (yaml) => {
    writeFileSync(join(folder, "tests.yaml"), `- { ${yaml} }`);
    const stages = [];
    await withProblem(folder, {}, (judge, problem) =>
      prepareSuite(judge, problem, ({ stage }) => stages.push(stage)),
    );
    return stages.includes("Timing accepted submissions");
  };
  // All the runs have one input and one answer, and so have all the calls.
  const runs = ["args: [5]", "args: [1700]", "files: { a: 1 }", "files: { a: 2 }"];
  const called = ["stdin: 1", "stdin: 2", "files: { a: 1 }"].map((more) => `call: f(), ${more}`);
  for (const yaml of [...runs, ...called]) expect(await isTimed(yaml), yaml).toBe(true);
  expect(await isTimed(`name: renamed, ${runs[0]}`)).toBe(false);
});

test("beside a spec's arguments, an answer is an output unless it is a whole record of ours", async () => {
  const outputs = [
    '{"results": [3, 9]}',
    '{"exit":3}',
    '{"exit":0,"stdout":"x"}',
    '{"results":[{"returns":1}],"tuples":null,"exit":0}',
    "x",
    '{"exit":0,"stdout":"y","writes":{}}',
    '{"exit":0,"stdout":"z","writes":{}}',
  ];
  // The last two are what the program prints, and the record of a run that prints the like.
  const answers = outputs
    .with(4, '{"exit":4,"stdout":"x\\n","writes":{}}')
    .with(6, JSON.stringify({ exit: 0, stdout: outputs[6], writes: {} }));
  const program = (text, code) =>
    `import sys\nn = int(sys.argv[1])\nprint(${JSON.stringify(outputs)}[n]${text})\nsys.exit(${code})\n`;
  const right = program("", "4 * (n == 4)");
  const cwd = folderWith({
    "lab/problem.yaml": "limits: { time_limit: 2 }",
    "lab/input.ts": 'export default (input) => { input.args(() => { input.int("n", 0, 6); }); };',
    "lab/submissions/accepted/right.py": right,
    ...Object.fromEntries(
      answers.flatMap((answer, n) => [
        [`lab/data/secret/${n}.in`, `${n}\n`],
        [`lab/data/secret/${n}.ans`, `${answer}\n`],
      ]),
    ),
    "class/right.py": right,
    "class/text.py": program(" + '!'", "4 * (n == 4)"),
    "class/code.py": program("", "0"),
  });
  const { stdout, stderr } = await verdict(["grade", "lab", "class", "--json"], { cwd });
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout).submissions).toMatchObject([
    { id: "code", verdict: "WA", failure: { test: "secret/4" } },
    { id: "right", verdict: "AC" },
    {
      id: "text",
      verdict: "WA",
      failure: { test: "secret/0" },
      counterexample: { expected: `${outputs[0]}\n` },
    },
  ]);
});

test("beside a spec's arguments, a checker reads the program's standard input on a stored test", async () => {
  const cwd = folderWith({
    "lab/problem.yaml": "{ problem_format_version: 2025-09, limits: { time_limit: 2 } }",
    "lab/input.ts":
      'export default (input) => { input.args(() => { input.int("n", 1, 4); }); input.int("m", 5, 9); };',
    // The test's own file also holds the argument, so only the standard input can equal the output.
    "lab/output_validator/check.py":
      "import sys\nsys.exit(42 if open(sys.argv[1]).read().split() == sys.stdin.read().split() else 43)\n",
    "lab/submissions/accepted/echo.py": "print(input())\n",
    "lab/data/secret/1.in": "3\n7\n",
    "lab/data/secret/1.ans": "7\n",
    "class/echo.py": "print(input())\n",
    "class/values.py": "import sys\nprint(sys.argv[1], input())\n",
  });
  const { stdout, stderr } = await verdict(["grade", "lab", "class", "--json", "--no-explain"], { cwd });
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout).submissions).toMatchObject([
    { id: "echo", verdict: "AC" },
    { id: "values", verdict: "WA", failure: { test: "secret/1" } },
  ]);
});

test("a program in a dialogue gets its test's files", async () => {
  const cwd = folderWith({
    "lab/problem.yaml": "{ problem_format_version: 2025-09, type: interactive, limits: { time_limit: 2 } }",
    "lab/output_validator/ask.py": 'import sys\nsys.exit(42 if input() == "word" else 43)\n',
    "lab/data/secret/1.in": "\n",
    "lab/data/secret/1.ans": "",
    "lab/data/secret/1.files/given.txt": "word",
    "read.py": 'print(open("given.txt").read())\n',
  });
  const { stdout, stderr } = await verdict(["grade", "lab", "read.py", "--json", "--no-explain"], { cwd });
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout).submissions).toMatchObject([{ verdict: "AC" }]);
});
