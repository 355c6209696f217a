import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { tarGzOf, zipOf } from "../archives.js";
import { folderWith, missing, verdict } from "../harness.js";

const PROBLEM = { "sum/1.in": "1 2\n", "sum/1.ans": "3\n", "sum/2.in": "-4 1\n", "sum/2.ans": "-3\n" };
const inC = (result) =>
  `#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", ${result}); }\n`;
const RIGHT = inC("a + b");
const HALF = "a, b = map(int, input().split())\r\nprint(abs(a + b))\r\n";
const PDF = "%PDF-1.7\n";
const LATE = "due: 2027-02-01 23:59 Europe/Berlin\nlate: { percent-per-day: 10, percent-if-flagged: 20 }\n";

const project = () =>
  zipOf({
    "lab 3/src/main.c.txt": RIGHT,
    "lab 3/a.out": Buffer.from("\x7fELF\0\0"),
    "lab 3/.vscode/tasks.json": "{}",
    "lab 3/.git/hooks/check.py": "print(1)",
    "__MACOSX/lab 3/src/._main.c.txt": Buffer.alloc(9),
  });

async function graded(download, policy, files = {}) {
  const course = `title: Lab 3\npoints: 10\n${policy}`;
  const cwd = folderWith({
    ...PROBLEM,
    "download.zip": await zipOf(download),
    "course.yaml": course,
    ...files,
  });
  const grade = async (...more: string[]) => {
    const flags = ["--course", "course.yaml", "--out", "out", "--json", "--no-explain", "--allow-unisolated"];
    const { exitCode, stdout, stderr } = await verdict(["grade", "sum", "download.zip", ...flags, ...more], {
      cwd,
    });
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const report = await grade();
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");
  const rows = parse(read("grades.csv"), { columns: true, bom: true });
  return { cwd, grade, report, read, scores: Object.fromEntries(rows.map(({ id, score }) => [id, score])) };
}

describe.skipIf(missing("python3"))("from an untidy download to the gradebook", () => {
  test("Canvas, and again after an override", async () => {
    const { cwd, grade, read } = await graded(
      {
        "header_11_501_main-1.c": `#include "add.h"\n${inC("add(a, b)")}`,
        "header_11_502_add-2.h": "#define add(a, b) ((a) + (b))\n",
        "header_11_503_report.pdf": PDF,
        "project_LATE_12_504_lab.zip": await project(),
        "project_13_505_LAB.PY": HALF,
        "truncated_14_506_lab.zip": (await project()).subarray(0, 99),
        "essay_15_507_lab.pdf": PDF,
      },
      `${LATE}overrides: overrides.csv`,
      { "overrides.csv": "id,due,score,reason\n" },
    );
    const rows = () => parse(read("grades-canvas.csv"), { bom: true });
    expect(rows().slice(0, 2)).toEqual([
      ["Student", "ID", "Section", "Lab 3"],
      ["Points Possible", "", "", "10"],
    ]);
    const scores = () =>
      Object.fromEntries(
        rows()
          .slice(2)
          .map(([, id, , score]) => [id, score]),
      );
    expect(scores()).toEqual({ 11: "10", 12: "8", 13: "5" });

    writeFileSync(
      join(cwd, "overrides.csv"),
      "id;due;score;reason\r\n12;03.02.2027;;ill\r\n15;;2,5;design only\r\n",
    );
    const { changes } = await grade();
    expect(scores()).toEqual({ 11: "10", 12: "10", 13: "5", 15: "2.5" });
    expect(changes.map(({ id }) => id).sort()).toEqual(["12", "15"]);
  });

  test("Canvas's export protects its grades under `report` too", async () => {
    const { cwd } = await graded(
      { "a_11_501_a.c": RIGHT, "b_12_502_a.c": RIGHT },
      "worksheet: e.csv\ngrade-column: Sums",
      { "e.csv": "Student,ID,Lab 3 (7),Sums (8)\nPoints Possible,,10,10\nA,11,,\nB,12,,EX\n" },
    );
    const report = (...flags: string[]) =>
      verdict(["report", "out", "--format", "canvas", ...flags], { cwd });
    for (const { stdout, stderr } of [await report(), await report("--worksheet", "e.csv")]) {
      expect(stdout.trim()).toBe("Student,ID,Section,Sums (8)\nPoints Possible,,,10\na,11,,10");
      expect(stderr).toContain("has EX");
    }
    rmSync(join(cwd, "out/grades-canvas.csv"));
    expect((await report()).exitCode).toBe(2);
  });

  test("Moodle", async () => {
    const sheet = (a, b) =>
      [
        "\ufeffIdentifiant;Nom complet;Statut;Note;Note maximale;Dernière modification (note)",
        `Participant21;Récursif;Remis;${a};10,00;-`,
        `Participant22;Récursif;Remis;${b};10,00;-`,
        "Participant23;Deux Versions;Remis;;10,00;-",
        "Participant24;Absent;Pas de travail remis;;10,00;-\r\n",
      ].join("\r\n");
    const { read, report } = await graded(
      {
        "Récursif_21_assignsubmission_file/rendu.zip": await zipOf({ "dedans.zip": await project() }),
        "Récursif_22_assignsubmission_file_/tp.tar.gz": tarGzOf({
          "./tp/合計.py": HALF,
          "./tp/rapport.pdf": PDF,
        }),
        "Deux Versions_23_assignsubmission_file/a.c": RIGHT,
        "Deux Versions_23_assignsubmission_file/b.py": HALF,
      },
      "worksheet: notes.csv",
      { "notes.csv": sheet("", "") },
    );
    expect(read("grades-moodle.csv")).toBe(sheet(10, 5));
    expect(report.submissions.find(({ id }) => id === "23").message).toMatch(/unclear.*a\.c, b\.py/);
  });

  test("Moodle, with a worksheet that is older than the download", async () => {
    const sheet = (second: string) =>
      [
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)",
        'Participant 21,Early,Submitted,,10,"1 February 2027, 9:00 AM"',
        `Participant 22,After,${second}`,
        'Participant 24,Extended,"Submitted - Extension granted until: 9 February 2027, 9:00 AM",,10,"4 February 2027, 9:00 AM"',
      ].join("\n");
    const names = ["Early_21", "After_22", "Unlisted_23", "Extended_24"];
    const { cwd, grade, report } = await graded(
      Object.fromEntries(names.map((name) => [`${name}_assignsubmission_file/a.c`, RIGHT])),
      `${LATE}worksheet: w.csv\noverrides: o.csv`,
      {
        "w.csv": sheet("No submission - Assignment is overdue by: 5 days,,10,-"),
        "o.csv": "id,due\n24,2027-02-03",
      },
    );
    const results = ({ submissions }) =>
      Object.fromEntries(submissions.map(({ id, score, mayBeLate }) => [id, mayBeLate ? "doubt" : score]));
    expect(results(report)).toEqual({ 21: 10, 22: "doubt", 23: "doubt", 24: 9 });
    writeFileSync(
      join(cwd, "w.csv"),
      sheet('Submitted - 5 days 9 hours late,,10,"7 February 2027, 9:00 AM"'),
    );
    expect(results(await grade("--only", "21"))).toEqual({ 21: 10, 22: 4, 23: "doubt", 24: 9 });
    const [, first] = (await verdict(["report", join(cwd, "out"), "--format", "csv"])).stdout.split("\n");
    expect(first).toMatch(/^23,.*no late penalty/);
  });

  test("Blackboard", async () => {
    const { scores, report } = await graded(
      {
        "Lab_3_two_tries_attempt_2027-01-30-10-00-00_sum.py": HALF,
        "Lab_3_two_tries_attempt_2027-02-03-00-00-01_lab.zip": await project(),
        "Lab_3_two_tries_attempt_2027-02-03-00-00-01.txt": "Name: Two Tries (two_tries)\n",
        "Lab_3_last_minute_attempt_2027-02-01-23-59-40_Sum (1).py": HALF,
        "Lab_3_last_minute_attempt_2027-02-01-23-59-40_notes.pdf": PDF,
      },
      LATE,
    );
    expect(scores).toEqual({ two_tries: "8", last_minute: "5" });
    expect(report.submissions.find(({ id }) => id === "two_tries")).toMatchObject({
      name: "Two Tries",
      earned: 10,
      notes: expect.arrayContaining([expect.stringContaining("last of 2 attempts")]),
    });
  });

  test("Gradescope, with one language allowed", async () => {
    const entry = (number, time, ...ids) =>
      `submission_${number}:\n  :submitters:\n${ids.map((id) => `  - :name: Pair\n    :sid: '${id}'\n`).join("")}  :created_at: ${time}\n`;
    const { scores } = await graded(
      {
        "assignment_7_export/submission_metadata.yml":
          entry(1, "2027-02-01 15:30:00.000000000 -08:00", "0031", "0032") +
          entry(2, "2027-02-01 09:00:00 Z", "0033"),
        "assignment_7_export/submission_1/lab.zip": await project(),
        "assignment_7_export/submission_2/sum.py": HALF,
      },
      `${LATE}allowed-languages: [C]`,
    );
    expect(scores).toEqual({ "0031": "9", "0032": "9", "0033": "" });
  });
});

test.skipIf(missing("python3"))(
  "--similarity lists a copy but not starter code, and changes no score",
  async () => {
    const table = (step) => Array.from({ length: 40 }, (_, i) => `x = (${i * step} + 1) * 2\n`).join("");
    const solve = "print(sum(map(int, input().split())))\n";
    const cwd = folderWith({
      ...PROBLEM,
      "course.yaml": "points: 10\nstarter: given.py",
      "given.py": table(3),
      "class/original.py": table(3) + table(1000) + solve,
      "class/renamed.py": (table(3) + table(1000)).replaceAll("x", "y") + solve,
      "class/own.py": table(3) + solve,
    });
    const flags = ["--course", "course.yaml", "--similarity", "--json", "--allow-unisolated"];
    const { similarity, submissions } = JSON.parse(
      (await verdict(["grade", "sum", "class", ...flags], { cwd })).stdout,
    );
    expect(similarity.map(({ ids }) => ids)).toEqual([["original", "renamed"]]);
    expect(submissions.map(({ score }) => score)).toEqual([10, 10, 10]);
  },
);
