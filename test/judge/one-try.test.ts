import { expect, onTestFinished, test, vi } from "vitest";
import { readAll } from "../../src/store/data.js";
import { judging } from "../support/judging.js";

const { judge, suiteOf, judged } = await judging();

const TESTS = Array.from({ length: 12 }, (_, at) => `${at + 10}`);
const suite = await suiteOf(
  Object.fromEntries(
    TESTS.flatMap((name) => [
      [`${name}.in`, `${name}\n`],
      [`${name}.ans`, "7\n"],
    ]),
  ),
);

/** A coin that we hold: each run reads it in place of its input. It is 0 on an even test's first run only. */
function tossCoins() {
  const seen = new Set();
  const run = judge.sandbox.run.bind(judge.sandbox);
  const spy = vi.spyOn(judge.sandbox, "run").mockImplementation((request) => {
    const name = request.stdin ? readAll(request.stdin).toString().trim() : "";
    if (!TESTS.includes(name)) return run(request);
    const isTails = !seen.has(name) && name % 2 === 0;
    seen.add(name);
    return run({ ...request, stdin: Buffer.from(isTails ? "0\n" : "1\n") });
  });
  onTestFinished(() => spy.mockRestore());
}

test.for([
  ["a.py", "print(7 * int(input()))"],
  ["crash.py", "print(7 // int(input()))"],
  ["a.c", '#include <stdio.h>\nint main() { puts(getchar() == 49 ? "7" : "8"); }'],
  ["a.js", 'console.log(7 * require("fs").readFileSync(0, "utf8"))'],
])("a test's first run counts, and the teacher is told of the others: %s", async ([entry, text]) => {
  tossCoins();
  const { results, doubts } = await judged(suite, entry, text);
  expect(results.map(({ verdict }) => verdict === "AC")).toEqual(TESTS.map((name) => name % 2 === 1));
  expect(doubts).toEqual([expect.stringContaining("answers differently")]);
});

test("the teacher is told of chance where no other way of running is tried", async () => {
  tossCoins();
  const strict = { ...suite, rules: { ...suite.rules, keyboard: false } };
  const text = '#include <stdio.h>\nint main() { puts(getchar() == 49 ? "7" : "9"); }';
  const { earned, doubts } = await judged(strict, "a.c", text);
  expect([earned, doubts]).toEqual([50, [expect.stringContaining("answers differently")]]);
});

test.for(["0", "9"])("a failure on test %s does not change how the others are read", async (empty) => {
  const lines = await suiteOf({
    ...{
      "1.in": "a\n",
      "1.ans": "1\n",
      "2.in": "a\nb\n",
      "2.ans": "2\n",
      "3.in": "a\nb\nc\n",
      "3.ans": "3\n",
    },
    ...{ [`${empty}.in`]: "", [`${empty}.ans`]: "0\n" },
  });
  const { earned } = await judged(
    lines,
    "a.py",
    "import sys\nlines = list(sys.stdin)\nlines[0]\nprint(len(lines))",
  );
  expect(earned).toBe(75);
});

test("a program that is always wrong gets no such doubt", async () => {
  expect((await judged(suite, "a.py", 'input("n: ")\nprint(8)')).doubts).toEqual([]);
});

test("once its way is settled, a program is run once for each test", async () => {
  const spy = vi.spyOn(judge.sandbox, "run");
  onTestFinished(() => spy.mockRestore());
  expect((await judged(suite, "a.py", 'input("n? ")\nprint(7)')).verdict).toBe("AC");
  const inputs = spy.mock.calls.map(([{ stdin }]) => stdin && readAll(stdin).toString().trim());
  expect(inputs.filter((name) => name === TESTS.at(-1))).toHaveLength(1);
});
