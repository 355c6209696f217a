// Matches a hand-in's files to known paths by their ends: it may be wrapped in folders, or have lost its own.

import { posix } from "node:path";
import { groupBy } from "../../group-by.js";
import { unwrapped, withoutCopyNumber } from "../identify/tidy.js";
import { listingAt } from "../languages/python/notebook.js";
import { type SourceFile, textOf } from "../source.js";

/** A path that is known. `bytes` are the starter's, if it has the file. Students write those that are `own`. */
export interface Known {
  path: string;
  bytes?: Buffer;
  isOwn: boolean;
}

export type Matched =
  /** Each file that has a place, with its path there. `unmoved` is where one would lie by its own name and folder. */
  | { kind: "placed"; paths: Map<SourceFile, string>; unmoved?: Map<SourceFile, string> }
  /** Each of these files could be the one at this path, or the one file could be at each of several. */
  | { kind: "unclear"; files: SourceFile[]; paths: string[] };

/** A file that may be a known one: the hand-in's folder `from` would then be the starter's folder `to`. */
interface Pair {
  file: SourceFile;
  known: Known;
  from: string;
  to: string;
  /** How many names their paths share at the end. */
  shared: number;
  /** It is a file that students write, and not the starter's copy of it. */
  isWork: boolean;
}

/** More files of one name, as `index.js` in a copied library, are not compared with each known one. */
const MOST_ALIKE = 200;

/** `unknown` places the files of a hand-in that has no known one. */
export function matchPaths(files: SourceFile[], known: Known[], unknown = unwrapped): Matched {
  const pairs = pairsOf(files, known);
  // `b/index.js` is no candidate for `d/index.js` where the starter has a `b/index.js` too.
  const likely = [...groupBy(pairs, ({ file }) => file).values()].flatMap((own) => {
    const most = Math.max(...own.map(({ shared }) => shared));
    return own.filter(({ shared }) => shared === most);
  });
  const [best, ...others] = movesBy(likely.filter(({ file }) => file.bytes.length > 0));
  if (!best) {
    const plain = unknown(files);
    return { kind: "placed", paths: new Map(files.map((file, at) => [file, plain[at]?.path ?? file.path])) };
  }
  const rival = others.find((move) => move.rank === best.rank && move.work !== best.work);
  const { from, to } = best;
  const inside = files.filter(({ path }) => path.startsWith(from));
  // In a hand-in that kept its folders, the student chose where each file lies, and their imports count on that.
  const isLoose = (file: SourceFile): boolean =>
    !!rival || !file.path.startsWith(from) || (!best.hasFolders && !file.path.includes("/", from.length));
  const taken = new Map<string, Pair>();
  const placeOf = (file: SourceFile) => [...taken.values()].find((pair) => pair.file === file);

  // Where the whole hand-in fits as well in two ways, each of its files decides for itself.
  for (const pair of rival ? [] : pairs.filter((each) => each.from === from && each.to === to)) {
    const other = taken.get(pair.known.path);
    if (!other || isBetter(pair, other)) taken.set(pair.known.path, pair);
  }
  const isFree = (pair: Pair): boolean => {
    const there = taken.get(pair.known.path);
    const here = placeOf(pair.file)?.known;
    // Work that lies beside an untouched copy of the starter replaces that copy.
    const hasRoom = !there || (!there.isWork && !inside.includes(pair.file));
    return hasRoom && !(here && (here.isOwn || isSame(pair.file, here.bytes)));
  };
  const work = likely
    .filter(({ isWork, file }) => isWork && isLoose(file))
    .sort((a, b) => b.shared - a.shared);
  for (const pair of work) {
    if (!isFree(pair)) continue;
    const ties = work.filter((each) => each.shared === pair.shared && isFree(each));
    const copies = ties.filter((each) => each.known === pair.known && !isSame(each.file, pair.file.bytes));
    const places = ties.filter((each) => each.file === pair.file);
    if (copies.length > 0 || places.length > 1) {
      const paths = places.map((each) => each.known.path);
      return { kind: "unclear", files: [pair.file, ...copies.map(({ file }) => file)], paths };
    }
    taken.delete(placeOf(pair.file)?.known.path ?? "");
    taken.set(pair.known.path, pair);
  }

  // The starter's other files may have lost their folders too, and are no new ones.
  const isFlat = new Set(inside.map(({ path }) => posix.dirname(path))).size === 1;
  const paths = new Map([...taken].map(([path, { file }]) => [file, path]));
  const strayed = likely.filter(
    ({ file, known }) =>
      !paths.has(file) &&
      !known.isOwn &&
      file.bytes.length > 0 &&
      isLoose(file) &&
      (isSame(file, known.bytes) || (isFlat && inside.includes(file))),
  );
  for (const pair of strayed) {
    if (taken.has(pair.known.path) || paths.has(pair.file)) continue;
    taken.set(pair.known.path, pair);
    paths.set(pair.file, pair.known.path);
  }
  const used = new Set(taken.keys());
  const works = [...taken.values()].filter(({ known }) => known.isOwn);
  // A second copy, as `lab (1).c` beside `lab.c`, would be built with the first.
  const copies = pairs
    .filter((each) => each.from === from && each.to === to && used.has(each.known.path))
    .concat(strayed)
    .map(({ file }) => file);
  for (const file of files.filter((each) => !paths.has(each) && !copies.includes(each))) {
    // A new file stays beside the known one of its kind that it came with.
    const { dir, ext, base } = posix.parse(file.path);
    const beside = works.find(
      ({ file: { path } }) => posix.parse(path).dir === dir && posix.extname(path) === ext,
    );
    const moved = inside.includes(file) ? to + file.path.slice(from.length) : null;
    const path = beside ? posix.join(posix.dirname(beside.known.path), base) : moved;
    if (path === null || used.has(path)) continue;
    paths.set(file, path);
    used.add(path);
  }
  return {
    kind: "placed",
    paths,
    unmoved: new Map(inside.map((file) => [file, to + file.path.slice(from.length)])),
  };
}

