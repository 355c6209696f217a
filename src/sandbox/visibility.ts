// Decides which folders of this machine a sandboxed program may read.
import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { JudgeError } from "../errors.js";
import { entriesIn, systemSettings } from "./system-settings.js";

const LIBRARY_FOLDERS = ["bin", "lib", "lib32", "lib64", "libexec", "include", "share"];
/** Not all of /usr, and nothing of /opt: people keep their own files there, and in /usr/src. */
const SYSTEM_FOLDERS = [
  "/bin",
  "/lib",
  "/lib64",
  ...LIBRARY_FOLDERS.map((name) => `/usr/${name}`),
  ...LIBRARY_FOLDERS.map((name) => `/usr/local/${name}`),
  "/nix/store",
];
/** All that is shown of a toolchain that is installed straight into a hidden folder, such as the home. */
const PREFIX_PARTS = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];
const MAX_LINKS = 40;
const MAX_REMEMBERED = 4096;

/** Works out which paths a program is shown, in the form that a supervisor takes: links, and real paths. */
export class Visibility {
  systemPaths: readonly string[];
  readonly #system: string[];
  readonly #hidden: string[];
  readonly #known = new Map<string, string[]>();

  /** A `hidden` path stays out of sight even if it lies in a folder that is shown. */
  constructor(hidden: readonly string[]) {
    const { shown, secret } = systemSettings();
    this.#system = traceAll([...SYSTEM_FOLDERS, ...shown]);
    this.#hidden = [...hidden, ...secret].flatMap((path) => trace(resolve(path)).slice(-1));
    this.systemPaths = this.#expand(this.#system, []);
  }

  /** Hides one more path. True if a program could read it until now. */
  hide(path: string): boolean {
    const real = trace(resolve(path)).at(-1);
    if (real === undefined || this.#hidden.includes(real)) return false;
    const shown = [this.systemPaths, ...this.#known.values()].flat();
    this.#hidden.push(real);
    this.#known.clear();
    this.systemPaths = this.#expand(this.#system, []);
    return shown.some((each) => real === each || isBelow(real, each));
  }

  /** What must be added to the system's paths so that these can be read. */
  pathsFor(readable: readonly string[]): string[] {
    const key = readable.join("\0");
    let paths = this.#known.get(key);
    if (!paths) {
      // Or a program whose build has gone would be blamed for the crash.
      const missing = readable.find((path) => !existsSync(path));
      if (missing !== undefined) throw new JudgeError(`${missing} is missing`);
      if (this.#known.size === MAX_REMEMBERED) this.#known.clear();
      const traced = traceAll(readable).flatMap((path) =>
        this.#hidden.includes(path) ? traceAll(PREFIX_PARTS.map((name) => join(path, name))) : [path],
      );
      paths = this.#expand(traced, this.systemPaths);
      this.#known.set(key, paths);
    }
    return paths;
  }

  #expand(traced: readonly string[], shown: readonly string[]): string[] {
    const paths = [...new Set(traced.flatMap((path) => this.#carve(path)))];
    return paths.filter(
      (path) =>
        !shown.some((other) => path === other || isBelow(path, other)) &&
        !paths.some((other) => isBelow(path, other)),
    );
  }

  /** A folder that holds something hidden is replaced by the rest of what it holds. */
  #carve(path: string): string[] {
    if (!this.#hidden.some((hidden) => isBelow(hidden, path))) return [path];
    return entriesIn(path)
      .map(({ name }) => join(path, name))
      .filter((child) => !this.#hidden.includes(child))
      .flatMap((child) => this.#carve(child));
  }
}

function traceAll(paths: readonly string[]): string[] {
  return paths.flatMap((path) => trace(resolve(path)));
}

/** The links on the way to a path, and last the real path. Nothing if it does not exist. */
function trace(path: string, links: string[] = []): string[] {
  if (dirname(path) === path) return [path];
  const above = trace(dirname(path), links);
  const parent = above.pop();
  if (parent === undefined) return [];
  const here = join(parent, basename(path));
  try {
    if (!lstatSync(here).isSymbolicLink()) return [...above, here];
    if (links.push(here) > MAX_LINKS) return [];
    const target = trace(resolve(parent, readlinkSync(here)), links);
    return target.length > 0 ? [...above, here, ...target] : [];
  } catch {
    return [];
  }
}

function isBelow(path: string, folder: string): boolean {
  return folder === "/" ? path !== "/" : path[folder.length] === "/" && path.startsWith(folder);
}
