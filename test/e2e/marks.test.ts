// The teacher's own work, marks and regrades, outlives every later run.
import {
  chmodSync,
  cpSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

const RIGHT = "print(2 * int(input()))\n";
const WRONG = "print(0)\n";
const LAB = {
  "lab/verdict.yaml": "parts: { double: 8, style: { points: 2, manual: true } }",
  "lab/double/tests.yaml": "- { stdin: 2, stdout: 4 }",
};

function workIn(files) {
  const cwd = folderWith({ ...LAB, ...files });
  const at = (file) => join(cwd, file);
  const run = (line, env = undefined) =>
    verdict(`grade lab ${line} --out out --no-explain --json`.split(" "), { cwd, env });
  const grade = async (line = "class") => {
    const { stdout, stderr, exitCode } = await run(line);
    expect(exitCode, stderr).toBe(0);
    const report = JSON.parse(stdout);
    return { ...report, scores: Object.fromEntries(report.submissions.map(({ id, score }) => [id, score])) };
  };
  return { at, run, grade, write: (file, text) => writeFileSync(at(file), text) };
}
const CLASS = { "class/s1/double.py": RIGHT, "class/s2/double.py": RIGHT };

describe("marks.csv", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  test.each([
    ["UTF-8", (text) => Buffer.from(`\ufeff${text}`)],
    ["a code page", (text) => Buffer.from(text, "latin1")],
    ["UTF-16", utf16],
    ["big-endian UTF-16", (text) => utf16(text).swap16()],
  ])("in %s gains a row and a column, and keeps every byte, its mode and its links", async (name, encode) => {
    const { at, grade, write } = workIn(CLASS);
    await grade();
    const sheet = (column, row) =>
      encode(`"Lab\r\n3"\r\n\r\nid;"feedback";sum${column}\r\ns1;"Très\nbien";=1+1\r\n;;\r\ns2${row}`);
    write("mine.csv", sheet("", ""));
    chmodSync(at("mine.csv"), 0o640);
    linkSync(at("mine.csv"), at("hard.csv"));
    rmSync(at("out/marks.csv"));
    symlinkSync("../mine.csv", at("out/marks.csv"));
    cpSync(at("class/s1"), at("class/s3"), { recursive: true });
    const { warnings } = await grade();
    expect(readFileSync(at("hard.csv"))).toEqual(sheet(";style", "\r\ns3;;;\r\n"));
    expect([lstatSync(at("out/marks.csv")).isSymbolicLink(), statSync(at("mine.csv")).mode & 0o777]).toEqual([
      true,
      0o640,
    ]);
    expect(warnings).toEqual(name === "a code page" ? [expect.stringContaining("line 5: is not UTF-8")] : []);
  });

  test.each([
    ['s1,2,,"Well done,\ns2,1,,,"copied, I think"', "line 2: is not valid CSV"],
    ['s1,2,,\r\n\r\ns2,1,,"Well done', "line 4: is not valid CSV"],
    ['s1,2,,"Well done,"copied"', "line 2: is not valid CSV"],
    ['s1,2,, "Well done, really"', "line 2: is not valid CSV"],
    ['s1,2,,"Well done\ns2,1,,copied the 5"', "line 2: a quoted cell takes in the row of s2"],
    ["s1,1,5,,,", "line 2: has more cells"],
    ["s1,2,,Well done, really,", "line 2: has more cells"],
    ["s1,2,,Well done, really,copied", "line 2: has more cells"],
    ['s1,1,,"two\r\nlines"\ns2,2.5', "line 4: style is 2.5, above its maximum of 2"],
    ["s1,150%", "line 2: style is 150%, above"],
  ])("is refused, and left as it is, for %j", async (rows, message) => {
    const sheet = `id,style,adjust,feedback,comment\n${rows}\n`;
    const { at, run } = workIn({ ...CLASS, "out/.verdict/files": "", "out/marks.csv": sheet });
    expect(await run("class")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
    expect(readFileSync(at("out/marks.csv"), "utf8")).toBe(sheet);
  });

  test("leaves the teacher's own columns alone", async () => {
    const sheet =
      'Student ID,id,Style (draft),style,Points,Final grade,score 2,Deadline,TA,notes,comment,adjsut,feedback\n9,s1,0,2,3,B+,4,soon,Jo,a,b,1,"Good" work\n,Total,,40\n';
    const { scores, warnings, submissions } = await workIn({
      ...CLASS,
      "out/.verdict/files": "",
      "out/marks.csv": sheet,
    }).grade();
    expect([scores, submissions[0].feedback]).toEqual([{ s1: 10, s2: null }, '"Good" work']);
    expect(warnings).toContainEqual(expect.stringMatching(/"Points" changes no score/));
    expect(warnings).toContainEqual(expect.stringMatching(/"adjsut".*did you mean "adjust"/));
  });

  test("never takes a column called Score for the score, and takes one called override", async () => {
    const { run, grade, write } = workIn(CLASS);
    await grade();
    for (const title of ["Score", "score"]) {
      write("out/marks.csv", `id,style,${title}\ns1,1,\ns2,2,2\n`);
      const stderr = expect.stringMatching(/line 3: .*"override"/s);
      expect(await run("class")).toMatchObject({ exitCode: 2, stderr });
    }
    write("out/marks.csv", "id,style,Score,Override\ns1,1,1,\ns2,2,2,5\n");
    expect((await grade()).scores).toEqual({ s1: 9, s2: 5 });
  });

  test("shows each adjust in grades.csv, and blames no mark for a new maximum", async () => {
    const { at, grade, write } = workIn({
      ...CLASS,
      "c.yaml": "points: 50",
      "out/.verdict/files": "",
      "out/marks.csv": "id,style,adjust\ns1,1,-3\ns2,50%,\n",
    });
    await grade("class --course c.yaml");
    expect(readFileSync(at("out/grades.csv"), "utf8")).toMatch(/,style,adjust\s+s1,.*,5,-3\s+s2,.*,5,\s+$/);
    write("lab/verdict.yaml", "parts: { double: 8, style: { points: 5, manual: true } }");
    const reason = expect.stringMatching(/^the settings for checking or scoring changed$/);
    expect((await grade("class --course c.yaml")).changes).toMatchObject([{ reason }, { reason }]);
  });

  test("is not read after a run was killed while adding to it", async () => {
    const sheet = "id,comment\ns1,first\ns2,second\n";
    const { at, run } = workIn({
      ...CLASS,
      "out/.verdict/files": "",
      "out/marks.csv": sheet,
      "kill.cjs": `const fs = require("fs"), { writeSync } = fs;
        fs.writeSync = (fd, bytes, ...rest) => {
          if (!String(bytes).startsWith("id,comment,style")) return writeSync(fd, bytes, ...rest);
          writeSync(fd, bytes, 0, 16, 0);
          process.kill(process.pid, "SIGKILL");
        };
        require("module").syncBuiltinESMExports();`,
    });
    await run("class", { NODE_OPTIONS: `--require ${at("kill.cjs")}` });
    expect(await run("class")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("damaged") });
    expect(readFileSync(at("out/.verdict/marks.csv"), "utf8")).toBe(sheet);
  });

  test("is never written through for another assignment, nor passed over as a broken link", async () => {
    const { at, run, grade, write } = workIn({ ...CLASS, "mine.csv": "id,style\ns1,1\ns2,2\n" });
    await grade();
    rmSync(at("out/marks.csv"));
    symlinkSync("../gone.csv", at("out/marks.csv"));
    expect((await run("class")).stderr).toContain("is a link to a file that is missing");
    cpSync(at("mine.csv"), at("gone.csv"));
    write("out/report.json", readFileSync(at("out/report.json"), "utf8").replace('"lab"', '"lab0"'));
    for (const id of ["s1", "s2"]) write(`class/${id}/double.py`, WRONG);
    const { scores, warnings } = await grade();
    expect(scores).toEqual({ s1: null, s2: null });
    expect(warnings).toContainEqual(expect.stringContaining("marks.csv: was for lab0"));
    for (const file of ["gone.csv", `out/earlier/${readdirSync(at("out/earlier"))[0]}/marks.csv`])
      expect(readFileSync(at(file))).toEqual(readFileSync(at("mine.csv")));
  });

  test.each(["essay.pdf", "essay.txt", "essay.rar"])(
    "warns of marks when %s comes or changes",
    async (file) => {
      const { grade, write } = workIn({ ...CLASS, [`class/s1/${file}`]: "draft" });
      await grade();
      write("out/marks.csv", "id,style\ns1,1\ns2,0\n");
      expect((await grade()).warnings).toEqual([]);
      for (const id of ["s1", "s2"]) write(`class/${id}/${file}`, "final");
      expect((await grade()).warnings).toEqual([expect.stringContaining("files of s1, s2 changed")]);
    },
  );

  test("warns of marks for other files until their row is edited", async () => {
    const { grade, write } = workIn({
      ...CLASS,
      "out/.verdict/files": "",
      "out/marks.csv": "id,style,comment\ns1,1\ns2,2\n",
    });
    await grade();
    write("class/s1/double.py", WRONG);
    const stale = [expect.stringContaining("files of s1 changed")];
    expect((await grade()).warnings).toEqual(stale);
    write("out/marks.csv", "ID;Style;comment\r\ns2;0;\r\ns1;1,0;\r\n");
    expect((await grade()).warnings).toEqual(stale);
    expect((await grade("class/s2 --single --only s2")).warnings).toEqual(stale);
    write("out/marks.csv", "id,style,comment\ns1,1,seen\ns2,2\n");
    expect((await grade("class/s2 --single --only s2")).warnings).toEqual([]);
  });
});

