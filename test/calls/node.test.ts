import { describe, expect, test } from "vitest";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";
import { judgedCall, resultsOf } from "./harness-run.js";

const code = (call, setup = "") => ({ kind: "code", setup, call });
const BODY = "(x, seq) { return seq.filter((v) => v < x).length }";
const SEARCH = `function search${BODY}\n`;
const CALL = "search(5, [1, 5, 10])";
const judged = (files, ...rest) =>
  judgedCall(Object.keys(files)[0].endsWith("ts") ? "typescript" : "javascript", files, ...rest);

test("objects are read by their fields; results that are cyclic, huge, endless or deep are cut off", async () => {
  const text =
    "class P { #x = [1]; y = 2; toJSON() { return 1 } #z() {} }\nfunction* count() { for (;;) yield 1 }";
  const cases = [
    [code("new P()"), { object: "P", fields: Object.entries({ y: 2, x: [1] }) }],
    [
      code("{ a: undefined }"),
      { object: "Object", fields: [["a", { object: "undefined", fields: [["text", "undefined"]] }]] },
    ],
    [
      code("[p]", "const p = new P()"),
      [{ made: "p", state: { object: "P", fields: Object.entries({ y: 2, x: [1] }) } }],
    ],
    [code("a", "const a = []; a.push(a)"), [{ cycle: 1 }]],
    [code("Array(1e9)"), { opaque: "a value of over 3,000,000 items" }],
    [code("count()"), { opaque: "a value of over 3,000,000 items" }],
    [
      code("a", "let a = []; for (let i = 0; i < 5000; i++) a = [a]"),
      { opaque: "a value nested over 500 levels deep" },
    ],
    [code("count"), { opaque: "a function" }],
    [code("new Promise(() => {})"), { opaque: "a promise that never settles" }],
  ];
  const results = await resultsOf(
    "javascript",
    "a.js",
    text,
    cases.map(([step]) => step),
  );
  expect(results.map(({ returns }) => returns)).toEqual(cases.map(([, value]) => value));
});

test.each(
  Object.entries({
    "trial code that throws, reads and exits": {
      "lab 4 (final).js": `#!/usr/bin/env node\r\n"use strict"
        const [n, { m }] = require("fs").readFileSync(0, "utf8").split(" ") // first
        const prompt = require("prompt-sync")(), lodash = require("lodash")
        while (true) { try { prompt("n?") } catch { console.log("again") } }
        null.x // second
        require("readline").createInterface({ input: process.stdin }).on("close", () => process.exit(1))
        setInterval(() => {}, 1); setTimeout(() => process.exit(2)); process.exit(0)
        const ZERO = 0
        const search = async (x, seq) => {
          await new Promise((done) => setTimeout(done, 5)); setInterval(() => {}, 1)
          process.stdout.write("debug"); return seq.filter((v) => v < x).length + ZERO }`,
    },
    "an ES module that awaits input": {
      "a.js": `import { createInterface } from "node:readline/promises"; import { stdin } from "node:process"
        import { readFileSync } from "node:fs"; readFileSync("/dev/stdin")
        import fs from "node:fs"; fs.createReadStream("/dev/stdin").on("end", () => process.exit(1))
        const lines = createInterface({ input: stdin })
        const n = await lines.question("n?")
        for await (const line of lines) console.log(line)
        export const search = function ${BODY}`,
    },
    "an unnamed default export": { "a.mjs": `export default function ${BODY}` },
    "exports alone": { "a.cjs": `module.exports = { search${BODY} }` },
    "a helper module": {
      "main.js": 'require("./lib").x.y',
      "lib.js": `${SEARCH}process.exit()`,
      "old.js": "(",
    },
    TypeScript: {
      "main.ts": `import { type T, less } from "./lib.js"; import prompt from "prompt-sync"
        enum E { A } namespace N { export const z = 0 } interface I {}
        const line: string = prompt()("n?")
        function search(x: T, seq: T[]): T { return seq.filter((v) => less(v, x)).length + E.A + N.z }`,
      "lib.ts": "export type T = number; throw new Error(); export const less = (a: T, b: T) => a < b",
      "old.ts": "(",
    },
    "TypeScript in a file that nothing imports": { "main.ts": "await 1; export {}", "lib.ts": SEARCH },
  }),
)("a right function is found among %s", async (_, files) => {
  expect(await judged(files, CALL)).toMatchObject({ verdict: "AC" });
});

