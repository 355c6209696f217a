import { join } from "node:path";
import { expect, test } from "vitest";
import { scoreSuite } from "../../../src/judge/scoring/score.js";
import { commandWords } from "../../../src/problem/test-commands.js";
import { folderWith } from "../../harness.js";
import { byName, ECHO_ARGUMENTS, json, loaded, RIGHT, RIGHT_BELOW_TEN, TESTLIB_CHECKER } from "./programs.js";

const source = (path) => `<source path="${path}" type="python.3"/>`;

function polygon(
  { tests = '<test method="manual"/>', groups = "", assets = "", judging = "", checker = "files/check.py" },
  files = {},
) {
  const xml = `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="double"><names><name language="english" value="Twice &amp; more"/></names>
<judging ${judging}><testset name="tests"><time-limit>2500</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>${tests}</tests><groups>${groups}</groups></testset></judging>
<files><executables><executable>${source("files/echo.py")}</executable>
<executable>${source("files/many.py")}</executable></executables></files>
<assets><checker type="testlib"><source path="${checker}"/></checker>${assets}</assets></problem>`;
  return {
    "problem.xml": xml,
    "files/check.py": TESTLIB_CHECKER,
    "files/echo.py": ECHO_ARGUMENTS,
    "files/many.py": "for n in 3, 4:\n    print(n * 11, file=open(str(n), 'w'))\n",
    "tests/01": "1\r\n",
    ...files,
  };
}

test("tests are stored, printed by a generator, or among the files that one writes", async () => {
  const tests = `<test method="manual" sample="true"/><test method="generated" cmd="echo &quot;a  b&quot; 7"/>
    <test method="generated" cmd="many" from-file="4"/><test method="generated" cmd="many" from-file="3"/>
    <test method="generated" cmd="gone 1"/>`;
  const problem = await loaded(polygon({ tests }, { "tests/05": "5\n", "tests/01.a": "2\r\n" }));
  expect(problem).toMatchObject({ name: "Twice & more", timeLimitMs: 2500, memoryLimitMiB: 256 });
  expect(problem.inputs).toEqual({
    ...{ "sample/01": "1\n", "secret/02": "a  b 7\n" },
    ...{ "secret/03": "44\n", "secret/04": "33\n", "secret/05": "5\n" },
  });
  expect(problem.answers).toEqual(["2\n", null, null, null, null]);
});

test.each([
  [`a 'b c' "d \\"e\\"" f\\ g`, ["a", "b c", 'd "e"', "f g"]],
  ["a\n  $HOME *;it's ''", ["a", "$HOME", "*;its '"]],
])("the words of %j", (line, words) => expect(commandWords(line)).toEqual(words));

test("points follow each group's policy and dependencies", async () => {
  const listed = [
    ["a", 0],
    ["b", 10],
    ["b", 20],
    ["c", 5],
    ["c", 25],
    ["d", 40],
  ];
  const tests = listed.map(([group, points]) => `<test group="${group}" points="${points}.0"/>`).join("");
  const groups = `<group name="b" points-policy="complete-group"><dependencies><dependency group="d"/></dependencies></group>
    <group name="c" points-policy="each-test"/>
    <group name="d" points="40" points-policy="complete-group"><dependencies><dependency group="c"/></dependencies></group>`;
  const files = Object.fromEntries(listed.map((_, at) => [`tests/0${at + 1}`, "1\n"]));
  const { packageScoring, tests: read } = await loaded(polygon({ tests, groups }, files));
  const earned = async (failed) =>
    (
      await scoreSuite(packageScoring, async (name) => ({
        verdict: name.endsWith(failed) ? "WA" : "AC",
        score: null,
      }))
    ).earned;
  expect(await Promise.all(["none", "01", "02", "04", "05", "06"].map(earned))).toEqual([
    100, 100, 70, 25, 5, 30,
  ]);
  expect(read[1].validatorArgs["*"]).toEqual(["--testset", "tests", "--group", "b"]);
});

test.each([
  [{ tests: "<test/><test/>" }, /tests\/02: is missing, and no command makes it/],
  [{ tests: '<test/><test cmd="gone 1"/>' }, /made by "gone", which is not among/],
  [{ tests: '<test/><test cmd="many" from-file="9"/>' }, /many.py: did not write the file 9/],
  [{ tests: '<test points="ten"/>' }, /points is "ten"; write a number/],
  [{ tests: "<test>" }, /problem.xml: is not valid XML/],
  [{ judging: 'run-count="2"' }, /run-count="2" is not supported/],
  [
    { assets: `<interactor>${source("files/gone.py")}</interactor>` },
    /gone.py: is listed in the package, but missing/,
  ],
  [
    {
      tests: '<test group="a"/>',
      groups: '<group name="a"><dependencies><dependency group="a"/></dependencies></group>',
    },
    /depends on itself/,
  ],
])("%j is refused", (parts, message) => expect(loaded(polygon(parts))).rejects.toThrow(message));

test("a generator that fails is named, with its test", async () => {
  const files = polygon({ tests: '<test/><test cmd="echo 5"/>' }, { "files/echo.py": "exit(3)\n" });
  await expect(loaded(files)).rejects.toThrow(
    /echo.py: test secret\/02 could not be made: given "5", the generator exited with code 3/,
  );
});

test("another tool's problem.xml leaves a plain folder plain", async () => {
  const problem = await loaded({
    "problem.xml": "<problem><text/></problem>",
    "1.in": "1\n",
    "1.ans": "2\n",
  });
  expect(problem.format).toBe("plain");
});

