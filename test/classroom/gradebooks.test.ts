import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { canvasCsv } from "../../src/classroom/gradebooks/canvas.js";
import { gradesCsv } from "../../src/classroom/gradebooks/grades.js";
import { fillWorksheet } from "../../src/classroom/gradebooks/worksheet.js";
import { folderWith } from "../harness.js";

const row = (id, name, score, more = {}) => {
  return {
    id,
    name,
    verdict: score === null ? null : "WA",
    earned: score,
    score,
    adjustments: [],
    message: "",
    doubts: [],
    ...more,
  };
};
const book = (...rows) => ({ title: "Lab 3", maxScore: 10, rows });
const CLASS = book(row("11", "Greedy", 20 / 3), row("12", "Brute Force", 0), row("13", "Essay", null));

test("grades.csv traces a score, and leaves a missing one empty", () => {
  const adjustments = [
    { kind: "late", points: -1.6, reason: "2 days, 20% off" },
    { kind: "override", points: 0.6, reason: "appeal" },
  ];
  const rows = parse(
    gradesCsv(book(row("1", "Greedy", 7, { earned: 8, adjustments }), row("2", "Essay", null))),
    {
      columns: true,
    },
  );
  expect(rows[0]).toMatchObject({ earned: "8", "late penalty": "1.6", override: "7", score: "7", max: "10" });
  expect(rows[0].reason).toBe("late: 2 days, 20% off. override: appeal");
  expect(rows[1]).toMatchObject({ earned: "", score: "", verdict: "" });
});

test("grades.csv starts with the doubts, and marks accents as UTF-8", () => {
  const csv = gradesCsv(book(row("1", "Récursif", 10), row("2", "Banner", 0, { doubts: ["a", "b"] })));
  expect(csv.split("\n").slice(0, 2)).toEqual([
    "\ufeffid,name,verdict,score,max,earned,late penalty,override,reason,message,doubts",
    "2,Banner,WA,0,10,0,,,,,a | b",
  ]);
});

describe("a Canvas export", () => {
  const EXPORT = [
    "LastName,FirstName,ID,SIS Login ID,Section,Lab 2 (7),Lab 3 (8),Current Score (2027)x",
    ",,,,,,Manual Posting,",
    "    Points Possible,,,,,5.00,10.00,(read only)",
    "Greedy,,11,g,A,1.00,,",
    "Force,Brute,12,b,A,2.00,EX,",
    "Essay,,13,e,A,3.00,4.00,",
  ].join("\n");
  const fill = (gradebook, more) =>
    fillWorksheet(gradebook, { path: join(folderWith({ "e.csv": EXPORT }), "e.csv"), ...more });

  test.each([{ title: "lab 3" }, { gradeColumn: "Lab 3 (8)" }])(
    "gives its column for %j, and keeps its grades",
    (more) => {
      expect(fill(book(...CLASS.rows, row("1", "team", 3)), more)).toEqual({
        platform: "canvas",
        csv: "Student,ID,Section,Lab 3 (8)\nPoints Possible,,,10\nGreedy,11,,6.67\n",
        warnings: [
          expect.stringContaining("team (1)"),
          expect.stringContaining("Brute Force (has EX, scored 0)"),
        ],
      });
    },
  );

  test("keeps its points possible, and asks for the column where it is unclear", () => {
    const { csv, warnings } = fill(book(), { title: "Lab 2" });
    expect([csv, warnings]).toEqual([
      expect.stringContaining("Possible,,,5"),
      [expect.stringContaining("is out of 5")],
    ]);
    expect(() => fill(CLASS, { title: "Lab" })).toThrow(/one of: Lab 2 \(7\), Lab 3 \(8\)$/);
  });
});

test("Canvas's file has a zero, and no empty cell that would clear a grade", () => {
  expect(canvasCsv(CLASS)).toBe(
    "Student,ID,Section,Lab 3\nPoints Possible,,,10\nGreedy,11,,6.67\nBrute Force,12,,0\n",
  );
});

