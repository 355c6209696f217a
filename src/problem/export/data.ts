// The data folder of an exported package.
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { bytesOf } from "../../store/content.js";
import { type Data, readAll } from "../../store/data.js";
import type { Problem } from "../problem.js";
import { withinGroup } from "../subtasks.js";
import { secrecyOf, startOf, type Test } from "../test.js";
import { asUnixText, type PackageFile, validName, yamlFile } from "./package-files.js";
import type { FlatGroup } from "./scoring.js";
import { type OutputValidator, SPEC_VALIDATOR } from "./validators.js";

/** What a sample may have beside it, for the statement. */
const SHOWN = [".interaction", ".out", ".in.statement", ".ans.statement", ".in.download", ".ans.download"];

/** The data folder. With no `groups`, the package is pass-fail. */
export function dataFiles(
  problem: Problem,
  tests: Test[],
  groups: FlatGroup[] | null,
  validator: OutputValidator,
): PackageFile[] {
  const folder = (path: string, members: Test[], groupConfig?: object): PackageFile[] => {
    const configs = members.map((test) => configOf(problem, validator, test));
    const texts = new Set(configs.map((config) => JSON.stringify(config)));
    const shared = texts.size === 1 && !texts.has("{}") ? configs[0] : null;
    const files = members.flatMap((test, at) => {
      const stem = `data/${path}/${numbered(at, members.length, test.name)}`;
      return [
        ...testFiles(problem, validator, test, stem),
        ...(texts.size > 1 ? [yamlFile(`${stem}.yaml`, configs[at])] : []),
        ...(path === "sample" ? shownFiles(problem, test, stem) : []),
      ];
    });
    if (!groupConfig && !shared) return files;
    return [yamlFile(`data/${path}/test_group.yaml`, { ...groupConfig, ...shared }), ...files];
  };
  const samples = tests.filter((test) => secrecyOf(test) === "sample");
  const sampleFiles = folder("sample", samples);
  if (!groups) {
    const secret = tests.filter((test) => secrecyOf(test) !== "sample");
    return [...sampleFiles, ...folder("secret", secret.length > 0 ? secret : samples)];
  }

  const byName = new Map(tests.map((test) => [test.name, test]));
  // Samples score nothing in a package, so any that count here are secret tests too.
  const secret = groups.filter(
    ({ max, tests: names }) => max !== 0 || names.some((name) => !samples.some((test) => test.name === name)),
  );
  const paths = new Map(secret.map(({ name }, at) => [name, `secret/${numbered(at, secret.length, name)}`]));
  const total = secret.some(({ max }) => max === null)
    ? null
    : secret.reduce((sum, { max }) => sum + (max ?? 0), 0);
  const pathOfRequired = (name: string): string => {
    if ((secret.find((group) => group.name === name)?.aggregation ?? "pass-fail") === "pass-fail")
      return paths.get(name) ?? "sample";
    throw new UsageError(
      `${problem.folder}: later groups depend on ${name}, which a 2025-09 package allows only of a pass-fail group; export with --scoring`,
    );
  };
  return [
    ...sampleFiles,
    yamlFile("data/secret/test_group.yaml", { max_score: total ?? "unbounded", score_aggregation: "sum" }),
    ...secret.flatMap(({ name, tests: names, max, aggregation, requires }) => {
      const members = names.flatMap((test) => byName.get(test) ?? []);
      return folder(paths.get(name) ?? name, members, {
        max_score: max ?? "unbounded",
        score_aggregation: aggregation,
        require_pass: unlessEmpty([...new Set(requires.map(pathOfRequired))]),
      });
    }),
  ];
}

function testFiles(problem: Problem, validator: OutputValidator, test: Test, stem: string): PackageFile[] {
  const isLoose =
    problem.checking.kind === "compare" &&
    !validator.argsFor(test.expected).includes("space_change_sensitive");
  const given = Object.entries(startOf(test.given).files);
  return [
    [`${stem}.in`, strictText(problem, test, "input", false)],
    [`${stem}.ans`, strictText(problem, test, "answer", isLoose)],
    ...given.map(([name, content]): PackageFile => [`${stem}.files/${name}`, bytesOf(content)]),
  ];
}

function configOf(
  problem: Problem,
  validator: OutputValidator,
  { name, group, given, expected }: Test,
): object {
  const stated = problem.tests.find((test) => test.name === name)?.validatorArgs ?? {};
  const byValidator = problem.validators.flatMap(({ name: validatorName }) => {
    const args = unlessEmpty(stated[validatorName] ?? stated["*"] ?? []);
    return args ? [[validName(validatorName), args]] : [];
  });
  const { subtask } = withinGroup(problem, group);
  if (subtask) byValidator.push([SPEC_VALIDATOR, ["--max", JSON.stringify(subtask.max)]]);
  return {
    args: unlessEmpty(startOf(given).args),
    input_validator_args: byValidator.length > 0 ? Object.fromEntries(byValidator) : undefined,
    output_validator_args: unlessEmpty(validator.argsFor(expected)),
  };
}

/** A test's bytes are what was judged, so they are fixed only where that cannot change a verdict. */
function strictText(problem: Problem, test: Test, part: "input" | "answer", fixable: boolean): Data {
  const bytes = readAll(test[part]);
  const fixed = asUnixText(bytes);
  if (isUtf8(bytes) && fixed.equals(bytes)) return test[part];
  const marked = bytes.toString("hex", 0, 3) === "efbbbf";
  if (isUtf8(bytes) && fixable && !marked) return fixed;
  throw new UsageError(
    `${problem.folder}: the ${part} of test ${test.name} is not as a package needs it; make it UTF-8 with no byte-order mark, with LF after every line`,
  );
}

function shownFiles({ folder }: Problem, { name }: Test, stem: string): PackageFile[] {
  return SHOWN.flatMap((extension): PackageFile[] => {
    const path = join(folder ?? "", "data", name + extension);
    return existsSync(path) ? [[stem + extension, asUnixText(readFileSync(path))]] : [];
  });
}

/** A package is run in the order of its names, so a number in front keeps ours. */
function numbered(at: number, count: number, name: string): string {
  const own = validName(name.replace(/^(sample|secret)\//, "").replace(/[/.]/g, "-"));
  return `${String(at + 1).padStart(String(count).length, "0")}-${own.slice(0, 200)}`;
}

function unlessEmpty(list: string[]): string[] | undefined {
  return list.length > 0 ? list : undefined;
}
