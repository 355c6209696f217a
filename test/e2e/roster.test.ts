// A roster names the hand-ins, and git clones date them.
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";

const RIGHT = "print(2 * int(input()))\n";
const WRONG = "print(0)\n";
const LAB = {
  "lab/verdict.yaml": "parts: { double: 8, style: { points: 2, manual: true } }",
  "lab/double/tests.yaml": "- { stdin: 2, stdout: 4 }",
};

function workIn(files, problem = "lab") {
  const cwd = folderWith({ ...LAB, ...files });
  const at = (file) => join(cwd, file);
  const grade = async (line) => {
    const args = `grade ${problem} ${line} --out out --no-explain --json`.split(" ");
    const { stdout, stderr, exitCode } = await verdict(args, { cwd });
    expect(exitCode, stderr).toBe(0);
    const report = JSON.parse(stdout);
    const by = (pick) => Object.fromEntries(report.submissions.map((row) => [row.id, pick(row)]));
    return { ...report, by, scores: by(({ score }) => score) };
  };
  return { at, grade, read: (file) => readFileSync(at(file), "utf8") };
}

test.each(["class", "class --only 2"])(
  "a roster that is added for a run of %s keeps marks, overrides and corrections",
  async (line) => {
    const { at, grade, read } = workIn({
      "class/1/double.py": RIGHT,
      "class/bob/double.py": WRONG,
      "class/team/double.py": RIGHT,
      "class/zed/double.py": RIGHT,
      "fix/bob/double.py": RIGHT,
      "late/1/double.py": WRONG,
      "more/5/double.py": RIGHT,
      // The folder 1 is not the student 1's.
      "roster.csv": "id,name,folder\n1,Eve,eve\n2,Ann,1\n3,Bob B,bob\n4,Cy,team\n5,Di,team\n6,Flo,flo\n",
      "overrides.csv": "id,adjust,score\nteam,-1,\n6,,5\n",
      "course.yaml": "roster: roster.csv\noverrides: overrides.csv",
    });
    await grade("class");
    await grade("fix/bob --only bob");
    writeFileSync(at("out/marks.csv"), "id,name,style\n1,1,1\nbob,bob,2\nteam,team,0.5\nzed,zed,0\n");
    const before = await grade("class");
    const added = await grade(`${line} --course course.yaml`);
    const scores = { 1: null, 2: 9, 3: 10, 4: 7.5, 5: 7.5, 6: 5, zed: 8 };
    expect([before.scores, added.scores]).toEqual([{ 1: 9, bob: 10, team: 8.5, zed: 8 }, scores]);
    expect(added.changes.map(({ id }) => id)).toEqual(["4", "5", "6"]);
    expect(added.warnings).toEqual([expect.stringMatching(/roster.csv: .* 1 hand-in, .*: zed\./)]);
    expect(read("out/marks.csv")).toMatch(/\nzed,zed,0\n1,Eve,\n6,Flo,\n$/);
    expect(read("out/grades.csv")).toContain("\n1,Eve,,,10,,,,,No hand-in was found.,");
    expect(read("out/report.html")).toContain("Eve");
    expect(added.submissions.find(({ id }) => id === "1")).toMatchObject({ isAbsent: true, doubts: [] });

    // A late hand-in of one who had none outlives the next run of the class, and a team shares a correction.
    renameSync(at("late/1"), at("late/eve"));
    writeFileSync(at("more/5/double.py"), WRONG);
    writeFileSync(at("out/marks.csv"), read("out/marks.csv").replace("1,Eve,", "1,Eve,2"));
    await grade("late/eve --only 1 --course course.yaml");
    await grade("more/5 --only 5 --course course.yaml");
    expect((await grade("class --course course.yaml")).scores).toEqual({ ...scores, 1: 2, 4: 0, 5: 0 });
  },
);

test("a platform's import keeps that platform's ids", async () => {
  const header = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)";
  const rows = ["1,Ann Lee", "2,Bob Ray", "3,Cy Fox"].map(
    (row) => `Participant ${row},Submitted,,10,2027-02-02 10:00`,
  );
  const { grade, read } = workIn(
    {
      "moodle/Ann Lee_1_assignsubmission_file/a.py": RIGHT,
      "moodle/Bob Ray_2_assignsubmission_file/a.py": WRONG,
      "canvas/leeann_71_900_a.py": RIGHT,
      "sheet.csv": [header, ...rows].join("\n"),
      "roster.csv": "id,name\n2,Ann Lee\n3,Bob Ray\n1,Cy Fox\n",
      "moodle.yaml":
        "roster: roster.csv\nworksheet: sheet.csv\ndue: 2027-02-01 23:59 UTC\nlate: { percent-per-day: 10 }",
      "canvas.yaml": "roster: roster.csv",
    },
    "lab/double",
  );
  expect(await grade("moodle --course moodle.yaml")).toMatchObject({
    scores: { 2: 9, 3: 0, 1: null },
    warnings: [],
  });
  expect(read("out/grades-moodle.csv")).toMatch(
    /1,Ann Lee,Submitted,9,.*\n.*Ray,Submitted,0,.*\n.*Fox,Submitted,,/,
  );
  expect((await grade("canvas --course canvas.yaml")).scores).toEqual({ 2: 100, 3: null, 1: null });
  expect(read("out/grades-canvas.csv")).toMatch(/,100\nleeann,71,,100\n$/);
});

