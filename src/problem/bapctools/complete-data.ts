// Adds the tests that BAPCtools' generators.yaml lists and the data folder lacks.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { cached } from "../../cached.js";
import { UsageError } from "../../errors.js";
import type { Data } from "../../store/data.js";
import { entriesOf, filesBelow } from "../folder-entries.js";
import type { TestsContext } from "../format.js";
import { readConfigText } from "../settings/config-file.js";
import { firstOf } from "../test-files.js";
import { readGeneratorsYaml, type TestPlan, type TestRule } from "./generators-yaml.js";
import { statedFile, testMaker } from "./make-test.js";

const JUDGED = /^(sample|secret|invalid_inputs?|(in)?valid_outputs?)$/;

/**
 * A package's data folder with the tests of its generators.yaml. Stored files are kept as they are. If any test is
 * missing, the result is a folder of links outside the package, which is never changed.
 */
export async function completeData(folder: string, context: TestsContext, answerIsOutput: boolean) {
  const { warn } = context;
  const [data, path] = [join(folder, "data"), join(folder, "generators", "generators.yaml")];
  if (!existsSync(path)) return data;
  const stored = new Map(filesBelow(data, warn).map((file) => [relative(data, file.path), file]));
  const inputs = [...stored.keys()].filter((name) => name.endsWith(".in"));
  let plan: TestPlan;
  try {
    plan = readGeneratorsYaml(path, warn);
  } catch (error) {
    // Older versions of the file differ, and their tests may well be stored.
    if (!(error instanceof UsageError) || !inputs.some((name) => name.startsWith("secret/"))) throw error;
    warn(`${error.message}. Only the stored tests are used`);
    return data;
  }

  const missing = missingTests(plan, data, inputs, context);
  if (missing.length === 0) return data;

  const home = context.store.scratchPath();
  const link = (name: string, target: string): void => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    if (!existsSync(join(home, name))) symlinkSync(resolve(target), join(home, name));
  };
  const add = (name: string, file: Data): void => link(name, context.store.put(file).path);
  for (const [name, file] of stored) link(name, file.path);
  for (const [name, config] of plan.configs) add(name, statedFile(config));
  const make = testMaker(folder, plan, context, answerIsOutput);
  const made = new Map<TestRule, ReturnType<typeof make>>();
  await Promise.all(
    missing.map(async ([name, rule]) => {
      if (stored.has(`${rule.name}.in`)) {
        for (const ending of [".in", ".ans", ".yaml"])
          if (stored.has(rule.name + ending)) link(name + ending, join(data, rule.name + ending));
        return;
      }
      const files = await cached(made, rule, () => make(rule));
      for (const [ending, file] of Object.entries(files)) add(`${name}.${ending}`, file);
    }),
  );
  return home;
}

/** A package with no secret test is unfinished, if it has generators that we cannot know how to run. */
export function reportUnmadeTests(folder: string, { fault }: TestsContext): void {
  const home = join(folder, "generators");
  const scripts = entriesOf(join(folder, "data")).filter(({ name }) => /^gen.*\.(sh|py)$/.test(name));
  const path = join(home, "generators.yaml");
  // The file may say that there are none.
  if (existsSync(path) && /\bsecret\b/.test(readConfigText(path))) return;
  const [first] = [...scripts, ...entriesOf(home)];
  if (first)
    fault(
      `${first.path}: the secret tests were never made; run the generators, or list them in generators/generators.yaml`,
    );
}

/** The tests of generators.yaml that have to be made. `inputs` are the stored ones, by their paths below `data`. */
function missingTests(plan: TestPlan, data: string, inputs: string[], { warn, fault }: TestsContext) {
  const names = new Set(inputs.map((input) => input.slice(0, -".in".length)));
  const unlisted = [...names].filter((name) => !plan.tests.has(name)).map(withoutNumbers);
  const missing: [string, TestRule][] = [];
  const [renamed, byHand]: [string[], string[]] = [[], []];
  for (const [name, rule] of plan.tests) {
    const [top = "", below] = name.split("/");
    if (names.has(name) || below === undefined) continue;
    // Versions of BAPCtools number their tests differently.
    const same = unlisted.indexOf(withoutNumbers(name));
    if (!JUDGED.test(top)) warn(`${plan.path}: "${top}" is not used`);
    else if (same >= 0) {
      unlisted.splice(same, 1);
      renamed.push(join(data, `${name}.in`));
    } else if (names.has(rule.name) || (rule.in ?? rule.copy ?? rule.generate) !== undefined)
      missing.push([name, rule]);
    // A sample may be for the statement only.
    else if (top === "secret") byHand.push(join(data, `${name}.in`));
  }
  if (renamed.length > 0)
    warn(`${firstOf(renamed)}: is not made, as a test of that name is stored under another number`);
  if (byHand.length > 0)
    fault(`${firstOf(byHand)}: was never made; add it, or give it a command in generators.yaml`);
  return missing;
}

function withoutNumbers(name: string): string {
  return name.replace(/(?<=\/)g?\d+-?/g, "");
}
