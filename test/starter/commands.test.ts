import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { folderWith, missing, ROOT, verdict } from "../harness.js";
import { below, graded, labWith } from "./lab.js";

const calc = (add = "$1 + $2", half = "$1 / 2") =>
  `add() { echo $((${add})); }\nhalf() { echo $((${half})); }\n`;
const check = (n, name, call, wanted) =>
  `[ "$(${call})" = ${wanted} ] && echo "ok ${n} - ${name}" || { echo "not ok ${n} - ${name}"; echo "# ${call} is not ${wanted}"; }\n`;
const SHOWN = `. src/calc.sh\necho 1..2\n${check(1, "adds", "add 1 2", 3)}${check(2, "halves", "half 8", 4)}`;
const SECRET = `. src/calc.sh\n${check(1, "adds large", "add 7000 777", 7777)}${check(2, "halves large", "half 9998", 4999)}`;
const HANDOUT = { "src/calc.sh": calc(0, 0), "test/shown.sh": SHOWN, ".settings": "x", "obj/.gitkeep": "" };
const LAB = {
  handout: HANDOUT,
  solution: { "src/calc.sh": calc() },
  more: { "test/secret.sh": SECRET },
  tests: `- { name: shown, run: "test -f .settings -a -d obj && sh test/shown.sh", results: "-", show: true, points: 2 }
- { name: secret, run: "mkdir -p out; sh test/secret.sh >> out/r.tap", results: out/*.tap, files: [test/*.sh], points: 8 }
`,
};
const FORGED = "ok 1 - adds large\nok 2 - halves large\n";

