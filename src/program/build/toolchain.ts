// Finds a language's installed compiler or interpreter.

import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { findOnPath, runOnHost } from "../../sandbox/host.js";
import { type Hash, keyOf } from "../../store/data.js";
import type { Store } from "../../store/store.js";
import type { Language } from "../language.js";
import type { Toolchain } from "../recipe.js";

export interface FoundToolchain extends Toolchain {
  /** Changes whenever the toolchain does. */
  key: Hash;
}

/** The first of the language's commands that works. */
export async function findToolchain(
  store: Store,
  { name, tools, setting }: Language,
): Promise<FoundToolchain | null> {
  for (const command of tools.commands) {
    const path = isAbsolute(command) ? command : findOnPath(command);
    if (!path || !existsSync(path)) continue;
    const toolchain = await store.memo(
      ["toolchain", name, tools.commands, setting?.compile, setting?.run, path, stamp(path)],
      () => tools.probe(path),
      (found) => found !== null && isCurrent(found, path),
    );
    if (!toolchain) continue;
    return {
      ...toolchain,
      key: keyOf(toolchain, stamp(toolchain.path), toolchain.modulePath?.map(installedIn)),
    };
  }
  return null;
}

/** What a version manager's wrapper starts depends on files and variables that only it knows, so it is asked every time. */
function isCurrent({ path, readable, awaited = "" }: Toolchain, command: string): boolean {
  const exists = [path, ...readable].every(existsSync) && !existsSync(awaited);
  return exists && realpathSync(command) === realpathSync(path);
}

/** All that a command printed; null if it failed. */
export async function outputOf(...argv: string[]): Promise<string | null> {
  // Version managers obey files in the current folder, which may be a student's.
  const { ok, stdout, stderr } = await runOnHost(argv, { cwd: "/" });
  return ok ? `${stdout}\n${stderr}`.trim() : null;
}

/** A toolchain in the usual layout, by the first line of its `--version`. */
export async function probeVersion(command: string, folders: string[] = []): Promise<Toolchain | null> {
  const output = await outputOf(command, "--version");
  return output === null ? null : toolchainAt(command, output.split("\n")[0] ?? "", folders);
}

/**
 * A program, with the library folders of its prefix and any `folders` more. Never the prefix whole: for
 * ~/bin/tool that would be the home folder.
 */
export function toolchainAt(command: string, version: string, folders: string[] = []): Toolchain {
  const real = realpathSync(command);
  // One program may act by the name that it is called by, as clang++ does.
  const sibling = join(dirname(real), basename(command));
  const named = existsSync(sibling) && realpathSync(sibling) === real;
  const prefix = basename(dirname(real)) === "bin" ? dirname(dirname(real)) : null;
  // A compiler from conda keeps its own C library in a folder that is named after its target.
  const targets =
    prefix && folders.includes("include")
      ? readdirSync(prefix).filter((name) => /^\w+-\w+-linux-\w+$/.test(name))
      : [];
  const own = prefix
    ? ["lib", "lib64", "libexec", ...folders, ...targets].map((name) => join(prefix, name))
    : [];
  const path = named ? sibling : real;
  return { path, version: version.trim(), readable: beyondSystem([path, real, ...own]) };
}

/** Those of the paths that exist, and that the sandbox does not show anyway. */
export function beyondSystem(paths: string[]): string[] {
  return [...new Set(paths)].filter(
    (path) =>
      !/^(\/usr(\/local)?)?\/(bin|lib|include)(\/|$)|^(\/usr)?\/lib\w+(\/|$)/.test(path) && existsSync(path),
  );
}

/** Installing a package that a program lacked must undo its failure. */
function installedIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name !== "__pycache__").sort();
}

function stamp(path: string): unknown {
  const { size, mtimeMs, ino } = statSync(path);
  return [realpathSync(path), size, mtimeMs, ino];
}
