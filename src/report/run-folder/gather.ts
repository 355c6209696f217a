import { statSync } from "node:fs";
import { basename, extname } from "node:path";
import { type Blob, hashData } from "../../store/data.js";
import { withCounterexampleFiles } from "../model/part-rows.js";
import type { Report } from "../model/report.js";
import { fileNameOf, stemsOf } from "./file-names.js";

/**
 * Chooses the path in the run folder of each test, source and counterexample that a report refers to. The path
 * holds a hash of the content, so a new run never changes a file that the previous report still refers to.
 */
export function gatherFiles(draft: Report): { report: Report; copies: Map<string, Blob> } {
  const copies = new Map<string, Blob>();
  const inputs = new Map<string, string>();
  const place = (path: string, folder: string, name: string): string => {
    const blob = blobAt(path);
    const ending = fileNameOf(`x${extname(name)}`).slice(1);
    const stem = fileNameOf(name.slice(0, name.length - extname(name).length));
    const file = `${folder}/${stem}.${blob.hash.slice(0, 10)}${ending}`;
    copies.set(file, blob);
    return file;
  };
  const placeInput = (path: string, folder: string, name: string): string => {
    const file = inputs.get(path) ?? place(path, folder, `${name}.in`);
    inputs.set(path, file);
    return file;
  };

  const stemOf = stemsOf(draft.submissions);
  const tests = draft.tests.map((test) => ({
    ...test,
    input: placeInput(test.input, "tests", test.name),
    answer: place(test.answer, "tests", `${test.name}.ans`),
  }));
  const submissions = draft.submissions.map((submission) => {
    const { id, sources } = submission;
    return {
      ...withCounterexampleFiles(submission, ({ file, verdict }) =>
        placeInput(file, "counterexamples", verdict),
      ),
      sources: sources.map(({ name, file }) => ({ name, file: place(file, `sources/${stemOf(id)}`, name) })),
    };
  });
  return { report: { ...draft, tests, submissions }, copies };
}

// The store has already hashed its own files, and named them so.
function blobAt(path: string): Blob {
  const data = { path, size: statSync(path).size };
  return { ...data, hash: /^([0-9a-f]{64})\.blob$/.exec(basename(path))?.[1] ?? hashData(data) };
}
