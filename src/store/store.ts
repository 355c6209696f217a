// The cache on disk, in which each entry is named by a hash.

import assert from "node:assert";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { cachedUnlessFailed } from "../cached.js";
import { codeOf, ifPossible, messageOf, UsageError } from "../errors.js";
import { isIntact, recordChecksum } from "./checksum.js";
import { codeKey } from "./code-key.js";
import { type Blob, type Data, type Hash, hashData, keyOf, sizeOf } from "./data.js";
import { cacheLimitBytes, evict, scratchPrefix } from "./evict.js";
import { bytesOfEntry, recordGrowth } from "./size-log.js";

/**
 * The content-addressed cache. Entries appear by an atomic rename, so several runs can share it and any
 * may be killed. Each is verified when read, so a damaged one is only a miss.
 */
export class Store {
  readonly #entries: string;
  readonly #scratchRoot: string;
  readonly #scratch: string;
  readonly #limitBytes = cacheLimitBytes();
  readonly #blobs = new Map<Hash, Blob>();
  readonly #folders = new Map<Hash, Promise<string>>();
  readonly #kept = new Set<string>();
  readonly #leave = (): void => {
    recordGrowth(this.#entries, this.#addedBytes);
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 3 });
  };
  #names = 0;
  #addedBytes = 0;

  constructor(root = process.env.VERDICT_CACHE_DIR || envPaths("verdict", { suffix: "" }).cache) {
    try {
      mkdirSync(resolve(root), { recursive: true });
      // Our own subfolder, closed to other users: it holds answers, and eviction deletes only below it.
      const home = join(realpathSync(root), "store-1");
      mkdirSync(home, { recursive: true, mode: 0o700 });
      this.#entries = join(home, "entries");
      this.#scratchRoot = join(home, "scratch");
      mkdirSync(this.#entries, { recursive: true });
      mkdirSync(this.#scratchRoot, { recursive: true });
      this.#scratch = mkdtempSync(join(this.#scratchRoot, scratchPrefix()));
    } catch (error) {
      throw new UsageError(
        `${root}: cannot be used as the cache (${messageOf(error)}); set VERDICT_CACHE_DIR to a folder you can write to`,
      );
    }
    process.on("exit", this.#leave);
  }

  /** A new path, not yet created, that is removed when the store closes. */
  scratchPath(): string {
    return join(this.#scratch, String(this.#names++));
  }

  /** Does the work with a new path, and removes what is there afterwards, however the work ends. */
  async withScratch<T>(work: (path: string) => Promise<T>): Promise<T> {
    const path = this.scratchPath();
    try {
      return await work(path);
    } finally {
      if (existsSync(path)) rmSync(path, { recursive: true, force: true });
    }
  }

  /** A message about a file of an unpacked archive, with the path from the archive's name on. */
  withoutScratch(message: string): string {
    const [first, ...rest] = message.split(`${this.#scratch}/`);
    return first + rest.map((text) => text.replace(/^\d+\//, "")).join("");
  }

  put(data: Data): Blob {
    const hash = hashData(data);
    const known = this.blob(hash);
    if (known) return known;
    const blob = { hash, size: sizeOf(data), path: this.#pathOf(hash, "blob") };
    this.#publish(blob.path, (draft) => {
      if (Buffer.isBuffer(data)) writeFileSync(draft, data);
      else copyFileSync(data.path, draft);
      chmodSync(draft, 0o644);
    });
    this.#blobs.set(hash, blob);
    return blob;
  }

  blob(hash: Hash): Blob | undefined {
    const known = this.#blobs.get(hash);
    if (known) return known;
    const path = this.#pathOf(hash, "blob");
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || hashData({ path, size: stats.size }) !== hash) return undefined;
    const blob = { hash, path, size: stats.size };
    touch(path);
    this.#blobs.set(hash, blob);
    return blob;
  }

  /**
   * The result of `work`, which is done once for each `name` and version of our code. The name is plain JSON with
   * all that decides the result. A result that `isReusable` refuses is neither stored nor taken from the cache.
   */
  async memo<T>(name: unknown[], work: () => Promise<T>, isReusable = (_: T) => true): Promise<T> {
    const key = keyOf(codeKey(), name);
    const known = this.recall<T>(key);
    if (known !== undefined && isReusable(known)) return known;
    const result = await work();
    if (isReusable(result)) this.remember(key, result);
    return result;
  }

  /** Stores plain JSON, in which there may be blobs. It is forgotten when one of those is evicted. */
  remember(key: Hash, value: unknown): void {
    const json = JSON.stringify(value, (_, part) =>
      part?.hash && part.path === this.#pathOf(part.hash, "blob") ? { $blob: part.hash } : part,
    );
    this.#publish(this.#pathOf(key, "record"), (draft) =>
      writeFileSync(draft, `${keyOf(key, json)}\n${json}`),
    );
  }

  /** What `remember` stored. The key must change whenever the shape of `T` does. */
  recall<T>(key: Hash): T | undefined {
    return ifPossible(() => {
      const [checksum, json = ""] = readFileSync(this.#pathOf(key, "record"), "utf8").split("\n");
      if (checksum !== keyOf(key, json)) return undefined;
      touch(this.#pathOf(key, "record"));
      const withBlob = (_: string, part: { $blob?: Hash } | null): unknown =>
        part?.$blob ? (this.blob(part.$blob) ?? assert.fail("evicted")) : part;
      return JSON.parse(json, json.includes("$blob") ? withBlob : undefined) as T;
    });
  }

  /**
   * The folder of this key, filled first if it is missing. `fill` works in a draft at another path; if it
   * throws, nothing is kept. Only plain files and folders survive it.
   */
  folder(key: Hash, fill: (draft: string) => Promise<void>): Promise<string> {
    return cachedUnlessFailed(this.#folders, key, () => this.#findOrFill(this.#pathOf(key, "folder"), fill));
  }

  /** `trim` spares the entries that are in use now. It is for a process that holds a problem open. */
  keepInUse(): void {
    for (const { path } of this.#blobs.values()) this.#kept.add(path);
    for (const key of this.#folders.keys()) this.#kept.add(this.#pathOf(key, "folder"));
  }

  /** Brings the cache back under its size limit. A process that stays open for long calls this when idle. */
  trim(): void {
    if (this.#addedBytes === 0) return;
    recordGrowth(this.#entries, this.#addedBytes);
    this.#addedBytes = 0;
    this.#blobs.clear();
    this.#folders.clear();
    evict(this.#entries, this.#scratchRoot, this.#scratch, this.#limitBytes, this.#kept);
  }

  close(): void {
    this.#kept.clear();
    this.trim();
    this.#leave();
    process.off("exit", this.#leave);
  }

  async #findOrFill(path: string, fill: (draft: string) => Promise<void>): Promise<string> {
    if (!isIntact(path)) {
      await this.withScratch(async (draft) => {
        mkdirSync(join(draft, "files"), { recursive: true });
        await fill(join(draft, "files"));
        recordChecksum(draft);
        this.#install(draft, path);
      });
    }
    touch(path);
    return join(path, "files");
  }

  #install(draft: string, path: string): void {
    this.#addedBytes += bytesOfEntry(draft);
    try {
      renameSync(draft, path);
    } catch (error) {
      if (!["ENOTEMPTY", "EEXIST", "ENOTDIR"].includes(codeOf(error) ?? "")) throw error;
      // Another run got there first and may be using its copy, so only a damaged one is replaced.
      if (isIntact(path)) return;
      rmSync(path, { recursive: true, force: true });
      this.#install(draft, path);
    }
  }

  #publish(path: string, write: (draft: string) => void): void {
    const draft = this.scratchPath();
    write(draft);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) rmSync(path, { recursive: true });
    this.#addedBytes += bytesOfEntry(draft);
    renameSync(draft, path);
  }

  #pathOf(key: Hash, kind: "blob" | "record" | "folder"): string {
    return join(this.#entries, `${key}.${kind}`);
  }
}

function touch(path: string): void {
  const now = new Date();
  utimesSync(path, now, now);
}

/**
 * Opens the cache for one look-up or one write that only saves time. Undefined if the cache cannot be used:
 * the work that needs it will say what is wrong.
 */
export function withBriefStore<T>(work: (store: Store) => T): T | undefined {
  return ifPossible(() => {
    const store = new Store();
    try {
      return work(store);
    } finally {
      store.close();
    }
  });
}