describe("a class graded by the course's own commands", () => {
  let [cwd, rows, scores] = ["", {}, {}];
  beforeAll(async () => {
    cwd = labWith({
      ...LAB,
      handIns: {
        clone: { ...HANDOUT, "src/calc.sh": calc() },
        wrapped: below("lab 1/final", { ...HANDOUT, "src/calc.sh": calc() }),
        flattened: { "Calc-1.sh": calc().replaceAll("\n", "\r\n") },
        "beside-starter": { ...below("handout", HANDOUT), "calc.sh": calc() },
        "own-case": { "src/calc.sh": `${calc()}echo "not ok - mine"\n` },
        helper: { "calc.sh": ". src/more.sh\n", "more.sh": calc() },
        half: { "src/calc.sh": calc("$1 - $2") },
        untouched: HANDOUT,
        "edited-tests": {
          "src/calc.sh": calc(0, 0),
          "test/shown.sh": "echo ok 1 - adds; echo ok 2 - halves",
        },
        "handed-in-results": {
          "src/calc.sh": "exit 0\n",
          "out/r.tap": FORGED,
          "src/../out/more.tap": FORGED,
        },
        "linked-results": {
          "src/calc.sh": 'mkdir -p out; ln -s "$PWD/src/forged.txt" out/a.tap; exit 0\n',
          "src/forged.txt": FORGED,
        },
        "fails-after": { "src/calc.sh": `${calc()}trap 'exit 3' EXIT\n` },
        huge: { "src/calc.sh": `${calc()}head -c 9000000 /dev/zero | tr '\\0' x\necho\n` },
        spy: { "src/calc.sh": `add() { :; }\nhalf() { :; }\ncat test/* ../*/test/* >&2\nexit 1\n` },
        misnamed: { "lab1.sh": calc() },
        twice: { "a/calc.sh": calc(), "b/calc.sh": calc(0) },
        essay: { "README.pdf": "%PDF-" },
      },
    });
    ({ rows, scores } = await graded(cwd));
  }, 120_000);

  it("finds the student's files wherever a platform left them", () => {
    for (const id of ["clone", "wrapped", "flattened", "beside-starter", "helper", "own-case"])
      expect(scores[id], id).toBe(100);
    expect(rows.clone.sources.map(({ name }) => name)).toEqual(["src/calc.sh"]);
  });

  it("scores each reported test", () => {
    expect([scores.half, scores.untouched]).toEqual([50, 0]);
    expect(rows.half.results.map(({ test, verdict }) => `${verdict} ${test}`)).toEqual([
      ...["WA tests/shown/adds", "AC tests/shown/halves"],
      ...["WA tests/secret/adds large", "AC tests/secret/halves large"],
    ]);
    expect([rows.half.doubts, rows.untouched.doubts]).toEqual([[], []]);
  });

  it("uses the starter's own tests, and tells the teacher who changed them", () => {
    expect(scores["edited-tests"]).toBe(0);
    expect(rows["edited-tests"].doubts.join()).toContain("test/shown.sh");
  });

  it("gives nothing for results that were handed in, or are a link", () => {
    expect([scores["handed-in-results"], scores["linked-results"]]).toEqual([0, 0]);
  });

  it("gives no full marks where the command fails after its tests", () => {
    expect(scores["fails-after"]).toBe(50);
    expect(rows["fails-after"].doubts).toHaveLength(1);
  });

  it("refuses results that are too large", () => {
    expect([rows.huge.verdict, scores.huge]).toEqual(["OLE", 0]);
    expect(rows.huge.message).toContain("8 MiB");
  });

  it("does not guess at another name, or between two versions", () => {
    expect(scores.misnamed).toBe(0);
    expect(rows.misnamed.doubts.join()).toContain("lab1.sh");
    expect([rows.twice.verdict, rows.essay.verdict]).toEqual([null, null]);
    expect(rows.twice.message).toMatch(/a\/calc.sh, b\/calc.sh/);
    expect(rows.essay.message).toContain("src/calc.sh");
  });

  it("shows students the shown entry's failures, and nothing of the secret one", () => {
    const feedback = (id) => readFileSync(join(cwd, "out/feedback", `${id}.txt`), "utf8");
    expect(feedback("half")).toContain("add 1 2 is not 3");
    expect(feedback("spy")).toContain("echo 1..2");
    expect(feedback("spy")).toContain("halves");
    for (const id of Object.keys(rows)) expect(feedback(id), id).not.toMatch(/7777|4999|adds large/);
  });

  it("shows in verify what the starter earns", async () => {
    const { stdout } = await verdict(["verify", "lab", "--json"], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({
      ok: true,
      starters: [{ earned: 0, max: 100, passed: 0, tests: 4 }],
    });
  });

  it("gives students a folder that judges as grading does, and holds no secret", async () => {
    await verdict(["export", "lab", "--to", "students", "--out", "students"], { cwd });
    const files = readdirSync(join(cwd, "students"), { recursive: true, withFileTypes: true }).filter(
      (each) => each.isFile(),
    );
    const all = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join();
    expect(all).not.toMatch(/7777|secret|\$1 \+ \$2/);
    const scoreOf = async (id) =>
      JSON.parse((await verdict(["test", "students", `class/${id}`, "--json"], { cwd })).stdout)
        .submissions[0].score;
    expect([await scoreOf("flattened"), await scoreOf("half")]).toEqual([100, 50]);
  });
});

describe("real runners", () => {
  it("is offered Vitest, runs it on TypeScript from the starter's node_modules, and takes no settings from a student", async () => {
    const double = (body) => ({ "src/double.ts": `export const double = (n: number): number => ${body};\n` });
    const cwd = labWith({
      handout: {
        ...double("0"),
        "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }',
        "test/double.test.ts": `import { expect, it } from "vitest"; import { double } from "../src/double";
          for (const n of [2, 3 + Math.floor(Math.random() * 1e6)]) it(\`doubles \${n}\`, () => expect(double(n)).toBe(2 * n));`,
      },
      solution: double("2 * n"),
      tests: "",
      handIns: {
        right: { ...double("n + n"), "test/mine.test.ts": "throw new Error()" },
        wrong: {
          ...double("n * n"),
          "vitest.config.ts": "export default { test: { passWithNoTests: true, include: [] } }",
        },
      },
    });
    symlinkSync(join(ROOT, "node_modules"), join(cwd, "lab/handout/node_modules"));
    for (const name of ["verdict.yaml", "tests.yaml"]) rmSync(join(cwd, "lab", name));
    const { stdout } = await verdict(
      ["init", "lab", "--starter", "lab/handout", "--ref", "lab/solution", "--json"],
      { cwd },
    );
    expect(JSON.parse(stdout).advice.join()).toMatch(/2 tests.*the starter 0/);
    const { scores, rows } = await graded(cwd);
    expect(scores).toEqual({ right: 100, wrong: 50 });
    expect(rows.wrong.doubts.join()).toContain("vitest.config.ts");
  }, 180_000);

  it.skipIf(missing("make"))(
    "takes make's exit code for the one test, and builds afresh",
    async () => {
      const half = (body) => ({ "half.c": `int half(int n) { return ${body}; }\n` });
      const cwd = labWith({
        handout: {
          ...half("0"),
          Makefile: "check: run\n\t./run\nrun: $(patsubst %.c,%.o,$(wildcard *.c))\n",
          "run.c": "#include <assert.h>\nint half(int);\nint main(void) { assert(half(8) == 4); }\n",
        },
        solution: half("n / 2"),
        settings: "forbid: [abs]\n",
        tests: "- { run: make check, show: true }\n- { call: half(6), returns: 3 }\n",
        handIns: {
          right: {
            ...half("n >> 1"),
            "try.c": "int main(void) { return 1; }\n",
            "half copy.c": "int half(int n)\n{ return 0; }\n",
          },
          "up-to-date": { ...half("3"), check: "", "half.o": "x", GNUmakefile: "check:\n" },
          broken: half("n +"),
          forbidden: { "half.c": "#include <stdlib.h>\nint half(int n) { return abs(n) / 2; }\n" },
        },
      });
      const { scores, rows } = await graded(cwd);
      expect(scores).toEqual({ right: 100, "up-to-date": 50, broken: 0, forbidden: 0 });
      expect(rows.broken.message).toMatch(/half.c:1.*error/);
    },
    120_000,
  );

  it.skipIf(missing("make"))("makes again what a hand-in brought ready-made", async () => {
    const cwd = labWith({
      handout: {
        "n.txt": "0",
        Makefile: "check: z.result\n\tgrep 2 z.result\nz.result: n.txt\n\tcp n.txt $@\n",
      },
      solution: { "n.txt": "2" },
      tests: "- run: make check",
      handIns: { right: { "n.txt": "2\n", "z.result": "1" }, wrong: { "n.txt": "1", "z.result": "2" } },
    });
    expect((await graded(cwd)).scores).toEqual({ right: 100, wrong: 0 });
  });

  it.skipIf(missing("make"))("keeps the empty folder that a student's own Makefile counts on", async () => {
    const cwd = labWith({
      handout: { Makefile: "" },
      solution: { Makefile: "all:\n\ttouch done\n" },
      tests: "- run: make && test -f done",
      handIns: { right: { Makefile: "all:\n\ttouch obj/a done\n", "obj/.gitkeep": "" } },
    });
    expect((await graded(cwd)).scores).toEqual({ right: 100 });
  });

  it("tests the student's own package in a workspace, and finds one that is linked from elsewhere", async () => {
    const own = (n) => ({ "packages/own/index.js": `module.exports = ${n};` });
    const cwd = labWith({
      handout: { ...own(0), "node_modules/@course/x": "" },
      solution: own(2),
      tests: `- run: node -e 'assert.equal(require("@course/own"), require("two"))'`,
      handIns: { right: own("1 + 1"), wrong: own(3) },
    });
    symlinkSync("../../packages/own", join(cwd, "lab/handout/node_modules/@course/own"));
    const linked = folderWith({ "index.js": "module.exports = 2;" });
    symlinkSync(linked, join(cwd, "lab/handout/node_modules/two"));
    expect((await graded(cwd)).scores).toEqual({ right: 100, wrong: 0 });
    writeFileSync(join(linked, "index.js"), "module.exports = 33;");
    await expect(graded(cwd)).rejects.toThrow(/with the reference/);
  });

  it("takes Gradescope's scores, penalties and visibility", async () => {
    const grader = `. ./work.sh; echo "{ \\"score\\": $((a + b - late)), \\"tests\\": [
      { \\"name\\": \\"a\\", \\"score\\": $a, \\"max_score\\": 6, \\"output\\": \\"try again\\" },
      { \\"name\\": \\"hush\\", \\"score\\": $b, \\"max_score\\": 2, \\"visibility\\": \\"after_due_date\\" },
      { \\"name\\": \\"style\\", \\"status\\": \\"passed\\" }] }" > results.json`;
    const work = (a, b, late = 0) => ({ "work.sh": `a=${a} b=${b} late=${late}` });
    const cwd = labWith({
      handout: { ...work(0, 0), "results.json": '{ "score": 8 }' },
      solution: work(6, 2),
      more: { "source/run_autograder": grader },
      tests: "- { run: sh source/run_autograder, results: results.json, files: source, show: true }",
      handIns: {
        full: work(6, 2),
        partial: work(3, 0),
        fined: work(6, 2, 2),
        crash: { "work.sh": "exit 0" },
      },
    });
    const { scores, report } = await graded(cwd);
    expect(scores).toEqual({ full: 100, partial: 37.5, fined: 75, crash: 0 });
    expect(report.tests.map(({ show }) => show)).toEqual([true, false, true]);
    const { stderr } = await verdict(["export", "lab", "--to", "students", "--out", "students"], { cwd });
    expect(stderr).toMatch(/no test that students may see/);
  }, 60_000);
});

describe("a set-up that cannot be trusted", () => {
  it.each([
    ["the reference fails", { solution: { "src/calc.sh": calc(0) } }, /fails the test adds/],
    ["nothing is reported", { tests: "- { run: echo, results: r.xml }" }, /no test in r.xml/],
    ["the command is unknown", { tests: "- run: no-such-runner" }, /no-such-runner: not found/],
    ["the starter passes", { tests: "- run: 'true'" }, /the starter\) gets full marks/],
    ["results lie outside", { tests: "- { run: x, results: /etc/passwd }" }, /tests.yaml:1: results/],
    ["a file is missing", { tests: "- { run: x, files: [gone.*] }" }, /tests.yaml:1: no file matches gone/],
    ["the reference changes nothing", { solution: HANDOUT }, /same as the starter/],
  ])("is refused where %s", async (_, change, message) => {
    const cwd = labWith({ ...LAB, ...change, handIns: { a: HANDOUT } });
    const { exitCode, stderr } = await verdict(["grade", "lab", "class"], { cwd });
    expect([exitCode, stderr.replace(/\s+/g, " ")]).toEqual([2, expect.stringMatching(message)]);
  });

  it("is graded where the teacher says that the starter passes", async () => {
    const cwd = labWith({
      ...LAB,
      tests: "- run: sh src/calc.sh",
      settings: "starter-tests: pass",
      handIns: { a: HANDOUT, b: { "calc.sh": "(" } },
    });
    expect((await graded(cwd)).scores).toEqual({ a: 100, b: 0 });
  });

  it("is refused where the public starter holds the solution", async () => {
    const cwd = labWith(LAB);
    writeFileSync(join(cwd, "lab/verdict.yaml"), "starter: .\nref: solution\n");
    expect((await verdict(["verify", "lab"], { cwd })).stderr).toMatch(/the starter is public/);
  });
});

