// Writes a report as JUnit XML.
import { VERDICT_NAMES, type Verdict } from "../../verdict.js";
import { disclose } from "../model/disclosure.js";
import { titleOf } from "../model/figures.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeLines, safeText } from "../safe-text.js";
import { renderEvidence } from "./failure-text.js";

interface Case {
  name: string;
  wallMs: number;
  /** Null for no program; "skipped" for a test that was not run. */
  verdict: Verdict | null | "skipped";
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** A suite for each submission and a case for each test. CI logs reach students, so it says what feedback does. */
export function* renderJunit(report: Report, read: ReadFile): Generator<string> {
  const suites = report.submissions.map((submission) => ({ submission, cases: casesOf(report, submission) }));
  const { skipped: _, ...totals } = tally(suites.flatMap(({ cases }) => cases));
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites${attributes({ name: titleOf(report), ...totals })}>\n`;
  for (const { submission, cases } of suites) {
    const disclosure = disclose(report, submission);
    const explained = cases.find(({ verdict }) => verdict === submission.verdict);
    const lines = cases.map((testCase) => {
      const { name, wallMs, verdict } = testCase;
      const open = `    <testcase${attributes({ classname: submission.id, name, time: seconds(wallMs) })}`;
      if (verdict === "AC") return `${open}/>`;
      if (verdict === "skipped") return `${open}><skipped/></testcase>`;
      const tag = tagOf(verdict);
      const first = testCase === explained;
      const message = first || verdict === null ? disclosure.message : VERDICT_NAMES[verdict];
      const body = first ? escapeXml(safeLines(renderEvidence(disclosure, read))) : "";
      return `${open}><${tag}${attributes({ type: verdict ?? "not judged", message })}>${body}</${tag}></testcase>`;
    });
    yield `  <testsuite${attributes({ name: submission.name, ...tally(cases) })}>\n${lines.join("\n")}\n  </testsuite>\n`;
  }
  yield "</testsuites>\n";
}

function casesOf({ tests, course }: Report, { verdict, results }: ReportedSubmission): Case[] {
  const byTest = new Map(results.map((result) => [result.test, result]));
  const cases = tests.map((test, at): Case => {
    const result = byTest.get(test.name);
    // A written test's name may say what it checks.
    const isSecret = test.origin === "written" && !test.show && course.feedback !== "all";
    const name = isSecret ? `${test.group}/hidden-${at + 1}` : test.name;
    return { name, wallMs: result?.wallMs ?? 0, verdict: result?.verdict ?? "skipped" };
  });
  const blamed = verdict === "AC" || results.some((result) => result.verdict === verdict);
  return blamed ? cases : [{ name: verdict === "CE" ? "compile" : "judge", wallMs: 0, verdict }, ...cases];
}

function tally(cases: Case[]) {
  const count = (tag: string): number => cases.filter(({ verdict }) => tagOf(verdict) === tag).length;
  const time = seconds(cases.reduce((sum, { wallMs }) => sum + wallMs, 0));
  return {
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
    skipped: count("skipped"),
    time,
  };
}

function tagOf(verdict: Case["verdict"]): string {
  if (verdict === "AC" || verdict === "skipped") return verdict;
  return verdict === "JE" || verdict === null ? "error" : "failure";
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function attributes(values: Record<string, number | string>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeXml(safeText(String(value)))}"`)
    .join("");
}

function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
