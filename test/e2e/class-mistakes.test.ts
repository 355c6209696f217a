import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

/** Grades the class, and gives each mistake's members by their ids. */
async function grade(files, ...flags) {
  const cwd = folderWith(files);
  const run = (...more) => verdict(["grade", "problem", "class", "--out", "out", ...flags, ...more], { cwd });
  const { stdout } = await run();
  const read = (file) => readFileSync(join(cwd, "out", file), "utf8");
  const report = () => JSON.parse(read("report.json"));
  const groups = () => report().mistakes.map(({ submissions }) => submissions.toSorted());
  return { stdout, run, read, report, groups };
}

const testsOf = (tests) =>
  Object.fromEntries(
    tests.flatMap(([input, answer], at) => [
      [`problem/${at + 1}.in`, `${input}\n`],
      [`problem/${at + 1}.out`, `${answer}\n`],
    ]),
  );

// The task: the largest difference between a number and one before it. Each style takes the parts that a mistake changes.
const STYLES = [
  ({ read, start, loop, slow }) =>
    `${read}\nbest = ${start}\nlow = a[0]\nfor i in range(1, ${loop}):\n    best = max(best, a[i] - ${slow ? "min(a[:i])" : "low"})\n    low = min(low, a[i])\n`,
  ({ read, start, loop, slow }) =>
    `def gain(a, n):\n    found, least = ${start}, a[0]\n    for k in range(1, ${loop}):\n        ${slow ? "least = sorted(a[:k])[0]" : "least = min(least, a[k - 1])"}\n        if a[k] - least > found:\n            found = a[k] - least\n    return found\n\n${read}\nbest = gain(a, n)\n`,
  ({ read, start, loop, slow }) =>
    `# Lab 3\nfrom itertools import accumulate\n\n${read}\nlows = list(accumulate(a, min))\nbest = ${start}\nfor j in range(1, ${loop}):\n    best = max([best] + ${slow ? "[a[j] - a[i] for i in range(j)]" : "[a[j] - lows[j - 1]]"})\n`,
];
const PRINTS = ["print(best)", "print(float(best))", 'print(f"Best gain: {best:.2f}")'];
const RIGHT = { read: "n = int(input()); a = list(map(int, input().split()))", start: "-10**9", loop: "n" };
const PLANTED = {
  zero: (style) => style({ ...RIGHT, start: "0" }),
  last: (style) => style({ ...RIGHT, loop: "max(2, n - 1)" }),
  raw: (style) => style({ ...RIGHT, read: RIGHT.read.replaceAll("input", "raw_input") }),
  math: (style) => style({ ...RIGHT, start: "-math.inf" }),
  colon: (style) => style(RIGHT).replace("n):\n", "n)\n"),
  slow: (style) => style({ ...RIGHT, slow: true }),
};
const SIZES = { zero: 6, last: 3, raw: 3, math: 3, colon: 3, slow: 3, right: 3 };

