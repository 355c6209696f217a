import { join } from "node:path";
import { expect, test } from "vitest";
import { runChecker } from "../../src/check/checker.js";
import { reasonOf } from "../../src/check/reason.js";
import { JudgeError } from "../../src/errors.js";
import { folderWith, missing } from "../harness.js";
import { hurried, openBench } from "./programs.js";

const { store, sandbox, build, c } = await openBench();
const CASE = { input: Buffer.from("1\n"), answer: Buffer.from("2\n"), output: Buffer.from("3\n"), args: [] };
async function check(program, style, test = {}) {
  const decision = await runChecker(
    sandbox,
    store,
    { program, style, path: "check.c" },
    { ...CASE, ...test },
  );
  return { ...decision, reason: reasonOf(decision) };
}

// Arguments: the exit code, what to say on standard error, then pairs of a feedback file and its text.
const puppet = await c(`
  fputs(argv[5], stderr);
  for (int i = 6; i < argc; i += 2) {
    char path[4096];
    snprintf(path, sizeof path, "%s%s", argv[3], argv[i]);
    fputs(argv[i + 1], fopen(path, "w"));
  }
  return atoi(argv[4]);`);
const ruling = (style, code, said = "", files = {}) =>
  check(puppet, style, { args: [String(code), said, ...Object.entries(files).flat()] });

test.each([
  ["kattis", 42, "", {}, { verdict: "AC", score: null }],
  ["kattis", 42, "", { "score.txt": "2.5\n" }, { verdict: "AC", score: { points: 2.5 } }],
  ["kattis", 42, "", { "score_multiplier.txt": ".5" }, { verdict: "AC", score: { share: 0.5 } }],
  ["kattis", 43, "", { "score.txt": "9" }, { verdict: "WA", reason: "the checker rejected the output" }],
  ["kattis", 43, "debug", { "judgemessage.txt": "too\nsmall\n" }, { verdict: "WA", reason: "too small" }],
  ["kattis", 43, "", { "judgemessage.txt": "it is 7", "teammessage.txt": "no" }, { reason: "no" }],
  ["testlib", 0, "ok 1 number", {}, { verdict: "AC", score: null }],
  ["testlib", 1, "wrong answer too small\n", {}, { verdict: "WA", reason: "too small" }],
  ["testlib", 1, 'wrong answer found "\nNode.js v2"', {}, { verdict: "WA" }],
  ["testlib", 2, "wrong output format no number", {}, { verdict: "WA" }],
  ["testlib", 4, "", {}, { verdict: "WA" }],
  ["testlib", 8, "", {}, { verdict: "WA" }],
  ["testlib", 7, "points 1.5 nearly", {}, { verdict: "AC", score: { points: 1.5 } }],
  ["testlib", 7, "points 0", {}, { verdict: "WA" }],
])("%s, exit %i, %j, %j", async (style, code, said, files, result) => {
  expect(await ruling(style, code, said, files)).toMatchObject(result);
});

test.each([
  ["kattis", 0, "", {}, /check\.c exited with code 0; it must exit with 42/],
  ["kattis", 1, "no such file", {}, /code 1.*no such file/],
  ["kattis", 42, "", { "score.txt": "0x10" }, /no number/],
  ["kattis", 42, "", { "score.txt": "" }, /no number/],
  ["kattis", 42, "", { "score_multiplier.txt": "1.5" }, /from 0 to 1/],
  ["kattis", 42, "", { "score.txt": "1", "score_multiplier.txt": "1" }, /both/],
  ["testlib", 3, "FAIL the answer is worse", {}, /its own failure.*answer is worse/],
  ["testlib", 42, "", {}, /checker-style/],
  ["testlib", 0, "partially correct (0) ", {}, /_pc/],
])("%s, exit %i, %j, %j is our failure", async (style, code, said, files, message) => {
  const result = ruling(style, code, said, files);
  await expect(result).rejects.toThrow(JudgeError);
  await expect(result).rejects.toThrow(message);
});

test.each([
  ["kattis", "1 2 3", 'fopen(argv[1], "r"), fopen(argv[2], "r"), stdin', 43],
  ["testlib", "1 3 2", 'fopen(argv[1], "r"), fopen(argv[2], "r"), fopen(argv[3], "r")', 1],
])("%s gets its files in its own order, from memory or from disk", async (style, order, files, code) => {
  const echo = await c(`
    FILE *files[] = {${files}};
    for (int i = 0; i < 3; i++) fprintf(stderr, "%c ", fgetc(files[i]));
    return ${code};`);
  const stored = {
    input: store.put(CASE.input),
    answer: store.put(CASE.answer),
    output: store.put(CASE.output),
  };
  expect((await check(echo, style)).reason).toBe(order);
  expect((await check(echo, style, stored)).reason).toBe(order);
});

test("a crash or a hang is our failure", async () => {
  await expect(check(await c("abort();"), "testlib")).rejects.toThrow(/crashed \(SIGABRT\)/);
  const sleeper = hurried(await c("sleep(20); return 42;"), { wallMs: 200 });
  await expect(check(sleeper, "kattis")).rejects.toThrow(/hung/);
});

test.skipIf(missing("python3"))("an uncaught exception is no WA, though it exits with 1", async () => {
  const program = await build("python", "check.py", "1 / 0\n");
  await expect(check(program, "testlib")).rejects.toThrow(/crashed.*ZeroDivisionError/);
});

test("feedback that is a link or a pipe is not read", async () => {
  const secret = join(folderWith({ secret: "outside" }), "secret");
  const sly = await c(`symlink(argv[4], "judgemessage.txt"); mkfifo("teammessage.txt", 0666); return 43;`);
  expect((await check(sly, "kattis", { args: [secret] })).reason).toBe("the checker rejected the output");
});
