// Compiles and links a C or C++ program.

import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { LIMIT_REACHED } from "../../build/compiler-run.js";
import { asArgument, type BuildContext, PROGRAM } from "../../recipe.js";
import { isSourceOf } from "../../source.js";
import { linkings } from "./linking.js";
import { precompiledHeader } from "./precompiled-header.js";
import { acceptingOldC, inAnyCppStandard, inAnyCStandard, namesStandard } from "./standards.js";

export const HEADERS = [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tpp"];

// Overflow and odd shifts are left out: programs survive them, so they would hide the fault that crashed.
const SANITIZE = [
  ...["-O0", "-g1", "-w", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"],
  ...["-fsanitize=address,bounds,integer-divide-by-zero,null,return,vla-bound", "-fno-sanitize-recover=all"],
];

export const LINK_FAILED = /ld returned \d+ exit|linker command failed/;

const TOO_LARGE = /relocation (truncated to fit|overflow|\S+ out of range)|failed to convert GOTPCREL/;

export async function compileC(context: BuildContext): Promise<string | null> {
  const flags = [...acceptingOldC(context.toolchain, context.flags), ...context.flags];
  return compileInAnyStandard({ ...context, flags, sources: await unitsOf(context) }, inAnyCStandard);
}

/** A C file in a C++ program is tried as C++, as `g++ *` would build it, and then as C. */
export async function compileCpp(context: BuildContext): Promise<string | null> {
  const units = await unitsOf(context);
  const output = await compileInAnyStandard({ ...context, sources: units });
  const inC = units.filter((path) => path.endsWith(".c"));
  if (output === null || inC.length === 0 || output.startsWith(LIMIT_REACHED)) return output;
  const objects = inC.map((_, at) => `${PROGRAM}-${at}.o`);
  const flags = [
    ...headerFolders(context),
    "-O2",
    "-std=gnu17",
    ...acceptingOldC(context.toolchain, context.flags),
    ...context.flags.filter((flag) => /^-[DUI]./.test(flag)),
  ];
  for (const [at, path] of inC.entries()) {
    const argv = [context.toolchain.path, ...flags, "-x", "c", "-c", path, "-o", objects[at] ?? ""];
    if ((await context.run(argv)) !== null) return output;
  }
  const sources = [...units.filter((path) => !inC.includes(path)), ...objects];
  return compileInAnyStandard({ ...context, sources });
}

function compileInAnyStandard(
  context: BuildContext,
  inAnyStandard = inAnyCppStandard,
): Promise<string | null> {
  if (namesStandard(context.flags)) return compile(context, context.flags);
  return inAnyStandard(
    (flags, isUsual) => compile(context, [...flags, ...context.flags], isUsual),
    (output) => LINK_FAILED.test(output) || output.startsWith(LIMIT_REACHED),
  );
}

async function compile(
  context: BuildContext,
  given: readonly string[],
  usual = true,
): Promise<string | null> {
  const flags = context.sanitize
    ? [...given.filter((flag) => flag !== "-static" && flag !== "-s"), ...SANITIZE]
    : given;
  const header = await precompiledHeader(context, flags, usual && !context.sanitize);
  const command = [
    ...["-pipe", "-o", PROGRAM, ...context.sources],
    ...headerFolders(context),
    ...(header ? ["-I", header] : []),
    // Flags follow the sources, since a library serves only what comes before it.
    ...[...flags, `-fdebug-prefix-map=${context.folder}=.`, "-lm", "-lpthread"],
  ];
  let output: string | null = null;
  for (const linking of await linkings(context, flags)) {
    const argv = [context.toolchain.path, ...command, ...linking.flags];
    output = await context.run(argv, [...linking.readable, ...(header ? [header] : [])]);
    if (output === null || !LINK_FAILED.test(output)) break;
  }
  return output && LINK_FAILED.test(output) && TOO_LARGE.test(output)
    ? `error: the global arrays are too large: together they need over 2 GiB of memory\n${output}`
    : output;
}

/** In angle brackets, a header of the system's comes first. */
function headerFolders({ files }: BuildContext): string[] {
  const headers = files.filter(({ path }) => isSourceOf({ extensions: HEADERS }, path));
  const folders = new Set(headers.map(({ path }) => asArgument(posix.dirname(path))));
  return [...folders].flatMap((folder) => ["-iquote", folder, "-idirafter", folder]);
}

/** The sources, but for those that another one includes. Only the preprocessor knows which #include counts. */
export async function unitsOf(context: BuildContext): Promise<string[]> {
  const { files, sources, folder, toolchain, flags } = context;
  const inC = files.flatMap(({ path }) => (path.endsWith(".c") ? asArgument(path) : []));
  const all = [...new Set([...sources, ...inC])];
  const isNamed = (path: string) => files.some(({ bytes }) => bytes.includes(`${posix.basename(path)}"`));
  if (all.length < 2 || !all.some(isNamed)) return all;
  const included = new Set<string>();
  for (const unit of all.filter((path) => !path.endsWith(".o"))) {
    const options = [...headerFolders(context), ...flags, "-w", "-MM", "-MG", "-MF", `${PROGRAM}.d`];
    if ((await context.run([toolchain.path, ...options, unit])) !== null) continue;
    // A rule for make: the target, the unit, and all that it includes.
    const words = readFileSync(join(folder, `${PROGRAM}.d`), "utf8").match(/(\\[ #]|[^\s\\])+/g) ?? [];
    for (const word of words) {
      const path = asArgument(posix.normalize(word.replace(/\\([ #])|\$(\$)/g, "$1$2")));
      if (path !== unit) included.add(path);
    }
  }
  const units = all.filter((path) => !included.has(path));
  return units.length > 0 ? units : all;
}
