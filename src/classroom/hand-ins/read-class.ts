// Reads the files, folders and archives given to `grade` as a list of hand-ins.

import { realpathSync, statSync } from "node:fs";
import { basename, join, normalize, resolve } from "node:path";
import pMap from "p-map";
import { explained, UsageError } from "../../errors.js";
import { ARCHIVE_ENDING, ARCHIVE_LIMITS, openArchive } from "../../files/archive.js";
import { type Archive, type Entry, Refusal } from "../../files/archive-entry.js";
import { groupBy } from "../../group-by.js";
import { pathsClash } from "../../program/identify/data-files.js";
import { type Identified, type IdentifyOptions, identifyProgram } from "../../program/identify/identify.js";
import { folderMark } from "../../program/identify/made.js";
import type { SourceFile } from "../../program/source.js";
import { hashData, keyOf } from "../../store/data.js";
import { type PlainItem, readPlainClass, stemOf } from "../platforms/plain.js";
import type { Attempt, Item, Person } from "../platforms/platform.js";
import type { Timing } from "../policy/course.js";
import type { PlatformName } from "../schema.js";
import { type CommitTime, cloneRootOf } from "./clone.js";
import { type Download, MOST_WRAPPERS, readDownload } from "./download.js";
import { type FileOptions, readHandInFiles } from "./hand-in-files.js";
import { itemAt, itemsIn, itemsOf } from "./listing.js";
import type { PartToFind } from "./part-files.js";
import { isRunFolder, withoutRunFolders } from "./run-folders.js";

export interface HandIn extends Timing, Pick<Attempt, "isPlain"> {
  program: Identified;
  /** In an assignment, one for each part that is not manual. */
  programs?: Identified[];
  /** The path of every file that was handed in, but for junk. */
  fileNames: string[];
  /** Changes whenever the files do. */
  filesHash: string;
  /** With `hashAll`. It changes with the contents of a document too, which is otherwise not read. */
  contentsHash?: string;
  /** Only for the ids in `isRegraded`, since a class's files may not fit in memory. */
  files?: SourceFile[];
  /** For the teacher: which attempt counted, and what was not read. */
  notes: string[];
}

export interface Class {
  platform: PlatformName | null;
  handIns: HandIn[];
  warnings: string[];
}

export interface ReadOptions extends FileOptions {
  /** For a lone problem. */
  identify?: IdentifyOptions;
  parts?: PartToFind[];
  /** Each path is one submission. */
  single: boolean;
  /** Whether `--only` names this hand-in. */
  isRegraded?: (listed: Person) => boolean;
}

type Contents = Omit<HandIn, keyof Timing> & { commit?: CommitTime | null };
type Listed = Omit<Download, "strays" | "wrapper"> & { strays: PlainItem[] };

const READ_AT_ONCE = 4;
const MOST_EMPTY_FOLDERS = 200;

/** A source file is one submission. A folder or an archive is a class, as a platform or a teacher laid it out. */
export async function readClass(paths: string[], options: ReadOptions): Promise<Class> {
  const archives: Archive[] = [];
  try {
    const downloads: Listed[] = [];
    const singles: PlainItem[] = [];
    for (const path of distinctPaths(paths)) {
      try {
        const isClass = !options.single && (statSync(path).isDirectory() || ARCHIVE_ENDING.test(path));
        if (isClass) downloads.push(await listClass(path, options, archives));
        else singles.push({ ...itemAt(path), path });
      } catch (error) {
        throw error instanceof Refusal ? new UsageError(`${path}: ${error.message}`) : error;
      }
    }
    if (singles.length > 0) downloads.push(await listSingles(singles, options.single));

    const named = downloads.flatMap(({ attempts }) => attempts);
    const taken = named.flatMap(({ students }) => students.map(({ id }) => id));
    const strays = downloads.flatMap((download) => download.strays);
    const [platform = null, other] = new Set(downloads.flatMap((download) => download.platform ?? []));
    if (other) {
      throw new UsageError(
        `The submissions come from both ${platform} and ${other}, whose ids may clash; grade each on its own`,
      );
    }
    const handIns = await readLastAttempts([...named, ...readPlainClass(strays, taken)], options);
    return { platform, handIns, warnings: downloads.flatMap(({ warnings }) => warnings) };
  } catch (error) {
    throw explained(error);
  } finally {
    for (const archive of archives) archive.close();
  }
}

