// Builds and runs JUnit tests with a submission.

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter, isAbsolute, join, posix } from "node:path";
import { assetFile } from "../../assets.js";
import { writeFiles } from "../../build/write-files.js";
import { blanked, captured, replaceInCode, withoutCommentsAndStrings } from "../../lexer.js";
import { asArgument, type BuildContext } from "../../recipe.js";
import { fileOf, type SourceFile, textOf } from "../../source.js";
import type { Dependency, UnitFramework, UnitParts, UnitProgram } from "../../unit/unit-file.js";
import { foldersAbove, harnessBuild, jarsIn, javac } from "./compile.js";
import { importsIn, PACKAGE } from "./declared.js";
import { classesIn, inPlaceOfJudges, testedClasses, withEqualityHeard } from "./unit-cheats.js";
import { explainErrors } from "./unit-errors.js";

const SYSTEM_JARS = "/usr/share/java";
const CODE = /\.(java|jar|class)$/i;

const JUNIT_4_RUNNER = "org/junit/runner/JUnitCore.class";
const JUNIT_4 = ["junit4", "hamcrest"];
const JUNIT_5 = [
  ...["launcher", "engine", "commons"].map((name) => `junit-platform-${name}`),
  ...["api", "engine", "params"].map((name) => `junit-jupiter-${name}`),
  ...["opentest4j", "apiguardian-api", "univocity-parsers", "opentest4j-reporting-events"],
];
/** Installed libraries that tests get if they import them. */
const LIBRARIES = {
  "org.assertj": ["assertj-core", "byte-buddy"],
  "org.mockito": ["mockito-core", "byte-buddy", "byte-buddy-agent", "objenesis"],
  "org.hamcrest": ["hamcrest"],
  "org.junit.Assert": JUNIT_4,
};

const shared = {
  settings: /(^|\/)(junit-platform\.properties$|META-INF\/services\/|module-info\.java$)/,
  startMs: 4000,
  explainErrors,
  testedIn: testedClasses,
} satisfies Partial<UnitFramework>;

export const javaFrameworks: UnitFramework[] = [
  {
    ...shared,
    name: "JUnit 5",
    install: "it (apt install junit5), or put junit-platform-console-standalone.jar in the problem's folder",
    packages: {
      [jarOf("junit-platform-launcher")]: "junit5",
      [jarOf("assertj-core")]: "libassertj-core-java",
    },
    isUsedBy: (text) => /\borg\.junit\.jupiter\.(api\.(\*|Test|RepeatedTest)|params\.)/.test(text),
    find(_, files, dependencies) {
      const own = withJars(files, dependencies);
      const jars = jarsFor(own, "org/junit/platform/launcher/Launcher.class", JUNIT_5);
      const older = hasJUnit4Tests(own) ? jarsFor(own, JUNIT_4_RUNNER, JUNIT_4) : [];
      return jars && [...new Set([...jars, ...(older ?? [])])];
    },
    withHarness: (parts) =>
      withHarness(["VerdictJUnit5", ...(hasJUnit4Tests(parts.teacher) ? ["VerdictJUnit4"] : [])], parts),
  },
  {
    ...shared,
    name: "JUnit 4",
    install: "it (apt install junit4), or put its jar and Hamcrest's in the problem's folder",
    packages: { [jarOf("junit4")]: "junit4", [jarOf("assertj-core")]: "libassertj-core-java" },
    isUsedBy: (text) => /\b(org\.junit|junit\.framework)\./.test(text),
    find: (_, files, dependencies) => jarsFor(withJars(files, dependencies), JUNIT_4_RUNNER, JUNIT_4),
    withHarness: (parts) => withHarness(["VerdictJUnit4"], parts),
  },
];

function hasJUnit4Tests(files: readonly SourceFile[]): boolean {
  const code = blanked(textOf(files.filter(({ path }) => path.endsWith(".java"))));
  return /\borg\.junit\.(Test\b|\*)|\bjunit\.framework\.(TestCase\s*;|\*)/.test(code);
}

