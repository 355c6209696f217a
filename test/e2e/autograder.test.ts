import { createHash } from "node:crypto";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import yauzl from "yauzl";
import { unpackArchive } from "../../src/files/archive.js";
import { folderWith, verdict } from "../harness.js";
import { labWith } from "../starter/lab.js";

const inC = (result) =>
  `#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", ${result}); }\n`;

const teacher = folderWith({
  "sum/input.ts": 'export default (input) => { input.ints("a", 2, -99, 99); input.endLine(); };',
  "sum/verdict.yaml":
    "groups: { small: { tests: 2 }, edge: { tests: 2 }, medium: { tests: 0 }, largest: { tests: 0 } }",
  "sum/right.c": inC("a + b"),
  "sum/download.zip": "the class's hand-ins",
  "sum/grades.csv": "the class's grades",
  "course.yaml":
    "points: 10\nallowed-languages: [c]\noverrides: overrides.csv\ndue: 2027-02-01 23:59 Europe/Berlin\nlate: { percent-per-day: 10 }",
  "overrides.csv": "id,score,due,reason\n1,5,,private\nill@example.org,,2027-02-03,private",
  "outside.c": inC("a + b"),
});
// Laid out as /autograder is.
const root = folderWith();
const source = join(root, "source");

// The scripts find these before the real ones, so nothing is installed or downloaded.
const STAND_IN = '#!/bin/sh\necho "$(basename "$0") $*" >>"$(dirname "$0")/calls"\n';
const tools = folderWith({ "apt-get": STAND_IN, curl: STAND_IN, npm: STAND_IN });
const script = (path, env = {}) =>
  execa("bash", [path], {
    cwd: root,
    reject: false,
    all: true,
    env: { PATH: `${tools}:${process.env.PATH}`, ...env },
  });

async function handIn(files, env = {}) {
  rmSync(join(root, "submission"), { recursive: true, force: true });
  cpSync(folderWith(files), join(root, "submission"), { recursive: true });
  const { exitCode, all } = await script(join(root, "run_autograder"), env);
  return { exitCode, printed: all, ...JSON.parse(readFileSync(join(root, "results/results.json"), "utf8")) };
}

beforeAll(async () => {
  for (const name of readdirSync(tools)) chmodSync(join(tools, name), 0o755);
  const flags = ["--ref", "sum/right.c", "--course", "course.yaml", "--out", "autograder.zip"];
  const exported = await verdict(["export", "sum", "--to", "gradescope", ...flags], { cwd: teacher });
  expect(exported.exitCode, exported.stderr).toBe(0);
  await unpackArchive(join(teacher, "autograder.zip"), source);
  cpSync(join(source, "run_autograder"), join(root, "run_autograder"));
  mkdirSync(join(root, "results"));
  const setUp = await script(join(source, "setup.sh"));
  expect(setUp.exitCode, setUp.all).toBe(0);
});

test("carries the problem and the policy, and nothing about the class", () => {
  expect(readdirSync(join(source, "problem")).sort()).toEqual(["input.ts", "right.c", "verdict.yaml"]);
  expect(readFileSync(join(source, "course.yaml"), "utf8")).not.toMatch(/overrides|private/);
  expect(existsSync(join(tools, "calls"))).toBe(false);
});

test("scores a submission, and shows a wrong one its counterexample", async () => {
  expect(await handIn({ "lab/sum.c": inC("b + a") })).toMatchObject({ exitCode: 0, score: 10 });
  const wrong = await handIn({ "sum.c": inC("a > 0 ? a + b : 0") });
  expect(wrong.score).toBeLessThan(10);
  expect(wrong.output).toMatch(/smallest failing input/);
});

test.each([
  [{ email: "late@example.org" }, 7],
  [{ email: "Ill@example.org" }, 9],
  [{ email: "late@example.org", assignment: { due_date: "2027-02-05T00:00:00.000000-08:00" } }, 10],
])("applies the late policy to %j", async (user, score) => {
  const metadata = join(root, "submission_metadata.json");
  const assignment = { due_date: "2027-02-01T14:59:00.000000-08:00" };
  writeFileSync(
    metadata,
    JSON.stringify({ created_at: "2027-02-03T15:30:00.365935-08:00", assignment, users: [user] }),
  );
  expect((await handIn({ "sum.c": inC("b + a") }).finally(() => rmSync(metadata))).score).toBe(score);
});

