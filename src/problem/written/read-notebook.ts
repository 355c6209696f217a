// Reads a teacher's otter or nbgrader notebook, as a file of unit tests and as the reference.

import { readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { YAMLError } from "yaml";
import { ZodError } from "zod";
import { ifPossible } from "../../errors.js";
import { codeCellsOf, fieldsOf, readNotebook } from "../../program/languages/python/ipynb.js";
import { listingAt, NOTEBOOK } from "../../program/languages/python/notebook.js";
import { nbgraderCells } from "../../program/languages/python/test-cells/nbgrader.js";
import { masterCells, storedCells } from "../../program/languages/python/test-cells/otter.js";
import { listingOfTests } from "../../program/languages/python/test-cells/teacher-cells.js";
import { fileOf, type NamedSource, textOf } from "../../program/source.js";
import { entriesOf } from "../folder-entries.js";

/** What nbgrader and otter leave for students to fill in. */
const UNSOLVED = /# YOUR CODE HERE\s+raise NotImplementedError|^\s*(\w+ *= *)?\.\.\.$/m;
const SOLVED = /BEGIN SOLUTION|# ?SOLUTION\b/;

/**
 * `tests` take its place among a test's files. `names` is a script that names the files which it needs.
 * `taken` are otter's test files, which are now in `tests`.
 */
export function readTestCells(folder: string, path: string, failAt: (message: string) => never) {
  const fail: (message: string) => never = (message) => failAt(`${path} ${message}`);
  const notebook = ifPossible(() => readNotebook({ path, bytes: readFileSync(join(folder, path)) }));
  if (!notebook) fail("is not a Jupyter notebook in Python; save it from Jupyter again");
  const { cells, metadata } = notebook;
  const code = codeCellsOf(cells).map(({ source }) => source);
  const module = path.replace(NOTEBOOK, ".py");
  const files = testFilesOf(folder, path, code.join("\n"));
  try {
    const master = masterCells(cells);
    const stored =
      files.length > 0
        ? files.map((file) => [posix.parse(file.path).name, textOf(file)] as const)
        : Object.entries(fieldsOf(fieldsOf(metadata.otter).tests));
    const kinds = [
      master.tests,
      nbgraderCells(cells, fail),
      stored.flatMap(([name, each]) => storedCells(name, each)),
    ];
    const found = kinds.find((each) => each.some(({ kind }) => kind === "question" || kind === "test"));
    if (!found)
      fail(
        "has no tests. Name your own copy, with nbgrader's test cells, otter's # BEGIN TESTS, or otter's tests in its metadata or in tests/ beside it",
      );
    const title = { kind: "notebook", name: posix.basename(module), source: master.seeding } as const;
    // A module that only the solution imports may be a part of it. The data that it reads is the students' too.
    const open = code.map((source) =>
      SOLVED.test(source) ? (source.match(/"[^"\n]*"|'[^'\n]*'/g) ?? []).join(" ") : source,
    );
    return {
      tests: fileOf(path, listingOfTests([title, ...found])),
      names: fileOf(module, [...open, ...found.map(({ source }) => source)].join("\n")),
      taken: files.map((file) => file.path),
    };
  } catch (error) {
    if (error instanceof YAMLError) fail(`has settings that are not valid YAML; mend them: ${error.message}`);
    if (!(error instanceof ZodError)) throw error;
    return fail(
      `has a test with a wrong value for "${String(error.issues[0]?.path[0])}"; points are numbers from 0, and the rest true or false`,
    );
  }
}

/** The notebooks as one program. Null if there is none, or one is the students' copy. */
export function referenceIn(paths: string[]): NamedSource | null {
  const files = paths.flatMap((path) => listingAt({ path: basename(path), bytes: readFileSync(path) }) ?? []);
  const [[first], [path]] = [files, paths];
  if (!first || !path || files.map(textOf).some((text) => UNSOLVED.test(text) && !SOLVED.test(text)))
    return null;
  return { language: "python", files, entry: first.path, path };
}

function testFilesOf(folder: string, notebook: string, code: string) {
  const named = /\bNotebook\([^)]*?\btests?_dir *= *["']([^"']+)/.exec(code)?.[1] ?? "tests";
  const home = posix.join(posix.dirname(notebook), named);
  return entriesOf(join(folder, home))
    .filter(({ name, isFolder }) => !isFolder && name.endsWith(".py"))
    .map(({ name, path }) => ({ path: posix.join(home, name), bytes: readFileSync(path) }))
    .filter((file) => /^(test|OK_FORMAT) *=/m.test(textOf(file)));
}
