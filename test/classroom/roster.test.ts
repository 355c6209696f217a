import { join } from "node:path";
import { expect, test } from "vitest";
import { enrol } from "../../src/classroom/roster/enrol.js";
import { matcherFor } from "../../src/classroom/roster/match.js";
import { readRoster } from "../../src/classroom/roster/read-roster.js";
import { folderWith } from "../harness.js";

const read = (text) => readRoster(join(folderWith({ "r.csv": text }), "r.csv")).students;

test.each([
  ["a teacher's", "\ufeffClass 3\r\n\r\nName; Student ID\r\nAnn Lee;007\r\n;\r\n", "007 Ann Lee"],
  [
    "Canvas's",
    'Student,ID,SIS User ID,Section,Lab (1)\n,,,,Manual Posting\n    Points Possible,,,,10\n"Lee, Ann",71,s1,A,\n"Student, Test",99,,A,',
    "71 Lee, Ann",
  ],
  ["Moodle's", "Identifier,Full name,Grade,Maximum grade\nParticipant 8,Ann Lee,,10", "8 Ann Lee"],
  [
    "Moodle's in German",
    "ID,Vollständiger Name,Status,Bewertung,Bestwertung,X\nTeilnehmer/in8,Ann Lee,a,,10,-",
    "8 Ann Lee",
  ],
  ["Blackboard's", "Last Name\tFirst Name\tUsername\tStudent ID\nLee\tAnn\talee\t123", "alee Ann Lee"],
  ["Gradescope's", "First Name,Last Name,SID,Email\nAnn,Lee,,a@x.edu", "a@x.edu Ann Lee"],
])("reads %s sheet", (_, text, student) => {
  expect(read(text).map(({ id, name }) => `${id} ${name}`)).toEqual([student]);
});

test.each([
  ["1,Ann\n2,Bob", "has no header row"],
  ["id,name\n", "lists no students"],
  ["id,name\n1,Ann\n1,Bob", "line 3: the id 1 is on line 2 too"],
  ["id,name\n,Ann", "line 2: has no id"],
  ["id,name,folder\n1,Lee, Ann,a", "line 2: has more cells"],
  ["id,name\n1.2E+11,Ann", "shortened"],
])("refuses %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  ["a folder before an id", "a,A,b\nb,B,", ["b"], "a"],
  ["a file's name", "a,A,x.py\nb,B,John.smith", ["x", "john"], "a|john"],
  ["a team", "a,A,t\nb,B,t", ["T"], "a+b"],
  ["zeros and case", "007,A,\nBob,B,", ["7", "bob"], "007|Bob"],
  ["nobody, of two that fit", "007,A,\n07,B,", ["7"], "7 (not on the roster)"],
  ["the better of two", "1,A,x", ["1", "x"], "1 (not on the roster)|1"],
  ["neither of two as good", "1,Ann Lee,", ["lee_ann", "Ann Lee"], "lee_ann|Ann Lee"],
  ["a whole name after the prefix", "ann,A,\n2,B,bob", ["lab-mary-ann", "lab-bob"], "lab-mary-ann|2"],
  ["no prefix in one name", "ann,A,", ["mary-ann"], "mary-ann"],
  ["no team's number", "1,A,\n2,B,", ["team-1", "team-2"], "team-1|team-2"],
  ["no name of one who has a folder", "1,Bob,bob2", ["bob"], "bob"],
  ["no namesake", "1,Ann Lee,\n2,Ann Lee,", ["Ann Lee"], "Ann Lee"],
  ["no stranger of a student's name", "1,Ann Lee,\n2,Bob Ray,", ["1:Ann Lee", "9:Bob Ray"], "1|9"],
  ["no group's number", "1,Ann Lee,", ["1:Team A"], "1 (not on the roster)"],
  ["a group's name", "1,Ann Lee,Team B\n2,Bob Ray,Team A", ["1:Team A"], "2"],
])("matches %s", (_, rows, names, ids) => {
  const roster = read(`id,name,folder\n${rows}`);
  const listed = names.map((each) => each.split(":")).map(([id, name = id]) => ({ id, name }));
  const found = enrol(listed, roster, matcherFor(roster, [listed], "moodle"));
  expect([...found.values()].map((team) => team.map(({ id }) => id).join("+")).join("|")).toBe(ids);
});
