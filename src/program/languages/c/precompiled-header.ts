// Precompiles the standard headers or GoogleTest's, to speed up C++ builds.

import { assetText } from "../../assets.js";
import { uncommented } from "../../lexer.js";
import type { BuildContext } from "../../recipe.js";
import { type Source, type SourceFile, textOf } from "../../source.js";

/** Making the header costs about as much as it saves in this many builds. */
const WORTH_FROM_BUILDS = 4;
const HEADER = "bits/stdc++.h";
const PRECOMPILED = ["gtest/gtest.h", HEADER];
const OPENING_CHARACTERS = 8192;

/**
 * The folder of a precompiled header. Nothing is included for the program: GCC takes it only in place
 * of the program's own #include. `usual` says that a class's builds will all have these flags. Clang gets a
 * plain header instead, in case its library has none.
 */
export async function precompiledHeader(
  context: BuildContext,
  flags: readonly string[],
  usual: boolean,
): Promise<string | null> {
  const { toolchain, files } = context;
  if (/clang/i.test(toolchain.version)) {
    if (!files.some(({ bytes }) => bytes.includes(HEADER))) return null;
    const text = assetText("stdc++.h");
    return context.shared({ files: { [HEADER]: text }, argv: [toolchain.path, "--version"] });
  }
  const header = PRECOMPILED.find((each) => files.some((file) => firstIncludeOf(file) === each));
  if (!header) return null;
  const helps = ({ files }: Source) => usual && files.some((file) => firstIncludeOf(file) === header);
  const compiling = flags.filter((flag) => !/^-(l|L|Wl,|static|s$)/.test(flag));
  return context.shared({
    files: {
      "all.h": `#include <${header}>\n`,
      // A second #include looks for the text beside the precompiled file.
      [header]: `#pragma GCC system_header\n#include_next <${header}>\n`,
    },
    argv: [toolchain.path, ...compiling, "-x", "c++-header", "all.h", "-o", `${header}.gch`],
    worthFrom: { builds: WORTH_FROM_BUILDS, helps },
  });
}

/** A macro or a pragma ahead of the header may change what it means, so only comments may come first. */
function firstIncludeOf(file: SourceFile): string | undefined {
  const code = uncommented(textOf(file).slice(0, OPENING_CHARACTERS));
  return file.path.endsWith(".c") ? undefined : /^\s*#\s*include\s*[<"]([^>"]+)[>"]/.exec(code)?.[1];
}
