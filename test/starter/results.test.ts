import { describe, expect, it } from "vitest";
import { pairNames } from "../../src/judge/graders/command/pair-names.js";
import { readResults } from "../../src/judge/graders/command/results/read.js";

const statuses = (text) => readResults([text]).tests.map(({ name, status }) => `${status} ${name}`);
const suite = (cases) =>
  `<?xml version="1.0"?>\n<testsuites><testsuite name="s">${cases}</testsuite></testsuites>\n`;

describe("JUnit XML", () => {
  it("reads each way in which runners say how a test ended", () => {
    const cases = `<testcase classname="A" name="a &amp; b"/><testcase classname="A" name="b"><failure message="no"/></testcase>
      <testcase name="c"><error><![CDATA[<boom>]]></error></testcase><testcase classname="A d" name="A d"><skipped/></testcase>
      <testcase classname="A" name="e" status="notrun"/><testcase classname="A" name="f"><flakyFailure/></testcase>`;
    expect(statuses(suite(cases))).toEqual([
      ...["passed A > a & b", "failed A > b", "failed s > c", "skipped A d", "skipped A > e", "passed A > f"],
    ]);
  });

  it("reads several documents among a build's output, and no test that was cut short", () => {
    const cut = '<?xml version="1.0"?><testsuite name="s"><testcase name="a"/><testcase name="b">';
    expect(
      statuses(`g++ a <b\n${cut}Segmentation fault\n${suite('<testcase name="c"/>')}make: done`),
    ).toEqual([...["passed s > a", "passed s > c"]]);
  });

  it("expands no entity that the file defines", () => {
    const xml = `<!DOCTYPE a [<!ENTITY e SYSTEM "/etc/passwd">]>${suite('<testcase name="&e;"/>')}`;
    expect(statuses(xml)).toEqual(["passed s > &e;"]);
  });
});

describe("TAP", () => {
  it("reads subtests, directives, and streams that follow one another", () => {
    const tap = `> npm test\nTAP version 13\n# Subtest: outer\n    ok 1 - a\n    not ok 2 - b\n      ---\n      error: 'no'\n      ...\n    1..2
not ok 1 - outer\nok 2 - c # SKIP\n1..2\n1..2\nok 1 - d\nprinted by a student\nnot ok 2 - e\r\n`;
    expect(statuses(tap)).toEqual([
      "passed outer > a",
      "failed outer > b",
      "skipped c",
      "passed d",
      "failed e",
    ]);
    expect(readResults([tap]).tests[1].message).toBe("'no'");
  });
});

it("takes a student's line of dashes for no YAML", () => {
  expect(statuses("ok 1 - a\n ---\nok 2 - b\n  ---\nok 3 - c\n")).toEqual([
    "passed a",
    "passed b",
    "passed c",
  ]);
});

it("takes a total that is not the sum of its tests for the one score", () => {
  const capped = JSON.stringify({ score: 10, tests: ["a", "b", "c"].map((name) => ({ name, score: 5 })) });
  expect(readResults([`${"\n".repeat(1e6)}${capped}`])).toMatchObject({
    format: "total",
    tests: [{ score: 10 }],
  });
});

it("refuses TAP with too many tests", () => {
  expect(() => readResults(["not ok - a \\# b\n".repeat(40_000)])).toThrow(/lines of TAP/);
});

it.each([
  ["XML", `<testsuite>${"<a>".repeat(100_000)}`],
  ["TAP", `${" ".repeat(4000)}ok 1\n`],
])("refuses %s that is nested too deeply", (_, text) => {
  expect(() => readResults([text])).toThrow(/50 levels/);
});

it.each([
  ["in another order", ["a", "b"], ["b", "a"], [1, 0]],
  ["with one missing", ["t 1", "t 2", "t 3"], ["t 1", "t 3"], [0, undefined, 1]],
  ["with one name twice", ["a", "a"], ["a"], [0, undefined]],
  ["with other values", ["t[5]", "t[9]", "u"], ["t[9]", "t[2]"], [1, 0, undefined]],
  ["with a whole file in one's place", ["adds"], ["add.test.js"], [undefined]],
  ["beside a student's own", ["a", "b"], ["mine", "also mine", "a"], [2, undefined]],
])("pairs tests %s", (_, listed, reported, places) => {
  expect(pairNames(listed, reported)).toEqual(places);
});