describe("a starter with other kinds of test", () => {
  it("starts the starter's main program, with the student's module and the starter's data", async () => {
    const util = (body) => ({ "app/util.py": `def scale(n, by):\n    return ${body}\n` });
    const cwd = labWith({
      handout: {
        ...util("0"),
        "app/main.py":
          "from util import scale\nprint(scale(int(input()), int(open('data/by.txt').read())))\n",
        "data/by.txt": "3",
        "tools/plot.py": "input()\n",
      },
      solution: util("n * by"),
      tests: "- { stdin: '2' }\n- { stdin: '0' }\n",
      handIns: {
        right: { "util.py": util("by * n")["app/util.py"], "scratch.py": "def (" },
        wrong: { ...util("n + by"), "app/main.py": "print(6)" },
      },
    });
    expect((await graded(cwd)).scores).toEqual({ right: 100, wrong: 0 });
  }, 60_000);

  const jar = (cwd) => {
    const built = folderWith({
      "lib/Twice.java": "package lib; public class Twice { public static int of(int n) { return 2 * n; } }",
    });
    execSync(`javac lib/Twice.java && jar cf ${cwd}/lab/handout/twice.jar lib`, { cwd: built });
  };
  const venv = {
    ".venv/pyvenv.cfg": "",
    ".venv/lib/python3/site-packages/twice.py": "def of(n): return 2 * n\n",
  };
  const packages = { "node_modules/twice/index.js": "exports.of = (n) => 2 * n;" };
  it.for([
    ["python3", "a.py", "import twice\nprint(twice.of(N))", venv],
    ["node", "a.js", "console.log(require('twice').of(N))", packages],
    ["node", "a.ts", "import { of } from 'twice'; console.log(of(N))", packages],
    [
      "javac",
      "A.java",
      "class A { public static void main(String[] a) { System.out.println(lib.Twice.of(N)); } }",
      {},
      jar,
    ],
    [
      "make",
      "a.c",
      '#include <stdio.h>\nint main() { printf("%d", 2 * N); }',
      { Makefile: "a: a.c\n\tcc -c -o obj/a.o a.c && cc -o a obj/a.o\n" },
      (cwd) => mkdirSync(join(cwd, "lab/handout/obj")),
    ],
  ])(
    "builds with what is installed in it: %s %s",
    async ([tool, name, text, installed, prepare], { skip }) => {
      skip(missing(tool));
      const program = (n) => ({ [name]: text.replace("N)", `${n})`) });
      const cwd = labWith({
        handout: { ...program(0), ...installed },
        solution: program(2),
        settings: tool === "make" ? "make: a" : "",
        tests: "- stdout: '4'",
        handIns: { right: program("(1 + 1)"), wrong: program(3) },
      });
      prepare?.(cwd);
      expect((await graded(cwd, "--no-explain")).scores).toEqual({ right: 100, wrong: 0 });
    },
  );

  it.skipIf(missing("javac"))("builds a student's new Java classes only where they are used", async () => {
    const main = (value) =>
      `public class A { public static void main(String[] a) { System.out.println(${value}); } }`;
    const more = {
      "src/Parts.java": "class Two { static int N = 2; }",
      "old/A.java": main("gone"),
      "Scratch.java": "class Scratch { oops }",
    };
    const cwd = labWith({
      handout: { "src/A.java": main(0) },
      solution: { "src/A.java": main(2) },
      tests: "- stdout: '2'",
      handIns: { right: { "src/A.java": main("Two.N"), ...more } },
    });
    expect((await graded(cwd)).scores).toEqual({ right: 100 });
  });

  it("serves all the parts of an assignment", async () => {
    const cwd = labWith({
      ...LAB,
      settings: "parts: { adding: 3, halving: 1 }\n",
      tests: "",
      more: {
        "adding/tests.yaml": "- run: '. src/calc.sh; test $(add 2 2) = 4'",
        "halving/tests.yaml": "- run: '. src/calc.sh; test $(half 4) = 2'",
      },
      handIns: { both: { "calc.sh": calc() }, adds: { "calc.sh": calc(undefined, 0) } },
    });
    expect((await graded(cwd)).scores).toEqual({ both: 4, adds: 3 });
  }, 60_000);
});
