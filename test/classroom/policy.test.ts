import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gradesCsv } from "../../src/classroom/gradebooks/grades.js";
import { loadCourse } from "../../src/classroom/policy/load-course.js";
import { applyPolicy } from "../../src/classroom/policy/policy.js";
import { withCourse } from "../../src/classroom/policy/with-course.js";
import { languagesWith } from "../../src/program/languages.js";
import { folderWith } from "../harness.js";

const LATE = "due: 2027-03-27 23:59 Europe/Berlin\nlate: { percent-per-day: 10, percent-if-flagged: 25 }\n";
const load = (yaml, files = {}) =>
  loadCourse(join(folderWith({ "c.yaml": yaml, ...files }), "c.yaml"), languagesWith({}));
const policyWarnings = (course, handIns) => withCourse(course, handIns).warnings;
const withOverrides = (csv) => load(`${LATE}overrides: o.csv`, { "o.csv": csv });
const handIn = (time: string | null = null, more = {}) => ({
  id: "007",
  name: "",
  time,
  flaggedLate: false,
  ...more,
});

describe("the course file", () => {
  test("is read as people type it", async () => {
    const yaml =
      "title: 3\r\npoints: 7,5\r\nallowed-languages: Python, C++\r\nlate:\r\n  percent-per-day: 10%\r\nfeedback: All\r\noverrides:\r\nstarter: given";
    expect(await load(`\ufeff${yaml}`, { "given/a.py": "x" })).toMatchObject({
      title: "3",
      points: 7.5,
      allowedLanguages: ["python", "cpp"],
      late: { percentPerDay: 10, percentIfFlagged: null },
      feedback: "all",
      starter: [{ path: "a.py" }],
    });
  });

  test("may be empty", async () => {
    expect(await load("# later\n")).toEqual(await loadCourse(null, languagesWith({})));
  });

  test.each([
    ["point: 10", /c.yaml.*point.*points/],
    ["late: { percent-per-dy: 10 }", /percent-per-day/],
    ["late: { percent-per-day: 110 }", /percent-per-day/],
    ["points: 0", /points/],
    ["allowed-languages: [cobol]", /"cobol"/],
    ["due: 2027-02-01 23:59", /no time zone/],
    ["overrides: gone.csv", /gone.csv, which does not exist/],
    ["worksheet: c.yaml", /Download grading worksheet/],
  ])("is refused for %s", async (yaml, message) => {
    await expect(load(yaml)).rejects.toThrow(message);
  });
});

describe("lateness", () => {
  test.each([
    ["2027-03-27T23:59:59", 8],
    ["2027-03-28T00:00:00", 7.2],
    ["2027-03-27T14:59:59-08:00", 8],
    ["2027-03-27T23:00:00Z", 7.2],
    // The clocks go forward in between, so this day has 23 hours.
    ["2027-03-28T23:59:59", 7.2],
    ["2027-03-29T00:00:00", 6.4],
    ["2027-05-01T00:00:00", 0],
  ])("at %s leaves %d of 8", async (time, score) => {
    expect(applyPolicy(await load(LATE), handIn(time), 8, 10).score).toBe(score);
  });

  test("is flat for a flag, and makes no score out of none", async () => {
    const course = await load(LATE);
    const flagged = handIn(null, { flaggedLate: true });
    expect(applyPolicy(course, flagged, 8, 10)).toMatchObject({
      score: 6,
      adjustments: [{ kind: "late", points: -2 }],
    });
    expect(applyPolicy(course, flagged, null, 10)).toMatchObject({ score: null, adjustments: [] });
  });

  test.each([
    [LATE, handIn(), /no hand-in has a time/],
    ["late: { percent-per-day: 10 }", handIn(null, { flaggedLate: true }), /set late.percent-if-flagged/],
    ["late: { percent-per-day: 10 }", handIn("2027-01-01T00:00:00"), /needs a due date/],
    ["late: { percent-if-flagged: 10 }", handIn("2027-01-01T00:00:00"), /set late.percent-per-day/],
  ])("that cannot be applied is warned of: %j", async (yaml, one, message) => {
    expect(policyWarnings(await load(yaml), [one])).toEqual([expect.stringMatching(message)]);
  });
});

describe("a Moodle worksheet", () => {
  const HEADER =
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)";
  const MONDAY = "Monday, 29 March 2027, 9:15 AM";
  const graded = async (policy, status, time, files = {}) => {
    const sheet = `${HEADER}\nParticipant 1,Greedy,"Submitted${status}",Owls,,20.00,"${time}",-\nParticipant 2,Memo,Submitted - 2 hours late,Larks,,20.00,-,-`;
    const course = await load(`${policy}\nworksheet: w.csv`, { "w.csv": sheet, ...files });
    const { handIns, warnings } = withCourse(course, [handIn(null, { id: "2", name: "Owls" })]);
    const { score } = applyPolicy(course, handIns[0], course.points, course.points);
    return { score, warnings };
  };

  test.each([
    [LATE, " - 1 day 8 hours late", MONDAY, 16],
    [LATE, " - 1 day 8 hours late - Graded", "Montag, 29. März 2027, 09:15", 16],
    [LATE, " - 1 day 8 hours late", "2027年 03月 29日(月曜日) 09:15", 16],
    [LATE, "", "Saturday, March 27, 2027, 11:59 PM", 20],
    [LATE, " - 9 hours late - Extension granted until: Sunday, 28 March 2027, 11:59 PM", MONDAY, 18],
    ["late: { percent-per-day: 10 }", " - 2 days 1 hour late", MONDAY, 14],
    ["late: { percent-if-flagged: 25 }", " - 5 mins 2 secs late", MONDAY, 15],
    ["due: 2027-03-27 UTC\nlate: { percent-if-flagged: 25 }", " - 1 day late", MONDAY, 15],
  ])("under %j with %j at %s leaves %d of its 20 points", async (policy, status, time, score) => {
    expect(await graded(policy, status, time)).toEqual({ score, warnings: [] });
  });

  test.each([
    [MONDAY, /Moodle does not mark it late/],
    ["03/04/2027 09:15", /times that we cannot read/],
  ])("takes nothing off where %s is not certainly late", async (time, message) => {
    expect(await graded(LATE, "", time)).toEqual({
      score: 20,
      warnings: expect.arrayContaining([expect.stringMatching(message)]),
    });
  });

  test("never gives one student's override to the team with that number", async () => {
    await expect(
      graded("overrides: o.csv", "", MONDAY, { "o.csv": "id,score\nParticipant 2,5" }),
    ).rejects.toThrow(/team Owls/);
  });
});

