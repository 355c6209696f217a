// Reads a teacher's starter or solution folder as it stands, with its hidden files and installed dependencies.

import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, PathError } from "../../errors.js";
import { type FolderEntry, isInside, walk } from "../../files/walk.js";
import type { SourceFile } from "../../program/source.js";
import { asUnixReads } from "../../program/starter/hand-in.js";
import type { Dependency, Starter } from "../../program/starter/starter.js";
import { keyOf } from "../../store/data.js";
import { isFolder } from "../folder-entries.js";

const MOST_FILES = 5000;
const MOST_MIB = 128;

/** Histories and caches. A history may hold the solution. */
const NEVER_READ = /^\.(git|hg|svn|idea|\w+_cache|ipynb_checkpoints|verdict-schemas)$|^verdict-out$/;

export type Folder = Pick<Starter, "files" | "emptyFolders" | "dependencies">;

/** A lone file is a folder that holds only it. `isLeftOut` is given paths on disk. */
export function readFolder(root: string, isLeftOut: (path: string) => boolean = () => false): Folder {
  const found: Folder = { files: [], emptyFolders: [], dependencies: [] };
  if (!existsSync(root)) throw new PathError(root, "there is no such file or folder; check the path");
  if (statSync(root).isFile())
    return { ...found, files: [{ path: basename(root), bytes: readFileSync(root) }] };

  const skip = (entry: FolderEntry): boolean => {
    const { path, name, junk, kind } = entry;
    const onDisk = join(root, path);
    if (junk === "system" || NEVER_READ.test(name) || isLeftOut(onDisk)) return true;
    // CMake refuses a build folder that was made in another place.
    if (kind === "folder" && existsSync(join(onDisk, "CMakeCache.txt"))) return true;
    if (!isDependency(root, entry)) return false;
    found.dependencies.push(dependencyAt(path, realpathSync(root)));
    return true;
  };
  const files: SourceFile[] = [];
  let bytes = 0;
  for (const entry of walk(root, { followLinks: true, skip })) {
    const { kind, path, onDisk, size } = entry;
    if (kind === "unreadable")
      throw new PathError(join(root, path), `${messageOf(entry.error)}; make it readable`);
    bytes += size;
    if (files.length === MOST_FILES || bytes > MOST_MIB * 2 ** 20)
      throw new PathError(
        root,
        `holds over ${MOST_FILES} files or ${MOST_MIB} MiB, with ${path}; delete what was built, or move a large folder out and link to it`,
      );
    if (kind === "folder") found.emptyFolders.push(path);
    if (kind === "file") files.push(asUnixReads({ path, bytes: readFileSync(onDisk) }));
  }
  const holders = new Set(files.map(({ path }) => dirname(path)));
  return { ...found, files, emptyFolders: found.emptyFolders.filter((path) => !holders.has(path)) };
}

/** Packages, a virtual environment, a jar, or a link to a folder elsewhere. */
function isDependency(root: string, { kind, name, path }: FolderEntry): boolean {
  const onDisk = join(root, path);
  if (kind !== "folder") return kind === "file" && /\.jar$/i.test(name);
  return (
    /(^|\/)(node_modules|\.m2\/repository)$/.test(path) ||
    ["pyvenv.cfg", "conda-meta"].some((mark) => existsSync(join(onDisk, mark))) ||
    (lstatSync(onDisk).isSymbolicLink() && !isInside(realpathSync(root), realpathSync(onDisk)))
  );
}

function dependencyAt(path: string, root: string): Dependency {
  const onDisk = realpathSync(join(root, path));
  const inside = contentsOf(onDisk);
  const elsewhere = (paths: string[]): string[] =>
    paths
      .filter(existsSync)
      .map((each) => realpathSync(each))
      .filter((each) => !isInside(root, each) && !isInside(onDisk, each));
  const packages = elsewhere(
    inside.flatMap(({ path, target }) =>
      target && /^(@[^/]+\/)?[^/]+$/.test(path) ? join(onDisk, path) : [],
    ),
  );
  const settings = join(onDisk, "pyvenv.cfg");
  const home = existsSync(settings) && /^home\s*=\s*(.*\S)/m.exec(readFileSync(settings, "utf8"))?.[1];
  const python = elsewhere(home ? [home, join(home, "../lib")] : []);
  return { path, onDisk, linked: [...packages, ...python], stamp: keyOf(inside, packages.map(contentsOf)) };
}

/** By names, sizes and dates, since reading all of node_modules would take seconds. */
function contentsOf(root: string) {
  const isCache = ({ name }: FolderEntry): boolean => /^(__pycache__|\.git|\.cache|\.vite.*)$/.test(name);
  const entries = isFolder(root)
    ? [...walk(root, { skip: isCache })]
    : [{ path: "", kind: "file", size: 0, onDisk: root }];
  return entries.map(({ path, kind, size, onDisk }) => ({
    ...{ path, size, mtimeMs: kind === "file" ? lstatSync(onDisk).mtimeMs : undefined },
    target: kind === "link" ? readlinkSync(onDisk) : undefined,
  }));
}
