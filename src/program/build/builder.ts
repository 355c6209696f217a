// Builds sources into runnable programs, and caches the results.
import { JudgeError, messageOf } from "../../errors.js";
import type { Run } from "../../sandbox/run.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { codeKey } from "../../store/code-key.js";
import { type Hash, keyOf } from "../../store/data.js";
import type { Store } from "../../store/store.js";
import type { Step } from "../calls/protocol.js";
import type { FaultTool } from "../faults.js";
import { History } from "../history.js";
import type { Launch } from "../language.js";
import type { Languages } from "../languages.js";
import type { Build, Program } from "../program.js";
import { type Source, type SourceFile, sourceKey } from "../source.js";
import type { UnitFile } from "../unit/unit-file.js";
import { withUnitTests } from "../unit/with-unit-tests.js";
import { type BuildRequest, Compiler } from "./compiler.js";
import { compileError } from "./compiler-output.js";
import { dataFilesOf } from "./data-files.js";
import { withIncluded } from "./included.js";
import { asProject, type Project } from "./project.js";
import { type FoundToolchain, findToolchain } from "./toolchain.js";

export interface BuildOptions {
  /** C and C++: stop at the first bad access, and name its line. */
  sanitize?: boolean;
  /** Build and run it under one of its language's tools for undefined behaviour. */
  tool?: FaultTool;
  /** Added to the source's files, replacing those of the same name. */
  include?: SourceFile[];
  /** Allow beginners' habits, such as `void main`. */
  habits?: boolean;
  project?: Project;
  /** Build it with its language's call harness: for any plain calls, or for one test's code. */
  harness?: { code?: Extract<Step, { kind: "code" }> };
  /** Build it with this file of unit tests, in that file's language. */
  unit?: UnitFile;
}

/** A run gets this many times its CPU limit on the clock, and a second more. */
const WALL_FACTOR = 2;

/** GCC's and Clang's words. The teacher may yet install the library, which no key of ours would show. */
const LACKS_HEADER = /fatal error: .*(No such file or directory|file not found)/;

/** Carries a compile error out of the store, so that no folder is kept for it. */
class Rejected extends Error {}

/** Turns sources into programs, each once: builds and compile errors are cached by content. */
export class Builder {
  readonly languages: Languages;
  readonly #store: Store;
  readonly #compiler: Compiler;
  /** It decides what a compiler and a program can reach, so it is part of every key. */
  readonly #isolation: string;
  readonly #toolchains = new Map<string, Promise<FoundToolchain | null>>();
  readonly #built = new Map<Source, Promise<Build>>();

  constructor(store: Store, sandbox: Sandbox, languages: Languages) {
    this.languages = languages;
    this.#store = store;
    this.#compiler = new Compiler(store, sandbox);
    this.#isolation = sandbox.isolation.mechanism ?? sandbox.isolation.level;
  }

