// Packs suites and sources into jobs for workers, with each file replaced by its hash. A worker trusts none of it.

import pMap from "p-map";
import { z } from "zod";
import { JudgeError } from "../errors.js";
import { suiteSchema } from "../judge/suite/schema.js";
import type { Suite } from "../judge/types.js";
import { sourceSchema } from "../problem/schema.js";
import type { LanguageSettings } from "../program/program.js";
import type { Source } from "../program/source.js";
import { word } from "../store/content.js";
import { type Blob, type Data, type Hash, hashData, readAll, sizeOf } from "../store/data.js";
import { packedDependency } from "./dependencies.js";
import type { FileRef } from "./files.js";
import { toolFor } from "./tools.js";

const MIB = 2 ** 20;
const FILES_AT_ONCE = 8;
/** These are read into memory. */
const LARGEST_SOURCES_BYTES = 256 * MIB;

const fileRef = (maxBytes: number): z.ZodType<FileRef> =>
  z.object({ hash: z.string().regex(/^[0-9a-f]{64}$/), size: z.int().min(0).max(maxBytes) });
const anyFile = fileRef(4096 * MIB);

/** All that a job may set of a language. */
const language = z
  .strictObject({
    command: word,
    flags: z.array(word),
    extensions: z.array(word),
    "time-factor": z.number().positive().max(1000),
  })
  .partial();
const taskSchema = z.strictObject({
  suite: suiteSchema.refine(({ rules }) => !rules.starter?.dependencies.length, "names a path on the worker"),
  languages: z.record(z.string(), language),
  /** The starter's. */
  dependencies: z.array(packedDependency).optional(),
  /** A worker that lacks a test command's tools would fail everyone, so it first tries this. */
  reference: sourceSchema.optional(),
});
type Task = z.infer<typeof taskSchema>;

const jobSchema = z.object({ suite: fileRef(64 * MIB), source: z.looseObject({}) });
export type JobData = z.infer<typeof jobSchema>;

const refusal = (why: string): JudgeError => new JudgeError(`the worker refused the job: ${why}`);

type Uploads = Map<Hash, Data>;
type Fetch = (file: FileRef) => Promise<Blob>;

/** Adds the suite's files to `uploads`, and its description as one more file, which it returns. */
export function packSuite(
  suite: Suite,
  settings: LanguageSettings,
  uploads: Uploads,
  more: Pick<Task, "dependencies" | "reference"> = {},
): FileRef {
  const languages = Object.fromEntries(Object.entries(settings).filter(([key]) => toolFor(key, settings)));
  const starter = suite.rules.starter && { ...suite.rules.starter, dependencies: [] };
  const task = { suite: { ...suite, rules: { ...suite.rules, starter } }, languages, ...more };
  return upload(Buffer.from(packed(task, uploads)), uploads);
}

export function packSource(source: Source, uploads: Uploads): JobData["source"] {
  return JSON.parse(packed(source, uploads));
}

export function readJob(data: unknown): JobData {
  return checked(jobSchema, data);
}

export async function unpackSuite(file: FileRef, fetch: Fetch): Promise<Task> {
  const task = await unpacked(taskSchema, readAll(await fetch(file)).toString(), fetch);
  const unknown = Object.keys(task.languages).find((key) => !toolFor(key, task.languages));
  if (unknown !== undefined) throw refusal(`languages.${unknown} names a tool that workers do not offer`);
  return task;
}

export function unpackSource(source: JobData["source"], fetch: Fetch): Promise<Source> {
  return unpacked(sourceSchema, JSON.stringify(source), fetch);
}

function packed(value: object, uploads: Uploads): string {
  return JSON.stringify(value, (_, part) => {
    // A buffer is replaced from its holder, before it turns itself into a list of numbers.
    if (Buffer.isBuffer(part?.bytes)) return { ...part, bytes: upload(part.bytes, uploads) };
    return isFile(part) && part.path ? upload(part, uploads) : part;
  });
}

/** Whatever has the shape of a file is fetched by its hash, so a job can never name a path. */
async function unpacked<T>(schema: z.ZodType<T>, json: string, fetch: Fetch): Promise<T> {
  const places: { holder: Record<string, unknown>; key: string; file: FileRef }[] = [];
  const value: unknown = JSON.parse(json, function (this: Record<string, unknown>, key, part) {
    if (isFile(part)) places.push({ holder: this, key, file: checked(anyFile, part) });
    return part;
  });
  const inMemory = places.reduce((sum, { key, file }) => sum + (key === "bytes" ? file.size : 0), 0);
  if (inMemory > LARGEST_SOURCES_BYTES) throw refusal("its sources are too large");
  const fill = async ({ holder, key, file }: (typeof places)[number]): Promise<void> => {
    const blob = await fetch(file);
    holder[key] = key === "bytes" ? readAll(blob) : blob;
  };
  await pMap(places, fill, { concurrency: FILES_AT_ONCE });
  return checked(schema, value);
}

/** A test's own files may be called "hash" and "size", but their contents are no numbers. */
function isFile(part: Partial<Blob> | null | undefined): part is Blob {
  return part?.hash !== undefined && typeof part.size === "number";
}

function upload(data: Buffer | Blob, uploads: Uploads): FileRef {
  const hash = Buffer.isBuffer(data) ? hashData(data) : data.hash;
  uploads.set(hash, data);
  return { hash, size: sizeOf(data) };
}

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw refusal(`${issue?.path.join(".")}: ${issue?.message}`);
}
