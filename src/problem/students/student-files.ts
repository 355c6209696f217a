// The files of the folder that students get. It is built from a list of what they may see, never by copying.

import { isAbsolute } from "node:path";
import { UsageError } from "../../errors.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import type { ProblemLimits } from "../../program/program.js";
import type { NamedSource } from "../../program/source.js";
import { sourcesOf } from "../../program/unit/unit-file.js";
import { bytesOf } from "../../store/content.js";
import { hashData, sizeOf } from "../../store/data.js";
import { counted } from "../../text.js";
import { type PackageFile, textFile, validName, yamlFile } from "../export/package-files.js";
import type { Warn } from "../folder-entries.js";
import type { Checking, Problem } from "../problem.js";
import { checkingPrograms } from "../programs.js";
import { SETTING_LIST } from "../settings/settings.js";
import type { Test } from "../test.js";
import { SHOWN_TESTS } from "./shown-tests.js";
import type { ShownTests } from "./shown-tests-schema.js";
import { STARTER, starterFiles } from "./starter-files.js";

/** They decide the secret tests or the score; or they are written from the resolved problem. */
const NOT_COPIED = /^(seed|scoring|checker-style|compare|pattern|(\w+-)?tolerance)$/;

export function studentFiles(
  problem: Problem,
  tests: Test[],
  limits: ProblemLimits,
  warn: Warn,
): PackageFile[] {
  const { checking, languages, settings } = problem;
  const copied = SETTING_LIST.filter(({ key, isPath }) => !isPath && !NOT_COPIED.test(key));
  const files = [
    yamlFile("verdict.yaml", {
      ...Object.fromEntries(copied.map(({ key, name }) => [key, settings[name]])),
      "time-limit": limits.timeMs / 1000,
      "memory-limit": limits.memoryMiB,
      habits: problem.keyboard ? "allow" : "strict",
      scoring: "tests",
      starter: problem.starter && STARTER,
      ...checkingSettings(checking),
      ...(Object.keys(languages).length > 0 && { languages }),
    }),
    ...testFiles(problem, tests, limits),
    ...Object.entries(problem.include).flatMap(([language, included]) =>
      included.map(({ path, bytes }): PackageFile => [`include/${language}/${path}`, bytes]),
    ),
    ...checkingPrograms(checking).flatMap((source, at) =>
      checkerFiles(problem, at === 0 ? checking.kind : "checker", source, warn),
    ),
  ];
  for (const [key, { command }] of Object.entries(languages)) {
    if (command && isAbsolute(command))
      warn(
        `verdict.yaml: languages.${key}.command is ${command}, which students may not have; name it without a path`,
      );
  }
  return files;
}