/** The starter's jars lie outside the build, so their paths are absolute. */
function withJars(files: readonly SourceFile[], dependencies: readonly Dependency[] = []): SourceFile[] {
  const jars = dependencies.filter(({ path }) => /\.jar$/i.test(path));
  return [...files, ...jars.map(({ onDisk }) => ({ path: onDisk, bytes: readFileSync(onDisk) }))];
}

function jarOf(name: string): string {
  return `${SYSTEM_JARS}/${name}.jar`;
}

/** The installed jars to use. The teacher's own copy of the framework is known by a name in its directory. */
function jarsFor(own: readonly SourceFile[], runner: string, names: string[]): string[] | null {
  const jars = own.filter(({ path }) => /\.jar$/i.test(path));
  const isOwn = jars.some(({ bytes }) => bytes.includes(runner));
  if (!isOwn && !existsSync(jarOf(names[0] ?? ""))) return null;
  const text = textOf(own.filter(({ path }) => path.endsWith(".java")));
  const libraries = Object.entries(LIBRARIES).flatMap(([name, needed]) =>
    text.includes(name) && !jars.some(({ bytes }) => bytes.includes(name.replaceAll(".", "/"))) ? needed : [],
  );
  const system = [...new Set([...(isOwn ? [] : names), ...libraries])].map(jarOf).filter(existsSync);
  return [...system, ...jars.map(({ path }) => path).filter(isAbsolute)];
}

function withHarness(runners: string[], parts: UnitParts): UnitProgram {
  const { test, teacher, starter, installed, tested } = parts;
  const code = withoutCommentsAndStrings(textOf(teacher.filter(({ path }) => path === test)));
  const home = PACKAGE.exec(code)?.[1];
  const classes = captured(code, /\bclass\s+([\p{L}\w$]+)/gu).map((name) =>
    home ? `${home}.${name}` : name,
  );
  const harness = [
    assetFile("unit/VerdictReplies.java"),
    assetFile("unit/VerdictEquals.java"),
    ...runners.map((name) => assetFile(`unit/${name}.java`, `// ${installed.join(" ")}\n`)),
  ];
  const student = starter ? parts.student : inPackage(parts.student, home, code);
  const { code: fixed = [], others = [] } = starter ?? {};
  const foldersOf = (files: SourceFile[]) => files.flatMap(({ path }) => foldersAbove(path));
  // Data is found in the working folder only, where it can be seen which files a test reads.
  const data = [...teacher, ...others].filter(({ path }) => !CODE.test(path));
  const holdsCode = (folder: string): boolean =>
    foldersOf([...teacher, ...student, ...fixed, ...others].filter(({ path }) => CODE.test(path))).includes(
      folder,
    );
  const isTeachers = (jar: string): boolean => teacher.some(({ path }) => path === jar);
  // The framework comes first, so that no class of a student's stands in for one of its own.
  const classPathIn = (folder: string): string[] => {
    const jars = jarsIn(folder);
    const built = (paths: string[]): string[] => paths.map((path) => join(folder, path));
    const first = [...installed, ...built([...jars.filter(isTeachers), "."])];
    return [...new Set([...first, ...foldersOf(data), ...built(jars)])];
  };
  const tests = textOf(teacher.filter(({ path }) => path.endsWith(".java")));
  const defined = classesIn([...student, ...fixed, ...teacher]);
  // The starter's other tests are compiled only if these use them.
  const roots = starter
    ? [...student, ...fixed, ...others, ...teacher].flatMap(rootOf)
    : foldersOf([...teacher, ...student]);
  const onDemand = ["-sourcepath", [...new Set(roots)].join(delimiter)];
  return {
    files: [...student.map(withEqualityHeard), ...harness],
    objections: inPlaceOfJudges(student, tests, tested),
    lacks: tested.filter((name) => !defined.includes(name)),
    async compile(context) {
      for (const path of [...data.map(({ path }) => path), ...foldersOf(data)])
        if (!holdsCode(path)) rmSync(join(context.folder, path), { recursive: true, force: true });
      const flags = ["-Xdiags:verbose", "-nowarn", "-cp", classPathIn(context.folder).join(delimiter)];
      // The tests are in no module.
      const modules = [...student, ...fixed, ...others].flatMap(({ path }) =>
        path.endsWith("module-info.java") ? path : [],
      );
      const compiled = await compiledOnce(harness, installed, context);
      const own = compiled ? [] : harness.map(({ path }) => path);
      const left = [...modules, ...harness.map(({ path }) => path)];
      for (const path of left.filter((path) => !own.includes(path))) rmSync(join(context.folder, path));
      const javacWith = async (...args: string[]): Promise<string | null> => {
        // Before, for javac to find; and after, in place of any class of a student's with the same name.
        writeFiles(context.folder, compiled ?? []);
        const output = await javac(context, ...flags, ...args);
        writeFiles(context.folder, compiled ?? []);
        return output;
      };
      const sources = [...context.sources.filter((path) => !left.includes(path)), ...own];
      const output = await javacWith(...(starter ? onDemand : []), ...sources);
      // A file that the tests do not use, such as an unfinished Main, need not compile.
      const isBlamed = ({ path }: SourceFile): boolean => !!output?.includes(`${path}:`);
      const program = [...student, ...fixed];
      if (output === null || program.length < 2 || !program.some(isBlamed)) return output;
      const used = [test, ...own].map(asArgument);
      if ((await javacWith(...onDemand, ...used)) !== null) return output;
      // Tests that find every class by reflection compile with none, and would only say that one is missing.
      const built = readdirSync(context.folder, { recursive: true, encoding: "utf8" }).map((path) =>
        posix.basename(path),
      );
      return classesIn(student).some((name) => built.includes(`${name}.class`)) ? null : output;
    },
    start: (folder) => [
      "-ea",
      `-Dverdict.junit4=${runners.length > 1}`,
      "-cp",
      classPathIn(folder).join(delimiter),
      runners[0] ?? "",
      ...classes,
    ],
  };
}

