// How C and C++ are linked: in the fastest way that works on this machine, and with our start-up code.

import { basename, join } from "node:path";
import { findOnPath } from "../../../sandbox/host.js";
import { assetText } from "../../assets.js";
import type { SharedBuild, Toolchain } from "../../recipe.js";
import { type BuildContext, PRELOADED } from "../../recipe.js";
import { textOf } from "../../source.js";

/** A static program starts in a third of the time. */
const STATIC = ["-static", "-s"];
/** A static program that uses these aborts if its C++ library was built for a glibc before 2.34. */
const THREADS = /\b(j?thread|async|call_once|promise|packaged_task|condition_variable)\b/;
/** Quickest first. mold is no quicker on a program of this size, and threads only cost time. */
const LINKERS = [
  { command: "ld.lld", flags: ["-fuse-ld=lld", "-Wl,--threads=1"] },
  { command: "ld.gold", flags: ["-fuse-ld=gold"] },
];

/** Linked into every program. Each says why at its top. */
const START_UP = ["typed.c", "memory/start.c"];

/** The ways to link, to be tried in order. The last adds nothing, so that no other can cause a compile error. */
export async function linkings(
  context: BuildContext,
  compiling: readonly string[],
): Promise<{ flags: string[]; readable: string[] }[]> {
  const files = Object.fromEntries(START_UP.map((path) => [basename(path), assetText(path)]));
  const built = await context.shared({
    files,
    argv: [context.toolchain.path, "-O2", "-fPIC", "-x", "c", "-c", ...Object.keys(files)],
  });
  const readable = built ? [built] : [];
  const objects = built
    ? ["-x", "none", ...Object.keys(files).map((name) => join(built, name.replace(".c", ".o")))]
    : [];
  const quickest = await quickestFlags(context, compiling);
  const ways = quickest.length > 0 ? [quickest, []] : [[]];
  return [...ways.map((flags) => ({ flags: [...objects, ...flags], readable })), { flags: [], readable: [] }];
}

/** Builds `PRELOADED`, a library that is loaded with each program that a Makefile builds. */
export const preloaded = ({ path }: Toolchain): SharedBuild => ({
  files: { "start.c": assetText("memory/start.c") },
  argv: [path, "-O2", "-fPIC", "-shared", "-x", "c", "start.c", "-o", PRELOADED],
});

async function quickestFlags(context: BuildContext, compiling: readonly string[]): Promise<string[]> {
  if (compiling.some((flag) => flag.startsWith("-fsanitize"))) return [];
  if (THREADS.test(textOf(context.files))) return [];
  // A failed trial is not cached, so only linkers that are installed get one.
  const installed = LINKERS.filter(({ command }) => findOnPath(command));
  for (const flags of [...installed.map((linker) => [...linker.flags, ...STATIC]), STATIC]) {
    const works = await context.shared({
      files: { "empty.c": "int main(void) { return 0; }\n" },
      argv: [context.toolchain.path, "empty.c", ...flags],
    });
    if (works) return flags;
  }
  return [];
}

/** The cause of a linker's error, in plain words. Null for any other error. */
export function explainLinkError(output: string): string | null {
  const missing = /undefined (?:reference to [`'‘](.+?)['’]$|symbol: (.+)$)/m.exec(output);
  const name = missing?.[1] ?? missing?.[2];
  if (name === "main")
    return "the program has no function called 'main', which is where it starts: check the spelling";
  if (name?.startsWith("vtable for "))
    return `a virtual function of the class '${name.slice("vtable for ".length)}' is declared, but never defined`;
  if (name)
    return `'${name}' is used, but never defined: check its spelling, and that the file with its definition was handed in`;
  const twice = /multiple definition of [`'‘](.+?)['’]/.exec(output)?.[1];
  return twice
    ? `'${twice}' is defined in more than one file, or in a header that several files include: keep one definition`
    : null;
}