describe("--only", () => {
  const files = {
    "download/one_4101_900001_double.py": RIGHT,
    "download/two_LATE_4102_900002_double.py": WRONG,
    "download/three_LATE_4103_900003_double.py": RIGHT,
    "fixed/4102/double.py": RIGHT,
    "fixed/4104/double.py": RIGHT,
    "c.yaml": "points: 20\nlate: { percent-if-flagged: 50 }",
    "out/.verdict/files": "",
    "out/marks.csv": "id,style,feedback\n4101,2,Good\n4102,2\n4103,2\n4104,0\n",
  };
  const WHOLE = "download --course c.yaml";
  const FIXED = "fixed --course c.yaml --only 4102 4104";

  test("applies everyone's marks, and keeps each name and late penalty", async () => {
    const { grade, write } = workIn(files);
    expect((await grade(WHOLE)).scores).toEqual({ 4101: 20, 4102: 2, 4103: 10 });
    write("out/marks.csv", "id,style\n4101,0\n4102,2\n4103,1\n4104,0\n");
    const regraded = await grade(FIXED);
    expect(regraded.scores).toEqual({ 4101: 16, 4102: 10, 4103: 9, 4104: 16 });
    expect(regraded.submissions.map(({ name }) => name).sort()).toEqual(["4104", "one", "three", "two"]);
    const whole = await grade(WHOLE);
    expect([whole.submissions, whole.changes]).toEqual([regraded.submissions, []]);
  });

  test("lasts, as marks do, when the assignment is renamed, unless its parts are others", async () => {
    const { at, grade, write } = workIn(files);
    const gradeRenamed = () => {
      write("out/report.json", readFileSync(at("out/report.json"), "utf8").replace('"lab"', '"lab0"'));
      return grade(WHOLE);
    };
    await grade(WHOLE);
    const { scores } = await grade(FIXED);
    expect(await gradeRenamed()).toMatchObject({ scores, changes: [] });
    write("lab/verdict.yaml", LAB["lab/verdict.yaml"].replace("style", "essay"));
    expect((await gradeRenamed()).scores).toEqual({ 4101: null, 4102: null, 4103: null });
  });

  test("lasts through other tests, until the download changes or its files are deleted", async () => {
    const { at, grade, write } = workIn(files);
    await grade(WHOLE);
    await grade(FIXED);
    write("lab/double/tests.yaml", "- { stdin: 3, stdout: 6 }\n- { stdin: 0, stdout: 0 }");
    expect((await grade(WHOLE)).scores).toMatchObject({ 4102: 10, 4104: 16 });
    await grade(`${WHOLE} --only 4101`);
    expect((await grade(WHOLE)).scores).toMatchObject({ 4102: 10, 4104: 16 });
    write("download/two_LATE_4102_900002_double.py", "print(1)");
    rmSync(at("out/regraded/4104"), { recursive: true });
    const { scores, submissions } = await grade(WHOLE);
    expect(scores).toEqual({ 4101: 20, 4102: 2, 4103: 10 });
    expect(submissions.find(({ id }) => id === "4102").notes[0]).toContain("download has changed");
  });

  test("refuses a correction that lacks a part which earned points, and takes files added to regraded/", async () => {
    const { run, grade, write } = workIn({
      "lab/verdict.yaml": "parts: { double: 8, zero: 2 }",
      "lab/zero/tests.yaml": "- { stdin: 2, stdout: 0 }",
      "class/s1/double.py": RIGHT,
      "alone/s1.py": WRONG,
      "named/s1/zero.py": WRONG,
      "whole/s1/double.py": `${RIGHT}\n`,
    });
    await grade();
    for (const given of ["alone", "named"])
      expect(await run(`${given} --only s1`)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining("double"),
      });
    await grade("whole --only s1");
    write("out/regraded/s1/zero.py", WRONG);
    write("out/regraded/s2.py", WRONG);
    expect(await grade()).toMatchObject({
      scores: { s1: 10 },
      warnings: [expect.stringContaining("s2.py: is not graded")],
    });
  });

  test("gives a whole team one member's correction and extension", async () => {
    const { grade, write } = workIn({
      "lab/verdict.yaml": "parts: { double: 10 }",
      "gs/submission_metadata.yml": `submission_1:
        :created_at: 2027-02-02 10:00:00 Z
        :submitters: [{ ":sid": "002", ":email": a }, { ":sid": "003", ":email": b }]`,
      "gs/submission_1/double.py": WRONG,
      "fixed/002/double.py": RIGHT,
      "c.yaml": "due: 2027-02-01 23:59 UTC\nlate: { percent-per-day: 10 }\noverrides: o.csv",
      "o.csv": "id,due\n",
    });
    await grade("gs --course c.yaml");
    expect((await grade("fixed --course c.yaml --only 002")).scores).toEqual({ "002": 9, "003": 9 });
    write("o.csv", "id,due\n003,2027-02-03\n");
    // As a spreadsheet saves it: without leading zeros.
    write("out/marks.csv", "feedback,id,adjust\n#1 in class,3,+1\n");
    expect((await grade("gs --course c.yaml")).scores).toEqual({ "002": 10, "003": 11 });
  });
});

