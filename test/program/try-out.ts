import { afterAll } from "vitest";
import { reasonOf } from "../../src/check/reason.js";
import { describeEnd } from "../../src/judge/ending.js";
import { Builder, type BuildOptions } from "../../src/program/build/builder.js";
import { withoutPaths } from "../../src/program/build/compiler-output.js";
import { type IdentifyOptions, identifyProgram } from "../../src/program/identify/identify.js";
import { languagesWith } from "../../src/program/languages.js";
import type { LanguageSettings } from "../../src/program/program.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { readAll } from "../../src/store/data.js";
import { Store } from "../../src/store/store.js";

export type Files = Record<string, string | Buffer>;

type Options = BuildOptions &
  Omit<IdentifyOptions, "include"> & { builder?: Builder; stdin?: string; memoryMiB?: number };

/** Ways to build and run programs, for one test file. By default they use the cache that all tests share. */
export async function tryingOut(cache = process.env.VERDICT_CACHE_DIR) {
  const store = new Store(cache);
  const sandbox = await Sandbox.open({ store, jobs: 2 });
  afterAll(async () => {
    await sandbox.close();
    store.close();
  });

  function builderWith(settings: LanguageSettings = {}) {
    return new Builder(store, sandbox, languagesWith(settings));
  }

  const usual = builderWith();

  function sourceOf(files: Files, builder = usual, options: IdentifyOptions = {}) {
    const found = identifyProgram(filesOf(files), builder.languages, options);
    if (found.kind === "none") throw new Error(found.reason);
    return found.source;
  }

  /** Takes files all the way to a run. `verdict` is null for a clean exit. */
  async function tryOut(files: Files, options: Options = {}) {
    const { builder = usual, stdin = "", memoryMiB = 256 } = options;
    const build = await builder.build(sourceOf(files, builder, { ...options, include: {} }), options);
    if (build.kind === "compile-error")
      return { verdict: "CE", reason: build.summary, stdout: "", stderr: build.output };
    const limits = { timeMs: 20_000, memoryMiB, outputBytes: 2 ** 20 };
    const run = await sandbox.run({ ...build.program.request(limits), stdin: Buffer.from(stdin) });
    const failure = describeEnd(run, build.program, limits);
    return {
      verdict: failure?.verdict ?? null,
      reason: failure ? reasonOf(failure) : "",
      stdout: readAll(run.stdout).toString(),
      stderr: withoutPaths(run.stderr.toString(), [build.program.folder]),
    };
  }

  return { cache, sandbox, builderWith, sourceOf, tryOut };
}

export function filesOf(files: Files) {
  return Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) }));
}

export function printed(stdout: string) {
  return { verdict: null, reason: "", stdout };
}