/** With the system's JUnit, the harness is compiled once for all submissions. */
async function compiledOnce(
  harness: SourceFile[],
  jars: string[],
  context: BuildContext,
): Promise<SourceFile[] | null> {
  if (!jars[0]?.startsWith(`${SYSTEM_JARS}/junit`)) return null;
  const texts = Object.fromEntries(harness.map((file) => [file.path, textOf(file)]));
  const { files, argv } = harnessBuild(context.toolchain, texts);
  const system = jars.filter((jar) => jar.startsWith(SYSTEM_JARS)).join(delimiter);
  const folder = await context.shared({ files, argv: [...argv, ...context.flags, "-cp", system] });
  if (!folder) return null;
  const classes = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".class"),
  );
  return classes.map((path) => ({ path, bytes: readFileSync(join(folder, path)) }));
}

/** The folder that holds the top of a source's package. */
function rootOf(file: SourceFile): string[] {
  if (!file.path.endsWith(".java")) return [];
  const depth = PACKAGE.exec(blanked(textOf(file)))?.[1]?.split(".").length ?? 0;
  return [posix.join(".", ...file.path.split("/").slice(0, -depth - 1))];
}

/** An IDE puts a student's classes in a package of its own choice. If the tests do not name it, they move to the tests'. */
function inPackage(files: SourceFile[], home: string | undefined, test: string): SourceFile[] {
  const sources = files.filter(({ path }) => path.endsWith(".java"));
  const [own, another] = new Set(sources.map((file) => PACKAGE.exec(blanked(textOf(file)))?.[1] ?? ""));
  const imported = importsIn(test).flatMap((path) => /([\w.]+?)\.[A-Z*]/.exec(path)?.[1] ?? []);
  if (own === undefined || another !== undefined || own === (home ?? "") || imported.includes(own))
    return files;
  const names = sources.map(({ path }) => posix.parse(path).name);
  const wanted = imported.find((name) => names.some((each) => test.includes(`${name}.${each}`))) ?? home;
  const line = wanted ? `package ${wanted};` : "";
  return files.map((file) => {
    if (!sources.includes(file)) return file;
    const text = textOf(file);
    const moved = own ? replaceInCode(text, PACKAGE, line).replaceAll(`import ${own}.`, "//") : line + text;
    return fileOf(file.path, moved);
  });
}
