// Reads the tests of a teacher's otter notebook, and puts them into a student's.

import { parse } from "yaml";
import type { Cell } from "../cells.js";
import { fieldsOf, type SavedCell } from "../ipynb.js";
import { lookOf, type TeacherCell } from "./teacher-cells.js";

/** Its points and names are checked as it is listed. */
type Unchecked = { kind: TeacherCell["kind"]; source: string } & Record<string, unknown>;

const TEST_CONFIG =
  /^(?:.\s*=\s*)?"{1,3}\s*#\s*BEGIN\s*TEST\s*CONFIG.*\n([\s\S]*?)^"{1,3};?\s*#\s*END\s*TEST\s*CONFIG.*\n?/im;
const CHECK = /^[^#\n]*\.check\(\s*["'](?:[^"'\n]*\/)?([^"'\n/]+?)(?:\.py)?["']/gm;

/** The questions of a master notebook, and the code that seeds each cell. */
export function masterCells(cells: SavedCell[]): { tests: Unchecked[]; seeding: string } {
  const tests: Unchecked[] = [];
  let [config, question]: Record<string, unknown>[] = [];
  let cases: number | null = null;
  for (const { type, source, output } of cells.flatMap(withFencesAsCells)) {
    const starts = (words: string) => type === "raw" && new RegExp(`^#\\s+${words}`, "i").test(source);
    if (/^##?\s*ignore/i.test(source)) continue;
    if (starts("assignment\\s+config")) config = fieldsOf(parse(source));
    else if (starts("begin\\s+question")) {
      question = fieldsOf(parse(source));
      if (question.manual)
        tests.push({ kind: "manual", name: `${question.name}, which is marked by hand`, source: "" });
    } else if (starts("begin\\s+tests") && question) {
      const { name, points, all_or_nothing: whole } = question;
      tests.push({ kind: "question", name: String(name), points, whole, source: "" });
      cases = 0;
    } else if (starts("end\\s+(tests|question)")) cases = null;
    else if (cases !== null && type === "code" && source !== "") {
      const [heading = "", settings = ""] = TEST_CONFIG.exec(source) ?? [];
      const {
        hidden = /^\s*#.*\bhidden\b/i.test(source),
        points,
        failure_message,
      } = fieldsOf(parse(settings));
      tests.push({
        ...{ kind: "case", question: String(question?.name), name: `${question?.name} - ${++cases}` },
        ...{ form: fieldsOf(config?.tests).ok_format === false ? "function" : "cell", output },
        ...{
          hidden,
          points,
          failure: failure_message,
          look: lookOf(source),
          source: source.replace(heading, ""),
        },
      });
    }
  }
  return { tests, seeding: seedingOf(config ?? {}) };
}

/** Where raw cells cannot be made, as in Colab, they are written as fences in Markdown. */
function withFencesAsCells(cell: SavedCell): SavedCell[] {
  if (cell.type !== "markdown") return [cell];
  const fences = [...cell.source.matchAll(/^\s*```otter[ \t]*\n([\s\S]*?)^\s*```\s*$/gm)];
  return fences.map(([, source = ""]) => ({ ...cell, type: "raw", source }));
}

function seedingOf(config: Record<string, unknown>): string {
  const { variable, autograder_value } = fieldsOf(config.seed);
  const { seed = autograder_value, seed_variable = variable } = fieldsOf(config.generate);
  if (typeof seed !== "number") return "";
  if (seed_variable) return `${seed_variable} = ${seed}`;
  return `__import__("random").seed(${seed})\n__import__("numpy").random.seed(${seed})`;
}

/** A question as `otter assign` stores it: the text of a test file, or the `test` that such a file defines. */
export function storedCells(name: string, stored: unknown): Unchecked[] {
  if (typeof stored === "string") return [{ kind: "question", name, source: stored }];
  const { points, all_or_nothing: whole, suites } = fieldsOf(stored);
  const cases = [suites].flat().flatMap((suite) => [fieldsOf(suite).cases ?? []].flat());
  return [
    { kind: "question", name, points, whole, source: "" },
    ...cases.map((each, at): Unchecked => {
      const { code = "", hidden = true, points, failure_message: failure } = fieldsOf(each);
      const about = { question: name, name: `${name} - ${at + 1}`, form: "doctest", hidden, points, failure };
      return { kind: "case", ...about, source: String(code) };
    }),
  ];
}

/** As in otter, a question is checked where the student last checks it, or else at the end. */
export function withOtterCells<Own extends Cell>(all: Own[], cells: TeacherCell[]): (Own | TeacherCell)[] {
  const own = all.filter(({ about }) => !about.ignored);
  const checked = own.map(({ about, source }) =>
    [about.checks, [...source.matchAll(CHECK)].map(([, name]) => name)].flat(),
  );
  // The master itself has its test cells in place of the checks.
  const looks = own.map(({ source }) => lookOf(source));
  const replaced = new Set<number>();
  const added = new Map<number, TeacherCell[]>();
  let from = 0;
  for (const question of cells.filter((cell) => cell.kind === "question")) {
    const cases = cells.flatMap((cell) =>
      cell.kind === "case" && cell.question === question.name ? cell : [],
    );
    const check = checked.findLastIndex((names) => names.includes(question.name));
    let place = check < 0 ? own.length : check;
    for (const { look } of check < 0 ? cases : []) {
      const at = look === undefined ? -1 : looks.indexOf(look, from);
      if (at < 0) continue;
      [place, from] = [at, at + 1];
      replaced.add(at);
    }
    added.set(place, [...(added.get(place) ?? []), question, ...cases]);
  }
  return [
    ...own.flatMap((cell, at) => [...(replaced.has(at) ? [] : [cell]), ...(added.get(at) ?? [])]),
    ...(added.get(own.length) ?? []),
    ...cells.filter(({ kind }) => kind === "manual"),
  ];
}
