// Edits to the verdict.yaml that `init` wrote, which make a problem quicker to judge.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";

export function setSetting(problem: string, path: string[], value: unknown) {
  const file = join(problem, "verdict.yaml");
  const settings = parseDocument(readFileSync(file, "utf8"));
  settings.setIn(path, value);
  writeFileSync(file, settings.toString());
}

/** Three generated tests in place of about 75. */
export function generateFewTests(problem: string) {
  for (const [group, tests] of Object.entries({ small: 1, edge: 1, medium: 0, largest: 1 }))
    setSetting(problem, ["groups", group, "tests"], tests);
}

/** `verify` takes PyPy where it is installed, which is slow on many short runs. */
export function keepToCPython(problem: string) {
  setSetting(problem, ["languages", "python", "command"], "python3");
}
