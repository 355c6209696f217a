// Finds a problem's folder, and unpacks it if it is an archive.
import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UsageError } from "../errors.js";
import type { Store } from "../store/store.js";
import { entriesOf, isFolder, type Warn } from "./folder-entries.js";

export interface Located {
  /** As it was given. */
  path: string;
  folder: string;
  name: string;
  isPackage: boolean;
}

export const ARCHIVE = /\.(zip|kpp|tar|tgz|tar\.gz)$/i;
const CONFIG_FILES = ["problem.yaml", "verdict.yaml"];

/** The folder that a problem's path stands for. An archive is unpacked until the store closes. */
export async function locate(path: string, store: Store, warn: Warn): Promise<Located> {
  if (!existsSync(path)) throw new UsageError(`${path}: no such folder; give a problem's folder or zip`);
  const unpacked = !statSync(path).isDirectory();
  const folder = unpacked ? await unpack(path, store) : path;

  const entries = entriesOf(folder);
  for (const { name, path } of entries) {
    // Judging on without the settings that such a file holds would misjudge.
    const meant = CONFIG_FILES.find(
      (config) => name.toLowerCase().replace(/\.ya?ml(\.txt)?$/, ".yaml") === config,
    );
    if (meant && !existsSync(join(folder, meant)))
      throw new UsageError(`${path}: is not read; rename it to ${meant}`);
  }
  const declared = ["problem.yaml", "domjudge-problem.ini"].some((name) => existsSync(join(folder, name)));
  const laidOut = isFolder(join(folder, "data", "secret"));
  if (laidOut && !declared) warn(`${path}: has no problem.yaml, and is read as a legacy package`);

  const inner = entries.find((entry) => existsSync(join(entry.path, "problem.yaml")));
  if (inner && !declared && !laidOut && !existsSync(join(folder, "verdict.yaml"))) {
    throw new UsageError(`${path}: holds problems and is not one; give one of them, such as ${inner.name}`);
  }
  const name = basename(resolve(path));
  return { path, folder, name: unpacked ? name.replace(ARCHIVE, "") : name, isPackage: declared || laidOut };
}

async function unpack(path: string, store: Store): Promise<string> {
  if (!ARCHIVE.test(path))
    throw new UsageError(`${path}: is a file; give the problem's folder, or a zip of it`);
  const { unpackArchive } = await import("../files/archive.js");
  const into = join(store.scratchPath(), basename(path));
  await unpackArchive(path, into);
  const [only, second] = entriesOf(into);
  return only?.isFolder && !second && only.name !== "data" ? only.path : into;
}
