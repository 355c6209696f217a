// Packs suites and sources into jobs for workers, and checks and unpacks them there.
import pMap from "p-map";
import { z } from "zod";
import { JudgeError } from "../errors.js";
import type { Group } from "../judge/suite/groups.js";
import type { Suite } from "../judge/types.js";
import { SETTINGS } from "../problem/settings/settings.js";
import { compareRulesSchema, testSchema } from "../problem/test.js";
import type { LanguageSettings } from "../program/program.js";
import type { Source, SourceFile } from "../program/source.js";
import { filesSchema, pathInside, word } from "../store/content.js";
import { type Blob, type Data, type Hash, hashData, readAll, sizeOf } from "../store/data.js";
import type { FileRef } from "./files.js";
import { toolFor } from "./tools.js";

// What is sent to a worker: a suite or a source, with each file replaced by its hash. A worker trusts none of it.

const MIB = 2 ** 20;
const FILES_AT_ONCE = 8;
/** These are read into memory. */
const LARGEST_SOURCE_BYTES = 256 * MIB;

const fileRef = (maxBytes: number): z.ZodType<FileRef> =>
  z.object({ hash: z.string().regex(/^[0-9a-f]{64}$/), size: z.int().min(0).max(maxBytes) });
const upTo = (max: number): z.ZodNumber => z.number().positive().max(max);
const files = z
  .array(z.object({ path: pathInside, bytes: fileRef(LARGEST_SOURCE_BYTES) }))
  .max(10_000)
  .refine(
    (list) => list.reduce((sum, file) => sum + file.bytes.size, 0) <= LARGEST_SOURCE_BYTES,
    "is too large",
  );
const source = z.object({ language: word, entry: pathInside.nullable(), files, data: files.optional() });

// Strict, so that a field which this lacks refuses the job. Dropping it would change a score.
const suiteSchema = z.strictObject({
  languages: z.record(
    z.string(),
    z.strictObject({
      command: word.optional(),
      flags: z.array(word).optional(),
      extensions: z.array(word).optional(),
      "time-factor": upTo(1000).optional(),
    }),
  ),
  limits: z.object({ timeMs: upTo(3_600_000), memoryMiB: upTo(2 ** 20), outputBytes: upTo(8192 * MIB) }),
  checking: z.union([
    z.object({ kind: z.literal("compare"), rules: compareRulesSchema }),
    z.object({
      kind: z.enum(["checker", "interactor"]),
      style: z.enum(["kattis", "testlib"]),
      // Only messages use the path.
      source: source.extend({ path: z.string() }),
      checker: source.extend({ path: z.string() }).optional(),
      passes: upTo(1000).optional(),
    }),
  ]),
  keyboard: z.boolean().optional(),
  project: z
    .strictObject({
      make: z.string().refine(SETTINGS.make.read).optional(),
      checksMemory: z.boolean().optional(),
    })
    .optional(),
  code: z
    .strictObject({
      ...{ forbid: z.array(z.string()), require: z.array(z.string()) },
      tested: z
        .strictObject({
          names: z.array(z.string()),
          calls: z.array(z.tuple([z.string(), z.array(z.string())])).optional(),
          isRun: z.boolean(),
        })
        .optional(),
    })
    .optional(),
  include: z.record(z.string(), files),
  unitFiles: z
    .record(
      z.string(),
      z.strictObject({
        ...{ path: pathInside, language: word, framework: word, files: filesSchema },
        ...{ ids: z.array(word), signatures: z.array(word), fault: word.optional() },
        ...{ tested: z.array(word).optional(), allowed: z.array(word).optional() },
      }),
    )
    .optional(),
  tests: z.array(
    testSchema.extend({
      input: fileRef(4096 * MIB),
      answer: fileRef(4096 * MIB),
      unprompted: fileRef(4096 * MIB).optional(),
    }),
  ),
  // It decides scores and nothing else, and a malformed one only makes its own job a JE.
  root: z.custom<Group>((value) => typeof value === "object" && value !== null),
});

const jobSchema = z.object({ suite: fileRef(64 * MIB), source });
export type JobData = z.infer<typeof jobSchema>;

const refusal = (why: string): JudgeError => new JudgeError(`the worker refused the job: ${why}`);