export function testFiles(
  { name, checking, reference, unitFiles = {}, commands = {}, starter }: Problem,
  tests: Test[],
  limits: ProblemLimits,
): PackageFile[] {
  const taken = new Set<string>();
  const files: PackageFile[] = [];
  const listed = tests.map(({ name, group, origin, input, answer, unprompted, given, expected }) => {
    const parts = name.replace(/^tests\//, "").split("/");
    let stem = `tests/${parts.map(validName).join("/").slice(0, 200)}`;
    while (taken.has(stem.toLowerCase())) stem += "_";
    taken.add(stem.toLowerCase());
    files.push([`${stem}.in`, input], [`${stem}.ans`, unprompted ?? answer]);
    const compare = expected.compare ?? (checking.kind === "compare" ? checking.rules : undefined);
    const place = { name, group, written: origin === "written", input: `${stem}.in`, answer: `${stem}.ans` };
    return { ...place, given, expected: { ...expected, compare } };
  });
  const used = Object.entries(unitFiles).filter(([key]) =>
    tests.some(({ given }) => given.kind === "unit" && given.file === key),
  );
  const solution = starter
    ? (reference?.files ?? []).flatMap(({ bytes }) => (bytes.length > 0 ? bytes : []))
    : solutionOf(reference);
  for (const [, unit] of used) {
    const copy = sourcesOf(unit.files).find(({ bytes }) => solution.some((own) => own.equals(bytes)));
    if (copy)
      throw new UsageError(
        `${unit.path}: students need ${copy.path} to run it, but that is the reference; make the tests work without it, or remove their show: true`,
      );
  }
  // For students to read. The tests run from the list's own copy.
  for (const [path, content] of new Map(used.map(([, { path, files }]) => [path, files[path] ?? ""])))
    files.push([`unit-tests/${path.replace(NOTEBOOK, "$&.txt")}`, bytesOf(content)]);
  const run = Object.entries(commands).filter(([key]) =>
    tests.some(({ given }) => given.kind === "command" && given.command === key),
  );
  for (const [, command] of run) {
    const copy = sourcesOf(command.files).find(({ bytes }) => solution.some((own) => own.equals(bytes)));
    if (copy)
      throw new UsageError(
        `${copy.path}: students need it to run "${command.run}", but it is the reference; take it out of files, or remove show: true`,
      );
  }
  const { files: given = [], layout, needs } = starter ? starterFiles(starter) : {};
  const list: ShownTests = {
    schemaVersion: 2,
    name,
    outputLimitMiB: limits.outputBytes / 2 ** 20,
    ...(checking.kind !== "compare" && { passes: checking.passes }),
    tests: listed,
    ...(used.length > 0 && { unitFiles: Object.fromEntries(used) }),
    ...(run.length > 0 && { commands: Object.fromEntries(run) }),
    ...{ layout, needs },
  };
  return [...files, ...given, textFile(SHOWN_TESTS, [JSON.stringify(list, null, 2)])];
}

/** The reference's entry, or all of its files if it has none. Its other files may be libraries that anyone may see. */
function solutionOf(reference: Problem["reference"]): Buffer[] {
  const files = reference?.files.filter(({ path }) => path === (reference.entry ?? path)) ?? [];
  return files.flatMap(({ bytes }) => (bytes.length > 0 ? [bytes] : []));
}

function checkingSettings(checking: Checking): object {
  if (checking.kind !== "compare")
    return {
      [checking.kind]: checking.kind,
      "checker-style": checking.style,
      ...(checking.checker && { checker: "checker" }),
    };
  return { compare: checking.rules.mode, pattern: checking.rules.pattern ?? undefined };
}

function checkerFiles(problem: Problem, kind: string, source: NamedSource, warn: Warn): PackageFile[] {
  const own = [...source.files, ...(source.data ?? [])];
  const secrets = [
    ...solutionOf(problem.reference),
    ...problem.tests.flatMap(({ sample, input, answer }) => (sample ? [] : [input, answer ?? input])),
  ];
  const leak = own.find(({ bytes }) =>
    secrets.some(
      (data) => bytes.length > 0 && sizeOf(data) === bytes.length && hashData(data) === hashData(bytes),
    ),
  );
  if (leak) {
    throw new UsageError(
      `${source.path}: students need the ${kind}, but its file ${leak.path} is the reference or a secret test; make it work without that file`,
    );
  }
  const names = own.map(({ path }) => path).join(", ");
  warn(`${source.path}: students get the ${kind}'s source; check that it gives no solution away: ${names}`);
  return own.map(({ path, bytes }) => [`${kind}/${path}`, bytes]);
}

export function studentReadme(name: string, tests: number): PackageFile {
  return textFile("README.md", [
    `# ${name}: check your work`,
    "",
    "With verdict installed, run this in this folder. Name the file or folder that you will hand in:",
    "",
    "    verdict test . path/to/your-solution",
    "",
    `It runs ${counted(tests, "test")} just as grading will, and shows each difference. With \`--watch\` it runs`,
    "again whenever you save. Grading may use more tests, so try other inputs too.",
    "",
    `The tests' inputs and answers are in \`tests/\`, and their arguments and files in \`${SHOWN_TESTS}\`.`,
  ]);
}
