// Runs javac on a submission.

import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { LIMIT_REACHED } from "../../build/compiler-run.js";
import { asArgument, type BuildContext, type SharedBuild, type Toolchain } from "../../recipe.js";
import { archiveFlags, compilerArchive } from "./class-archives.js";

/** One collector thread, and nothing of the JVM's own on standard output or in /tmp. JDK 8 has no -Xlog. */
export const QUIET_JVM = [
  ...["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr"],
  ...["-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable"],
];
export const COMPILER_JVM = [
  ...[...QUIET_JVM, "-XX:TieredStopAtLevel=1", "-XX:C1MaxInlineSize=12", "-Xms64m", "-Xmx1g", "-Xss64m"],
  // The archives are then mapped as they are, and not rewritten for a random address.
  ...["-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"],
];

/** All the sources alone; else with the hand-in's and the starter's jars. Null on success; else what javac said. */
export async function compileAll(context: BuildContext): Promise<string | null> {
  const output = await javac(context, ...context.sources);
  if (
    output === null ||
    output.startsWith(LIMIT_REACHED) ||
    jarsIn(context.folder).length + (context.toolchain.modulePath?.length ?? 0) === 0
  )
    return output;
  return javac(context, ...classPathOf(context), ...context.sources);
}

/** After `compileAll` said `output`: whether what this file uses compiles, as with `javac Main.java`. */
export async function compileUsedBy(
  context: BuildContext,
  path: string | null,
  output: string,
): Promise<boolean> {
  if (output.startsWith(LIMIT_REACHED) || context.sources.length < 2 || !path) return false;
  const args = [...classPathOf(context), "-sourcepath", foldersAbove(path).join(delimiter), asArgument(path)];
  return (await javac(context, ...args)) === null;
}

/** Compiles sources of our own, once for all submissions. */
export function harnessBuild({ path }: Toolchain, files: SharedBuild["files"]): SharedBuild {
  const flags = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-XX:+UseSerialGC", "-proc:none"];
  return { files, argv: [path, ...flags, "-XDstringConcat=inline", "-d", ".", ...Object.keys(files)] };
}

export function foldersAbove(path: string): string[] {
  return path.split("/").map((_, depth, names) => join(".", ...names.slice(0, depth)));
}

export function jarsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.jar$/i.test(path) && !path.includes(delimiter))
    .sort();
}

/** The JVM's arguments to start a class that was compiled into this folder. */
export function startingClass(folder: string, name: string): string[] {
  return ["-cp", [folder, ...jarsIn(folder).map((jar) => join(folder, jar))].join(delimiter), name];
}

function classPathOf({ folder, toolchain }: BuildContext): string[] {
  return ["-cp", [".", ...jarsIn(folder), ...(toolchain.modulePath ?? [])].join(delimiter)];
}

export async function javac(
  { toolchain, flags, run, shared }: BuildContext,
  ...args: string[]
): Promise<string | null> {
  const archive = await shared(compilerArchive(toolchain, COMPILER_JVM));
  const jvm = [...COMPILER_JVM, ...archiveFlags(archive)].map((flag) => `-J${flag}`);
  // Without the last, the first "a" + b of every run spends tens of milliseconds generating code.
  const fixed = ["-encoding", "UTF-8", "-proc:none", "-d", ".", "-XDstringConcat=inline"];
  return run([toolchain.path, ...jvm, ...fixed, ...flags, ...args], archive ? [archive] : []);
}
