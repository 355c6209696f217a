// The starter, as a part of the students' folder.

import { statSync } from "node:fs";
import type { Starter } from "../../program/starter/starter.js";
import type { PackageFile } from "../export/package-files.js";

export const STARTER = "starter";

/** Installed folders are large and may hold this machine's paths, so students install their own: those are `needs`. */
export function starterFiles({ files, emptyFolders, dependencies, ...layout }: Starter) {
  const libraries = dependencies.filter(({ onDisk }) => statSync(onDisk).isFile());
  const own: PackageFile[] = [
    ...files.map(({ path, bytes }): PackageFile => [path, bytes]),
    ...["", ...emptyFolders.map((path) => `${path}/`)].map(
      (folder): PackageFile => [`${folder}.gitkeep`, Buffer.alloc(0)],
    ),
    ...libraries.map(
      ({ path, onDisk }): PackageFile => [path, { path: onDisk, size: statSync(onDisk).size }],
    ),
  ];
  return {
    files: own.map(([path, data]): PackageFile => [`${STARTER}/${path}`, data]),
    layout,
    needs: dependencies.flatMap((each) => (libraries.includes(each) ? [] : each.path)),
  };
}
