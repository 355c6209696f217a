// Compiles a source, and tells a compile error from a broken toolchain.

import { mkdirSync } from "node:fs";
import { cachedUnlessFailed } from "../../cached.js";
import { JudgeError } from "../../errors.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { type Hash, keyOf } from "../../store/data.js";
import type { Store } from "../../store/store.js";
import type { Language } from "../language.js";
import { asArgument, type Plan, type Recipe, type SharedBuild } from "../recipe.js";
import { fileOf, isSourceOf, type Source } from "../source.js";
import { firstError } from "./compiler-output.js";
import { runCompiler, runCompilerWarm } from "./compiler-run.js";
import type { FoundToolchain } from "./toolchain.js";
import { asCompilerReads, writeFiles } from "./write-files.js";

export interface BuildRequest extends Plan {
  language: Language;
  toolchain: FoundToolchain;
  sanitize: boolean;
  /** The starter's dependencies, which its compiler and its runs may read. */
  installed: string[];
}

/** One object, since builds that ask at the same time all get the error of the first. */
const REFUSED = new Error("the toolchain cannot make this shared build");

/** Compiles in the sandbox, and tells a source's faults from ours. */
export class Compiler {
  expected: Source[] = [];
  readonly #sharedBuilds = new Map<Hash, Promise<string | null>>();
  /** Toolchains that have compiled their self-test since we started. */
  readonly #selfTests = new Map<Hash, Promise<void>>();

  constructor(
    private readonly store: Store,
    private readonly sandbox: Sandbox,
  ) {}

  /** Null on success; else what the compiler said of the source. Throws JudgeError if the fault is ours. */
  async compile(request: BuildRequest, folder: string): Promise<string | null> {
    const output = await this.#attempt(request, folder);
    const key = keyOf(request.source.language, request.sanitize);
    if (output !== null) await cachedUnlessFailed(this.#selfTests, key, () => this.#selfTest(request));
    return output;
  }

  /** The folder of a shared build; null if it cannot be made, or would save no time. */
  async shared(request: BuildRequest, shared: SharedBuild): Promise<string | null> {
    const key = keyOf("shared", request.toolchain.key, shared.files, shared.argv);
    if (!this.#sharedBuilds.has(key) && !this.#isWorthMaking(key, shared)) return null;
    const make = () => this.#makeShared(request, key, shared);
    // The store may have dropped it since it was made.
    return (await cachedUnlessFailed(this.#sharedBuilds, key, make)) && make();
  }

  #attempt(request: BuildRequest, folder: string, isSelfTest = false): Promise<string | null> {
    const { language, recipe, toolchain, source, sanitize } = request;
    const files = source.files.map((file) => asCompilerReads(file, language));
    writeFiles(folder, [...files, ...(source.data ?? [])]);
    const workspace = { sandbox: this.sandbox, toolchain, folder, files };
    return recipe.compile({
      ...{ folder, files, toolchain, sanitize, isSelfTest, entry: source.entry, flags: recipe.flags },
      sources: files.flatMap(({ path }) => (isSourceOf(language, path) ? asArgument(path) : [])).sort(),
      run: (argv, readable = []) => runCompiler(workspace, argv, [...readable, ...request.installed]),
      runWarm: async (...given) => !source.data?.length && runCompilerWarm(workspace, ...given),
      shared: (shared) => this.shared(request, shared),
    });
  }

  /** A rejection counts only from a compiler that accepts a right program under the same flags. */
  async #selfTest(request: BuildRequest): Promise<void> {
    const source = selfTestOf(request.source.language, request.recipe);
    if (!source) return;
    await this.store.withScratch(async (folder) => {
      mkdirSync(folder);
      const output = await this.#attempt({ ...request, source }, folder, true);
      if (output === null) return;
      const remedy = request.language.setting
        ? `check languages.${source.language} in verdict.yaml`
        : `fix it, or install ${request.language.tools.install}`;
      throw new JudgeError(
        `${request.toolchain.path} rejects even a right ${request.language.name} program (${firstError(output)}); ${remedy}`,
      );
    });
  }

  #isWorthMaking(key: Hash, { worthFrom }: SharedBuild): boolean {
    if (!worthFrom) return true;
    const past = this.store.recall<number>(key) ?? 0;
    const isWorthMaking =
      Math.max(past + 1, this.expected.filter(worthFrom.helps).length) >= worthFrom.builds;
    this.store.remember(key, isWorthMaking ? worthFrom.builds : past + 1);
    return isWorthMaking;
  }

  async #makeShared(request: BuildRequest, key: Hash, shared: SharedBuild): Promise<string | null> {
    try {
      return await this.store.folder(key, async (draft) => {
        const files = Object.entries(shared.files).map(([path, text]) => fileOf(path, text));
        writeFiles(draft, files);
        const workspace = { sandbox: this.sandbox, toolchain: request.toolchain, folder: draft, files };
        if ((await runCompiler(workspace, shared.argv, [])) !== null) throw REFUSED;
      });
    } catch (error) {
      if (error === REFUSED || shared.worthFrom) return null;
      throw error;
    }
  }
}

export function selfTestOf(language: string, { selfTest }: Recipe): Source | null {
  return selfTest ? { language, entry: selfTest.path, files: [selfTest] } : null;
}