test("gives no score where there is no program", async () => {
  const results = await handIn({ "essay.pdf": "%PDF-1.7" });
  expect(results).not.toHaveProperty("score");
  expect(results.output).toContain("essay.pdf");
});

test("still grades where it cannot isolate, and tells the teacher alone", async () => {
  const results = await handIn({ "sum.c": inC("b + a") }, { VERDICT_SANDBOX: "limits" });
  expect(results.score).toBe(10);
  expect(results).toMatchObject({
    printed: expect.stringMatching(/not isolated/i),
    stdout_visibility: "hidden",
  });
  expect(results.tests.filter(({ visibility }) => visibility !== "visible")).toEqual([]);
});

test("gives no score, and no stale one, when it fails itself", async () => {
  const results = await handIn({ "sum.c": inC("b + a") }, { VERDICT_SANDBOX: "no such level" });
  expect(results).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining("no fault of the submission"),
  });
  expect(results).not.toHaveProperty("score");
});

test("installs what the image lacks, and checks Node's checksum", async () => {
  const release = folderWith({ "node/bin/node": `#!/bin/sh\nexec "${process.execPath}" "$@"\n` });
  chmodSync(join(release, "node/bin/node"), 0o755);
  await execa("tar", ["-czf", "node.tar.gz", "node"], { cwd: release });
  const sum = createHash("sha256")
    .update(readFileSync(join(release, "node.tar.gz")))
    .digest("hex");
  const image = folderWith({
    node: "#!/bin/sh\nexit 1\n",
    curl: `#!/bin/sh\ncase $5 in sums) echo "$SUM  $(ls node-*)" >sums;; *) cp "${release}/node.tar.gz" "$5";; esac\n`,
  });
  for (const name of readdirSync(image)) chmodSync(join(image, name), 0o755);
  writeFileSync(join(source, "packages.txt"), "gcc gcc\nabsent-compiler its-package");
  const PATH = `${image}:${tools}:${process.env.PATH}`;

  expect((await script(join(source, "setup.sh"), { PATH, SUM: "0".repeat(64) })).all).toContain("FAILED");
  expect(existsSync(join(root, "node/bin"))).toBe(false);
  const setUp = await script(join(source, "setup.sh"), { PATH, SUM: sum });
  expect(setUp.exitCode, setUp.all).toBe(0);
  expect(readFileSync(join(tools, "calls"), "utf8")).toContain(
    "apt-get install -y its-package ca-certificates curl\n",
  );
  expect((await handIn({ "sum.c": inC("b + a") }, { PATH })).score).toBe(10);
});

test("is refused when the problem needs a file outside its folder", async () => {
  const args = ["export", "sum", "--to", "gradescope", "--ref", "outside.c", "--out", "other.zip"];
  const { exitCode, stderr } = await verdict(args, { cwd: teacher });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("outside.c: is outside")]);
});

test("never replaces a file that is not an autograder", async () => {
  const args = ["export", "sum", "--to", "gradescope", "--ref", "sum/right.c", "--out", "sum/download.zip"];
  expect((await verdict(args, { cwd: teacher })).exitCode).toBe(2);
  expect(readFileSync(join(teacher, "sum/download.zip"), "utf8")).toBe("the class's hand-ins");
});

describe("of a Python problem that reads sheets", () => {
  const exported = async (tests) => {
    const cwd = folderWith({
      ...{ "marks.csv": "id,mark", "a.csv": "1", "b.csv": "2", ".c": "3" },
      "submissions/accepted/f.py":
        "def read(path): return open(path).read()\ndef g():\n    import os, numpy\n    from PIL import Image",
      "test_f.py":
        'import unittest, f\nclass T(unittest.TestCase):\n  def test(self): assert f.read("a.csv") == "1"',
      "tests.yaml": tests,
    });
    const out = join(folderWith(), "a.zip");
    const { exitCode, stderr } = await verdict(["export", cwd, "--to", "gradescope", "--out", out]);
    return { exitCode, stderr, out };
  };

  test("holds the sheets that tests read and no other, and installs the libraries that it imports", async () => {
    const { out } = await exported(
      "- unit: test_f.py\n- { call: read('x'), files: { x: { from: b.csv }, y: { from: .c } } }",
    );
    const zip = await yauzl.openPromise(out);
    const sheets = [];
    let packages = "";
    for await (const entry of zip.eachEntry()) {
      if (/^problem\/(.*csv|\.c)$/.test(entry.fileName)) sheets.push(entry.fileName);
      if (entry.fileName === "packages.txt") packages = await text(await zip.openReadStreamPromise(entry));
    }
    expect(sheets.sort()).toEqual(["problem/.c", "problem/a.csv", "problem/b.csv"]);
    expect(packages.match(/python3-\w+/g)).toEqual(["python3-ipython", "python3-numpy", "python3-pil"]);
  });

  test("is refused when a test reads a file outside the problem", async () => {
    const outside = folderWith({ x: "1" }).split("/").at(-1);
    const refused = await exported(`- { call: read('x'), files: { x: { from: ../${outside}/x } } }`);
    expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining("needs a file")]);
  });
});