test("documents alone earn their marks by hand, and a program that was not found earns no score", async () => {
  const { grade, write } = workIn({ ...CLASS, "class/s3/essay.pdf": "%PDF-", "class/s4/lab.rar": "Rar!" });
  expect((await grade()).scores).toMatchObject({ s3: null, s4: null });
  write("out/marks.csv", "id,style\ns3,1.5\ns4,1\n");
  expect((await grade()).scores).toMatchObject({ s3: 1.5, s4: null });
});

test.each([
  ["2.027E+11,1,\n2.027E+11,2,", /line 2: .*shortened the id/],
  ["s1,1,#NAME?", /line 2: .*formula/],
])("the cells %j, which a spreadsheet has spoilt, are refused", async (rows, message) => {
  const { grade, run, write } = workIn(CLASS);
  await grade();
  write("out/marks.csv", `id,style,feedback\n${rows}\n`);
  expect(await run("class")).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});

test("a row with one student's id and another's name is refused", async () => {
  const { grade, run, write } = workIn({
    "class/kimal_11_501_double.py": RIGHT,
    "class/kimal_12_502_double.py": RIGHT,
    "class/leezoe_13_503_double.py": RIGHT,
  });
  await grade();
  write("out/marks.csv", "id,name,style\n11,kimal,0\n12,kimal,1\n13,Zoe,2\n14,leezoe,2\n");
  expect((await grade()).scores).toEqual({ 11: 8, 12: 9, 13: 10 });
  write("out/marks.csv", 'id,name,style\n11,kimal,0\n12,"Lee, Zoë",1\n');
  expect(await run("class")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/line 3: 12 .* 13/s),
  });
});

