// Reads a Polygon package's tests of its validators and checker.

import { join } from "node:path";
import { fileAt } from "../folder-entries.js";
import type { ValidatorTest } from "../problem.js";
import type { Reader } from "../programs.js";
import { PLAIN_TEST } from "../test.js";
import { firstOf, withLf } from "../test-files.js";
import { numberedPath, type ProgramXml } from "./problem-xml.js";

const KINDS = new Map<string | undefined, ValidatorTest["kind"]>([
  ["valid", "valid_input"],
  ["invalid", "invalid_input"],
  ["ok", "valid_output"],
  ["wrong-answer", "invalid_output"],
  ["presentation-error", "invalid_output"],
]);

/** The setter's tests of the validators and the checker. */
export function programTests(
  folder: string,
  validators: ProgramXml[],
  checker: ProgramXml | undefined,
  { store, warn }: Reader,
): ValidatorTest[] {
  const leftOut: string[] = [];
  const tests = [...validators, ...(checker ? [checker] : [])].flatMap((program) =>
    program.testset.tests.test.flatMap(({ verdict, group, testset }, at): ValidatorTest[] => {
      const [input, output = null, answer = null] = (["input", "output", "answer"] as const).map((part) => {
        const pattern =
          part === "input" || program === checker ? program.testset[`${part}-path-pattern`] : null;
        const file = pattern ? fileAt(join(folder, numberedPath(pattern, at + 1))) : null;
        return file && withLf(file, store);
      });
      const name = numberedPath(program.testset["input-path-pattern"], at + 1);
      const kind = KINDS.get(verdict);
      if (!input || !kind) {
        leftOut.push(join(folder, name));
        return [];
      }
      const args = [...(testset ? ["--testset", String(testset)] : []), ...(group ? ["--group", group] : [])];
      const test = { name, kind, group: kind, sample: false, input, output, answer, ...PLAIN_TEST };
      return [{ ...test, validatorArgs: { "*": args }, anyInput: program === checker }];
    }),
  );
  if (leftOut.length > 0) warn(`${firstOf(leftOut)}: left out, as it is missing or expects a crash`);
  return tests;
}
