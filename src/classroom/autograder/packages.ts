// Works out which Ubuntu packages an autograder needs. Each line is a command or a path, and the package that has it.

import type { Problem } from "../../problem/problem.js";
import { stepsOf } from "../../problem/test.js";
import { BUILT_IN, languagesWith } from "../../program/languages.js";
import { textOf } from "../../program/source.js";
import { sourcesOf } from "../../program/unit/unit-file.js";
import { frameworkOf } from "../../program/unit/with-unit-tests.js";
import type { Course } from "../policy/course.js";
import { programsOf } from "./files.js";

const UBUNTU_PACKAGES = new Map(
  Object.values(BUILT_IN).flatMap(({ tools: { packages = {} } }) => Object.entries(packages)),
);

/** Ubuntu names each one's package after it. A problem that needs another fails in `setup.sh`, not for a student. */
const PYTHON_LIBRARIES = "numpy pandas matplotlib scipy sympy sklearn networkx seaborn PIL".split(" ");

const JDK = `javac ${UBUNTU_PACKAGES.get("javac")}`;

/** What a test command may start, and the lines that install it. */
const TOOLS: Readonly<Record<string, string[]>> = {
  ...Object.fromEntries(
    "make g++ clang clang-format valgrind gdb git bats jq bc expect ruby python3 pylint flake8 mypy"
      .split(" ")
      .map((name) => [name, [`${name} ${name}`]]),
  ),
  "clang++": ["clang++ clang"],
  cmake: ["cmake cmake", "make make", "g++ g++"],
  cargo: ["cargo cargo"],
  python: ["python python-is-python3"],
  pytest: ["/usr/lib/python3/dist-packages/pytest python3-pytest"],
  gtest: ["/usr/include/gtest libgtest-dev"],
  java: [JDK],
  javac: [JDK],
  mvn: [JDK, "mvn maven"],
  ant: [JDK, "ant ant"],
};
/** The files through which a command starts other tools. */
const SCRIPT = /(^|\/)((GNU)?makefile|CMakeLists\.txt|package\.json|run_autograder)$|\.(mk|(ba)?sh)$/i;

/** For the students' languages, the problem's own programs, and the sandbox's supervisor, which is in C. */
export function packagesFor(problem: Problem, course: Course): { packages: string[]; unknown: string[] } {
  const languages = languagesWith(problem.languages);
  const own = [
    ...programsOf(problem),
    ...problem.validators.map((validator) => (validator.kind === "program" ? validator.source : null)),
    ...problem.submissions.map(({ source, permitted }) => (permitted.join() === "AC" ? source : null)),
  ];
  const students =
    course.allowedLanguages ??
    Object.entries(languages).flatMap(([key, { tools, isOptional, setting }]) =>
      tools.obsolete || (isOptional && !setting) ? [] : key,
    );
  const keys = [...students, ...own.flatMap((source) => source?.language ?? [])];
  const commands = [...new Set(["gcc", ...keys.flatMap((key) => languages[key]?.tools.commands[0] ?? [])])];
  const isThere = (command: string): boolean =>
    [process.execPath, "/bin/sh"].includes(command) || command.startsWith(".");
  const frameworks = Object.values(problem.unitFiles ?? {}).flatMap((file) =>
    Object.entries(frameworkOf(file, languages).packages).map((pair) => pair.join(" ")),
  );
  // Any student may hand in a notebook.
  for (const key of keys)
    frameworks.push(...Object.entries(languages[key]?.extra?.packages ?? {}).map((pair) => pair.join(" ")));
  const code = JSON.stringify([
    own.flatMap((source) => source?.files.map(textOf) ?? []),
    problem.unitFiles,
    problem.starter?.files.map(textOf),
    Object.values(problem.commands ?? {}).map(({ files }) => files),
    problem.tests.map(({ given }) => stepsOf(given)),
  ]);
  for (const name of keys.includes("python") ? PYTHON_LIBRARIES : []) {
    if (new RegExp(`(from|import[\\w ,]*) ${name}\\b`).test(code))
      frameworks.push(`/usr/lib/python3/dist-packages/${name} python3-${name.toLowerCase()}`);
  }
  if (problem.project.make) frameworks.push("make make");
  const tools = commands.flatMap((command) =>
    UBUNTU_PACKAGES.has(command) ? `${command} ${UBUNTU_PACKAGES.get(command)}` : [],
  );
  return {
    packages: [...new Set([...tools, ...frameworks, ...toolsNamed(problem)])],
    unknown: commands.filter((command) => !UBUNTU_PACKAGES.has(command) && !isThere(command)),
  };
}

/** As far as the commands and their scripts name them. */
function toolsNamed({ commands = {}, starter }: Problem): string[] {
  const texts = Object.values(commands).flatMap(({ run, files }) => {
    const scripts = [...(starter?.files ?? []), ...sourcesOf(files)].filter(({ path }) => SCRIPT.test(path));
    return [run, ...scripts.map(textOf)];
  });
  const words = new Set(
    texts
      .join("\n")
      .toLowerCase()
      .match(/[\w+]+(-format)?/g),
  );
  return Object.entries(TOOLS).flatMap(([word, lines]) => (words.has(word) ? lines : []));
}

/** Ubuntu 22.04's default JDK is 11, and another package may have brought it. So we ask for a newer one by its path. */
export function withCurrentJdk(line: string, ownVersion = ""): string {
  const version = Number(/\d+/.exec(ownVersion)?.[0]) > 21 ? 25 : 21;
  return line === JDK
    ? `/usr/lib/jvm/java-${version}-openjdk-*/bin/javac openjdk-${version}-jdk-headless`
    : line;
}
