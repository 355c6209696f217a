// Reads the tests that `--save` added to a problem.
import { join } from "node:path";
import { entriesOf, fileAt, type Warn } from "./folder-entries.js";
import type { Problem, StoredTest } from "./problem.js";
import type { TestForm } from "./test.js";

/** Where `--save` adds tests to a problem whose format lists its tests in a file of its own. */
export const SAVED = "saved";

export function listsItsTests(format: Problem["format"]): boolean {
  return format === "polygon" || format === "library-checker";
}

/** The test that `--save` puts a new one beside. A group of tests.yaml has no folder for it. */
export function savedNeighbour({ tests, format }: Pick<Problem, "tests" | "format">): StoredTest | undefined {
  if (listsItsTests(format)) return undefined;
  return tests.findLast(({ sample, written }) => !sample && !written);
}

/** The group that a saved test joins. */
export function savedGroup(problem: Pick<Problem, "tests" | "format">): string {
  if (listsItsTests(problem.format)) return SAVED;
  return savedNeighbour(problem)?.group ?? (problem.format === "plain" ? "tests" : "secret");
}

/** The X.in and X.ans files of that folder. */
export function savedTests(folder: string, form: TestForm, warn: Warn): StoredTest[] {
  return entriesOf(join(folder, SAVED), warn)
    .filter(({ name, isFolder }) => name.endsWith(".in") && !isFolder)
    .map(({ name, path, size }) => ({
      ...{ name: `${SAVED}/${name.slice(0, -3)}`, group: SAVED, sample: false, ...form, validatorArgs: {} },
      ...{ input: { path, size }, answer: fileAt(path.replace(/in$/, "ans")) },
    }));
}