function distinctPaths(paths: string[]): string[] {
  if (paths.length === 0) throw new UsageError("No submissions were given; name a file, a folder or a zip");
  const distinct = new Map<string, string>();
  for (const path of paths) {
    const stats = statSync(path);
    if (!stats.isFile() && !stats.isDirectory())
      throw new UsageError(`${path}: is neither a file nor a folder`);
    distinct.set(join(realpathSync(path), basename(resolve(path))), normalize(path));
  }
  const handIns = [...distinct.values()].filter((path) => !isRunFolder(path));
  if (handIns.length > 0) return handIns;
  throw new UsageError(`${paths[0]}: is a run folder, which holds results; name the hand-ins`);
}

async function listClass(path: string, { store, isRegraded }: ReadOptions, archives: Archive[]) {
  let items: Item[];
  const isFolder = statSync(path).isDirectory();
  const name = basename(resolve(path));
  const { attempts } = await readDownload([{ name, isFolder, entries: [] }], { unwrap: false });
  // The folder or archive of one student who is regraded is their hand-in, and not a class.
  const id = isFolder ? name : stemOf(name);
  const isOwn = isRegraded?.(attempts[0]?.students[0] ?? { id, name: id });
  if (isOwn) items = [itemAt(path)];
  else if (isFolder) items = itemsIn(Buffer.from(path));
  else {
    const archive = await openArchive(path, ARCHIVE_LIMITS, store.scratchPath());
    archives.push(archive);
    items = itemsOf(archive.entries);
  }
  const skipped: string[] = [];
  const others = withoutRunFolders(items, (message) => skipped.push(message));
  const download = await readDownload(others, { unwrap: true });
  download.warnings.push(...skipped);
  let { strays, wrapper } = download;
  const [only, other] = strays;
  // Zipping a class's folder puts that folder around it.
  const inner =
    !isFolder && download.platform === null && only?.isFolder && !other ? itemsOf(only.entries) : [];
  const clones = download.platform === null && !isOwn ? clonesInside(strays) : null;
  if (clones) ({ strays, wrapper } = clones);
  else if (only && inner.length > 1 && !isRegraded?.({ id: only.name, name: only.name })) {
    strays = inner;
    wrapper = only.name;
  }
  if (download.attempts.length + strays.length === 0) throw new UsageError(`${path}: holds no submissions`);
  const placed = strays.map((item) => ({ ...item, path: isOwn ? path : join(path, wrapper, item.name) }));
  return { ...download, strays: placed };
}

/** GitHub Classroom puts its clones in one more folder, as lab1-submissions. */
function clonesInside([only, other]: Item[], above = ""): { strays: Item[]; wrapper: string } | null {
  if (!only?.isFolder || other || above.split("/").length > MOST_WRAPPERS) return null;
  const wrapper = `${above}${only.name}/`;
  const strays = only.onDisk ? itemsIn(only.onDisk) : itemsOf(only.entries);
  const clones = strays.filter(({ entries }) => cloneRootOf(entries) === "");
  if (cloneRootOf(only.entries) === "") return null;
  const isClass =
    clones.length > (only.name.endsWith("-submissions") ? 0 : 1) && clones.length * 2 > strays.length;
  return isClass ? { strays, wrapper } : clonesInside(strays, wrapper);
}