  /** Throws JudgeError when the fault is not the source's. */
  async build(source: Source, options: BuildOptions = {}): Promise<Build> {
    const request = withChecks(await this.#request(source, options), options);
    const key = buildKey(request, this.#isolation);
    const rejection = this.#store.recall<string>(key);
    if (rejection !== undefined) return compileError(rejection);
    try {
      const folder = await this.#store.folder(key, async (draft) => {
        const output = await this.#compiler.compile(request, draft);
        if (output === null) return;
        if (!LACKS_HEADER.test(output)) this.#store.remember(key, output);
        throw new Rejected(output);
      });
      const { language, toolchain, variant } = request;
      const { entry } = request.source;
      const shared = language.sharedByRuns
        ? await this.#compiler.shared(request, language.sharedByRuns(toolchain))
        : null;
      const launch = language.launch({ folder, entry, toolchain, flags: language.flags, variant }, shared);
      const dataFiles = Object.fromEntries(
        dataFilesOf(request.source, language).map(({ path, bytes }) => [path, this.#store.put(bytes)]),
      );
      if (typeof launch === "string") return compileError(launch);
      const program = programOf(request, keyOf(key, language.timeFactor), folder, launch, dataFiles);
      program.hasBatches = (limits) => launch(limits).batch !== undefined;
      program.batchRequest = async (limits) => {
        const { batch } = launch(limits);
        const build = batch?.harness();
        const harness = build && (await this.#compiler.shared(request, build));
        if (!batch || !harness) return null;
        const alone = program.request(limits);
        return { ...alone, argv: batch.argv(harness), readable: [...alone.readable, harness] };
      };
      return { kind: "built", program };
    } catch (error) {
      if (error instanceof Rejected) return compileError(error.message);
      throw error instanceof JudgeError ? error : new JudgeError(`the build failed: ${messageOf(error)}`);
    }
  }

  /** For a problem's own program, which is asked for on every run: finding a build means hashing its source. */
  buildOnce(source: Source): Promise<Build> {
    const build = this.#built.get(source) ?? this.build(source);
    this.#built.set(source, build);
    build.catch(() => this.#built.delete(source));
    return build;
  }

  /** The key of the program that `build` would give. */
  async keyOf(source: Source, options: BuildOptions = {}): Promise<Hash> {
    const request = withChecks(await this.#request(source, options), options);
    return keyOf(buildKey(request, this.#isolation), request.language.timeFactor);
  }

  /** A hint of what is coming, to decide whether a precompiled header or the like saves time. It starts nothing. */
  expect(sources: Source[]): void {
    this.#compiler.expected = sources;
  }

  /** Null when the language is unknown or not installed. */
  toolchain(language: string): Promise<FoundToolchain | null> {
    const row = Object.hasOwn(this.languages, language) ? this.languages[language] : undefined;
    if (!row) return Promise.resolve(null);
    const toolchain = this.#toolchains.get(language) ?? findToolchain(this.#store, row);
    this.#toolchains.set(language, toolchain);
    toolchain.catch(() => this.#toolchains.delete(language));
    return toolchain;
  }

  async #request(given: Source, options: BuildOptions): Promise<BuildRequest> {
    const source = { ...given, language: options.unit?.language ?? given.language };
    const language = this.languages[source.language];
    if (!language?.commands) throw new JudgeError(`there is no language "${source.language}"`);
    const toolchain = await this.toolchain(source.language);
    if (!toolchain) {
      throw new JudgeError(
        `${language.name} needs ${language.commands[0]}, which is missing or does not work; install ${language.install}`,
      );
    }
    const files = options.habits ? language.withHabits?.(source.files, language.flags) : undefined;
    const { harness, unit, include = [] } = options;
    const variant = language.variant !== undefined && (options.sanitize || source.debug) === true;
    if (unit) {
      const own = { ...source, files: files ?? source.files };
      return { ...withUnitTests(own, unit, include, language, toolchain), toolchain, variant };
    }
    const whole = withIncluded(
      { ...source, files: files ?? source.files },
      include,
      language,
      toolchain,
      !harness,
    );
    if (harness && !language.calls) {
      throw new JudgeError(`the tests call functions, which cannot be done in ${language.name}`);
    }
    const debugFlags = source.debug ? language.debugFlags : undefined;
    return {
      language: debugFlags ? { ...language, flags: [...language.flags, ...debugFlags] } : language,
      toolchain,
      source: harness && language.calls ? await language.calls.withHarness(whole, harness.code) : whole,
      variant,
    };
  }
}

function withChecks(request: BuildRequest, { tool, project }: BuildOptions): BuildRequest {
  const { language } = request;
  if (!tool || !language.faultFinder) return asProject(request, project);
  return {
    ...request,
    language: { ...language, ...language.faultFinder.under(tool, language) },
    variant: false,
  };
}

function buildKey({ language, toolchain, source, variant }: BuildRequest, isolation: string): Hash {
  const { flags, extensions, setting } = language;
  const recipe = [flags, extensions, setting?.compile, setting?.run, variant, isolation];
  return keyOf("build", codeKey(), toolchain.key, recipe, sourceKey(source));
}

function programOf(
  { language, toolchain, source }: BuildRequest,
  key: Hash,
  folder: string,
  launch: Launch,
  dataFiles: Program["dataFiles"],
): Program {
  return {
    key,
    language: source.language,
    folder,
    files: source.files,
    dataFiles,
    namedFiles: source.namedFiles,
    typing: language.typing,
    history: new History(),
    request(limits, args = []) {
      const { argv, env, readable = toolchain.readable, extraMemoryMiB = 0, slowdown = 1 } = launch(limits);
      const cpuMs = Math.ceil(limits.timeMs * language.timeFactor * slowdown);
      return {
        argv: [...argv, ...args],
        env,
        readable: [...readable, folder],
        limits: {
          cpuMs,
          wallMs: WALL_FACTOR * cpuMs + 1000,
          memoryMiB: limits.memoryMiB + extraMemoryMiB,
          outputBytes: limits.outputBytes,
        },
      };
    },
    canRunWarm: (limits) => launch(limits).warm !== undefined,
    ranOutOfMemory: (run: Run) => language.outOfMemory?.test(run.stderr.toString()) ?? false,
  };
}
