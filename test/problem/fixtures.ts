import { afterAll } from "vitest";
import { loadProblem } from "../../src/problem/load.js";
import { Store } from "../../src/store/store.js";
import { folderWith } from "../harness.js";

export const store = new Store(folderWith());
afterAll(() => store.close());

export const CURRENT = "problem_format_version: 2025-09\n";
export const PROGRAM = "int main(void) { return 0; }\n";

export function load(files, settings = {}) {
  return loadProblem(folderWith(files), settings, store);
}

/** An input and an answer for each name. */
export function pairs(...names: string[]) {
  return Object.fromEntries(
    names.flatMap((name) => [
      [`${name}.in`, "1\n"],
      [`${name}.ans`, "1\n"],
    ]),
  );
}

/** A package with one secret test. */
export function packageWith(yaml: string, files = {}) {
  return { "problem.yaml": yaml, ...pairs("data/secret/1"), ...files };
}

export function namesOf(problem) {
  return problem.tests.map((test) => test.name);
}
