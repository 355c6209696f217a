// What the teacher's page saves, and what a served run folder makes of it.
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../harness.js";
import { LAB, WRONG, workIn } from "./marked-run.js";
import { RIGHT, scoresOf } from "./serving.js";

const SAVED = { status: 200 };
const CLASS = {
  ...LAB,
  "class/s1/double.py": RIGHT,
  "class/s2/double.py": WRONG,
  "class/s3/double.py": WRONG,
};
const GRADE = "lab class --out run --no-explain";

test("with no course at hand, marks give the scores and the files that grading again gives", async () => {
  const handIn = (who: string, source: string) => ({ [`dl/${who}_assignsubmission_file/double.py`]: source });
  const { at, grade, read, serve, write } = workIn({
    ...LAB,
    ...{ ...handIn("Ann Lee_21", RIGHT), ...handIn("Bo Kim_22", WRONG), ...handIn("Cy Roe_23", RIGHT) },
    "c/course.yaml":
      "due: 2027-03-26 23:59 Europe/Berlin\nlate: { percent-per-day: 10 }\nworksheet: w.csv\noverrides: o.csv\nroster: r.csv",
    "c/r.csv": "id,name,folder\nann,Ann Lee,\nbo,Bo Kim,22\nal,Al Ash,22\ncy,Cy Roe,\ndi,Di Fox,\n",
    "c/o.csv": "id,due,reason\ncy,2027-03-27,ill\n",
    "c/w.csv": [
      "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade),Feedback comments",
      ...["21,Ann Lee", "22,Bo Kim", "23,Cy Roe"].map(
        (who) => `Participant ${who},Submitted,,20.00,"Monday, 29 March 2027, 12:30 AM",-,`,
      ),
    ].join("\n"),
  });
  const line = "lab dl --course c/course.yaml --out run --no-explain";
  await grade(line);
  for (const folder of ["c", "lab"]) renameSync(at(folder), at(`${folder}-away`));
  const { save, report, get } = await serve();
  for (const [id, cells] of [
    ["ann", { "part:style": "1" }],
    ["ann", { "part:style": "" }],
    ["ann", { "part:style": "2", due: "2027-03-28", feedback: "Neat" }],
    ["bo", { "part:style": "50%", "part:double": "100%", reviewed: "yes" }],
    ["al", { "part:style": "0", adjust: "+1", reason: "helped" }],
    ["cy", { "part:style": "1,5" }],
    ["di", { score: "3" }],
  ])
    expect(await save(id, cells)).toMatchObject(SAVED);
  expect((await save("cy", { due: "2027-04-01" })).error).toMatch(
    /marks\.csv, line \d: c\/o\.csv gives cy another due/,
  );
  const marked = await report();
  expect(scoresOf(marked)).toEqual({ ann: 14.4, bo: 9.8, al: 1, cy: 12, di: 3 });
  expect([marked.changes.length, marked.history, existsSync(at("run/earlier"))]).toEqual([
    5,
    undefined,
    false,
  ]);

  const files = () =>
    [
      "grades.csv",
      "grades-moodle.csv",
      ...readdirSync(at("run/feedback")).map((name) => `feedback/${name}`),
    ].map((file) => read(`run/${file}`));
  const followed = files();
  expect(await (await get("/problems/run/report/feedback.zip")).text()).toContain("Ann-Lee_ann.txt");
  expect(await (await get("/problems/run/report/grades-moodle.csv")).text()).toBe(followed[1]);
  expect([read("run/report.html").includes("Neat"), JSON.parse(read("run/report.json"))]).toEqual([
    true,
    marked,
  ]);
  for (const folder of ["c", "lab"]) renameSync(at(`${folder}-away`), at(folder));
  const again = await grade(line);
  expect([again.submissions, again.warnings, again.changes]).toEqual([
    marked.submissions,
    marked.warnings,
    [],
  ]);
  expect([files(), existsSync(at("run/earlier"))]).toEqual([followed, false]);

  write("c/o.csv", "id,due\ncy,2027-03-29\n");
  await grade(line);
  expect(await save("cy", { "part:style": "2" })).toMatchObject(SAVED);
  expect(scoresOf(await report()).cy).toBe(16);
});

test("saving changes only its cells, in any encoding, and text stays text", async () => {
  const { at, grade, read, serve, write } = workIn(CLASS);
  await grade(GRADE);
  rmSync(at("run/marks.csv"));
  symlinkSync("../mine.csv", at("run/marks.csv"));
  write("mine.csv", "id\n");
  chmodSync(at("mine.csv"), 0o640);
  const { save, report } = await serve();
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const encodings = [
    (text) => Buffer.from(`\ufeff${text}`),
    utf16,
    (text) => utf16(text).swap16(),
    (text) => Buffer.from(text, "latin1"),
  ];
  for (const encode of encodings) {
    const top = '"Lab\r\n3"\r\n\r\nID;"feedback";Style (2);sum';
    write("mine.csv", encode(`${top}\r\n"s1";"Très\nbien, très ""élégant""";1;=1+1\r\n;;\r\ns2`));
    expect(await save("s1", { "part:style": "2" })).toMatchObject(SAVED);
    expect(await save("s2", { reason: '=HYPERLINK("x");\r\nété' })).toMatchObject(SAVED);
    expect(await save("s3", { feedback: "- bien" })).toMatchObject(SAVED);
    expect(readFileSync(at("mine.csv"))).toEqual(
      encode(
        `${top};comment\r\n"s1";"Très\nbien, très ""élégant""";2;=1+1\r\n;;\r\ns2;;;;"'=HYPERLINK(""x"");\nété"\r\ns3;'- bien;;;\r\n`,
      ),
    );
    expect((await report()).submissions).toMatchObject([
      { score: 8 },
      { comment: '=HYPERLINK("x");\nété' },
      { feedback: "- bien" },
    ]);
  }
  const before = read("mine.csv");
  for (const [cells, error] of [
    [{ feedback: "好" }, "not UTF-8"],
    [{ "part:style": "3" }, "above its maximum"],
    [{ adjust: "=1+1" }, "run/marks.csv, line 5: adjust"],
    [{ id: "s2" }, "no column"],
  ])
    expect(await save("s1", cells)).toMatchObject({ status: 400, error: expect.stringContaining(error) });
  expect([
    read("mine.csv"),
    lstatSync(at("run/marks.csv")).isSymbolicLink(),
    statSync(at("mine.csv")).mode & 0o777,
  ]).toEqual([before, true, 0o640]);
});

