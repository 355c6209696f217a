// Loads the bundled command with V8's cached bytecode, so that it starts sooner.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { codeKey } from "./code-key.js";
import { type Hash, keyOf, readAll } from "./data.js";
import { withBriefStore } from "./store.js";

/**
 * Loads a CommonJS file with the bytecode that V8 made for the same `use` before, which halves the time of a
 * short command. Node 20 has no compile cache of its own. Without a `use`, the cache is left alone.
 */
export function loadCompiled<Exports>(path: string, use: string | undefined) {
  // V8 checks only the length of the source, and does not notice damaged bytecode. The store does.
  const { size, mtimeMs } = statSync(path);
  const key = keyOf("bytecode", codeKey(), size, mtimeMs, process.version, process.execArgv, use);
  const withStore: typeof withBriefStore = use === undefined ? () => undefined : withBriefStore;
  const cachedData = withStore((store) => {
    const hash = store.recall<Hash>(key);
    const blob = hash && store.blob(hash);
    return blob ? readAll(blob) : undefined;
  });
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(path, "utf8")}\n})`;
  const script = new Script(source, { filename: path, cachedData });
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, createRequire(path), path, dirname(path));
  return {
    exports: module.exports,
    /** Stores the functions that have been compiled so far, unless they came from the cache. */
    save() {
      if (cachedData && !script.cachedDataRejected) return;
      withStore((store) => store.remember(key, store.put(script.createCachedData()).hash));
    },
  };
}
