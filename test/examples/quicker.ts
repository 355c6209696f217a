// Large tests and slow examples take long, so only .ci/run holds the examples to their own limits and whole suites.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { folderWith, ROOT } from "../harness.js";

const IS_FULL = process.env.VERDICT_TEST_FULL;

export const SHORT_LIMIT = IS_FULL ? [] : ["--time-limit", "1"];

/** The folder of an example problem, with only the first tests of these generated groups. */
export function exampleWith(name: string, counts: Record<string, number>) {
  const original = join(ROOT, "problems", name);
  if (IS_FULL) return original;
  const copy = join(folderWith(), name);
  cpSync(original, copy, { recursive: true });
  const path = join(copy, "verdict.yaml");
  const settings = parseDocument(existsSync(path) ? readFileSync(path, "utf8") : "");
  for (const [group, count] of Object.entries(counts)) settings.setIn(["groups", group, "tests"], count);
  writeFileSync(path, String(settings));
  return copy;
}
