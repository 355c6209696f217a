// Reads TAP, with its subtests. Several streams may follow one another, as when a script runs several programs.

import { Parser, type Result } from "tap-parser";
import { MOST_NESTING, type Reported, type Results, TOO_DEEP, Unreadable } from "./reported.js";

const TOO_INDENTED = new RegExp(`^ {${4 * MOST_NESTING},}(ok|not ok|# Subtest|1\\.\\.)`, "m");
/** Only these lines are parsed. The YAML between them can hold a student's values, and be slow to read. */
const TAP_LINE = /^( {4})*(ok\b|not ok\b|# Subtest|\d+\.\.\d+|Bail out!)/;
const KEPT_LINES = 60;

export function readTap(text: string): Results {
  if (TOO_INDENTED.test(text)) throw new Unreadable(TOO_DEEP);
  return { tests: streamsIn(text).flatMap(testsIn) };
}

/** Each stream's lines. What follows a failed test is added to it as a comment of one line. */
function streamsIn(text: string): { line: string; said: string[] }[][] {
  const streams: { line: string; said: string[] }[][] = [[]];
  let yamlEnd: string | null = null;
  for (const line of text.split(/\r?\n/)) {
    const stream = streams.at(-1) ?? [];
    const last = stream.at(-1);
    if (yamlEnd === null && TAP_LINE.test(line)) {
      const isFirst = /^(1\.\.|(not )?ok 1\b)/.test(line);
      const hasPlan = isFirst && stream.some((each) => each.line.startsWith("1.."));
      const hasTests = isFirst && stream.some((each) => /^(not )?ok/.test(each.line));
      if (line.startsWith("1..") ? hasPlan : hasTests) streams.push([]);
      streams.at(-1)?.push({ line, said: [] });
    } else if (/^ +---$/.test(line) && last?.said.length === 0) yamlEnd = line.replace("---", "...");
    else if (line === yamlEnd) yamlEnd = null;
    else if (last && last.said.length < KEPT_LINES) last.said.push(line.replace(/^\s*#? ?/, ""));
  }
  return streams;
}

function testsIn(lines: { line: string; said: string[] }[]): Reported[] {
  const tests: Reported[] = [];
  const failures = lines.filter(({ line }) => /^ *not ok/.test(line));
  const parser = new Parser();
  parser.on("result", ({ ok, skip, todo, fullname, name, id, closingTestPoint }: Result) => {
    if (closingTestPoint && ok) return;
    const status = skip || (todo && !ok) ? "skipped" : ok ? "passed" : "failed";
    const at = ok ? -1 : failures.findIndex(({ line }) => line.includes(name));
    const said = at < 0 ? [] : (failures.splice(0, at + 1).at(-1)?.said ?? []);
    const lead = said.findIndex((line) => /^(error|message):/.test(line));
    const message = said
      .slice(Math.max(0, lead))
      .join("\n")
      .replace(/^(error|message):( \|-?)?\s*/, "");
    tests.push({ name: fullname || name || `test ${id}`, status, message });
  });
  parser.end(lines.map(({ line }) => `${line}\n`).join(""));
  return tests;
}