test("carries a starter as it stands, and installs what its command needs", async () => {
  const library = folderWith({ "value.txt": "linked\n" });
  const cwd = labWith({
    handout: {
      "add.js": "",
      ".settings/own": "hidden\n",
      "node_modules/tool/cli.js": `#!/usr/bin/env node\nconsole.log(require(process.cwd() + "/add.js")(1, 2))`,
      "check.sh": `# Use valgrind or mvn by hand.
        test -d empty && venv/bin/python -c pass && cat .settings/own library/value.txt tests/.expected && npx tool`,
      "venv/lib/python3/site-packages/some_name-1.2.dist-info/METADATA": "",
    },
    solution: { "add.js": "module.exports = (a, b) => a + b" },
    tests: "- { run: sh check.sh | diff - out.csv, files: [tests, out.csv] }",
    more: {
      "tests/.expected": "entry\n",
      "out.csv": "hidden\nlinked\nentry\n3\n",
      "marks.csv": "id,mark",
      "autograder-setup.sh": "\ufeffapt-get install -y more\r\n",
    },
  });
  const handout = join(cwd, "lab/handout");
  for (const path of ["empty", "node_modules/.bin"]) mkdirSync(join(handout, path));
  chmodSync(join(handout, "node_modules/tool/cli.js"), 0o755);
  symlinkSync("../tool/cli.js", join(handout, "node_modules/.bin/tool"));
  symlinkSync(library, join(handout, "library"));
  await execa("/usr/bin/python3", ["-m", "venv", "--without-pip", join(handout, "venv")]);
  renameSync(join(cwd, "lab/solution"), join(cwd, "solution"));
  writeFileSync(join(cwd, "lab/verdict.yaml"), "starter: handout\nref: ../solution\n");
  const exported = await verdict(["export", "lab", "--to", "gradescope", "--out", "a.zip"], { cwd });
  expect(exported.exitCode, exported.stderr).toBe(0);

  for (const path of [library, join(cwd, "lab"), join(cwd, "solution"), source])
    rmSync(path, { recursive: true });
  await unpackArchive(join(cwd, "a.zip"), source);
  // This Python makes an environment whose pip only takes notes.
  const image = folderWith({
    python3: `#!/bin/sh\n[ "$2" = venv ] || exec /usr/bin/python3 "$@"\n/usr/bin/python3 "$@" --without-pip
      for folder in "$3"/lib/*/site-packages; do echo 'import sys; print("pip", *sys.argv[1:])' >"$folder/pip.py"; done`,
  });
  chmodSync(join(image, "python3"), 0o755);
  const setUp = await script(join(source, "setup.sh"), { PATH: `${image}:${tools}:${process.env.PATH}` });
  expect(setUp.exitCode, setUp.all).toBe(0);
  expect(setUp.all).toContain("pip install --no-deps some_name==1.2");
  expect(readFileSync(join(tools, "calls"), "utf8")).toContain("apt-get install -y more\n");
  const packages = readFileSync(join(source, "packages.txt"), "utf8").match(/\S+$/gm);
  expect(packages).toEqual(
    expect.arrayContaining(["valgrind", "maven", expect.stringMatching(/^openjdk-2\d-jdk/)]),
  );
  expect(existsSync(join(source, "problem/marks.csv"))).toBe(false);
  expect((await handIn({ "lab/add.js": "module.exports = (a, b) => b + a" })).score).toBe(100);
  expect((await handIn({ "add.js": "module.exports = (a, b) => b - a" })).score).toBe(0);
});
