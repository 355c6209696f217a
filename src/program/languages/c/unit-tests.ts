// Builds and runs GoogleTest tests with a submission.

import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { JudgeError } from "../../../errors.js";
import { assetText } from "../../assets.js";
import { blanked } from "../../lexer.js";
import { asArgument, type BuildContext } from "../../recipe.js";
import { edited, fileOf, type SourceFile, textOf } from "../../source.js";
import { expectedAs } from "../../unit/compile-errors.js";
import type { UnitFramework } from "../../unit/unit-file.js";
import { LINK_FAILED } from "./compile.js";
import { changesToFramework, testedFunctions, undefinedIn, withEqualityHeard } from "./unit-cheats.js";
import { isVendored } from "./vendored.js";

const HARNESS = "verdict-unit.cpp";
const OBJECT = "verdict-unit.o";

const DEFINES_TESTS = /^\s*(TYPED_)?TEST(_[FP])?\s*\(/m;

export const googleTest: UnitFramework = {
  name: "GoogleTest",
  install: "it (apt install libgtest-dev libgmock-dev)",
  packages: { "/usr/include/gtest": "libgtest-dev", "/usr/include/gmock": "libgmock-dev" },
  isUsedBy: (text) => /#\s*include\s*[<"]([^>"\n]*\/)?g(test|mock)(\/|\.h)/.test(text),
  settings: /(^|\/)g(test|mock)\//,
  startMs: 200,
  find({ path }, own) {
    const needed = textOf(own.filter((file) => !isVendored(file))).includes("gmock/")
      ? ["gmock", "gtest"]
      : ["gtest"];
    const folder = [dirname(dirname(path)), "/usr/local", "/usr"]
      .map((prefix) => join(prefix, "include"))
      .find((each) => needed.every((name) => existsSync(join(each, name, `${name}.h`))));
    return folder ? needed : null;
  },
  testedIn: testedFunctions,
  withHarness: ({ student, teacher, starter, isCode, installed, tested }, recipe) => ({
    files: student.map((file) =>
      isVendored(file) ? fileOf(file.path, "") : isCode(file) ? edited(file, withEqualityHeard) : file,
    ),
    objections: changesToFramework(
      student.filter((file) => isCode(file) && !isVendored(file)),
      textOf(teacher.filter(isCode)),
    ),
    lacks: undefinedIn([...student, ...(starter?.code ?? []), ...teacher].filter(isCode), tested),
    // A library's main function is linked only if the tests have none.
    flags: [
      ...[`${installed[0]}_main`, ...installed].map((name) => `-l${name}`),
      // Or the compiler would work out strlen("abc") by itself.
      ...tested.map((name) => `-fno-builtin-${name}`),
    ],
    async compile(context) {
      const files = { [HARNESS]: assetText(`unit/${HARNESS}`) };
      const argv = [context.toolchain.path, "-std=gnu++17", "-w", "-c", HARNESS, "-o", OBJECT];
      const folder = await context.shared({ files, argv });
      if (!folder)
        throw new JudgeError(`GoogleTest does not compile; install ${googleTest.install}, 1.10 or later`);
      copyFileSync(join(folder, OBJECT), join(context.folder, OBJECT));
      const flags = [...context.flags, ...(await libraryHeaders(context, tested))];
      const { code = [], others = [] } = starter ?? {};
      const vendored = [...teacher, ...student, ...code, ...others].filter(isVendored).map(pathOf);
      for (const path of vendored) pointToInstalled(context.folder, path);
      const helpers = others.filter((file) => isTestHelper(file) && !isVendored(file));
      const sources = [...context.sources.filter((path) => !vendored.includes(path)), ...helpers.map(pathOf)];
      return compileUsed([...student, ...code], (left) =>
        recipe.compile({
          ...context,
          flags,
          sources: [...sources.filter((path) => !left.includes(path)), OBJECT],
        }),
      );
    },
  }),
  select: (ids) => [
    `--gtest_filter=${[...new Set(ids.map((id) => id.replace(/(\..*\/).*/, "$1*")))].join(":")}`,
  ],
  explainErrors,
};

/** The program's own tests and tools need not build with these tests. `compile` is given the paths to leave out. */
async function compileUsed(
  program: SourceFile[],
  compile: (left: string[]) => Promise<string | null>,
): Promise<string | null> {
  const having = (pattern: RegExp) =>
    program.filter((file) => pattern.test(blanked(textOf(file)))).map(pathOf);
  const [tests, tools] = [having(DEFINES_TESTS), having(/\bunused_main_\d/)];
  const output = await compile(tests);
  if (output === null) return null;
  const isBlamed = tools.some((path) => output.includes(`${posix.basename(path)}:`));
  if (isBlamed && program.length > 1 && (await compile([...tests, ...tools])) === null) return null;
  // The solution may be in one file with its tests.
  return tests.length > 0 && LINK_FAILED.test(output) ? compile([]) : output;
}

function isTestHelper(file: SourceFile): boolean {
  const code = textOf(file);
  return (
    /\.c(c|pp|xx)$/.test(file.path) &&
    googleTest.isUsedBy(code) &&
    !DEFINES_TESTS.test(code) &&
    !/\bmain\s*\(/.test(code)
  );
}

function pathOf({ path }: SourceFile): string {
  return asArgument(path);
}

function pointToInstalled(folder: string, path: string): void {
  const [, name, rest] =
    /(?:^|.*\/)(gtest|gmock)\/(.*\.h)$/.exec(path) ?? /(?=(gtest|gmock))(\w+\.h)$/.exec(path) ?? [];
  if (name) writeFileSync(join(folder, path), `#include <${name}/${rest}>\n`);
}

/**
 * A test knows `strlen` as the C library declares it. A definition that does not see that declaration gets another
 * name for the linker, and the library's would answer. So where a tested name is the library's, all files see it.
 */
async function libraryHeaders(
  { shared, toolchain }: BuildContext,
  tested: readonly string[],
): Promise<string[]> {
  if (tested.length === 0) return [];
  const flags = ["ctype.h", "math.h", "stdio.h", "stdlib.h", "string.h"].flatMap((name) => [
    "-include",
    name,
  ]);
  const files = { "names.cpp": tested.map((name) => `typedef int ${name};\n`).join("") };
  const areFree = await shared({ files, argv: [toolchain.path, ...flags, "-c", "names.cpp"] });
  return areFree ? [] : flags;
}

/** GCC's and Clang's words for a name that the submission lacks, or declares in another way. */
const FAULTS: [RegExp, string][] = [
  [
    /'(?:const )?(?:class |struct )?(?<owner>[^']+)'(?: \{aka .*?\})? has no member named '(?<name>\w+)'/,
    "is missing",
  ],
  [/no member named '(?<name>\w+)' in (?:namespace )?'(?<owner>[^']+)'/, "is missing"],
  [/'(?<name>\w+)' is not a member of '(?<owner>[^']+)'/, "is missing"],
  [/'(?<name>\w+)' (?:was not declared|has not been declared|does not name a type)/, "is missing"],
  [/(?:undeclared identifier|unknown type name) '(?<name>\w+)'/, "is missing"],
  [
    /undefined reference to `(?<call>[^']*?(?<name>\w+)(?:\[abi:\w+\])?(?:\(.*)?)'/,
    "is declared but not defined",
  ],
  [
    /no matching (?:member )?function for call to '(?<call>[^'(]*?(?<name>\w+)(?:\(.*)?)'/,
    "takes other arguments",
  ],
  [/too (?:few|many) arguments to function '[^'(]*?(?<name>\w+)\(/, "takes other arguments"],
  [/'[^'(]*?(?<name>\w+)(?:\(.*)?' is (?:a )?(?:private|protected)/, "is not public"],
  [/no match for '(?<name>operator[^']+)'/, "is missing"],
  [/fatal error: '?(?<name>[\w./-]+)'?(?:: No such file| file not found)/, "is missing"],
];

function explainErrors(output: string, signatures: readonly string[]): string[] {
  const lines = output.replace(/[‘’]/g, "'").split("\n");
  // A quoted line of source is indented.
  const errors = lines.flatMap((line, at) => (/^\S.*(error: |undefined reference)/.test(line) ? at : []));
  const named = errors.flatMap((at) => {
    for (const [pattern, fault] of FAULTS) {
      const { owner, name, call } = pattern.exec(lines[at] ?? "")?.groups ?? {};
      if (name)
        return `the tests need ${call ?? (owner ? `${owner}::${name}` : name)}, which ${fault}${expectedAs(name, signatures)}`;
    }
    return [];
  });
  // What could not be declared is then missing too: the tests' own variables.
  const known = named.filter((line) => /; expected: |::|need [A-Z]|\.\w+, which/.test(line));
  if (named.length > 0) return known.length > 0 ? known : named.slice(0, 1);
  const called = new Set(
    lines.flatMap((line) => (/^\s+\d+ \|/.test(line) && line.match(/\w+(?=\s*\()/g)) || []),
  );
  const expected = [...called].map((name) => expectedAs(name, signatures)).join("");
  return expected ? [`the types in your code do not fit the tests${expected}`] : [];
}