/** The same but for line ends, a byte-order mark and white space at the end. */
export function isSame(file: SourceFile, bytes: Buffer | undefined): boolean {
  if (!bytes || file.bytes.equals(bytes)) return !!bytes;
  if (bytes.includes(0) && file.bytes.includes(0)) return false;
  // Jupyter changes a notebook's file whenever it saves it.
  const plain = (each: SourceFile): string =>
    textOf(listingAt(each) ?? each)
      .replace(/\r\n?/g, "\n")
      .trimEnd();
  return plain(file) === plain({ path: file.path, bytes });
}

function pairsOf(files: SourceFile[], known: Known[]): Pair[] {
  const byName = groupBy(known, ({ path }) => lower(posix.basename(path)));
  const named = groupBy(files, ({ path }) => spellingsOf(path).find((name) => byName.has(name)) ?? "");
  return [...named].flatMap(([name, alike]) =>
    alike.slice(0, MOST_ALIKE).flatMap((file) => {
      const all = byName.get(name) ?? [];
      const isGiven = all.some(({ bytes }) => isSame(file, bytes));
      return all.map((each): Pair => {
        const [from, to] = [file.path.split("/").slice(0, -1), each.path.split("/").slice(0, -1)];
        let shared = 1;
        for (; from.length > 0 && lower(from.at(-1) ?? "") === lower(to.at(-1) ?? ""); shared++) {
          from.pop();
          to.pop();
        }
        const isWork = each.isOwn && !isGiven;
        return { file, known: each, from: folderOf(from), to: folderOf(to), shared, isWork };
      });
    }),
  );
}

/** The ways to lay the whole hand-in over the starter. The best has work in it, nearest the top; and then finds most files. */
function movesBy(pairs: Pair[]) {
  const moves = [...groupBy(pairs, ({ from, to }) => `${from}\0${to}`).values()].map((own) => {
    const { from, to } = own[0] as Pair;
    const work = own.filter(({ isWork }) => isWork);
    const found = new Set(own.map(({ known }) => known)).size + work.length / 2;
    const depth = (from + to).split("/").length;
    const rank = work.length > 0 ? 1e9 - depth * 1e6 + found : found * 100 - depth;
    const hasFolders = own.some(({ shared }) => shared > 1);
    return {
      from,
      to,
      rank,
      hasFolders,
      work: work.map(({ file, known }) => known.path + textOf(file)).join("\0"),
    };
  });
  // No folder of a whole copy of the starter stands for another of its folders.
  const copies = moves.filter(({ to, hasFolders }) => to === "" && hasFolders);
  return moves
    .filter(({ from, to }) => to === "" || !copies.some((copy) => from.startsWith(copy.from)))
    .sort((a, b) => b.rank - a.rank);
}

/** Of `lab.py` and `lab (1).py`, the one with work in it; then the one with the right name. */
function isBetter(pair: Pair, other: Pair): boolean {
  if (pair.isWork !== other.isWork) return pair.isWork;
  return posix.basename(pair.file.path) === posix.basename(pair.known.path);
}

/** Its name, and what that was before an editor or a platform added to it. */
function spellingsOf(path: string): string[] {
  const name = lower(posix.basename(path));
  const bare = name.replace(/(\.\w+)(\.txt)+$/, "$1");
  return [name, bare, withoutCopyNumber(name), withoutCopyNumber(bare)];
}

function lower(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

function folderOf(names: string[]): string {
  return names.map((name) => `${name}/`).join("");
}
