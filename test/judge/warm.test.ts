import { afterAll, describe, expect, test, vi } from "vitest";
import { reasonOf } from "../../src/check/reason.js";
import { tryInput } from "../../src/explain/search/try-input.js";
import { shrinkFailure } from "../../src/explain/shrink-failure.js";
import { attempt } from "../../src/judge/attempt.js";
import { openJudge } from "../../src/judge/judge.js";
import { makerOf } from "../../src/judge/suite/test-maker.js";
import { PLAIN_TEST } from "../../src/problem/test.js";
import { Store } from "../../src/store/store.js";

const store = new Store();
async function judgeWith(setting: string) {
  vi.stubEnv("VERDICT_WARM", setting);
  return openJudge({ store, jobs: 1, languages: {} }).finally(() => vi.unstubAllEnvs());
}
const [on, off] = [await judgeWith("on"), await judgeWith("off")];
afterAll(async () => {
  await Promise.all([on.sandbox.close(), off.sandbox.close()]);
  store.close();
});

const RULES = {
  checking: {
    kind: "compare",
    rules: { mode: "tokens", absoluteTolerance: null, relativeTolerance: null, pattern: null },
  },
  limits: { timeMs: 10_000, memoryMiB: 128, outputBytes: 2 ** 20 },
};

/** The outcomes of a program that should repeat its input, and for each whether a warm run decided it. */
async function outcomesOf(judge, text: string) {
  const files = [{ path: "main.py", bytes: Buffer.from(`import os, sys\n${text}\n`) }];
  const { program } = await judge.builder.build({ language: "python", entry: "main.py", files });
  const runs = vi.spyOn(judge.sandbox, "run");
  const [outcomes, warm] = [[], []];
  for (const input of [Buffer.from("1\n"), Buffer.from("2\n")]) {
    const outcome = await attempt(judge, RULES, program, {
      ...PLAIN_TEST,
      input,
      answer: input,
    });
    const { verdict, output, stderr } = outcome;
    outcomes.push({ verdict, reason: reasonOf(outcome), output, stderr });
    warm.push(runs.mock.lastCall[0].warm === true);
  }
  runs.mockRestore();
  return { outcomes, warm };
}

describe.skipIf(!on.sandbox.runsWarm)(
  "with warm runs on and off, the outcomes are the same for a program that",
  () => {
    test.for([
      [
        "keeps state in a module",
        "sys.seen = getattr(sys, 'seen', '') + input(); print(sys.seen)",
        "AC",
        true,
      ],
      ["keeps state in a file", "open('s', 'a').write(input()); print(open('s').read())", "AC", true],
      ["keeps state in /tmp", "open('/tmp/s', 'a').write(input()); print(open('/tmp/s').read())", "AC", true],
      ["opens its streams again", "open('/dev/stdout', 'w').write(open('/dev/stdin').read())", "AC", true],
      ["reads by its input's size", "os.write(1, os.read(0, os.fstat(0).st_size))", "AC", true],
      ["closes its streams", "print(input()); sys.stdout.close(); os.close(0); os.close(2)", "AC", true],
      ["replaces its output", "import io; sys.stdout = io.StringIO(); print(input())", "WA", false],
      [
        "never flushes a stream of its own",
        "out = open(1, 'w')\ndef main(): out.write(input())\nmain()",
        "AC",
        true,
      ],
      [
        "prints in a finalizer",
        "class A:\n  __slots__ = ()\n  def __del__(self): os.write(1, text)\ntext = os.read(0, 9); a = A()",
        "AC",
        true,
      ],
      [
        "prints as a generator is closed",
        "def g():\n  try: yield\n  finally: os.write(1, text)\ntext = os.read(0, 9); it = g(); next(it)",
        "AC",
        true,
      ],
      ["prints through the C library", "import ctypes; ctypes.CDLL(None).puts(input().encode())", "AC", true],
      ["cannot flush its output", "print(input()); os.close(1)", "RTE", false],
      ["takes built-in names", "print(input()); any = map = set = type = hasattr = print", "AC", true],
      ["calls exit", "print(input()); exit()", "AC", true],
      ["exits with 3", "print(input()); sys.exit(3)", "RTE", false],
      ["calls os._exit after a flush", "print(input(), flush=True); os._exit(0)", "AC", true],
      ["calls os._exit with no flush", "print(input()); os._exit(0)", "WA", false],
      ["prints at exit", "import atexit; atexit.register(print, input())", "AC", true],
      [
        "starts a thread",
        "import threading; threading.Thread(target=lambda: print(input())).start()",
        "AC",
        false,
      ],
      ["starts a child", "os.system('cat')", "AC", false],
      [
        "recurses deeply",
        "sys.setrecursionlimit(10**6); f = lambda n: f(n - 1) if n else input(); print(f(20000))",
        "AC",
        true,
      ],
      ["recurses without end", "f = lambda: f(); f()", "RTE", false],
      ["signals its parent", "os.kill(os.getppid(), 9); print(input())", "RTE", false],
      [
        "signals its group",
        "import _signal; _signal.signal(10, lambda *_: print(input())); os.kill(0, 10)",
        "AC",
        true,
      ],
      ["uses over half of its memory", "big = b'x' * (70 << 20); print(input())", "AC", false],
      ["uses too much memory", "big = b'x' * (140 << 20); print(input())", "MLE", false],
    ])("%s", async ([, text, verdict, isWarm]) => {
      const [fast, fresh] = await Promise.all([outcomesOf(on, text), outcomesOf(off, text)]);
      expect(fast.outcomes).toEqual(fresh.outcomes);
      expect(fast.outcomes.map((outcome) => outcome.verdict)).toEqual([verdict, verdict]);
      expect([fast.warm, fresh.warm]).toEqual([
        [isWarm, isWarm],
        [false, false],
      ]);
    });
  },
);

test.skipIf(!on.sandbox.runsWarm)("warm runs guide shrinking, and a fresh run gives its result", async () => {
  const files = [{ path: "main.py", bytes: Buffer.from("print(min(int(input()), 6))\n") }];
  const { program } = await on.builder.build({ language: "python", entry: "main.py", files });
  const pair = {
    judge: on,
    rules: RULES,
    program,
    maker: makerOf(PLAIN_TEST),
    answer: async (answer) => ({ kind: "answer", answer }),
  };
  const spec = (input) => {
    input.int("n", 1, 1000);
    input.endLine();
  };
  const start = await tryInput(pair, Buffer.from("900\n"));
  const runs = vi.spyOn(on.sandbox, "run");
  const budget = { runs: 100, ms: 60_000, smallInputs: 0, reruns: 0 };
  const { failure } = await shrinkFailure(
    pair,
    { spec: { path: "input.ts", run: spec }, accepts: async () => true },
    start,
    budget,
  );
  const fresh = runs.mock.calls.flatMap(([{ warm, stdin }]) => (warm ? [] : String(stdin)));
  runs.mockRestore();
  expect(fresh).toEqual(["7\n"]);
  expect(failure.outcome.output).toBe("6\n");
  expect(failure.outcome.warm).toBeUndefined();
});

test("an unknown VERDICT_WARM is refused", async () => {
  await expect(judgeWith("0")).rejects.toThrow('VERDICT_WARM is "0"; unset it, or use on or off');
});
