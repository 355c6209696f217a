import { expect, test } from "vitest";
import { JudgeError } from "../../src/errors.js";
import { attempt } from "../../src/judge/attempt.js";
import { answerWith } from "../../src/judge/suite/reference.js";
import { PLAIN_TEST } from "../../src/problem/test.js";
import { History } from "../../src/program/program.js";
import { Store } from "../../src/store/store.js";
import { folderWith } from "../harness.js";

// Load cannot be had on demand, so the sandbox is scripted: each run needs so much wall time, and starves or not.
const NOTHING = Buffer.alloc(0);
const store = new Store(folderWith());
const rules = {
  limits: { timeMs: 1000, memoryMiB: 64, outputBytes: 1024 },
  checking: { kind: "compare", rules: { mode: "exact", pattern: null } },
};
const program = {
  folder: "/build",
  history: new History(),
  request: () => ({ argv: [], readable: [], limits: { cpuMs: 1000, wallMs: 3000 } }),
};

function judgeWith(...runs) {
  const run = async ({ limits }) => {
    const { needsMs, cpuMs = 100, starved = false } = runs.length > 1 ? runs.shift() : runs[0];
    const end = needsMs > limits.wallMs ? { kind: "wall" } : { kind: "exit", code: 0 };
    const wallMs = Math.min(needsMs, limits.wallMs);
    return { end, wallMs, cpuMs, memoryKiB: 1, starved, stdout: NOTHING, stderr: NOTHING };
  };
  return { store, sandbox: { run } };
}

const EMPTY = { ...PLAIN_TEST, input: NOTHING, answer: NOTHING };
const judged = (judge) => attempt(judge, rules, program, EMPTY);

test("a sleeper does not pass because its first run was starved", async () => {
  const judge = judgeWith({ needsMs: 5000, starved: true }, { needsMs: 4000 });
  expect(await judged(judge)).toMatchObject({ verdict: "TLE", cause: "wall", borderline: true });
});

test("a close run gets more wall time when the machine turns busy during its repeat", async () => {
  const judge = judgeWith({ needsMs: 950, cpuMs: 950 }, { needsMs: 6000, cpuMs: 950, starved: true });
  expect(await judged(judge)).toMatchObject({ verdict: "AC", borderline: true });
});

test("a busy machine is never the fault of a submission, nor of the reference", async () => {
  const busy = judgeWith({ needsMs: 6000, starved: true });
  expect(await answerWith({ judge: busy, rules, program, test: EMPTY })).toMatchObject({ kind: "answer" });
  const swamped = judgeWith({ needsMs: 60_000, starved: true });
  await expect(judged(swamped)).rejects.toThrow(JudgeError);
  await expect(answerWith({ judge: swamped, rules, program, test: EMPTY })).rejects.toThrow(JudgeError);
});
