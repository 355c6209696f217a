// Finds the samples that a contestant's tools saved beside a solution.
import { readFileSync } from "node:fs";
import { basename, dirname, parse } from "node:path";
import type { Languages } from "../../program/languages.js";
import { isSourceOf } from "../../program/source.js";
import { type Entry, entriesOf, filesBelow, isFolder } from "../folder-entries.js";
import type { StoredTest } from "../problem.js";
import { testsAmong } from "./plain-tests.js";

const TESTS_FOLDER = /^(tests?|test[-_]?cases|samples?|examples?|in|out)$/i;
/** Words in a test's name that are not the name of a problem. */
const PLAIN_WORDS =
  /^(tests?|cases?|testcases|samples?|examples?|ex|in|input|out|random|hack|custom|my|\d*)$/;

/**
 * The tests named after the solution, as CP Editor's a_1.in or test/a/1.in, and those named after nothing, as
 * online-judge-tools' test/sample-1.in. The latter may be any program's, so where the folder holds several, they
 * serve only a solution with no tests of its own. `hasOthers` says that it has some elsewhere.
 */
export function samplesBeside(solution: string, languages: Languages, hasOthers: boolean): StoredTest[] {
  const folder = isFolder(solution) ? solution : dirname(solution);
  const stem = stemOf(solution);
  const entries = entriesOf(folder);
  const programs = entries
    .filter(({ name }) => Object.values(languages).some((language) => isSourceOf(language, name)))
    .map(({ name }) => stemOf(name));
  const stems = [...new Set([stem, ...programs])].sort((a, b) => b.length - a.length);
  const ownerOf = (name: string): string | undefined => stems.find((each) => isNamedAfter(name, each));

  const files = entries.flatMap((entry) => {
    if (!entry.isFolder) return wasWrittenBy(solution, entry) ? [] : [entry];
    const rest = entry.name.replace(/^(tests?|samples?)[-_]|[-_](tests?|samples?)$/i, "");
    return TESTS_FOLDER.test(entry.name) || rest.toLowerCase() === stem ? filesBelow(entry.path) : [];
  });
  const tests = testsAmong(folder, files, () => {});
  const own = tests.filter(({ name }) => ownerOf(name) === stem);
  if ((own.length > 0 || hasOthers) && stems.length > 1) return own;
  return tests.filter((test) => own.includes(test) || (!ownerOf(test.name) && isUnnamed(test.name)));
}

function stemOf(path: string): string {
  return parse(basename(path)).name.toLowerCase();
}

/** A file or folder of the name is the stem, alone or with a number. a1_2 is the test of a1, and not of a. */
function isNamedAfter(name: string, stem: string): boolean {
  return name
    .toLowerCase()
    .split("/")
    .some((part, at, parts) => {
      if (at < parts.length - 1 && TESTS_FOLDER.test(part)) return false;
      const bare = part.replace(/^(tests?|samples?)[-_](?!\d)/, "");
      const rest = bare.startsWith(stem) ? bare.slice(stem.length) : null;
      const number = /\d$/.test(stem) ? /^([-_.]\d+)?$/ : /^[-_.]?\d*$/;
      return rest !== null && number.test(rest.replace(/^[-_.](tests?|samples?)/, ""));
    });
}

/** Any file directly in a tests folder is; b_1 and test/b/1 belong to a problem b that has no solution yet. */
function isUnnamed(name: string): boolean {
  const named = name.includes("/") ? dirname(name) : name;
  if (/^\d+_\d+$/.test(named)) return false;
  return named
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .every((word) => PLAIN_WORDS.test(word));
}

/** The output.txt that a solution writes is its last output, and no answer. */
function wasWrittenBy(solution: string, { name }: Entry): boolean {
  return (
    /out/i.test(name) && !isFolder(solution) && readFileSync(solution, "latin1").split(/["']/).includes(name)
  );
}