test.each(["=1+1", "+1", "-1+1", "@SUM(1)", "\t=1", "\r=1", "  =1", "a;=1", "a\n=1", "a\t=1"])(
  "%j is no formula, however the file is split",
  (text) => {
    const gradebook = { ...book(row(text, text, 1, { message: text })), title: text };
    for (const csv of [gradesCsv(gradebook), canvasCsv(gradebook)]) {
      expect(csv.split(/[,;\t\r\n]/).filter((cell) => /^[" ]*[=+@-]/.test(cell))).toEqual([]);
    }
  },
);

describe("a Moodle worksheet", () => {
  const fill = (content, gradebook = CLASS, gradeColumn?) =>
    fillWorksheet(gradebook, {
      path: join(folderWith({ "sheet.csv": content }), "sheet.csv"),
      gradeColumn,
    });
  const english = (a = "", b = "") =>
    [
      "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments",
      `Participant 12,Brute Force,Submitted,${b},10.00,-,"- tidy\n- but slow"`,
      `Participant 11,Greedy,Submitted,${a},10.00,"Monday, 1 February 2027, 9:00 AM",`,
      "Participant 13,Essay,Submitted,4.00,10.00,-,",
      "Participant 111,Absent,No submission,,10.00,-,",
      "",
    ].join("\r\n");
  const german = (a = "", b = "") =>
    [
      "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Bewertung)",
      `Teilnehmer/in11;Greedy;Zur Bewertung abgegeben;${a};10,00;Ja;-`,
      `Teilnehmer/in12;Brute Force;Zur Bewertung abgegeben;${b};10,00;Ja;-`,
      "Teilnehmer/in13;Essay;Zur Bewertung abgegeben;;10,00;Ja;-",
      "",
    ].join("\n");

  test("gets the scores and nothing else", () => {
    expect(fill(`\ufeff${english()}`)).toEqual({
      platform: "moodle",
      csv: `\ufeff${english("6.67", "0")}`,
      warnings: [],
    });
  });

  test("keeps its language, separator and decimal mark", () => {
    expect(fill(german()).csv).toBe(german("6,67", "0"));
    const japanese = "ID\tフルネーム\t状態\t評点\t最大評点\n参加者 11\tGreedy\t提出済み\t\t10.00\n";
    expect(fill(japanese).csv).toBe(japanese.replace("\t\t", "\t6.67\t"));
  });

  test("is read in UTF-16 and under a title, and never loses an accent", () => {
    expect(fill(Buffer.from(`\ufeff${german()}`, "utf16le")).csv).toBe(`\ufeff${german("6,67", "0")}`);
    expect(fill(Buffer.from(german(), "latin1")).csv).toBe(german("6,67", "0"));
    expect(fill(`Lab 3;;;\nGroup 2\n\n${german()}`).csv).toBe(german("6,67", "0"));
  });

  test("keeps its header and its first student when a note lies between them", () => {
    const noted = (text) => text.replace("\n", "\n;;;Punkte;;;\n");
    expect(fill(noted(german())).csv).toBe(noted(german("6,67", "0")));
    expect(() => fill(german().replace(/.*\n/, ""))).toThrow(/no header/);
  });

  test("needs its grade column named where two could be it", () => {
    const sheet = "ID,Nom,Correcteur,Note,Note maximale\nParticipant 11,Greedy,,6.67,10\n";
    expect(() => fill(sheet)).toThrow(/set grade-column .* Correcteur, Note/);
    expect(() => fill(sheet, CLASS, "Notes")).toThrow(/no single column "Notes"/);
    expect(fill(sheet, CLASS, "note").csv).toContain("Greedy,,6.67,10");
  });

  test("gives a team's score to its members, not to whoever has the group's number", () => {
    const sheet = (score) =>
      `Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 7,Greedy,Other,,10\nParticipant 8,Memo,Tables,${score},10\nParticipant 9,Sweep,Tables,${score},10\n`;
    expect(fill(sheet(""), book(row("7", "Tables", 9))).csv).toBe(sheet(9));
  });

  const gradesIn = ({ csv }) => parse(csv, { from: 2 }).map((cells) => cells[3]);
  test.each([
    ["Group", ["2", "1"], ["1", "2"], ["5", "9"]],
    ["Gruppe", ["2", "1"], ["1", "2"], ["5", "9"]],
    ["Group", ["Team 1.2", "Team 12"], ["Team 1.2", "Team 12"], ["9", "5"]],
    ["Group", ["team a", "Team A"], ["Team A", "team a"], ["5", "9"]],
    ["Group", ["R&D: x_y", "C++"], ["Ramp;D x y", "C"], ["9", ""]],
    ["Group", ["1/2", "12"], ["12", "12"], ["", ""]],
    ["Group", ["Owls", "Larks"], ["Owls-Greedy", "Wrens"], ["9", ""]],
    ["Email", ["a@x", "b@x"], ["Owls", "7"], ["", ""]],
  ])("with the column %s of %j, gives the hand-ins %j the grades %j", (title, groups, names, grades) => {
    const sheet = `Identifier,Full name,${title},Grade,Maximum Grade\nParticipant 1,Greedy,${groups[0]},,10\nParticipant 2,Memo 2,${groups[1]},,10\n`;
    const filled = fill(sheet, book(row("1", names[0], 9), row("2", names[1], 5)));
    expect(gradesIn(filled)).toEqual(grades);
    expect(filled.warnings.length).toBe(grades.includes("") ? 1 : 0);
  });

  const sheetWith = (grade, comment) =>
    `ID,Nom,Statut,Note,Note maximale,Remis le,Noté le,Commentaires\nParticipant 1,Greedy,Remis,${grade},10,-,-,${comment}\n`;
  const ours = (score, feedback) =>
    parse(fill(sheetWith("", ""), book(row("1", "Greedy", score, { feedback }))).csv)[1][7];
  const edited = ours(4, "Old.").replace("Old.", "Old. See me.");
  const override = [{ kind: "override", points: 0, reason: "" }];
  test.each([
    ["", "", [], "9", ours(9, "Wrong.")],
    ["", "+1 for the names", [], "9", "+1 for the names"],
    ["4.00", "", [], "4.00", ""],
    ["4.00", "", override, "9", ours(9, "Wrong.")],
    ["4.00", ours(4, "Old."), [], "9", ours(9, "Wrong.")],
    ["6.00", ours(4, "Old."), [], "6.00", ours(4, "Old.")],
    ["", `${ours(4, "Old.")} See me`, [], "9", `${ours(4, "Old.")} See me`],
    ["4.00", `<p>${ours(4, "Old.")}</p>`, [], "9", ours(9, "Wrong.")],
    ["4.00", edited, [], "4.00", edited],
    ["4.00", edited, override, "9", edited],
    ["9.00", `See me. ${ours(9, "Old.")}`, [], "9", `See me. ${ours(9, "Old.")}`],
  ])(
    "with the grade %j and the comment %j keeps what is the teacher's (%#)",
    (grade, comment, adjustments, ...after) => {
      const sheet = sheetWith(grade, comment);
      const { csv, warnings } = fill(sheet, book(row("1", "Greedy", 9, { adjustments, feedback: "Wrong." })));
      const [cells] = parse(csv, { from: 2 });
      expect([cells[3], cells[7]]).toEqual(after);
      expect(warnings.length).toBe(after[0] === "9" && !after[1].includes("4 of 10") ? 0 : 1);
    },
  );

  test("states the score in its comment", () => {
    expect(ours(9, "Wrong.")).toMatch(/^Autograder: 9 of 10\. Wrong\. \(automatic feedback \w{6}\)$/);
  });

  test("warns of a hand-in with no row, and of another maximum", () => {
    const { warnings } = fill(english().replace("10.00", ""), {
      ...book(row("99", "Sweep", 80)),
      maxScore: 100,
    });
    expect(warnings).toEqual([
      expect.stringContaining("Sweep (99)"),
      expect.stringContaining('"points: 10"'),
    ]);
  });

  test("warns where it has no maximum", () => {
    expect(fill(english().replaceAll("10.00", "")).warnings).toEqual([expect.stringContaining("out of 10")]);
  });

  test("holds no formula that a student put in their name", () => {
    expect(fill(english().replace("Absent", "=1+1")).csv).toContain(",'=1+1,");
  });

  test("is refused when it is something else", () => {
    expect(() => fill("id,score\n11,4\n")).toThrow(/Download grading worksheet/);
    expect(() => fill("PK\x03\x04")).toThrow(/is a workbook/);
  });
});