test.skipIf(missing("git"))(
  "a clone's time is its last commit's, and nothing that it names is run or read",
  async () => {
    const { at, grade } = workIn(
      {
        "origin/a.py": RIGHT,
        "course.yaml":
          "due: 2027-02-01 23:59 Europe/Berlin\nlate: { percent-per-day: 10 }\nroster: roster.csv",
        "roster.csv": "identifier,github_username,github_id,name\ns1,packed,7,Ann\n",
        "all/lab1-submissions/lab1-empty/a.py": RIGHT,
        "all/lab1-submissions/lab1-sha256/a.py": RIGHT,
      },
      "lab/double",
    );
    const git = (cwd, line, date = "2027-02-01T23:30:00Z") => {
      const env = {
        PATH: process.env.PATH,
        GIT_COMMITTER_DATE: date,
        GIT_AUTHOR_DATE: "2027-01-01T00:00:00Z",
      };
      execFileSync("git", `-c user.name=a -c user.email=a@b ${line}`.split(" "), { cwd, env, stdio: "pipe" });
    };
    const clone = (name) => at(`all/lab1-submissions/lab1-${name}`);
    for (const line of ["init", "add .", "commit -m one"]) git(at("origin"), line);
    for (const line of ["init --object-format=sha256", "add .", "commit -m one"]) git(clone("sha256"), line);
    git(clone("empty"), "init");
    for (const name of ["packed", "detached", "hostile", "damaged", "pointer", "link"])
      git(at("."), `clone --no-local origin ${clone(name)}`);
    git(at("."), `clone --shared origin ${clone("alternates")}`);
    git(clone("packed"), "gc");
    git(clone("detached"), "checkout --detach");
    git(clone("detached"), "commit --allow-empty -m two", "2027-02-01T23:59:00+01:00");
    const run = `touch ${at("ran")}`;
    appendFileSync(
      join(clone("hostile"), ".git/config"),
      `[core]\nfsmonitor=${run}\npager=${run}\nsshCommand=${run}\n[include]\npath=${at("course.yaml")}\n`,
    );
    const packs = join(clone("damaged"), ".git/objects/pack");
    for (const name of readdirSync(packs).filter((each) => each.endsWith(".pack"))) {
      rmSync(join(packs, name));
      writeFileSync(join(packs, name), "PACK");
    }
    for (const name of ["pointer", "link"]) rmSync(join(clone(name), ".git"), { recursive: true });
    writeFileSync(join(clone("pointer"), ".git"), `gitdir: ${at("origin/.git")}\n`);
    symlinkSync(at("origin/.git"), join(clone("link"), ".git"));
    execFileSync("tar", ["czf", "all.tgz", "all"], { cwd: at(".") });

    for (const path of ["all", "all.tgz"]) {
      const { by } = await grade(`${path} --course course.yaml`);
      const unknown = (why) => [100, true, expect.stringContaining(why)];
      const dated = (score) => [score, false, ""];
      expect(by(({ score, mayBeLate = false, notes }) => [score, mayBeLate, notes.join()])).toEqual({
        ...{
          s1: dated(90),
          "lab1-sha256": dated(90),
          "lab1-hostile": dated(90),
          "lab1-detached": dated(100),
        },
        ...{ "lab1-empty": unknown("no commits"), "lab1-damaged": unknown("damaged") },
        ...{ "lab1-pointer": unknown("not followed"), "lab1-link": unknown("not followed") },
        "lab1-alternates": unknown("damaged"),
      });
    }
    expect(existsSync(at("ran"))).toBe(false);

    appendFileSync(join(clone("packed"), "a.py"), "# later\n");
    git(clone("packed"), "commit -am two", "2027-02-03T12:00:00+01:00");
    expect((await grade(`${clone("packed")} --only s1 --course course.yaml`)).scores.s1).toBe(80);
  },
);
