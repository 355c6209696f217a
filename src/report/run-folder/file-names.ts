// Names the run folder's files safely, after students and tests.

import { statSync } from "node:fs";
import { basename, extname } from "node:path";
import { cached } from "../../cached.js";
import { groupBy } from "../../group-by.js";
import { type Blob, hashData, keyOf } from "../../store/data.js";
import { withCounterexampleFiles } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";

/** Two of these, a hash and an ending fit the 255 bytes of a file name. */
const MOST_BYTES = 100;

/** Someone's text as one file name that is harmless on any system and on a command line. */
function fileNameOf(text: string): string {
  const plain = text.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._+-]+/gu, "-");
  const name = plain.slice(0, new TextEncoder().encodeInto(plain, new Uint8Array(MOST_BYTES)).read);
  return name.replace(/^[.-]+|[.-]+$/g, "").replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_") || "_";
}

/** A file name for each submission, by id. No two are the same, even where letter case is ignored. */
export function stemsOf(submissions: Pick<ReportedSubmission, "id" | "name">[]): (id: string) => string {
  const stems = new Map(
    submissions.map(({ id, name }) => [id, (name === id ? [id] : [name, id]).map(fileNameOf).join("_")]),
  );
  const folded = (stem: string): string => stem.toLowerCase().toUpperCase();
  const uses = groupBy(stems.values(), folded);
  return (id) => {
    const stem = stems.get(id) ?? fileNameOf(id);
    return (uses.get(folded(stem))?.length ?? 1) === 1 ? stem : `${stem}~${keyOf(id).slice(0, 8)}`;
  };
}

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
  const placeInput = (path: string, folder: string, name: string): string =>
    cached(inputs, path, () => place(path, folder, `${name}.in`));

  const stemOf = stemsOf(draft.submissions);
  const tests = draft.tests.map((test) => ({
    ...test,
    input: placeInput(test.input, "tests", test.name),
    answer: place(test.answer, "tests", `${test.name}.ans`),
  }));
  const submissions = draft.submissions.map((row) => ({
    ...withCounterexampleFiles(row, ({ file, verdict }) => placeInput(file, "counterexamples", verdict)),
    sources: row.sources.map(({ name, file }) => {
      return { name, file: place(file, `sources/${stemOf(row.id)}`, name) };
    }),
  }));
  return { report: { ...draft, tests, submissions }, copies };
}

// The store has already hashed its own files, and named them so.
function blobAt(path: string): Blob {
  const data = { path, size: statSync(path).size };
  return { ...data, hash: /^([0-9a-f]{64})\.blob$/.exec(basename(path))?.[1] ?? hashData(data) };
}
