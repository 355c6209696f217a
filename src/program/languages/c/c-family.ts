// The definitions of C and C++.

import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { probeVersion } from "../../build/toolchain.js";
import type { Language, Syntax, Tools } from "../../language.js";
import { C_STYLE } from "../../lexer.js";
import { type Built, type Launch, PROGRAM, type Recipe } from "../../recipe.js";
import { fileOf } from "../../source.js";
import { callsIn } from "./calls/calls.js";
import { compileC, compileCpp, HEADERS } from "./compile.js";
import { C_GRAMMAR, CPP_GRAMMAR } from "./grammars.js";
import { includesIn } from "./includes.js";
import { native } from "./native.js";
import { withOwnHeaders } from "./own-headers.js";
import { readCrash } from "./sanitizer.js";
import { googleTest } from "./unit-tests.js";

const COMPILER = /(^|[/-])(gcc|g\+\+|clang(\+\+)?|cc|c\+\+)(-[\d.]+)?$/;
/** `#include "stdio.h"` is common, and is not the submission's to provide. */
const OWN_HEADER = /^(?!(std\w+|string|math|ctype|limits|assert|time)\.h|bits\/).+\.\w+$/;

const syntax: Syntax = {
  lexicon: C_STYLE,
  main: /\bmain\s*\(/,
  readsInput: /\b(scanf|getchar|gets|cin|stdin)\b/,
  testFramework: /^\s*#\s*include\s*[<"](gtest\/|catch2?[./]|doctest|CUnit\/|criterion\/|boost\/test\/)/m,
  localImports: (text) => includesIn(text).filter((name) => OWN_HEADER.test(name)),
  ownLibrary: { variables: ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"], find: withOwnHeaders },
};

const tools = {
  probe: (path) => probeVersion(behindCache(path), ["bin", "include"]),
  takesHarness: ({ compile, run }) =>
    (!run || run.join(" ").includes("{program}")) &&
    (!compile ||
      (COMPILER.test(compile[0] ?? "") && compile.includes("{program}") && compile.includes("{files}"))),
} satisfies Partial<Tools>;

const recipe = {
  flags: ["-O2", "-DONLINE_JUDGE"],
  canSanitize: true,
  typing: { byWord: true, env: { VERDICT_TYPED: "1" } },
  launch,
} satisfies Partial<Recipe>;

const family = {
  timeFactor: 1,
  crashes: { read: readCrash, outOfMemory: /std::bad_alloc/ },
  native,
} satisfies Partial<Language>;

const SUM = `#include <stdio.h>
int main(void) {
  int a, b;
  if (scanf("%d %d", &a, &b) != 2) return 1;
  printf("%d\\n", a + b);
  return 0;
}
`;

export const c: Language = {
  ...family,
  name: "C",
  aliases: [],
  extensions: [".c"],
  companions: HEADERS,
  syntax,
  grammar: C_GRAMMAR,
  tools: {
    ...tools,
    commands: ["gcc", "clang", "cc"],
    install: "GCC (apt install gcc)",
    packages: { gcc: "gcc", clang: "clang" },
  },
  program: { ...recipe, selfTest: fileOf("sum.c", SUM), compile: compileC },
  calls: callsIn("c", C_GRAMMAR),
  exported: exportedWith("cc -std=gnu17"),
};

export const cpp: Language = {
  ...family,
  name: "C++",
  aliases: ["c++", "cxx"],
  extensions: [".cpp", ".cc", ".cxx", ".c++"],
  companions: [...HEADERS, ".c"],
  syntax,
  grammar: CPP_GRAMMAR,
  tools: {
    ...tools,
    commands: ["g++", "clang++", "c++"],
    install: "GCC (apt install g++)",
    packages: { "g++": "g++", "clang++": "clang" },
  },
  program: { ...recipe, selfTest: fileOf("sum.cpp", SUM.replace("stdio.h", "cstdio")), compile: compileCpp },
  calls: callsIn("cpp", CPP_GRAMMAR),
  unitFrameworks: [googleTest],
  exported: exportedWith("c++ -std=gnu++20"),
};

function launch({ folder, sanitize, flags }: Built): Launch {
  const argv = [join(folder, PROGRAM)];
  if (!sanitize && !flags.some((flag) => flag.startsWith("-fsanitize"))) return () => ({ argv });
  const env = {
    ASAN_OPTIONS: "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:alloc_dealloc_mismatch=0",
    UBSAN_OPTIONS: "print_stacktrace=1",
  };
  if (!sanitize) return () => ({ argv, env });
  return ({ memoryMiB }) => ({ argv, env, extraMemoryMiB: memoryMiB + 256, slowdown: 5 });
}

/** ccache and similar tools pose as the compiler from an earlier folder on PATH, and cannot work in the sandbox. */
function behindCache(path: string): string {
  const sameName = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, basename(path)));
  const isCompiler = (found: string): boolean =>
    existsSync(found) && !/^(s?ccache|distcc|icecc)$/.test(basename(realpathSync(found)));
  return [path, ...sameName].find(isCompiler) ?? path;
}

function exportedWith(compiler: string): Language["exported"] {
  return {
    builds: "any",
    scripts({ files }, prefix, here) {
      const units = files.flatMap(({ path }) => (/\.(c|cc|cpp|cxx)$/i.test(path) ? prefix + path : []));
      return { build: `${compiler} -O2 -o program ${units.join(" ")} -lm`, command: `${here}/program` };
    },
  };
}
