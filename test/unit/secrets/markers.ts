// A marker is planted in every secret thing. None may reach the students' folder or any student's feedback.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { BUILT_IN } from "../../../src/program/languages.js";
import { withoutTests } from "../../../src/program/unit/cut/without-tests.js";
import { folderWith, verdict } from "../../harness.js";

export const MARKER = /SECRET_\w+/g;

export function markersIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const textOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "");
  const text = paths.map((path) => `${path}\n${textOf(join(folder, path))}`).join("\n");
  const encoded = [...text.matchAll(/"base64": "(.*)"/g)].map(([, data]) => Buffer.from(data, "base64"));
  return [...new Set([text, ...encoded].join().match(MARKER))];
}

/** Exports the students' folder, which must hold no marker. */
export async function exportWithNoMarker(problem) {
  const given = join(folderWith(), "given");
  const args = ["export", folderWith(problem), "--to", "students", "--out", given];
  const { stdout, stderr, exitCode } = await verdict(args);
  expect(exitCode, stderr).toBe(0);
  expect(markersIn(given)).toEqual([]);
  return { given, stdout, stderr, shown: readFileSync(join(given, "shown-tests.json"), "utf8") };
}

/** Either the secret is cut out and students get the tests' "shown text", or the teacher is told that they do not. */
export async function expectCutOrKeptSecret(problem, isCut: boolean) {
  const { stdout, stderr, shown } = await exportWithNoMarker(problem);
  expect(shown.includes("shown text"), stderr).toBe(isCut);
  expect((isCut ? stdout + stderr : stderr).includes("kept secret")).toBe(!isCut);
}

/** The files of a Python problem from which a secret cannot be cut out. Any such file keeps the shown tests secret. */
export async function mixedFilesIn(problem, { test, shown, secret, helper }) {
  const { mixed } = await withoutTests(
    { [test]: problem[test], [helper]: problem[helper] },
    BUILT_IN.python,
    {
      ...{ test, shown: [shown], hidden: [], needed: "" },
      ...{
        others: [problem[secret]],
        secretPaths: [secret],
        solution: problem["submissions/accepted/lab.py"],
      },
    },
  );
  return [...new Set(mixed.map(({ path }) => path))];
}
