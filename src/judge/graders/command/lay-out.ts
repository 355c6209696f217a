// Fills a test command's working folder: the starter, then the student's files, then the entry's own.

import { readdirSync, readlinkSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { ifPossible } from "../../../errors.js";
import type { TestCommand } from "../../../problem/test.js";
import { resultsMatcher } from "../../../problem/written/commands.js";
import { makeFolder, writeFiles } from "../../../program/build/write-files.js";
import { type SourceFile, textOf } from "../../../program/source.js";
import { isBuilt } from "../../../program/starter/not-taken.js";
import { foldersOf, overlaid, type Starter } from "../../../program/starter/starter.js";
import { sourcesOf } from "../../../program/unit/unit-file.js";
import { readResults } from "./results/read.js";

const MINUTE_S = 60;

export function layOut(
  folder: string,
  starter: Starter | undefined,
  own: readonly SourceFile[],
  command: TestCommand,
): void {
  const { files: given = [], emptyFolders = [], dependencies = [], own: known = [] } = starter ?? {};
  const isResults = resultsMatcher(command);
  // A glob such as *.xml also matches files that the build needs.
  const isStale = (file: SourceFile): boolean =>
    isResults(file.path) &&
    ((own.includes(file) && !known.includes(file.path)) ||
      ifPossible(() => readResults([textOf(file)]).tests.length) !== 0);
  const files = overlaid(given, own, sourcesOf(command.files)).filter((file) => !isStale(file));
  const paths = new Set(files.map(({ path }) => path));
  const folders = new Set(files.flatMap(({ path }) => foldersOf(path)));
  const isFree = (path: string): boolean => ![path, ...foldersOf(path)].some((each) => paths.has(each));
  makeFolder(folder, ".");
  writeFiles(folder, files);
  const now = Date.now() / 1000 - 1;
  // A build tool must make again whatever came ready-made: in the starter, or as a student's new file.
  for (const file of files) {
    const isNew = own.includes(file) && !known.includes(file.path);
    const minutes = given.includes(file) ? (isBuilt(file, []) ? 3 : 1) : isNew ? 2 : 0;
    const time = now - minutes * MINUTE_S;
    utimesSync(join(folder, file.path), time, time);
  }
  for (const path of emptyFolders.filter(isFree)) makeFolder(folder, path);

  const link = (path: string, onDisk: string): void => {
    if (!isFree(path)) return;
    makeFolder(folder, dirname(path));
    const target = ifPossible(() => readlinkSync(onDisk));
    // A workspace's package is a link to the starter's own source, where the student's now lies.
    const isInStarter =
      target && !isAbsolute(target) && !/^\.\.|node_modules/.test(join(dirname(path), target));
    // Tools keep their caches in node_modules, so it is a folder of links. So is one that an entry adds a file to.
    if (folders.has(path) || (!target && /(^|\/)node_modules(\/@[^/]+)?$/.test(path))) {
      for (const name of ifPossible(() => readdirSync(onDisk)) ?? [])
        if (!/^\.(cache|vite.*|tmp)$/.test(name)) link(`${path}/${name}`, join(onDisk, name));
    } else symlinkSync(isInStarter ? target : onDisk, join(folder, path));
  };
  for (const { path, onDisk } of dependencies) link(path, onDisk);
}
