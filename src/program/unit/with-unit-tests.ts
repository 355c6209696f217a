// Joins a submission with the teacher's unit tests and their harness.

import { posix } from "node:path";
import { JudgeError } from "../../errors.js";
import { provides, withoutMain } from "../build/included.js";
import { pathsClash } from "../identify/data-files.js";
import type { Language } from "../language.js";
import type { Plan, Recipe, Toolchain } from "../recipe.js";
import { isPartOf, isSourceOf, type Source, type SourceFile, textOf } from "../source.js";
import { expectedAs } from "./compile-errors.js";
import { whereTestsLook } from "./placement.js";
import { sourcesOf, type UnitFile, type UnitFramework } from "./unit-file.js";

/** A submission joined with a file of unit tests and its harness. */
export function withUnitTests(
  source: Source,
  unit: UnitFile,
  include: SourceFile[],
  language: Language,
  toolchain: Toolchain,
): Plan {
  const framework = frameworkOf(unit, { [unit.language]: language });
  const own = sourcesOf(unit.files);
  const teacher = [...own, ...include.filter(({ path }) => !own.some((file) => pathsClash(path, file.path)))];
  const installed = framework.find(toolchain, teacher);
  if (!installed)
    throw new JudgeError(`the tests need ${framework.name}, which is missing; install ${framework.install}`);

  const isCode = ({ path }: SourceFile): boolean => isPartOf(language, path);
  const code = teacher.filter(isCode);
  const isFree = ({ path }: SourceFile): boolean =>
    !framework.settings.test(path) &&
    !/(^|\/)verdict[-_]|(^|\/)Verdict[A-Z]/.test(path) &&
    !teacher.some((file) => pathsClash(path, file.path));
  const isOwn = (file: SourceFile): boolean =>
    isFree(file) && !code.some(({ path }) => isTwin(path, file.path, unit.path, language));
  const test = own.find(({ path }) => path === unit.path) as SourceFile;
  const imports = (find: UnitFramework["mayImport"]): string[] =>
    code.flatMap((file) =>
      (find?.(textOf(file), toolchain) ?? []).map((name) =>
        posix.join(name.startsWith(".") ? posix.dirname(file.path) : ".", name),
      ),
    );
  const [always = [], maybe = []] = [language.syntax.localImports, framework.mayImport].map((find) =>
    imports(find).filter((path) => !framework.settings.test(path)),
  );
  const student = whereTestsLook(source.files.filter(isOwn), teacher, { always, maybe }, language)
    .filter(isFree)
    .map((file, at) => withoutMain(file, `unused_main_${at}`, test, language));

  const { program } = language;
  const { isNumbered, runsInOwnFolder } = unit;
  const parts = {
    isNumbered,
    runsInOwnFolder,
    test: test.path,
    teacher,
    student,
    isCode,
    installed,
    tested: unit.tested ?? [],
  };
  const harness = framework.withHarness(parts, program);
  const { files, start, compile = program.compile, flags = [], objections = [], lacks = [] } = harness;
  const sources = student.filter(({ path }) => isSourceOf(language, path));
  // A script's syntax is checked from here, so a file that the tests do not use may be unfinished.
  const entry =
    sources.find((file) => [...always, ...maybe].some((path) => provides(file, path))) ?? sources[0] ?? test;
  const data = source.data?.filter(
    (file) => isOwn(file) && !files.some(({ path }) => pathsClash(path, file.path)),
  );
  const checked: Recipe["compile"] = async (context) => {
    if (context.isSelfTest) return compile(context);
    if (objections.length > 0) return objections.join("\n");
    const errors = lacks.map(
      (name) =>
        `${student[0]?.path ?? test.path}:1: error: the tests need your own ${name}, which is missing${expectedAs(name, unit.signatures)}`,
    );
    return (await compile(context)) ?? (errors.join("\n") || null);
  };
  return {
    source: { language: unit.language, files: [...files, ...teacher], data, entry: entry.path },
    recipe: { ...program, flags: [...program.flags, ...flags], start, compile: checked },
  };
}

export function frameworkOf(unit: UnitFile, languages: Readonly<Record<string, Language>>): UnitFramework {
  const found = languages[unit.language]?.unitFrameworks?.find(({ name }) => name === unit.framework);
  if (!found)
    throw new JudgeError(`there is no unit-test framework "${unit.framework}" for ${unit.language}`);
  return found;
}

/** A student's copy of the test file, in any folder; or of any source, where all the files are compiled together. */
function isTwin(teachers: string, students: string, test: string, { syntax }: Language): boolean {
  return (teachers === test || !!syntax.main) && posix.basename(teachers) === posix.basename(students);
}