/** They keep a platform's ids, unless that would merge paths that the user wants apart. */
async function listSingles(items: PlainItem[], apart: boolean): Promise<Listed> {
  const download = await readDownload(items, { unwrap: false });
  const strays = items.filter((item) => download.strays.includes(item));
  const ids = new Set(download.attempts.map(({ students }) => students[0]?.id));
  if (!apart || ids.size + strays.length === items.length) return { ...download, strays };
  return { platform: null, attempts: [], strays: items, warnings: [] };
}

async function readLastAttempts(attempts: Attempt[], options: ReadOptions): Promise<HandIn[]> {
  const luxon = attempts.some(({ time }) => time) ? await import("luxon") : null;
  const moment = ({ time, upload }: Attempt): number =>
    upload ?? Number(luxon?.DateTime.fromISO(time ?? "", { zone: "utc" }));
  const all = attempts.flatMap((attempt) => attempt.students.map((student) => ({ ...student, attempt })));
  const byStudent = groupBy(all, ({ id }) => id);

  // A team's members share one reading.
  const readings = new Map<Attempt, Promise<Contents>>();
  const read = async ({ entries, students, isPlain }: Attempt) => {
    // A platform knows better than a commit when something was handed in.
    const found = await readHandIn(entries, isPlain ? options : { ...options, sandbox: undefined });
    return students.some((each) => options.isRegraded?.(each)) ? found : { ...found, files: undefined };
  };
  const handInOf = async (own: typeof all): Promise<HandIn> => {
    const { id, name, attempt } = own.reduce((a, b) => (moment(a.attempt) > moment(b.attempt) ? a : b));
    const reading = readings.get(attempt) ?? read(attempt);
    readings.set(attempt, reading);
    const { commit, ...found } = await reading;
    const { time, flaggedLate, isPlain, students } = attempt;
    const team = students.length > 1 ? students.map((student) => student.id) : undefined;
    const when = time === null ? "" : `, handed in ${time.replace("T", " ")}`;
    const notes = [
      ...(own.length > 1 ? [`The last of ${own.length} attempts counts${when}`] : []),
      ...(team ? [`Handed in by a team of ${team.length}`] : []),
      ...(commit?.time === null ? [commit.note] : []),
      ...found.notes,
    ];
    return { ...found, id, name, time: commit?.time ?? time, flaggedLate, isPlain, team, notes };
  };
  return pMap(byStudent.values(), handInOf, { concurrency: READ_AT_ONCE });
}

/** What one student's files hold. It has no `files` if they were refused. */
export async function readHandIn(entries: Entry[], options: ReadOptions): Promise<Contents> {
  const { languages, parts, identify } = options;
  const {
    files,
    folders = [],
    leftOut,
    refusal,
    contentsHash,
    commit,
  } = await readHandInFiles(entries, options);
  const fileNames = [...files, ...leftOut].map(({ path }) => path);
  const filesHash = keyOf(files.map(({ path, bytes }) => `${path} ${hashData(bytes)}`).sort(), refusal);
  if (refusal !== null)
    return { program: { kind: "none", reason: refusal }, fileNames, filesHash, commit, notes: [] };
  // A Makefile may count on an empty folder.
  const isMade = [identify, ...(parts ?? []).map((each) => each.options)].some((each) => each?.made);
  const empty = isMade ? folders.filter((name) => !files.some(({ path }) => pathsClash(name, path))) : [];
  const marks = empty.slice(0, MOST_EMPTY_FOLDERS).map(folderMark);
  const programs = parts?.length
    ? (await import("./part-files.js")).programsOfParts(files, parts, leftOut, marks)
    : undefined;
  const program = programs?.[0] ?? identifyProgram([...files, ...marks], languages, identify);
  const notes = leftOut.slice(0, 5).map(({ path, reason }) => `${path} ${reason}.`);
  for (const each of programs ?? [program]) if (each.kind === "program") each.leftOut.push(...leftOut);
  if (program.kind === "none" && files.length === 0) program.reason = notes.shift() ?? program.reason;
  return {
    program,
    programs,
    fileNames,
    filesHash,
    contentsHash,
    commit,
    files: [...files, ...marks],
    notes,
  };
}