test("a class of 24 with six planted mistakes in varied styles has six groups, with the right members", async () => {
  const ids = (name) => Array.from({ length: SIZES[name] }, (_, at) => `${name}-${at}`);
  const programs = Object.keys(SIZES).flatMap((name) =>
    ids(name).map((id, at) => {
      const body = (PLANTED[name] ?? ((style) => style(RIGHT)))(STYLES[at % 3]);
      return [`class/${id}.py`, `${body}${PRINTS[(at + Math.floor(at / 3)) % 3]}\n`];
    }),
  );
  const long = Array.from({ length: 20_000 }, (_, at) => (at * 7919) % 1000);
  const { stdout, read, groups, run } = await grade({
    "problem/verdict.yaml": "compare: numbers\ntime-limit: 0.2\n",
    ...testsOf([
      ["3\n5 3 1", -2],
      ["4\n2 1 3 9", 8],
      [`${long.length}\n${long.join(" ")}`, 999],
    ]),
    ...Object.fromEntries(programs),
  });
  const planted = Object.keys(PLANTED).map(ids).sort();
  expect(groups().sort()).toEqual(planted);

  const cards = read("report.html").match(/<article class="card mistake.*?<\/article>/gs);
  const members = cards.map((card) => card.match(/(?<=<bdi>)[^<]+/g).sort());
  expect(members.sort()).toEqual(planted);
  const printed = stdout.slice(stdout.indexOf("Mistakes, by cause"));
  for (const text of [cards.join(""), printed]) {
    expect(text).toMatch(/NameError: name .raw_input/);
    expect(text).not.toMatch(/\.py|line \d/);
  }

  await run("--only", "colon-0", "zero-1", "math-2");
  expect(groups().sort()).toEqual(planted);
});

const adds = (text) => `a, b = map(int, input().split())\n${text}\n`;
const SUMS = testsOf([
  ["1 2", "Sum: 3"],
  ["5 -1", "Sum: 4"],
  ["7 7", "Sum: 14"],
  ["0 9", "Sum: 9"],
]);

test("what is right but for its form comes first, with the setting, its file and the scores that it really moves", async () => {
  const { stdout, report, run } = await grade(
    {
      ...SUMS,
      "course.yaml": "overrides: overrides.csv\n",
      "overrides.csv": "id,adjust\nworded,-10\n",
      "class/worded.py": adds('print("The total is", a + b)'),
      "class/least-worded.py": adds('print("Total", a + b if 0 < a < 7 else 0)'),
      "class/absolute.py": adds('print("Sum:", a + abs(b))'),
      ...Object.fromEntries([1, 2, 3].map((n) => [`class/product-${n}.py`, adds('print("Sum:", a * b)')])),
    },
    ...["--course", "course.yaml"],
  );
  expect(
    report()
      .mistakes.map(({ form, submissions }) => [form?.setting, submissions.toSorted()])
      .sort(),
  ).toEqual([
    [undefined, ["absolute"]],
    [undefined, ["least-worded"]],
    [undefined, ["product-1", "product-2", "product-3"]],
    ["compare: numbers", ["worded"]],
  ]);
  expect(stdout.replace(/\s+/g, " ")).toContain(
    'Mistakes, by cause WA worded: Right but for wording "compare: numbers" in problem/verdict.yaml accepts this, and would move 2 scores: least-worded 0 → 50, worded 0 → 90',
  );
  expect(stdout).toContain("least-worded: Besides a fault of form, it fails test 3: expected 14");

  await run("--compare", "numbers");
  expect(report().changes.map(({ id, after }) => [id, after])).toEqual([
    ["least-worded", 50],
    ["worded", 90],
  ]);
});

test.for([
  [
    "undoes compare: exact",
    { ...SUMS, "problem/verdict.yaml": "compare: exact" },
    'print("Sum:", a + b, "")',
  ],
  ["undoes compare: tokens", { ...SUMS, "problem/verdict.yaml": "compare: tokens" }, "print(a + b)"],
  [
    "undoes a tolerance",
    {
      ...testsOf([
        ["1 3", "0.3333"],
        ["20 3", "6.6667"],
      ]),
      "problem/verdict.yaml": "tolerance: 1e-4",
    },
    "print(round(a / b, 2))",
  ],
  [
    "accepts a mutant of the reference",
    {
      ...testsOf([
        ["1010 3000", "0.3333"],
        ["8010 3000", "2.6667"],
      ]),
      "problem/verdict.yaml": "ref: ref.py",
      "problem/ref.py": adds('print("%.4f" % ((a - 10) / b))'),
    },
    "print(round(a / b, 2))",
  ],
])("no setting is advised that %s", async ([, problem, text]) => {
  const { mistakes } = (await grade({ ...problem, "class/near.py": adds(text) })).report();
  expect(mistakes.map(({ submissions, form }) => [submissions, form?.setting ?? null])).toEqual([
    [["near"], null],
  ]);
  for (const { form } of mistakes) if (form) expect(form.file).toBe("problem/verdict.yaml");
});

test("no setting is suggested that would accept a wrong word", async () => {
  const { report } = await grade({
    ...testsOf([
      ["7", "7 is prime"],
      ["8", "8 is composite"],
    ]),
    "class/always.py": 'print(input(), "is prime")\n',
  });
  expect(report().mistakes).toEqual([{ verdict: "WA", submissions: ["always"], cause: expect.anything() }]);
});

test("calls are grouped by what they return or raise", async () => {
  const { groups } = await grade({
    "problem/tests.yaml":
      "- { call: 'mean([1, 2])', returns: 1.5 }\n- { call: 'mean([4, 4, 7])', returns: 5 }\n",
    "class/floor.py": "def mean(a):\n    return sum(a) // len(a)\n",
    "class/floor-float.py": "def mean(xs):\n    return float(int(sum(xs) / len(xs)))\n",
    "class/prints.py": "def mean(a):\n    print(sum(a) / len(a))\n",
    "class/prints-text.py": "def mean(a):\n    print('Mean:', sum(a) / len(a))\n",
    "class/length.py": "def mean(a):\n    return sum(a) / length(a)\n",
    "class/length-later.py": "def mean(a):\n    total = sum(a)\n    return total / length(a)\n",
    "class/total.py": "def mean(a):\n    return total(a) / len(a)\n",
  });
  expect(groups().sort()).toEqual([
    ["floor", "floor-float"],
    ["length", "length-later"],
    ["prints", "prints-text"],
    ["total"],
  ]);
});
