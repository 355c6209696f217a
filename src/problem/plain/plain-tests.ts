// Finds the tests of a plain folder, and pairs each input with its answer.

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../../errors.js";
import { groupBy } from "../../group-by.js";
import { looksLikeSource } from "../../program/languages.js";
import { hashData } from "../../store/data.js";
import { type Entry, entriesOf, filesBelow, type Warn } from "../folder-entries.js";
import type { ProblemFormat, TestsContext } from "../format.js";
import type { StoredTest } from "../problem.js";
import { PLAIN_TEST } from "../test.js";
import { firstOf } from "../test-files.js";
import { type TestName, testNameOf } from "./test-names.js";

type Part = TestName & { file: Entry };

const TESTS_FOLDER =
  /^(tests?|test[-_ ]?(cases|data)|cases|data|samples?|examples?|secret|public|private|hidden)$/i;
const SAMPLE_FOLDER = /(^|\/)(samples?|examples?)$/i;
export const NEVER_TESTS = /^(submissions|verdict-out)$/i;

const natural = new Intl.Collator("en", { numeric: true }).compare;

/** Reads any folder as a plain folder of tests. With none, it gives only the defaults. */
export function readPlain(folder: string | null, warn: Warn): ProblemFormat {
  const unused = folder && entriesOf(folder).find(({ name }) => /^output_validators?$/.test(name));
  if (unused) {
    const message = `${unused.path}: is not used, as there is no problem.yaml to declare it; name it as the checker, or set compare`;
    warn(message, ["checker", "interactor", "compare", "pattern"]);
  }
  return {
    ...{ format: "plain", timeLimitMs: 2000, memoryLimitMiB: 256, checking: {} },
    tests: async (context) => ({ tests: folder === null ? [] : plainTests(folder, context) }),
  };
}

export function plainTests(folder: string, { formFor, notTests, warn }: TestsContext): StoredTest[] {
  const files = testFilesBelow(folder, warn, notTests);
  return testsAmong(folder, files, warn).map((test) => ({ ...test, ...formFor([], "") }));
}

/** The tests that these files of a folder make, in natural order, samples first. */
export function testsAmong(folder: string, files: Entry[], warn: Warn): StoredTest[] {
  const pairs = groupBy(partsAmong(folder, files), ({ name }) => name.toLowerCase());
  const unused: Part[] = [];
  const tests = [...pairs.values()].flatMap((parts) => {
    const used = usedAmong(parts);
    unused.push(...parts.filter(({ file }) => !used.some((part) => part.file === file)));
    // Where names differ only in case and each has its own input, they are different tests.
    const names = new Set(used.filter(({ role }) => role === "input").map(({ name }) => name));
    return [...names].map((name) =>
      testOf(name, names.size > 1 ? used.filter((part) => part.name === name) : used, warn),
    );
  });
  const lost = unused.filter((part) => looksLikeTest(part) && part.file.name !== "a.out");
  for (const isAnswer of [true, false]) {
    const paths = lost.filter(({ role }) => (role === "answer") === isAnswer).map(({ file }) => file.path);
    const why = isAnswer ? "it is an answer with no input" : "it pairs up with no other file";
    if (paths.length > 0) warn(`${firstOf(paths)}: left out, as ${why}; name a test's files X.in and X.ans`);
  }
  return tests.sort(
    (a, b) =>
      Number(b.sample) - Number(a.sample) ||
      natural(dirname(a.name), dirname(b.name)) ||
      natural(a.name, b.name),
  );
}

/** Of files with one test's name, those that make a test. An unusual name never displaces a usual one. */
function usedAmong(parts: Part[]): Part[] {
  const best = (role: Part["role"]): Part[] => {
    const all = parts.filter((part) => part.role === role);
    return all[0]?.certain ? all.filter(({ certain }) => certain) : all.slice(0, 1);
  };
  const answers = best("answer");
  const [inputs = []] = [best("input"), best(null)].filter((found) => found.length > 0);
  if (inputs.length === 0 || (answers.length === 0 && !inputs[0]?.certain)) return [];
  return [...inputs.map((part): Part => ({ ...part, role: "input" })), ...answers];
}

export function looksLikeTest({ role, name }: TestName): boolean {
  return role !== null || /\d|test|case|sample|example/i.test(name) || TESTS_FOLDER.test(dirname(name));
}

/** A student's hand-in may hold tests of its own, so a subfolder with programs in it is not searched. */
function testFilesBelow(folder: string, warn: Warn, notTests: Set<string>, depth = 0): Entry[] {
  return entriesOf(folder, warn).flatMap((entry) => {
    if (notTests.has(resolve(entry.path))) return [];
    if (!entry.isFolder) return [entry];
    if (NEVER_TESTS.test(entry.name) || existsSync(join(entry.path, "report.json"))) return [];
    if (depth === 0 && entry.name === "include") return [];
    if (depth === 0 && TESTS_FOLDER.test(entry.name))
      return testFilesBelow(entry.path, warn, notTests, depth + 1);
    const files = filesBelow(entry.path).filter(({ path }) => !notTests.has(resolve(path)));
    const hasPrograms = files.some(({ name }) => looksLikeSource(name) || /\.zip$/i.test(name));
    if (!hasPrograms) return testFilesBelow(entry.path, warn, notTests, depth + 1);
    if (partsAmong(folder, files).some(({ role }) => role === "input")) {
      warn(`${entry.path}: its tests are left out, as it also holds programs; move them to use them`);
    }
    return [];
  });
}

function partsAmong(folder: string, files: Entry[]): Part[] {
  const parts = files.flatMap((file) => {
    const name = testNameOf(relative(folder, file.path).replaceAll(sep, "/"));
    return name ? [{ ...name, file }] : [];
  });
  return parts.sort((a, b) => a.rank - b.rank);
}

function testOf(name: string, parts: Part[], warn: Warn): StoredTest {
  const [input, twin] = parts.filter(({ role }) => role === "input").map(({ file }) => file);
  const [answer, rival] = parts.filter(({ role }) => role === "answer").map(({ file }) => file);
  if (!input || (twin && hashData(twin) !== hashData(input))) {
    throw new UsageError(`${input?.path}: is the input of test ${name}, and so is ${twin?.path}; rename one`);
  }
  if (answer && rival && hashData(answer) !== hashData(rival)) {
    warn(`${answer.path}: is taken as the answer, although ${rival.name} differs from it`);
  }
  const group = name.includes("/") ? dirname(name) : "tests";
  return {
    name,
    group,
    sample: SAMPLE_FOLDER.test(group),
    input: { path: input.path, size: input.size },
    answer: answer ? { path: answer.path, size: answer.size } : null,
    ...PLAIN_TEST,
    validatorArgs: {},
  };
}
