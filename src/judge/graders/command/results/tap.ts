// Reads TAP, with its subtests. Several streams may follow one another, as when a script runs several programs.

import { Parser, type Result } from "tap-parser";
import { MOST_NESTING, type Reported, type Results, TOO_DEEP, Unreadable } from "./reported.js";

const TOO_INDENTED = new RegExp(`^ {${4 * MOST_NESTING},}(ok|not ok|# Subtest|1\\.\\.)`, "m");
/** Only these lines are parsed. The YAML between them can hold a student's values, and be slow to read. */
const TAP_LINE = /^( {4})*(ok\b|not ok\b|# Subtest|\d+\.\.\d+|Bail out!)/;
const KEPT_LINES = 60;
const MOST_LINES = 30_000;
const LINE_CHARS = 2000;

export function readTap(text: string): Results {
  if (TOO_INDENTED.test(text)) throw new Unreadable(TOO_DEEP);
  return { tests: streamsIn(text).flatMap(testsIn) };
}

/** A line of TAP, and what was printed after it. */
type Line = { line: string; said: string[] };

function streamsIn(text: string): Line[][] {
  const streams: Line[][] = [];
  let stream = { lines: [] as Line[], hasPlan: true, hasTests: true };
  let [count, yamlIndent] = [0, 0];
  for (const line of text.split(/\r?\n/)) {
    const last = stream.lines.at(-1);
    const indent = line.search(/\S|$/);
    if (TAP_LINE.test(line) && (yamlIndent === 0 || indent < yamlIndent)) {
      if (++count > MOST_LINES) throw new Unreadable(`have over ${MOST_LINES} lines of TAP`);
      const [isPlan, isFirst] = [line.startsWith("1.."), /^(not )?ok 1\b/.test(line)];
      if (!last || (isPlan && stream.hasPlan) || (isFirst && stream.hasTests)) {
        stream = { lines: [], hasPlan: false, hasTests: false };
        streams.push(stream.lines);
      }
      stream.lines.push({ line, said: [] });
      stream.hasPlan ||= isPlan;
      stream.hasTests ||= /^(not )?ok/.test(line);
      yamlIndent = 0;
    } else if (last?.said.length === 0 && line === `${last.line.replace(/\S.*/, "")}  ---`)
      yamlIndent = indent;
    else if (indent === yamlIndent && line.trim() === "...") yamlIndent = 0;
    else if (last && last.said.length < KEPT_LINES) last.said.push(line.replace(/^\s*#? ?/, ""));
  }
  return streams;
}

function testsIn(lines: Line[]): Reported[] {
  const tests: Reported[] = [];
  const failures = lines.filter(({ line }) => /^ *not ok/.test(line));
  const parser = new Parser();
  let next = 0;
  parser.on("result", ({ ok, skip, todo, fullname, name, id, closingTestPoint }: Result) => {
    if (closingTestPoint && ok) return;
    const status = skip || (todo && !ok) ? "skipped" : ok ? "passed" : "failed";
    // The parser passes over the line that closes each level of subtests.
    const near = ok ? [] : failures.slice(next, next + MOST_NESTING);
    const at = near.findIndex(({ line }) => line.replace(/\\(.)/g, "$1").includes(name));
    next += at + 1;
    const said = near[at]?.said ?? [];
    const lead = said.findIndex((line) => /^(error|message):/.test(line));
    const message = said
      .slice(Math.max(0, lead))
      .join("\n")
      .replace(/^(error|message):( \|-?)?\s*/, "");
    tests.push({ name: fullname || name || `test ${id}`, status, message });
  });
  parser.end(lines.map(({ line }) => `${line.slice(0, LINE_CHARS)}\n`).join(""));
  return tests;
}
