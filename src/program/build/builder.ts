// Builds sources into runnable programs, and caches the results.

import { existsSync } from "node:fs";
import { cachedUnlessFailed } from "../../cached.js";
import { JudgeError, messageOf } from "../../errors.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { codeKey } from "../../store/code-key.js";
import { type Hash, keyOf } from "../../store/data.js";
import type { Store } from "../../store/store.js";
import type { Languages } from "../languages.js";
import type { Build, Program } from "../program.js";
import { History } from "../program.js";
import { type Source, sourceKey } from "../source.js";
import { readableOf } from "../starter/starter.js";
import { type BuildRequest, Compiler } from "./compiler.js";
import { compileError } from "./compiler-output.js";
import { type BuildOptions, planFor } from "./target.js";
import { type FoundToolchain, findToolchain } from "./toolchain.js";
import { dataFilesOf } from "./write-files.js";

/** A run gets this many times its CPU limit on the clock, and a second more. */
const WALL_FACTOR = 2;

/** GCC's and Clang's words. The teacher may yet install the library, which no key of ours would show. */
const LACKS_HEADER = /fatal error: .*(No such file or directory|file not found)/;

/** Carries a compile error out of the store, so that no folder is kept for it. */
class Rejected extends Error {}

/** Turns sources into programs, each once: builds and compile errors are cached by content. */
export class Builder {
  readonly #compiler: Compiler;
  /** It decides what a compiler and a program can reach, so it is part of every key. */
  readonly #isolation: string;
  readonly #toolchains = new Map<string, Promise<FoundToolchain | null>>();
  readonly #built = new Map<Source, Promise<Build>>();

  constructor(
    private readonly store: Store,
    sandbox: Sandbox,
    readonly languages: Languages,
  ) {
    this.#compiler = new Compiler(store, sandbox);
    this.#isolation = sandbox.isolation.mechanism ?? sandbox.isolation.level;
  }

  /** Throws JudgeError when the fault is not the source's. */
  async build(source: Source, options: BuildOptions = {}): Promise<Build> {
    const request = await this.#request(source, options);
    const key = this.#buildKey(request, options);
    const rejection = this.store.recall<string>(key);
    if (rejection !== undefined) return compileError(rejection);
    try {
      const folder = await this.store.folder(key, async (draft) => {
        const output = await this.#compiler.compile(request, draft);
        if (output === null) return;
        if (!LACKS_HEADER.test(output)) this.store.remember(key, output);
        throw new Rejected(output);
      });
      return await this.#launched(request, folder);
    } catch (error) {
      if (error instanceof Rejected) return compileError(error.message);
      throw error instanceof JudgeError ? error : new JudgeError(`the build failed: ${messageOf(error)}`);
    }
  }

  /** For a problem's own program, which is asked for on every run: finding a build means hashing its source. */
  buildOnce(source: Source): Promise<Build> {
    const find = () => cachedUnlessFailed(this.#built, source, () => this.build(source));
    return find().then((build) => {
      // A process that stays open trims its cache.
      if (build.kind !== "built" || existsSync(build.program.folder)) return build;
      this.#built.delete(source);
      return find();
    });
  }

  /** The key of the program that `build` would give. */
  async keyOf(source: Source, options: BuildOptions = {}): Promise<Hash> {
    const request = await this.#request(source, options);
    return keyOf(this.#buildKey(request, options), request.language.timeFactor);
  }

  /** A hint of what is coming, to decide whether a precompiled header or the like saves time. It starts nothing. */
  expect(sources: Source[]): void {
    this.#compiler.expected = sources;
  }

  /** Null when the language is unknown or not installed. */
  async toolchain(language: string): Promise<FoundToolchain | null> {
    const row = Object.hasOwn(this.languages, language) && this.languages[language];
    return row ? cachedUnlessFailed(this.#toolchains, language, () => findToolchain(this.store, row)) : null;
  }

  async #request(given: Source, options: BuildOptions): Promise<BuildRequest> {
    const { target } = options;
    const source = target?.kind === "unit" ? { ...given, language: target.file.language } : given;
    const language = this.languages[source.language];
    if (!language?.tools) throw new JudgeError(`there is no language "${source.language}"`);
    const found = await this.toolchain(source.language);
    if (!found) {
      throw new JudgeError(
        `${language.name} needs ${language.tools.commands[0]}, which is missing or does not work; install ${language.tools.install}`,
      );
    }
    const installed = readableOf(options.starter);
    const toolchain = {
      ...found,
      ...language.tools.withPackages?.(
        found,
        options.starter?.dependencies.map(({ onDisk }) => onDisk) ?? [],
      ),
    };
    const plan = planFor(source, options, language, toolchain);
    const sanitize = Boolean(plan.recipe.canSanitize && (options.sanitize || source.debug));
    return { ...plan, language, toolchain, sanitize, installed };
  }

  async #launched(request: BuildRequest, folder: string): Promise<Build> {
    const { language, recipe, toolchain, source, sanitize } = request;
    const shared =
      recipe.sharedByRuns && (await this.#compiler.shared(request, recipe.sharedByRuns(toolchain)));
    const built = { folder, entry: source.entry, toolchain, flags: recipe.flags, sanitize };
    const launch = recipe.launch({ ...built, start: recipe.start?.(folder) }, shared ?? null);
    if (typeof launch === "string") return compileError(launch);
    const data = dataFilesOf(source, language).map(({ path, bytes }) => [path, this.store.put(bytes)]);
    const program: Program = {
      language: source.language,
      folder,
      files: source.files,
      dataFiles: Object.fromEntries(data),
      namedFiles: source.namedFiles,
      typing: recipe.typing,
      history: new History(),
      request(limits, args = []) {
        const { argv, env, readable = toolchain.readable, ...needs } = launch(limits);
        const { extraMemoryMiB = 0, extraCpuMs = 0, slowdown = 1 } = needs;
        const cpuMs = Math.ceil(limits.timeMs * language.timeFactor * slowdown) + extraCpuMs;
        const memoryMiB = limits.memoryMiB + extraMemoryMiB;
        return {
          argv: [...argv, ...args],
          env: { ...toolchain.env, ...env },
          readable: [...readable, ...request.installed, folder],
          limits: { cpuMs, wallMs: WALL_FACTOR * cpuMs + 1000, memoryMiB, outputBytes: limits.outputBytes },
        };
      },
      hasBatches: (limits) => launch(limits).batch !== undefined,
      batchRequest: async (limits) => {
        const { batch } = launch(limits);
        const build = batch?.harness();
        const harness = build && (await this.#compiler.shared(request, build));
        if (!batch || !harness) return null;
        const alone = program.request(limits);
        return { ...alone, argv: batch.argv(harness), readable: [...alone.readable, harness] };
      },
      canRunWarm: (limits) => launch(limits).warm !== undefined,
      forksAfterLoading: (limits) => launch(limits).forksAfterLoading === true,
    };
    return { kind: "built", program };
  }

  #buildKey(request: BuildRequest, options: BuildOptions): Hash {
    const { target = { kind: "program" }, tool, checksMemory = false } = options;
    const { language, recipe, toolchain, source, sanitize } = request;
    const how = [
      recipe.flags,
      language.extensions,
      language.setting?.compile,
      language.setting?.run,
      sanitize,
      options.starter?.dependencies,
      language.native && [tool, checksMemory],
    ];
    // What the target decides that the files of its build do not show.
    const what =
      target.kind === "unit" ? [target.file.path, target.file.tested, target.file.signatures] : target;
    return keyOf("build", codeKey(), toolchain.key, this.#isolation, how, what, sourceKey(source));
  }
}
