import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import type { Redis } from "ioredis";
import pMap from "p-map";
import { JudgeError } from "../errors.js";
import { type Blob, type Data, type Hash, readPart, sizeOf } from "../store/data.js";
import type { Store } from "../store/store.js";
import { filesKey, KEPT_SECONDS } from "./grading.js";

export interface FileRef {
  hash: Hash;
  size: number;
}

/** A file travels in parts, so that neither we nor Redis ever handle a large value. */
const PART_BYTES = 2 ** 20;
const PARTS_AT_ONCE = 16;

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
    await Promise.all([
      redis.hset(key, field, readPart(data, start, PART_BYTES)),
      redis.expire(key, KEPT_SECONDS),
    ]);
    onPart(++done, parts.length);
  };
  await pMap(parts, send, { concurrency: PARTS_AT_ONCE });
}

/** Whether every part is there, as it is not after Redis has restarted. It also puts off their expiry. */
export async function stillHolds(redis: Redis, gradingId: string, files: Map<Hash, Data>): Promise<boolean> {
  const key = filesKey(gradingId);
  const total = [...files.values()].reduce((sum, data) => sum + Math.ceil(sizeOf(data) / PART_BYTES), 0);
  await redis.expire(key, KEPT_SECONDS);
  return (await redis.hlen(key)) >= total;
}

/** Brings files into a worker's store: each at most once, and only if it has the hash that it is named by. */
export class Receiver {
  readonly #arriving = new Map<Hash, Promise<Blob>>();

  constructor(
    private readonly redis: Redis,
    private readonly store: Store,
  ) {}

  async get(gradingId: string, file: FileRef): Promise<Blob> {
    const known = this.#arriving.get(file.hash) ?? this.store.blob(file.hash);
    if (known) return known;
    const arriving = this.#download(gradingId, file).finally(() => this.#arriving.delete(file.hash));
    this.#arriving.set(file.hash, arriving);
    return arriving;
  }

  async #download(gradingId: string, { hash, size }: FileRef): Promise<Blob> {
    const path = this.store.scratchPath();
    try {
      writeFileSync(path, "");
      for (const { field, start } of partsOf(hash, size)) {
        const part = await this.redis.hgetBuffer(filesKey(gradingId), field);
        if (!part) throw new JudgeError("a file of the job is no longer in Redis");
        if (part.length !== Math.min(PART_BYTES, size - start)) throw damaged();
        appendFileSync(path, part);
      }
      const blob = this.store.put({ path, size });
      if (blob.hash !== hash) throw damaged();
      return blob;
    } finally {
      rmSync(path, { force: true });
    }
  }
}

function partsOf(hash: Hash, size: number): { field: string; start: number }[] {
  return Array.from({ length: Math.ceil(size / PART_BYTES) }, (_, index) => ({
    field: `${hash}:${index}`,
    start: index * PART_BYTES,
  }));
}

function damaged(): JudgeError {
  return new JudgeError("a file of the job was damaged on its way: it does not match its hash");
}