test.each(["-greedy", "=sum", "@memo", "#1", " two  words", "a;=b", "Récursif", "a,b", "007", "GREEDY"])(
  "the id %j works in the overrides file as grades.csv has it",
  async (id) => {
    const rows = [
      { id, name: "", verdict: null, earned: 1, score: 1, adjustments: [], message: "", doubts: [] },
    ];
    const cell = gradesCsv({ title: "", maxScore: 9, rows }).split("\n")[1].split(",,")[0];
    const course = await withOverrides(`id,score\n${cell},5`);
    const { handIns } = withCourse(
      course,
      [id, "7", "greedy"].map((id) => handIn(null, { id })),
    );
    expect(handIns.map((one) => applyPolicy(course, one, 1, 9).score)).toEqual([5, 1, 1]);
    expect(policyWarnings(course, handIns).join()).not.toContain("override");
  },
);

describe("overrides", () => {
  const late = handIn("2027-03-30T12:00:00");

  test("move the deadline, and waive a flag", async () => {
    const course = await withOverrides("id,due,score,reason\n007,2027-03-29,,ill");
    expect(applyPolicy(course, late, 10, 10)).toMatchObject({
      score: 9,
      notes: [expect.stringContaining("ill")],
    });
    expect(applyPolicy(course, handIn(null, { flaggedLate: true }), 10, 10).score).toBe(10);
  });

  test.each([
    ["17/04/2027", "2027-03-04"],
    ["4/17/2027", "2027-04-03"],
  ])("read 04/03/2027 beside %s as %s", async (other, day) => {
    const { overrides } = await withOverrides(`id,due\n1,04/03/2027\n2,${other}`);
    expect(overrides.get("1")?.extension?.due.toISODate()).toBe(day);
  });

  test("set the final score, in steps that add up", async () => {
    const course = await withOverrides("id,due,score,reason\n007,,75%,appeal");
    expect(applyPolicy(course, late, 10, 10)).toMatchObject({
      score: 7.5,
      adjustments: [
        { kind: "late", points: -3 },
        { kind: "override", points: 0.5, reason: "appeal" },
      ],
    });
    expect(applyPolicy(course, late, null, 10).score).toBe(7.5);
    expect(applyPolicy(await withOverrides("id,score\n007,0"), late, 10, 10).score).toBe(0);
  });

  test.each([
    ['id,due,score,reason\n007,,7.5,"ärztlich, geprüft"'],
    ["id,due,score,reason\n007,,7.5,ärztlich, geprüft"],
    ["\ufeffLab 3;;\r\n\r\nStudent ID;Name;Score;Reason\r\n7;Greedy;7,5;ärztlich, geprüft\r\n;;;\r\n"],
    [Buffer.from("\ufeffReason\tID\tGrade\närztlich, geprüft\t 007 \t7.50\n", "utf16le")],
    [Buffer.from("sep=;\nid;due;score;reason\n# none yet\nParticipant 7;-;7,5;ärztlich, geprüft\n", "utf8")],
  ])("are read as people save them (%#)", async (csv) => {
    expect(applyPolicy(await withOverrides(csv), handIn(), 0, 10).adjustments).toEqual([
      { kind: "override", points: 7.5, reason: "ärztlich, geprüft" },
    ]);
  });

  test.each([
    ["007,,5,", /has no header row/],
    ["id,due,scroe\n007,,5", /column "scroe"/],
    ["id,score\n007,5\n7,6", /line 3: 7 already has/],
    ["id,score\n007,+2", /line 2: score is "\+2"/],
    ["id,score\n007,7,5", /more cells than the header/],
    ["id,score,reason\n007,7,5,appeal", /more cells than the header/],
    ["id,score\n,5", /line 2: has no id/],
    ["id,due\n007,03/04/2027", /line 2: due .* either number/],
    ['id,score,reason\n007,5,"open', /not valid CSV/],
  ])("are refused for %j", async (csv, message) => {
    await expect(withOverrides(csv)).rejects.toThrow(message);
  });

  test("apply in an old encoding too", async () => {
    const course = await withOverrides(Buffer.from("id;score;reason\n7;7,5;ärztlich", "latin1"));
    expect(applyPolicy(course, handIn(), 0, 10).adjustments).toEqual([
      { kind: "override", points: 7.5, reason: "ärztlich" },
    ]);
  });

  test("are never lost or misplaced in silence", async () => {
    const course = await withOverrides("id,score\ngreedy,5");
    expect(policyWarnings(course, [late])).toEqual([expect.stringContaining("row for greedy was not used")]);
    expect(() =>
      withCourse(course, [
        { ...late, id: "Greedy", name: "Greedy" },
        { ...late, id: "GREEDY", name: "GREEDY" },
      ]),
    ).toThrow(/fits both/);
  });
});
