import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ARCHIVE_ENDING } from "../../files/archive.js";
import { junkKind } from "../../files/junk.js";
import { isInside, walk } from "../../files/walk.js";
import type { Problem } from "../../problem/problem.js";
import { checkingPrograms } from "../../problem/programs.js";
import { mentions } from "../../program/identify/tidy.js";
import { BUILT_IN } from "../../program/languages.js";
import { type NamedSource, textOf } from "../../program/source.js";
import { starterFolders } from "./starters.js";

/** From a file's path in the zip to its path on this machine. */
export type FileMap = Map<string, string>;

const BUILD = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGE = join(BUILD, "..");

/** Only workers and the server need them, and some bring native code. */
const UNUSED_LIBRARIES = ["bullmq", "libsql", "hono", "@hono/node-server", "busboy", "katex", "markdown-it"];
/** A library's files that Node does not load. esbuild's command is a second copy of its binary. */
const UNUSED_FILE = /\.([cm]?ts|map|js\.js|s?css|png|jpg)$|(^|\/)node_modules$|^(bin$|readme|change)/i;

/** The files of this installation, with its libraries, laid out to run anywhere with Node alone. */
export function ownFiles(): FileMap {
  const files = [
    ...["package.json", "LICENSE"].map((name) => [name, join(PACKAGE, name)] as const),
    ...filesForZip(BUILD, "dist", (path) => path.endsWith(".d.ts")),
    ...["assets", "src/sandbox/supervisor"].flatMap((name) => filesForZip(join(PACKAGE, name), name)),
    ...[...libraries()].flatMap(([place, folder]) => {
      const isUnused = (path: string) => UNUSED_FILE.test(path) || isUnusedGrammar(path);
      return filesForZip(folder, place, place.includes("@esbuild/") ? undefined : isUnused);
    }),
  ];
  return new Map(files.map(([path, file]) => [`verdict/${path}`, file]));
}

function isUnusedGrammar(path: string): boolean {
  const name = /^wasm\/tree-sitter-(.+)\.wasm$/.exec(path)?.[1];
  return name !== undefined && !Object.values(BUILT_IN).some(({ grammar }) => grammar?.name === name);
}

/** Follows links, so it is only for folders that we trust. `skips` gets paths below the folder. */
function filesForZip(folder: string, place: string, skips?: (path: string) => boolean) {
  const entries = [...walk(folder, { followLinks: true, skip: ({ path }) => !!skips?.(path) })];
  const files = entries.filter(({ kind }) => kind === "file" || kind === "unreadable");
  return files.map(({ path }) => [`${place}/${path}`, join(folder, path)] as const);
}

/**
 * Each library goes at the top, unless another version of it would be found first. @vercel/nft takes 15 s
 * of CPU for this, and misses the files that we read by path, such as the grammars.
 */
function libraries(): FileMap {
  const placed: FileMap = new Map();
  const queue = [{ folder: PACKAGE, homes: ["node_modules"] }];
  for (const { folder, homes } of queue) {
    const manifest = join(folder, "package.json");
    const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(
      readFileSync(manifest, "utf8"),
    );
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })) {
      const searched = createRequire(manifest).resolve.paths(`${name}/package.json`) ?? [];
      const found = searched.map((home) => join(home, name)).find((path) => existsSync(path));
      if (!found || UNUSED_LIBRARIES.includes(name)) continue;
      const library = realpathSync(found);
      const visible = homes.map((home) => placed.get(`${home}/${name}`)).find(Boolean);
      if (visible === library) continue;
      const seen = visible ? homes : homes.slice(-1);
      const place = `${seen[0]}/${name}`;
      placed.set(place, library);
      queue.push({ folder: library, homes: [`${place}/node_modules`, ...seen] });
    }
  }
  return placed;
}

/**
 * A teacher's folder may also hold downloads, the class's sheets, earlier runs and an earlier autograder. A file
 * that looks like one of those goes in only if the tests or the problem's own programs name it. Starters and
 * their solutions are packed apart.
 */
export function problemFiles(folder: string, problems: Problem[]): FileMap {
  const used = problems.flatMap(({ testFiles }) => testFiles);
  const specs = problems.map(({ spec }) => (spec ? readFileSync(spec, "utf8") : ""));
  const code = [...specs, ...problems.flatMap(programsOf).map(({ files }) => textOf(files))].join("\n");
  const isSpare = (name: string, depth: number): boolean =>
    name === "verdict-out" ||
    (depth === 0 && (ARCHIVE_ENDING.test(name) || /\.csv$/i.test(name)) && !mentions(code, name)) ||
    (junkKind(name) !== null && name !== ".timelimit");
  const isUsed = (path: string): boolean =>
    used.some((file) => `${file}/`.startsWith(`${resolve(folder, path)}/`));
  const packed = starterFolders(problems);
  const isLeftOut = (path: string): boolean => {
    const holder = packed.find(({ root }) => isInside(root, join(folder, path)));
    return holder?.isStarter || ((!!holder || path.split("/").some(isSpare)) && !isUsed(path));
  };
  return new Map(filesForZip(folder, "problem", isLeftOut));
}

/** The programs that make and check its tests. */
export function programsOf({ reference, generators, checking }: Problem): NamedSource[] {
  return [...(reference ? [reference] : []), ...generators, ...checkingPrograms(checking)];
}