test("an interactor's file goes on to the checker, in the package and in its export", async () => {
  const inC = (body) => `#include <stdio.h>\nint a, b;\nint main(int n, char **v) { ${body} }\n`;
  const assets = `<interactor><source path="files/talk.c"/></interactor>
    <validators><validator>${source("files/valid.py")}<testset><input-path-pattern>files/v/%02d</input-path-pattern>
    <tests><test verdict="invalid"/><test verdict="valid"/></tests></testset></validator></validators>
    <solutions><solution tag="wrong-answer">${source("solutions/small.py")}</solution>
    <solution tag="main">${source("solutions/right.py")}</solution>
    <solution tag="do-not-run">${source("solutions/gone.py")}</solution></solutions>`;
  const folder = folderWith(
    polygon(
      { tests: '<test sample="true"/><test cmd="echo 12"/>', assets, checker: "files/check.c" },
      {
        "files/talk.c": inC(
          'fscanf(fopen(v[1], "r"), "%d", &a); printf("%d\\n", a); fflush(0); scanf("%d", &b); fprintf(fopen(v[2], "w"), "%d\\n", b);',
        ),
        "files/check.c": inC(
          'fscanf(fopen(v[2], "r"), "%d", &a); fscanf(fopen(v[3], "r"), "%d", &b); return a != b;',
        ),
        "files/valid.py": "exit(0 if int(input()) < 100 else 3)\n",
        "files/v/01": "100\n",
        "files/v/02": "99\n",
        "solutions/right.py": RIGHT,
        "solutions/small.py": RIGHT_BELOW_TEN,
        "statement-sections/english/legend.tex": "Double it.",
      },
    ),
  );
  const own = await json(["verify", folder]);
  expect(own.faults).toEqual([]);
  expect(byName(own.submissions, "verdict")).toEqual({
    "solutions/right.py": "AC",
    "solutions/small.py": "WA",
  });

  const out = join(folderWith(), "double");
  await json(["export", folder, "--to", "kattis", "--out", out]);
  const exported = await json(["verify", out]);
  expect(exported.faults).toEqual([]);
  expect(byName(exported.submissions, "verdict")).toEqual({
    "accepted/right.py": "AC",
    "wrong_answer/small.py": "WA",
  });
}, 120_000);

test("solutions may read and write named files, and a saved counterexample joins the tests", async () => {
  const solution = (text) =>
    `import sys\nsys.stdin, sys.stdout = open("in.txt"), open("out.txt", "w")\n${text}`;
  const assets = `<solutions><solution tag="main">${source("right.py")}</solution>
    <solution tag="wrong-answer">${source("small.py")}</solution>
    <solution tag="wrong-answer">${source("silent.py")}</solution></solutions>`;
  const files = {
    "right.py": solution(RIGHT),
    "small.py": solution(RIGHT_BELOW_TEN),
    "silent.py": "print(2)\n",
  };
  const folder = folderWith(polygon({ assets, judging: 'input-file="in.txt" output-file="out.txt"' }, files));
  const verdicts = async () => byName((await json(["verify", folder])).submissions, "verdict");
  expect(await verdicts()).toEqual({ "right.py": "AC", "small.py": "AC", "silent.py": "WA" });
  const from = join(folderWith({ "12.in": "12\n" }), "12.in");
  await json(["stress", folder, join(folder, "small.py"), "--from", from, "--save"]);
  expect(await verdicts()).toEqual({ "right.py": "AC", "small.py": "WA", "silent.py": "WA" });
}, 120_000);

test("where no test has points, the checker's add up", async () => {
  const { packageScoring } = await loaded(polygon({}, { "files/check.py": "quitp(10)\n" }));
  const scored = await scoreSuite(packageScoring, async () => ({ verdict: "AC", score: { points: 10 } }));
  expect(scored.earned).toBe(10);
});

test("generators are piped, and a quoted bar is an argument", async () => {
  const tests = `<test/><test cmd="echo a '|' b|many x | many y"/>`;
  const { inputs } = await loaded(
    polygon({ tests }, { "files/many.py": "import sys\nprint(input(), sys.argv[1])\n" }),
  );
  expect(inputs["secret/02"]).toBe("a | b x y\n");
});

test.each(["echo 1 &gt; 2", "echo 1 &amp;&amp; echo 2", "echo 1; echo 2", "echo 1 |", "echo &lt; a.txt"])(
  "the command %s is refused",
  (cmd) =>
    expect(loaded(polygon({ tests: `<test/><test cmd="${cmd}"/>` }))).rejects.toThrow(
      /test secret\/02 .* we cannot follow/,
    ),
);

test.each([
  ['<test points="20"/><test points="80"/>', "", 68],
  [
    '<test points="20" group="a"/><test points="80" group="a"/>',
    '<group name="a" points-policy="complete-group"/>',
    60,
  ],
  ["<test/><test/>", "", 80],
])("a checker's percentage is a share of the points of %s", async (tests, groups, earned) => {
  const judging = 'treat-points-from-checker-as-percent="true"';
  const problem = await loaded(
    polygon({ tests, groups, judging }, { "tests/02": "2\n", "files/check.py": "quitp(60)\n" }),
  );
  const outcome = async (name) => ({ verdict: "AC", score: name.endsWith("02") ? { points: 60 } : null });
  expect([
    (await scoreSuite(problem.packageScoring, outcome)).earned,
    problem.warnings.filter((text) => text.includes("percent")),
  ]).toEqual([earned, []]);
});
