// Bundles and loads a problem's input.ts.

import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire, SourceMap } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import type { BuildFailure, Plugin } from "esbuild";
import { messageOf, UsageError } from "../../errors.js";
import { codeKey } from "../../store/code-key.js";
import { type Hash, hashData, keyOf } from "../../store/data.js";
import { withBriefStore } from "../../store/store.js";
import { decodeText } from "../../text.js";
import { draftMarkOf } from "./draft-mark.js";
import { guarded } from "./guard.js";
import type { NamedSpec, Spec } from "./input.js";
import { specError } from "./spec-error.js";
import { type Destination, trySpec } from "./try-spec.js";

export interface LoadedSpec extends NamedSpec {
  /** Of its source and of what it imports. */
  key: Hash;
  destination: Destination;
}

const SHOWN_WRITES = 20;
const BUNDLE_NAME = "verdict-input-spec";

/** Loads an `input.ts` and tries it on tiny inputs. UsageError if it is unusable. Messages leave out `folder`. */
export async function loadSpec(path: string, folder = "."): Promise<LoadedSpec> {
  const file = resolve(folder, path);
  if (!existsSync(file) || !statSync(file).isFile()) {
    throw new UsageError(`${path}: no such file; give the path of an input spec, such as input.ts`);
  }
  const { code, map } = await cachedBundle(file, path);
  const located = { path, locate: (stack: string): string | null => locateIn(stack, map, path) };
  const guard = { path, writesLeft: SHOWN_WRITES };
  return guarded(guard, () => {
    const spec = { ...located, guard, run: evaluate(code, file, located), key: keyOf("spec", code) };
    const isDraft = !!draftMarkOf(decodeText(readFileSync(file)))?.isUnedited;
    return { ...spec, isDraft, destination: trySpec(spec) };
  });
}

interface Bundle {
  code: string;
  map: string;
  importsNothing: boolean;
}

/** Starting esbuild is much of a short command's time. Only a spec's own text is watched, so one that imports is not kept. */
async function cachedBundle(file: string, path: string): Promise<Bundle> {
  const keyNow = (): Hash => keyOf("bundle", codeKey(), file, hashData(readFileSync(file)));
  const key = keyNow();
  const known = withBriefStore((store) => store.recall<Bundle>(key));
  if (known) return known;
  const made = await bundle(file, path);
  // It may have been saved again meanwhile.
  if (made.importsNothing && keyNow() === key) withBriefStore((store) => store.remember(key, made));
  return made;
}

/** One script that holds the spec and all that it imports, so that its text can serve as the key. */
async function bundle(file: string, path: string): Promise<Bundle> {
  const { build } = await import("esbuild");
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [file],
      absWorkingDir: dirname(file),
      outfile: BUNDLE_NAME,
      bundle: true,
      write: false,
      metafile: true,
      format: "cjs",
      platform: "node",
      target: "node20",
      sourcemap: "external",
      tsconfigRaw: {},
      define: { "import.meta": "importMeta" },
      logLevel: "silent",
      plugins: [savedText],
    });
    const textOf = (isMap: boolean): string =>
      outputFiles.find((each) => each.path.endsWith(".map") === isMap)?.text ?? "";
    return {
      code: textOf(false),
      map: textOf(true),
      importsNothing: Object.keys(metafile.inputs).length === 1,
    };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    const at = first?.location;
    const where = at ? `${join(dirname(path), at.file)}:${at.line}` : path;
    throw new UsageError(
      `${where}: ${first?.text ?? messageOf(error)}; an input spec must be valid TypeScript`,
    );
  }
}

/** Reads TypeScript in whatever encoding it was saved in. */
export const savedText: Plugin = {
  name: "saved-text",
  setup(build): void {
    build.onLoad({ filter: /\.[cm]?[tT][sS]$/ }, ({ path }) => ({
      contents: decodeText(readFileSync(path)),
      loader: "ts",
    }));
  },
};

function evaluate(code: string, file: string, spec: Omit<NamedSpec, "run">): Spec {
  const module: { exports: unknown } = { exports: {} };
  const scope = {
    module,
    exports: module.exports,
    require: createRequire(file),
    // A timer would run outside the guard, and keep the command from ending.
    ...{ setTimeout() {}, setInterval() {}, setImmediate() {} },
    importMeta: { url: pathToFileURL(file).href, filename: file, dirname: dirname(file) },
  };
  try {
    compileFunction(code, Object.keys(scope), { filename: BUNDLE_NAME })(...Object.values(scope));
  } catch (error) {
    throw specError(spec, error);
  }
  const run = (module.exports as { default?: unknown } | null)?.default ?? module.exports;
  if (typeof run === "function") return run as Spec;
  throw new UsageError(
    `${spec.path}: it exports no spec; write "export default function (input: Input): void { ... }"`,
  );
}

function locateIn(stack: string, map: string, path: string): string | null {
  const [, line, column] = new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`).exec(stack) ?? [];
  if (line === undefined) return null;
  const entry = new SourceMap(JSON.parse(map)).findEntry(Number(line) - 1, Number(column) - 1);
  if (!("originalSource" in entry)) return null;
  const source = decodeURIComponent(entry.originalSource);
  return `${source === basename(path) ? path : join(dirname(path), source)}:${entry.originalLine + 1}`;
}
