// BAPCtools' generators.yaml, as the list of tests that it describes, named as BAPCtools names them.
import { z } from "zod";
import { UsageError } from "../../errors.js";
import type { Warn } from "../folder-entries.js";
import { isMap, warnOfUnknownKeys } from "../kattis/package-yaml.js";
import { checkShape, numeric, parseYaml, readConfigText } from "../settings/config-file.js";
import { countValues } from "./count.js";

const INHERITED = z.object({
  solution: z.string().optional(),
  random_salt: z.string().optional(),
  retries: numeric(z.number({ error: "write a whole number, up to 1000" }).int().min(1).max(1000)).optional(),
});
const MAP = z.record(z.string(), z.unknown());
const TEST = INHERITED.extend({
  generate: z.string().optional(),
  copy: z.string().optional(),
  in: z.string().optional(),
  ans: z.string().optional(),
  out: z.string().optional(),
  yaml: z.unknown().optional(),
  count: z.unknown().optional(),
});
const FOLDER = INHERITED.extend({
  data: z
    .union([MAP, z.array(MAP), z.literal("")], { error: "write the tests as name: command" })
    .default({}),
  include: z.union([z.string().transform((key) => (key ? [key] : [])), z.array(z.string())]).default([]),
  "test_group.yaml": z.unknown().optional(),
  "testdata.yaml": z.unknown().optional(),
  generators: z.preprocess((value) => value || {}, z.record(z.string(), z.array(z.string()))),
});
/** For the statement only. */
const SHOWN = "interaction hint desc in.statement ans.statement in.download ans.download".split(" ");
const TEST_KEYS = ["generate", "copy", "in", "ans", "out", "yaml", "count", "match", ...SHOWN];
/** Read after the samples and secret tests, in this order. It decides the numbers, and what may be included. */
const LAST = [
  "invalid_output",
  "invalid_answer",
  "invalid_input",
  "valid_output",
  "testing_tool_test",
  "fuzz",
];
const MOST_TESTS = 10_000;

export interface TestRule extends z.infer<typeof TEST> {
  /** Below data/: "secret/03-large". */
  name: string;
  /** Its value of {count}, if it has a `count`. */
  index?: number;
}

export interface TestPlan {
  path: string;
  /** By name. An included test has the rule of the one that it repeats. */
  tests: Map<string, TestRule>;
  /** The groups' configuration files, by their paths below data/. */
  configs: Map<string, unknown>;
  /** Generators of several files. */
  generators: Record<string, string[]>;
}

export function readGeneratorsYaml(path: string, warn: Warn): TestPlan {
  const file = parseYaml(path, readConfigText(path), { uniqueKeys: true, textBelow: /^/, empty: "" }) || {};
  const root = checkShape(path, file, FOLDER);
  const plan: TestPlan = { path, tests: new Map(), configs: new Map(), generators: root.generators };
  const byKey = new Map<string, TestRule[][]>();
  const width = String(numberedTests(file, path)).length;
  let testNumber = 0;

  const addTests = (name: () => string, where: string, value: unknown, above: object): TestRule[] => {
    const stated =
      typeof value !== "string"
        ? value
        : /^\S+\.in$/.test(value)
          ? { copy: value.slice(0, -3) }
          : { generate: value || undefined };
    const rule = { ...above, ...checkShape(`${path}: ${where}`, stated, TEST) };
    if (isMap(stated) && "match" in stated) warn(`${path}: "match" is not checked`);
    warnOfUnknownKeys(path, stated, [...TEST_KEYS, ...Object.keys(TEST.shape)], warn);
    return countValues(rule.count, `${path}: ${where}`).map(({ index, suffix }) => {
      const test = { ...rule, index, name: name() + suffix };
      if (plan.tests.size >= MOST_TESTS)
        throw new UsageError(`${path}: lists over ${MOST_TESTS} tests; list fewer`);
      plan.tests.set(test.name, test);
      return test;
    });
  };

  const addFolder = (prefix: string, value: unknown, above: object): TestRule[] => {
    const { data, include, generators, ...own } = checkShape(`${path}: ${prefix}`, value, FOLDER);
    warnOfUnknownKeys(path, value, [...Object.keys(FOLDER.shape), "version"], warn);
    const inherited = { ...above, ...INHERITED.parse(own) };
    for (const name of ["test_group.yaml", "testdata.yaml"] as const)
      if (own[name]) plan.configs.set(prefix + name, own[name]);
    const included = include.flatMap((key) => {
      const [found, second] = byKey.get(key) ?? [];
      if (found && !second) return found;
      throw new UsageError(
        `${path}: ${prefix} includes "${key}", which must be the key of exactly one earlier test or group`,
      );
    });

    const entries = entriesOf(data);
    const groupWidth = String(entries.filter(([, child]) => isGroup(child)).length).length;
    let groupNumber = 0;
    const tests = entries.flatMap(([key, child]) => {
      if (!/^\w[\w.-]*$/.test(key) && !(key === "" && Array.isArray(data)))
        throw new UsageError(
          `${path}: "${key}" cannot name a test or group; use letters, digits, _, . and -`,
        );
      const named = (next: () => number, digits: number): string =>
        prefix + (Array.isArray(data) ? String(next()).padStart(digits, "0") + (key && `-${key}`) : key);
      const rules = isGroup(child)
        ? addFolder(`${named(() => ++groupNumber, groupWidth)}/`, child, inherited)
        : addTests(() => named(() => ++testNumber, width), prefix + key, child, inherited);
      byKey.set(key, [...(byKey.get(key) ?? []), rules]);
      return rules;
    });
    for (const rule of included) {
      const name = prefix + rule.name.split("/").at(-1);
      if (!plan.tests.has(name)) plan.tests.set(name, rule);
    }
    return [...new Set([...tests, ...included])];
  };
  addFolder("", file, {});
  return plan;
}

function entriesOf(data: unknown): [string, unknown][] {
  if (Array.isArray(data)) return data.flatMap(entriesOf);
  const rank = (key: string): string => (LAST.includes(key) ? `~${LAST.indexOf(key)}` : key);
  return Object.entries(isMap(data) ? data : {}).sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1));
}

function isGroup(value: unknown): boolean {
  return isMap(value) && !TEST_KEYS.some((key) => key in value);
}

function numberedTests(folder: unknown, path: string): number {
  const data = isMap(folder) ? folder.data : undefined;
  const sizeOf = ([key, child]: [string, unknown]): number => {
    if (isGroup(child)) return numberedTests(child, path);
    return Array.isArray(data)
      ? countValues(isMap(child) ? child.count : undefined, `${path}: ${key}`).length
      : 0;
  };
  return entriesOf(data).reduce((sum, entry) => sum + sizeOf(entry), 0);
}
