// Chooses the files of a problem's folder that go into an autograder.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { ARCHIVE_ENDING } from "../../files/archive.js";
import { junkKind } from "../../files/junk.js";
import type { Problem } from "../../problem/problem.js";
import { checkingPrograms } from "../../problem/programs.js";
import { mentions } from "../../program/identify/tidy.js";
import { textOf } from "../../program/source.js";
import { type FileMap, filesForZip } from "./own-files.js";

/**
 * A teacher's folder may also hold downloads, the class's sheets, earlier runs and an earlier autograder. A file
 * that looks like one of those goes in only if the tests or the problem's own programs name it.
 */
export function problemFiles(folder: string, problems: Problem[]): FileMap {
  const used = problems.flatMap(({ testFiles }) => testFiles);
  const code = problems
    .flatMap(({ spec, reference, generators, checking }) => [
      spec ? readFileSync(spec, "utf8") : "",
      ...[reference, ...generators, ...checkingPrograms(checking)].map((each) => textOf(each?.files ?? [])),
    ])
    .join("\n");
  const isSpare = (name: string, depth: number): boolean =>
    name === "verdict-out" ||
    (depth === 0 && (ARCHIVE_ENDING.test(name) || /\.csv$/i.test(name)) && !mentions(code, name)) ||
    (junkKind(name) !== null && name !== ".timelimit");
  const isUsed = (path: string): boolean =>
    used.some((file) => `${file}/`.startsWith(`${resolve(folder, path)}/`));
  return filesForZip(folder, "problem", (path) => path.split("/").some(isSpare) && !isUsed(path));
}