type Uploads = Map<Hash, Data>;
type Fetch = (file: FileRef) => Promise<Blob>;

/** Adds the suite's files to `uploads`, and its description as one more file, which it returns. */
export function packSuite(suite: Suite, settings: LanguageSettings, uploads: Uploads): FileRef {
  const { limits, checking, include, keyboard, code } = suite.rules;
  const packed: z.infer<typeof suiteSchema> = {
    languages: Object.fromEntries(
      Object.entries(settings).filter(([language]) => toolFor(language, settings)),
    ),
    limits,
    keyboard,
    unitFiles: suite.rules.unitFiles,
    project: suite.rules.project,
    code,
    checking:
      checking.kind === "compare"
        ? checking
        : {
            ...checking,
            source: { ...packSource(checking.source, uploads), path: checking.source.path },
            checker: checking.checker && {
              ...packSource(checking.checker, uploads),
              path: checking.checker.path,
            },
          },
    include: Object.fromEntries(
      Object.entries(include).map(([key, list]) => [key, packFiles(list, uploads)]),
    ),
    tests: suite.tests.map((test) => ({
      ...test,
      input: pack(test.input, uploads),
      answer: pack(test.answer, uploads),
      unprompted: test.unprompted && pack(test.unprompted, uploads),
    })),
    root: suite.root,
  };
  return pack(Buffer.from(JSON.stringify(packed)), uploads);
}

export function packSource({ language, entry, files, data }: Source, uploads: Uploads): JobData["source"] {
  return { language, entry, files: packFiles(files, uploads), data: data && packFiles(data, uploads) };
}

export function readJob(data: unknown): JobData {
  return checked(jobSchema, data);
}

export async function unpackSuite(
  file: FileRef,
  fetch: Fetch,
): Promise<{ suite: Suite; languages: LanguageSettings }> {
  const packed = checked(suiteSchema, JSON.parse(readAll(await fetch(file)).toString()));
  const { languages, limits, checking, root } = packed;
  const unknown = Object.keys(languages).find((language) => !toolFor(language, languages));
  if (unknown !== undefined) throw refusal(`languages.${unknown} names a tool that workers do not offer`);

  const tests = await pMap(
    packed.tests,
    async (test) => ({
      ...test,
      input: await fetch(test.input),
      answer: await fetch(test.answer),
      unprompted: test.unprompted && (await fetch(test.unprompted)),
    }),
    { concurrency: FILES_AT_ONCE },
  );
  const include = await pMap(
    Object.entries(packed.include),
    async ([key, list]) => [key, await unpackFiles(list, fetch)] as const,
  );
  const rules = {
    limits,
    keyboard: packed.keyboard,
    project: packed.project,
    code: packed.code,
    unitFiles: packed.unitFiles,
    include: Object.fromEntries(include),
    checking:
      checking.kind === "compare"
        ? checking
        : {
            ...checking,
            source: await unpackSource(checking.source, fetch),
            checker: checking.checker && (await unpackSource(checking.checker, fetch)),
          },
  };
  return { languages, suite: { rules, tests, root } };
}

export async function unpackSource<Packed extends JobData["source"]>(
  packed: Packed,
  fetch: Fetch,
): Promise<Omit<Packed, "files" | "data"> & Pick<Source, "files" | "data">> {
  const data = packed.data && (await unpackFiles(packed.data, fetch));
  return { ...packed, files: await unpackFiles(packed.files, fetch), data };
}

function pack(data: Buffer | Blob, uploads: Uploads): FileRef {
  const hash = Buffer.isBuffer(data) ? hashData(data) : data.hash;
  uploads.set(hash, data);
  return { hash, size: sizeOf(data) };
}

function packFiles(list: SourceFile[], uploads: Uploads): z.infer<typeof files> {
  return list.map((file) => ({ path: file.path, bytes: pack(file.bytes, uploads) }));
}

function unpackFiles(list: z.infer<typeof files>, fetch: Fetch): Promise<SourceFile[]> {
  return pMap(list, async (file) => ({ path: file.path, bytes: readAll(await fetch(file.bytes)) }), {
    concurrency: FILES_AT_ONCE,
  });
}

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw refusal(`${issue?.path.join(".")}: ${issue?.message}`);
}