test("what changed since it was shown is merged, or else refused", async () => {
  const { grade, read, serve, write } = workIn(CLASS);
  await grade(GRADE);
  const { formOf, get, report } = await serve();
  const [first, second, third] = await Promise.all(["s1", "s2", "s3"].map(formOf));
  write("run/marks.csv", "id,style,feedback\ns1,,Theirs\ns2,0.5,\n");
  expect(await first({ "part:style": "1" })).toMatchObject(SAVED);
  expect(await second({ "part:style": "2", feedback: "Mine" })).toMatchObject({
    status: 409,
    error: expect.stringMatching(/"0.5".*"2"/),
  });
  write("class/s3/double.py", RIGHT);
  await grade(GRADE);
  expect(await third({ "part:style": "1" })).toMatchObject({
    status: 409,
    error: expect.stringContaining("hand-in"),
  });
  expect(read("run/marks.csv")).toBe("id,style,feedback\ns1,1,Theirs\ns2,0.5,\ns3,,\n");

  const { file } = (await report()).submissions[0].sources[0];
  const download = (path) => get(`/problems/run/report/file?path=${encodeURIComponent(path)}`);
  const source = await download(file);
  expect([await source.text(), source.headers.get("content-disposition")]).toEqual([
    RIGHT,
    expect.stringMatching(/^attachment/),
  ]);
  for (const other of ["marks.csv", "../lab/verdict.yaml"]) expect((await download(other)).status).toBe(404);
});

test.each([
  ["a kill", 'process.kill(process.pid, "SIGKILL")'],
  ["a full disk", 'throw Object.assign(new Error(), { code: "ENOSPC", errno: -28, syscall: "write" })'],
])("%s in the middle of saving leaves the sheet as it was", async (name, fault) => {
  const { at, grade, read, serve } = workIn({
    ...CLASS,
    "fault.cjs": `const fs = require("fs"), { writeFileSync } = fs;
      fs.writeFileSync = (path, bytes, ...rest) => {
        if (!String(bytes).includes("Well done")) return writeFileSync(path, bytes, ...rest);
        writeFileSync(path, bytes.slice(0, 9));
        ${fault};
      };
      require("module").syncBuiltinESMExports();`,
  });
  await grade(GRADE);
  const before = read("run/marks.csv");
  const { save } = await serve("run", { NODE_OPTIONS: `--require ${at("fault.cjs")}` });
  const reply = await save("s1", { feedback: "Well done" }).catch(() => ({ error: "killed" }));
  expect([reply.error, read("run/marks.csv")]).toEqual([
    expect.stringMatching(name === "a kill" ? "killed" : "disk is full"),
    before,
  ]);
  expect(await (await serve()).save("s1", { feedback: "Well done" })).toMatchObject(SAVED);
});

test("an earlier release's run is marked only where its scores can be reproduced", async () => {
  const { at, cwd, grade, read, serve, write } = workIn({
    ...CLASS,
    "c.yaml": "points: 20\nlate: { percent-if-flagged: 50 }",
    "dl/one_LATE_41_901_double.py": RIGHT,
  });
  const asEarlier = (folder: string) => {
    const { policy, ...report } = JSON.parse(read(`${folder}/report.json`));
    write(`${folder}/report.json`, JSON.stringify(report));
    return read(`${folder}/report.json`);
  };
  const asks = { status: 400, error: expect.stringContaining("--course") };
  await grade("lab dl --course c.yaml --out late --no-explain");
  const stored = asEarlier("late");
  const alone = await serve("late");
  expect(await (await alone.get("/problems/late/report")).text()).toContain("--course");
  expect([await alone.save("41", { "part:style": "2" }), read("late/report.json")]).toEqual([asks, stored]);
  const withCourse = await serve("late --course c.yaml");
  expect(await withCourse.save("41", { "part:style": "2" })).toMatchObject(SAVED);
  expect(scoresOf(await alone.report())).toEqual({ 41: 8 });

  await grade("lab class --course c.yaml --out run --no-explain");
  asEarlier("run");
  const { save, report } = await serve();
  expect(await save("s1", { "part:style": "2" })).toMatchObject(SAVED);
  expect([scoresOf(await report()).s1, await save("s1", { due: "2027-02-01 23:59 UTC" })]).toEqual([
    16,
    asks,
  ]);

  for (const release of ["release-0.1.0", "release-3348100"]) {
    cpSync(join(ROOT, "test/fixtures", release, "run"), join(cwd, release), { recursive: true });
    const before = read(`${release}/report.json`);
    const opened = await serve(release);
    expect((await opened.get(`/problems/${release}/report`)).status).toBe(200);
    expect([scoresOf(await opened.report()), read(`${release}/report.json`)]).toEqual([
      scoresOf(JSON.parse(before)),
      before,
    ]);
    expect(existsSync(at(`${release}/earlier`))).toBe(false);
  }
});
