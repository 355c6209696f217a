import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { canvasCsv } from "../../src/classroom/gradebooks/canvas.js";
import { gradesCsv } from "../../src/classroom/gradebooks/grades.js";
import { fillMoodleWorksheet } from "../../src/classroom/gradebooks/moodle.js";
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

test("Canvas's file tells a zero from no score", () => {
  expect(canvasCsv(CLASS)).toBe(
    "Student,ID,Section,Lab 3\nPoints Possible,,,10\nGreedy,11,,6.67\nBrute Force,12,,0\nEssay,13,,\n",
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
    fillMoodleWorksheet(gradebook, {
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
    expect(fill(`\ufeff${english()}`)).toEqual({ csv: `\ufeff${english("6.67", "0")}`, warnings: [] });
  });

  test("keeps its language, separator and decimal mark", () => {
    expect(fill(german()).csv).toBe(german("6,67", "0"));
    const japanese = "ID\tフルネーム\t状態\t評点\t最大評点\n参加者 11\tGreedy\t提出済み\t\t10.00\n";
    expect(fill(japanese).csv).toBe(japanese.replace("\t\t", "\t6.67\t"));
  });

  test("is read in any encoding, and under a title", () => {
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
    const sheet = "ID,Nom,Correcteur,Note,Note maximale\nParticipant 11,Greedy,,5,10\n";
    expect(() => fill(sheet)).toThrow(/set grade-column .* Correcteur, Note/);
    expect(() => fill(sheet, CLASS, "Notes")).toThrow(/no single column "Notes"/);
    expect(fill(sheet, CLASS, "note").csv).toContain("Greedy,,6.67,10");
  });

  test("gives a team's score to its members, not to whoever has the group's number", () => {
    const sheet = (score) =>
      `Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 7,Greedy,Other,,10\nParticipant 8,Memo,Tables,${score},10\nParticipant 9,Sweep,Tables,${score},10\n`;
    expect(fill(sheet(""), book(row("7", "Tables", 9))).csv).toBe(sheet(9));
  });

  test("warns of a hand-in with no row, and of another maximum", () => {
    const { warnings } = fill(english(), { ...book(row("99", "Sweep", 80)), maxScore: 100 });
    expect(warnings).toEqual([
      expect.stringContaining("Sweep (99)"),
      expect.stringContaining('"points: 10"'),
    ]);
  });

  test("holds no formula that a student put in their name", () => {
    expect(fill(english().replace("Absent", "=1+1")).csv).toContain(",'=1+1,");
  });

  test("is refused when it is something else", () => {
    expect(() => fill("id,score\n11,4\n")).toThrow(/Download grading worksheet/);
    expect(() => fill("PK\x03\x04")).toThrow(/is a workbook/);
  });
});