test("a test may have types, and its variables are its own", async () => {
  const files = {
    "a.ts": "class Stack<T> { n = 0; push(x: T) { return ++this.n } }\nconst s = new Stack(); s.push(1)",
  };
  expect(await judged(files, "s.push(4 as number)", { setup: "s = new Stack<number>()" })).toMatchObject({
    verdict: "AC",
  });
  expect((await judged(files, "s.Push(4)")).reason).toContain("Push is not defined; there is push");
});

describe("a function that", () => {
  const FAULTS = [
    ["poses", "return { valueOf: () => 1, toJSON: () => 1 }", "WA", "that is an object, not a number"],
    ["rejects", 'return Promise.reject(new RangeError("no"))', "RTE", "threw RangeError: no"],
    ["recurses", "return recurses() + 1", "RTE", "threw RangeError: Maximum call stack"],
    ["fills", "for (const a = []; a.length < 500; ) a.push(Array(1e5).fill(0.5))", "MLE", "memory"],
  ];
  const files = { "a.js": FAULTS.map(([name, body]) => `function ${name}() { ${body} }`).join("\n") };

  test.each(FAULTS)("%s gets its verdict", async (name, _, verdict, reason) => {
    expect(await judged(files, `${name}()`, { memoryMiB: 32 })).toMatchObject({
      verdict,
      reason: expect.stringContaining(reason),
    });
  });
});

test("a class is graded against the reference, with traces in the student's own lines", async () => {
  const reference = `function order(a) { a.sort((x, y) => { return x - y }) }
function find(x, a) { if (a.includes(x)) return a.indexOf(x) }`;
  const { rows } = await gradeClass(
    {
      ...testsYaml([{ call: "order([2, 1])" }, { call: "find(3, [])" }]),
      "submissions/accepted/a.js": reference,
    },
    {
      "copies.js": reference.replace("a.sort", "return a.toSorted"),
      "minus.js": reference.replace("if (a.includes(x))", ""),
      "throws.ts":
        "interface I {\n}\nconst n: number = 1;\nfunction order(a: any) {\n  a.map((x) => x.y.z);\n}\nfunction find() {}",
    },
  );
  expect(rows.copies.message).toContain("returned a new array, but should change its argument to [1, 2]");
  expect(rows.minus.message).toContain("find(3, []) returned -1, but should return");
  expect(rows.throws.failure.stderr.match(/[^\s(]+:\d+(?=:)/g)).toEqual(["throws.ts:5", "throws.ts:5"]);
  expect(rows.throws.diagnosis.location).toEqual({ file: "throws.ts", line: 5 });
});

test("a spec's calls on an object shrink to code that can be pasted", async () => {
  const spec = `export default (input) => {
    const stack = input.create("Stack");
    for (let n = input.int("n", 1, 3); n > 0; n--) stack.call("push", input.int("x", 0, 0));
  }`;
  const stack = "class Stack { #a = []; push(x) { return this.#a.push(x) } }";
  const { rows } = await gradeClass(
    { "input.ts": spec, "submissions/accepted/a.js": stack },
    { "a.js": "class Stack { push() { return 1 } }" },
  );
  expect(rows.a.counterexample.input).toMatch(/^const (\w+) = new Stack\(\);\n(\1\.push\(0\);\n){2}$/);
});

test("undefined inside a result is not null, and a function that is named in place must change its argument", async () => {
  const reference = `const link = (value) => ({ value, rest: null });
const hole = () => [undefined];
class Cell { constructor() { this.next = null } }
const reverseInPlace = (a) => a.reverse();
const sorted = (a) => a.sort();`;
  const calls = ["link(1)", "new Cell()", "reverseInPlace([1, 2])", "sorted([2, 1])"].map((call) => ({
    call,
  }));
  const stated = [
    { call: "link(1)", returns: { value: 1, rest: null } },
    { call: "hole()", returns: [null] },
    { call: "hole()", returns: ["undefined"] },
  ];
  const other = reference.replaceAll("null", "undefined").replaceAll(/a\.(?=reverse|sort)/g, "[...a].");
  const { rows } = await gradeClass(
    { ...testsYaml([...calls, ...stated]), "submissions/accepted/a.js": reference },
    { "same.js": reference, "other.js": other },
    "--no-explain",
  );
  expect([rows.same, rows.other].map(verdictsOf)).toEqual(["AC AC AC AC AC AC AC", "WA AC WA AC WA AC AC"]);
  expect(rows.other.message).toContain("returned { value: 1, rest: undefined }, but");
});
