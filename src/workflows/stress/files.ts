// Reads and saves the input files of `stress`.

import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { messageOf, UsageError } from "../../errors.js";
import { tidyInput } from "../../input/parse/parse.js";
import type { NamedSpec } from "../../input/spec/input.js";
import type { Problem } from "../../problem/problem.js";
import { listsItsTests, SAVED, savedNeighbour } from "../../problem/saved-tests.js";
import { hashData } from "../../store/data.js";
import { decodeText } from "../../text.js";
import type { OptionsForOne } from "./options.js";

export const DEFAULT_FOLDER = join("verdict-out", "stress");
const MAX_INPUT_MIB = 64;

/** Reads the user's input file (`--from`), with line ends and spacing as a judge would give them. */
export function readUserInput(path: string, spec: NamedSpec | null): Buffer {
  const stats = existsSync(path) ? statSync(path) : null;
  if (!stats?.isFile())
    throw new UsageError(`${path}: no such file; give the path of a file that holds one input`);
  if (stats.size > MAX_INPUT_MIB * 2 ** 20) {
    throw new UsageError(
      `${path}: is over ${MAX_INPUT_MIB} MiB, the limit for one input; give a smaller one`,
    );
  }
  const text = Buffer.from(
    decodeText(readFileSync(path))
      .replace(/\r\n?/g, "\n")
      .replace(/(?<=[^\n])$/, "\n"),
  );
  const tidied = spec && tidyInput(spec, text);
  if (!tidied || tidied.ok) return tidied?.text ?? text;
  throw new UsageError(
    `${path}: is not a valid input: ${tidied.message}. Fix it, or the bounds in ${spec?.path}`,
  );
}

/** Writes an input, and its answer, under a name that no other input has. Returns the input's path. */
export function keepInput({ out, solution }: OptionsForOne, input: Buffer, answer?: Buffer | null): string {
  return saveTest(out ?? DEFAULT_FOLDER, parse(resolve(solution)).name, { input, answer });
}

/** Where `--save` puts a test: beside the last stored one that is no sample. */
export function testFolderOf(path: string | undefined, { tests, format }: Problem): string {
  if (path === undefined || !statSync(path).isDirectory()) {
    throw new UsageError("--save adds a test to a problem's folder; name that folder before the solution");
  }
  if (listsItsTests(format)) return join(path, SAVED);
  const last = savedNeighbour({ tests, format });
  if (format !== "plain") return join(path, "data", last ? dirname(last.name) : "secret");
  return last ? join(path, dirname(last.name)) : path;
}

export function saveTest(
  folder: string,
  stem: string,
  test: { input: Buffer; answer?: Buffer | null },
): string {
  const { input, answer = null } = test;
  const name = resolve(folder, `${stem}-${hashData(input).slice(0, 8)}`);
  const differs = (file: string, bytes: Buffer | null): boolean =>
    bytes !== null && existsSync(file) && !readFileSync(file).equals(bytes);
  let path = name;
  try {
    // The user may have edited the earlier file.
    for (let n = 2; differs(`${path}.in`, input) || differs(`${path}.ans`, answer); n++)
      path = `${name}-${n}`;
    mkdirSync(folder, { recursive: true });
    if (answer) writeFileSync(`${path}.ans`, answer);
    writeFileSync(`${path}.in`, input);
  } catch (error) {
    throw new UsageError(
      `${folder}: cannot be written to (${messageOf(error, folder)}); name a folder that can`,
    );
  }
  return `${path}.in`;
}
