// Lists the files of verdict and its libraries that an autograder has to contain.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { walk } from "../../files/walk.js";
import { BUILT_IN } from "../../program/languages.js";

/** From a file's path in the zip to its path on this machine. */
export type FileMap = Map<string, string>;

const BUILD = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGE = join(BUILD, "..");

/** Only workers need it, and it brings native code. */
const UNUSED_LIBRARY = "bullmq";
/** A library's files that Node does not load. esbuild's command is a second copy of its binary. */
const UNUSED_FILE = /\.([cm]?ts|map|js\.js|s?css|png|jpg)$|(^|\/)node_modules$|^(bin$|readme|change)/i;

/** The files of this installation, with its libraries, laid out to run anywhere with Node alone. */
export function ownFiles(): FileMap {
  return new Map([
    ...["package.json", "LICENSE"].map((name) => [name, join(PACKAGE, name)] as const),
    ...filesForZip(BUILD, "dist", (path) => path.endsWith(".d.ts")),
    ...["assets", "src/sandbox/supervisor"].flatMap((name) => [
      ...filesForZip(join(PACKAGE, name), name, () => false),
    ]),
    ...[...libraries()].flatMap(([place, folder]) => {
      const isBinary = place.includes("@esbuild/");
      return [
        ...filesForZip(
          folder,
          place,
          (path) => (!isBinary && UNUSED_FILE.test(path)) || isUnusedGrammar(path),
        ),
      ];
    }),
  ]);
}

function isUnusedGrammar(path: string): boolean {
  const name = /^wasm\/tree-sitter-(.+)\.wasm$/.exec(path)?.[1];
  return name !== undefined && !Object.values(BUILT_IN).some(({ grammar }) => grammar?.name === name);
}

/** Follows links, so it is only for folders that we trust. `skips` gets paths below the folder. */
export function filesForZip(folder: string, place: string, skips: (path: string) => boolean): FileMap {
  const entries = [...walk(folder, { followLinks: true, skip: ({ path }) => skips(path) })];
  const files = entries.filter(({ kind }) => kind === "file" || kind === "unreadable");
  return new Map(files.map(({ path }) => [`${place}/${path}`, join(folder, path)]));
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
      if (!found || name === UNUSED_LIBRARY) continue;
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
