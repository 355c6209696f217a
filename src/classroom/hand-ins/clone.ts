// Finds when a git clone's last commit was made. The clone is untrusted, so git is never pointed at it. Git runs in
// the sandbox, on a copy of the clone's refs and objects alone: with no configuration, hooks, alternates or links.
import { chmodSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { codeOf } from "../../errors.js";
import { type Entry, type FileEntry, Refusal } from "../../files/archive-entry.js";
import { withoutJunk } from "../../files/junk.js";
import { beyondSystem } from "../../program/build/toolchain.js";
import { findOnPath } from "../../sandbox/host.js";
import type { Limits } from "../../sandbox/run.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { readPart } from "../../store/data.js";
import type { Store } from "../../store/store.js";

/** The time in ISO 8601, or a note for the teacher on why there is none. */
export type CommitTime = { time: string } | { time: null; note: string };

const GIT = /(^|\/)\.git(?=\/|$)/;
const REFS = /^(HEAD|packed-refs|refs\/heads\/.+|reftable\/[^/]+)$/;
const PACK = /^objects\/pack\/[\w-]+\.(pack|idx)$/;
const SHA256 = /^objects\/(\w\w\/\w{62}|pack\/\w+-\w{64}\.pack)$/;
const COMMITTER = /^committer .*> (\d{1,11}) ([+-])([01]\d)([0-5]\d)$/m;
const MOST = { bytes: 256 << 20, files: 2000, listed: 100_000 };
const LIMITS: Limits = { cpuMs: 10_000, wallMs: 120_000, memoryMiB: 512, outputBytes: 1 << 20 };
const DAMAGED = "is damaged; clone it again";

/** The folder, as the start of a path, whose `.git` is that of all these files. A library's clone inside is not. */
export function cloneRootOf(entries: Entry[]): string | null {
  const roots = entries.flatMap(({ path }) => (GIT.test(path) ? path.slice(0, path.search(GIT) + 1) : []));
  if (roots.length === 0) return null;
  const files = withoutJunk(entries).filter(({ kind }) => kind !== "folder");
  const folders = [...new Set(roots.map((root) => (root.endsWith("/") ? root : "")))];
  const around = folders.filter((root) => files.every(({ path }) => path.startsWith(root)));
  return around.sort((a, b) => b.length - a.length)[0] ?? null;
}

/** Null if the entries are not a clone. */
export async function commitTimeOf(
  entries: Entry[],
  sandbox: Sandbox,
  store: Store,
): Promise<CommitTime | null> {
  const root = cloneRootOf(entries);
  if (root === null) return null;
  const folder = store.scratchPath();
  try {
    return { time: await readTime(filesIn(entries, `${root}.git`), folder, sandbox) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { time: null, note: `The time of its last commit is not known, as the clone ${error.message}.` };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The plain files in `.git`, by their paths below it. */
function filesIn(entries: Entry[], git: string): FileEntry[] {
  const own = entries.find(({ path }) => path === git);
  if (own && own.kind !== "folder")
    throw new Refusal("has a .git that is a file or a link, which is not followed; clone it again");
  const files: FileEntry[] = [];
  const inArchive = entries.flatMap((entry) =>
    entry.path.startsWith(`${git}/`) ? { ...entry, path: entry.path.slice(git.length + 1) } : [],
  );
  for (const entry of own?.list?.() ?? inArchive) {
    if (entry.kind === "file" && files.push(entry) > MOST.listed) throw tooLarge();
  }
  return files;
}

async function readTime(files: FileEntry[], folder: string, sandbox: Sandbox): Promise<string> {
  const command = findOnPath("git");
  if (!command) throw new Refusal("cannot be read without git; install it (apt install git)");
  const git = async (...words: string[]): Promise<string | null> => {
    const { end, stdout } = await sandbox.run({
      argv: [command, "--git-dir=.", ...words],
      env: { GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" },
      readable: beyondSystem([command, realpathSync(command), join(command, "../../lib")]),
      limits: LIMITS,
      workDir: folder,
    });
    if (end.kind !== "exit" && end.kind !== "signal") throw tooLarge();
    return end.kind === "exit" && end.code === 0 ? readPart(stdout, 0, LIMITS.outputBytes).toString() : null;
  };
  const has = (pattern: RegExp) => files.filter(({ path }) => pattern.test(path));

  for (const name of ["objects", "refs"]) makeFolder(folder, name);
  const extensions = [
    has(SHA256)[0] && "objectFormat = sha256",
    has(/^reftable\//)[0] && "refStorage = reftable",
  ];
  const config = ["[core]", "repositoryFormatVersion = 1", "[extensions]", ...extensions.filter(Boolean), ""];
  writeFileSync(join(folder, "config"), config.join("\n"));
  chmodSync(join(folder, "config"), 0o644);
  await copy(has(REFS), folder);
  const head = (await git("rev-parse", "--verify", "HEAD"))?.trim();
  if (!head) {
    const isEmpty = has(/^HEAD$/)[0] && !has(/^(refs\/heads\/.|packed-refs$)/)[0];
    throw new Refusal(isEmpty ? "has no commits" : DAMAGED);
  }
  const loose = files.filter(({ path }) => path === `objects/${head.slice(0, 2)}/${head.slice(2)}`);
  await copy(loose[0] ? loose : has(PACK), folder);
  const commit = await git("cat-file", "commit", head);
  const [, seconds, sign, hours, minutes] = COMMITTER.exec(commit?.split("\n\n")[0] ?? "") ?? [];
  if (!seconds) throw new Refusal(DAMAGED);
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60;
  return `${new Date((Number(seconds) + offset) * 1000).toISOString().slice(0, 19)}${sign}${hours}:${minutes}`;
}

async function copy(files: FileEntry[], folder: string): Promise<void> {
  if (files.length > MOST.files || files.reduce((sum, { size }) => sum + size, 0) > MOST.bytes)
    throw tooLarge();
  for (const { path, chunks } of files) {
    try {
      makeFolder(folder, dirname(path));
      await writeFile(join(folder, path), chunks());
      chmodSync(join(folder, path), 0o644);
    } catch (error) {
      // In an archive, one name can be both a file and a folder.
      throw /^(EEXIST|ENOTDIR|EISDIR|ENAMETOOLONG)$/.test(codeOf(error) ?? "") ? new Refusal(DAMAGED) : error;
    }
  }
}

/** The sandbox's user may not be ours. */
function makeFolder(root: string, path: string): void {
  mkdirSync(join(root, path), { recursive: true });
  for (let at = join(root, path); at.startsWith(root); at = dirname(at)) chmodSync(at, 0o755);
}

function tooLarge(): Refusal {
  return new Refusal("is too large to read; clone it again with --depth 1");
}
