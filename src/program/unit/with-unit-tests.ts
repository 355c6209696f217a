// Joins a submission with the teacher's unit tests and their harness.

import { JudgeError } from "../../errors.js";
import { provides, withoutMain } from "../build/included.js";
import { pathsClash } from "../identify/data-files.js";
import type { Language } from "../language.js";
import type { Plan, Recipe, Toolchain } from "../recipe.js";
import { isPartOf, isSourceOf, type Source, type SourceFile } from "../source.js";
import { hasFiles, overlaid, type Starter } from "../starter/starter.js";
import { expectedAs } from "./compile-errors.js";
import { importedBy, isTwin, placed } from "./placement.js";
import { sourcesOf, type UnitFile, type UnitFramework } from "./unit-file.js";

const HARNESS_NAME = /(^|\/)verdict[-_]|(^|\/)Verdict[A-Z]/;

/** A submission joined with a file of unit tests and its harness. With a starter, `source` is already laid over it. */
export function withUnitTests(
  source: Source,
  unit: UnitFile,
  options: { include?: SourceFile[]; starter?: Starter },
  language: Language,
  toolchain: Toolchain,
): Plan {
  const framework = frameworkOf(unit, { [unit.language]: language });
  const laid = hasFiles(options.starter) ? options.starter : undefined;
  const teacher = overlaid(options.include ?? [], sourcesOf(unit.files));
  const test = teacher.find(({ path }) => path === unit.path) as SourceFile;
  const given = new Set(laid?.files.map(({ path }) => path));
  const isFixed = ({ path }: SourceFile): boolean => given.has(path) && !laid?.own.includes(path);
  const installed = framework.find(toolchain, [...teacher, ...(laid?.files ?? [])], laid?.dependencies);
  if (!installed)
    throw new JudgeError(`the tests need ${framework.name}, which is missing; install ${framework.install}`);

  const isCode = ({ path }: SourceFile): boolean => isPartOf(language, path);
  const code = teacher.filter(isCode);
  const isFree = ({ path }: SourceFile): boolean =>
    (given.has(path) || !(framework.settings.test(path) || HARNESS_NAME.test(path))) &&
    !teacher.some((file) => pathsClash(path, file.path));
  const isKept = (file: SourceFile): boolean =>
    isFree(file) && (!!laid || !code.some(({ path }) => isTwin(path, file.path, unit.path, language)));
  const imported = importedBy(code, framework, language, toolchain);
  const kept = source.files.filter(isKept);
  const all = (laid ? kept : placed(kept, teacher, unit.paths, imported, language).filter(isFree)).map(
    (file, at) => withoutMain(file, `unused_main_${at}`, test, language),
  );
  const [student, fixed] = [all.filter((file) => !isFixed(file)), all.filter(isFixed)];
  const others = source.data?.filter(isKept) ?? [];

  const { program } = language;
  const { isNumbered, runsInOwnFolder, tested = [] } = unit;
  const starter = laid && { code: fixed, others, dependencies: laid.dependencies };
  const harness = framework.withHarness(
    { test: test.path, teacher, student, starter, isCode, installed, tested, isNumbered, runsInOwnFolder },
    program,
  );
  const { files, start, compile = program.compile, flags = [], objections = [], lacks = [] } = harness;
  const sources = student.filter(({ path }) => isSourceOf(language, path));
  const wanted = [...imported.always, ...imported.maybe];
  // A script's syntax is checked from here, so a file that the tests do not use may be unfinished.
  const entry =
    sources.find((file) => wanted.some((path) => provides(file, path))) ??
    (laid ? test : (sources[0] ?? test));
  const data = others.filter((file) => !files.some(({ path }) => pathsClash(file.path, path)));
  const checked: Recipe["compile"] = async (context) => {
    if (context.isSelfTest) return program.compile(context);
    if (objections.length > 0) return objections.join("\n");
    const errors = lacks.map(
      (name) =>
        `${student[0]?.path ?? test.path}:1: error: the tests need your own ${name}, which is missing${expectedAs(name, unit.signatures)}`,
    );
    return (await compile(context)) ?? (errors.join("\n") || null);
  };
  return {
    source: { language: unit.language, files: [...files, ...fixed, ...teacher], data, entry: entry.path },
    recipe: { ...program, flags: [...program.flags, ...flags], start, compile: checked },
  };
}

export function frameworkOf(unit: UnitFile, languages: Readonly<Record<string, Language>>): UnitFramework {
  const found = languages[unit.language]?.unitFrameworks?.find(({ name }) => name === unit.framework);
  if (!found)
    throw new JudgeError(`there is no unit-test framework "${unit.framework}" for ${unit.language}`);
  return found;
}
