import { describe, expect, test } from "vitest";
import { runInteractor } from "../../src/check/interactor.js";
import { JudgeError } from "../../src/errors.js";
import { hurried, openBench } from "./programs.js";

const { store, sandbox, c } = await openBench();
const LIMITS = { timeMs: 20_000, memoryMiB: 256, outputBytes: 2 ** 23 };
const EMPTY = Buffer.alloc(0);

// Plays the script in its last argument. Any other letter is the exit code, in the interactor's convention.
const actor = await c(`
  char byte;
  for (char *step = argv[argc - 1]; *step; step++) switch (*step) {
    case 'w': if (write(1, "x", 1) != 1) abort(); break;
    case 'W': for (int i = 0; i < 200; i++) if (write(1, (char[1024]){0}, 1024) < 0) abort(); break;
    case 'r': if (read(0, &byte, 1) != 1) abort(); break;
    case 'e': while (read(0, &byte, 1) == 1); break;
    case 's': sleep(30); break;
    case 'b': while (clock() < CLOCKS_PER_SEC / 2); break;
    case 'c': abort();
    case 'x': close(1); break;
    default: return atoi(step);
  }
  return 0;`);

async function verdictOf(style, interactor, submission, wallMs) {
  const codes = style === "kattis" ? { A: 42, R: 43 } : { A: 0, R: 1 };
  const script = interactor.replace(/[AR]/, (letter) => codes[letter]);
  const request = (wallMs ? hurried(actor, { wallMs }) : actor).request(LIMITS, [submission]);
  const test = { input: EMPTY, answer: EMPTY, args: [script] };
  try {
    const { decidedBy, run, check } = await runInteractor(
      sandbox,
      store,
      { program: actor, style, path: "i.c" },
      request,
      test,
    );
    if (decidedBy === "ended") return run.end.kind === "wall" ? "TLE" : "RTE";
    return check.verdict;
  } catch (error) {
    if (error instanceof JudgeError) return "JE";
    throw error;
  }
}

/** Who stops first is a race, so it is run often. A style changes only the exit codes, so the styles take turns. */
async function hundredTimes(...args) {
  const rounds = Array.from({ length: 100 }, (_, at) => verdictOf(at % 2 ? "kattis" : "testlib", ...args));
  return [...new Set(await Promise.all(rounds))];
}

describe("in both styles, a hundred times", () => {
  test.each([
    ["both end together", "wrwA", "rwr", "AC"],
    ["rejected, then it crashes on the closed input", "wrR", "rwr", "WA"],
    ["rejected, and it goes on printing", "rR", "weW", "WA"],
    ["it crashes, then is rejected for its silence", "weR", "rc", "RTE"],
    ["it crashes, and the interactor crashes on the closed input", "wrA", "rc", "RTE"],
    ["it exits with an error, then is accepted", "eA", "w3", "RTE"],
    ["accepted, then it crashes", "rA", "wec", "RTE"],
    ["it leaves early, and the interactor writes on", "eWR", "0", "WA"],
    ["it leaves without reading the last reply", "reWA", "w", "AC"],
    ["accepted, and it goes on printing", "rA", "weW", "AC"],
    ["the interactor crashes, then so does it", "rc", "wr", "JE"],
    ["the interactor exits oddly after it", "e9", "w", "JE"],
  ])(
    "%s",
    async (_, interactor, submission, verdict) => {
      expect(await hundredTimes(interactor, submission)).toEqual([verdict]);
    },
    120_000,
  );

  test("a deadlock is the submission's", async () => {
    expect(await hundredTimes("eR", "r", 30)).toEqual(["TLE"]);
  }, 120_000);
});

test.each([
  ["the interactor closes its output, and the program reads to the end", "wxrA", "ew", "AC"],
  ["the program closes its output, and the interactor reads to the end", "ewA", "wxr", "AC"],
  ["the interactor closes its output, then the program crashes", "xeR", "ec", "RTE"],
  ["the program closes its output, is rejected, then crashes", "eR", "xec", "RTE"],
  ["it leaves early, and the interactor crashes on the closed input", "wrwrA", "rw", "WA"],
  ["it has finished, and the interactor crashes by itself", "rbc", "w", "JE"],
])("%s", async (_, interactor, submission, verdict) => {
  expect(await verdictOf("kattis", interactor, submission)).toBe(verdict);
});

test.concurrent("rejected, then it hangs", async () => {
  expect(await verdictOf("kattis", "R", "es", 2000)).toBe("WA");
});

test.concurrent("an interactor that hangs is our failure", async () => {
  expect(await verdictOf("kattis", "s", "r", 50)).toBe("JE");
}, 60_000);

test("an interactor's own slowness is no TLE", async () => {
  const request = hurried(actor, { wallMs: 400 }).request(LIMITS, ["r"]);
  const interactor = { program: actor, style: "kattis", path: "i.c" };
  const slow = { input: EMPTY, answer: EMPTY, args: ["bw42"] };
  const { run, check } = await runInteractor(sandbox, store, interactor, request, slow);
  // On a busy machine even the longer run may not do. A starved run is never taken for a TLE.
  expect(check.verdict === "AC" || run.starved).toBe(true);
});
