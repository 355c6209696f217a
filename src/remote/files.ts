// Sends files to workers through Redis, by their hashes.
import { appendFileSync, writeFileSync } from "node:fs";
import type { Redis } from "ioredis";
import pMap from "p-map";
import { JudgeError } from "../errors.js";
import { type Blob, type Data, type Hash, readPart, sizeOf } from "../store/data.js";
import type { Store } from "../store/store.js";
import { EXPIRY_SECONDS, filesKey } from "./grading.js";

export type FileRef = Pick<Blob, "hash" | "size">;

/** A file is sent in parts, so that neither we nor Redis ever handle a large value. */
const PART_BYTES = 2 ** 20;
const PARTS_AT_ONCE = 16;
const DAMAGED = "a file of the job was damaged on its way: it does not match its hash";

/** Puts in Redis the parts that are not there yet. All of a grading's share one key, which expires. */
export async function sendFiles(
  redis: Redis,
  gradingId: string,
  files: Map<Hash, Data>,
  onPart: (done: number, total: number) => void,
): Promise<void> {
  const key = filesKey(gradingId);
  const there = new Set(await redis.hkeys(key));
  const parts = [...files]
    .flatMap(([hash, data]) => partsOf(hash, sizeOf(data)).map((part) => ({ ...part, data })))
    .filter(({ field }) => !there.has(field));
  let done = 0;
  const send = async ({ field, start, data }: (typeof parts)[number]): Promise<void> => {
    const sent = redis.hset(key, field, readPart(data, start, PART_BYTES));
    await Promise.all([sent, done % PARTS_AT_ONCE === 0 && redis.expire(key, EXPIRY_SECONDS)]);
    onPart(++done, parts.length);
  };
  await pMap(parts, send, { concurrency: PARTS_AT_ONCE });
}

/** Whether Redis still has every part; a restart loses them. It also delays their expiry. */
export async function hasAllFiles(redis: Redis, gradingId: string, files: Map<Hash, Data>): Promise<boolean> {
  const key = filesKey(gradingId);
  const total = [...files.values()].reduce((sum, data) => sum + Math.ceil(sizeOf(data) / PART_BYTES), 0);
  await redis.expire(key, EXPIRY_SECONDS);
  return (await redis.hlen(key)) >= total;
}

/** Downloads files into a worker's store: each at most once, and only if it has the hash that it is named by. */
export class FileFetcher {
  readonly #downloads = new Map<Hash, Promise<Blob>>();

  constructor(
    private readonly redis: Redis,
    private readonly store: Store,
  ) {}

  async get(gradingId: string, file: FileRef): Promise<Blob> {
    const known = this.#downloads.get(file.hash) ?? this.store.blob(file.hash);
    if (known) return known;
    const download = this.#download(gradingId, file).finally(() => this.#downloads.delete(file.hash));
    this.#downloads.set(file.hash, download);
    return download;
  }

  #download(gradingId: string, { hash, size }: FileRef): Promise<Blob> {
    return this.store.withScratch(async (path) => {
      writeFileSync(path, "");
      for (const { field, start } of partsOf(hash, size)) {
        const part = await this.redis.hgetBuffer(filesKey(gradingId), field);
        if (!part) throw new JudgeError("a file of the job is no longer in Redis");
        if (part.length !== Math.min(PART_BYTES, size - start)) throw new JudgeError(DAMAGED);
        appendFileSync(path, part);
      }
      const blob = this.store.put({ path, size });
      if (blob.hash !== hash) throw new JudgeError(DAMAGED);
      return blob;
    });
  }
}

function partsOf(hash: Hash, size: number): { field: string; start: number }[] {
  return Array.from({ length: Math.ceil(size / PART_BYTES) }, (_, index) => ({
    field: `${hash}:${index}`,
    start: index * PART_BYTES,
  }));
}