describe("points by hand and settled doubts", () => {
  const DUE = "points: 20\nlate: { percent-if-flagged: 50 }";

  test("a judged part's column replaces its points before lateness, in every output", async () => {
    const { at, grade, write } = workIn({
      "dl/one_LATE_41_901_double.py": WRONG,
      "dl/two_42_902_double.py": RIGHT,
      "dl/three_43_903_lab.rar": "Rar!",
      "c.yaml": DUE,
      "out/.verdict/files": "",
      "out/marks.csv": "id,style\n41,2\n42,2\n43,2\n",
    });
    await grade("dl --course c.yaml");
    write("out/marks.csv", "id,style,Double (8),comment\n41,2,100%\n42,2,6\n43,2,4\nnobody,,,seen\n");
    const { scores, changes, warnings } = await grade("dl --course c.yaml");
    expect([scores, warnings]).toEqual([{ 41: 10, 42: 16, 43: 12 }, []]);
    expect(new Set(changes.map(({ reason }) => reason))).toEqual(new Set(["the mark for double changed"]));
    expect(readFileSync(at("out/feedback/one_41.txt"), "utf8")).toMatch(/double: 16 of 16.*tests gave 0/s);
    expect(readFileSync(at("out/grades.csv"), "utf8")).toMatch(/^41,one,WA,10,20,20,10,.*,16,4$/m);
  });

  test("reviewed settles a doubt until the files change, and until its text changes after that", async () => {
    const { at, grade, write } = workIn({
      "lab/verdict.yaml": "parts: { double: 8, zero: 2 }",
      "lab/zero/tests.yaml": "- { stdin: 2, stdout: 0 }",
      "class/s1/double.py": RIGHT,
    });
    const isDoubted = async () => {
      const { length } = (await grade()).submissions[0].doubts;
      expect(readFileSync(at("out/report.html"), "utf8").includes("<h3>Part not judged")).toBe(length > 0);
      return length > 0;
    };
    expect(await isDoubted()).toBe(true);
    write("out/marks.csv", "id,Reviewed\ns1,x\n");
    expect(await isDoubted()).toBe(false);
    write("class/s1/double.py", `${RIGHT}\n`);
    expect([await isDoubted(), await isDoubted()]).toEqual([true, true]);
    write("out/marks.csv", "id,Reviewed\ns1,again\n");
    expect(await isDoubted()).toBe(false);
  });

  test("a lone problem reads marks.csv, once, and not the one of an assignment before it", async () => {
    const { at, grade, run, write } = workIn({
      "dl/one_LATE_41_901_double.py": WRONG,
      "c.yaml": DUE,
      "own.yaml": "overrides: out/marks.csv",
      "other.yaml": "overrides: o.csv",
      "o.csv": "id,adjust\n41,2\n",
      "out/.verdict/files": "",
      "out/marks.csv": "id,adjust\n41,5\n",
    });
    await grade("dl");
    cpSync(at("lab/double/tests.yaml"), at("lab/tests.yaml"));
    rmSync(at("lab/double"), { recursive: true });
    rmSync(at("lab/verdict.yaml"));
    write("out/report.json", readFileSync(at("out/report.json"), "utf8").replace('"lab"', '"lab0"'));
    await grade("dl");
    // An earlier release left it there.
    cpSync(at(`out/earlier/${readdirSync(at("out/earlier"))[0]}/marks.csv`), at("out/marks.csv"));
    const { marked, ...older } = JSON.parse(readFileSync(at("out/report.json"), "utf8"));
    write("out/report.json", JSON.stringify(older));
    expect((await grade("dl")).scores).toEqual({ 41: 0 });

    write("out/marks.csv", "id,test points,adjust,feedback,comment\n41,100%,1,'- Good,Mine\n");
    expect((await grade("dl --course c.yaml")).submissions).toMatchObject([
      { score: 11, byTests: 0, feedback: "- Good", comment: "Mine" },
    ]);
    expect(readFileSync(at("out/feedback/one_41.txt"), "utf8")).not.toContain("Mine");
    expect((await run("dl --course other.yaml")).stderr).toMatch(/marks\.csv, line 2: o\.csv gives 41/);
    write("out/marks.csv", "id,score\n41,3\n");
    expect((await grade("dl --course own.yaml")).scores).toEqual({ 41: 3 });
  });
});
