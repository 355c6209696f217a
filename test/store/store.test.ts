import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { afterEach, expect, test, vi } from "vitest";
import { loadCompiled } from "../../src/store/compiled-script.js";
import { keyOf } from "../../src/store/data.js";
import { Store } from "../../src/store/store.js";
import { folderWith, ROOT } from "../harness.js";

afterEach(() => vi.unstubAllEnvs());

async function opened(root, work) {
  const store = new Store(root);
  try {
    return await work(store);
  } finally {
    store.close();
  }
}

test("a blob is named by its SHA-256, and a damaged one is a miss that the next put mends", async () => {
  const root = folderWith();
  const blob = await opened(root, (store) => store.put(Buffer.from("abc")));
  expect(blob.hash).toBe("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  writeFileSync(blob.path, "abd");
  await opened(root, (store) => {
    expect(store.blob(blob.hash)).toBeUndefined();
    expect(readFileSync(store.put(Buffer.from("abc")).path, "utf8")).toBe("abc");
  });
});

test("a record that was changed is a miss, even if it is still JSON", async () => {
  const root = folderWith();
  await opened(root, (store) => {
    store.remember(keyOf("k"), { verdict: "WA" });
    expect(store.recall(keyOf("k"))).toEqual({ verdict: "WA" });
    const path = join(root, "store-1/entries", `${keyOf("k")}.record`);
    writeFileSync(path, readFileSync(path, "utf8").replace("WA", "AC"));
    expect(store.recall(keyOf("k"))).toBeUndefined();
  });
});

test("work is done once, and again when a blob in its result is lost or the result is refused", async () => {
  const root = folderWith();
  const work = vi.fn(async (store) => ({ answers: [store.put(Buffer.from("42")), null] }));
  const find = (isReusable) => opened(root, (store) => store.memo(["k"], () => work(store), isReusable));
  await find(() => false);
  const made = await find();
  expect(await find()).toEqual(made);
  expect(work).toHaveBeenCalledTimes(2);
  rmSync(made.answers[0].path);
  expect(readFileSync((await find()).answers[0].path, "utf8")).toBe("42");
  await find(() => false);
  expect(work).toHaveBeenCalledTimes(4);
});

test("a folder is filled once, and again after damage or a failure", async () => {
  const root = folderWith();
  const fill = vi.fn(async (draft) => writeFileSync(join(draft, "program"), "built"));
  const find = () => opened(root, (store) => store.folder(keyOf("f"), fill));
  await expect(
    opened(root, (store) => store.folder(keyOf("f"), () => Promise.reject(new Error("full")))),
  ).rejects.toThrow("full");
  const folder = await find();
  await find();
  expect(fill).toHaveBeenCalledTimes(1);
  writeFileSync(join(folder, "program"), "bUilt");
  expect(readFileSync(join(await find(), "program"), "utf8")).toBe("built");
});

test("a link that a build leaves is removed, and its target untouched", async () => {
  const outside = folderWith({ "secret/answer": "42" });
  const mode = statSync(join(outside, "secret")).mode;
  const folder = await opened(folderWith(), (store) =>
    store.folder(keyOf("f"), async (draft) => {
      mkdirSync(join(draft, "inner"));
      symlinkSync(join(outside, "secret"), join(draft, "inner/link"));
    }),
  );
  expect(readdirSync(join(folder, "inner"))).toEqual([]);
  expect(readFileSync(join(outside, "secret/answer"), "utf8")).toBe("42");
  expect(statSync(join(outside, "secret")).mode).toBe(mode);
});

test("two stores that fill one folder at once agree on it", async () => {
  const root = folderWith();
  const fill = async (draft) => writeFileSync(join(draft, "program"), draft);
  const [a, b] = await Promise.all([1, 2].map(() => opened(root, (store) => store.folder(keyOf("f"), fill))));
  expect(a).toBe(b);
  expect(readdirSync(a)).toEqual(["program"]);
});

test("past its bound the cache drops what was used least recently", async () => {
  const root = folderWith();
  const put = (byte) => opened(root, (store) => store.put(Buffer.alloc(400_000, byte)));
  const [reused, stale] = [await put(1), await put(2)];
  utimesSync(reused.path, 1000, 1000);
  utimesSync(stale.path, 2000, 2000);
  await put(1);
  vi.stubEnv("VERDICT_CACHE_MIB", "1");
  const fresh = await put(3);
  expect([reused, stale, fresh].map((blob) => existsSync(blob.path))).toEqual([true, false, true]);
});

test.each([
  ["runs that each add a little", () => {}],
  ["a lost log of sizes", (root) => rmSync(join(root, "store-1/sizes"))],
  ["a damaged one", (root) => writeFileSync(join(root, "store-1/sizes"), `${Date.now()}\nx\n`)],
  ["an old one", (root) => writeFileSync(join(root, "store-1/sizes"), "1000\n0\n")],
  [
    "a killed run",
    (root) => {
      writeFileSync(join(root, "store-1/sizes"), `${Date.now()}\n0\n`);
      mkdirSync(join(root, "store-1/scratch/99999999-1-killed"));
    },
  ],
])("the cache keeps its bound after %s", async (_, disturb) => {
  const root = folderWith();
  vi.stubEnv("VERDICT_CACHE_MIB", "1");
  const put = (byte) => opened(root, (store) => store.put(Buffer.alloc(300_000, byte)));
  for (const byte of [1, 2, 3]) await put(byte);
  disturb(root);
  await put(4);
  expect(readdirSync(join(root, "store-1/entries"))).toHaveLength(3);
});

test("bytecode is stored once, and never serves a changed or damaged script", () => {
  const root = folderWith({ "script.cjs": "module.exports = () => 1;" });
  const [path, entries] = [join(root, "script.cjs"), join(root, "store-1/entries")];
  vi.stubEnv("VERDICT_CACHE_DIR", root);
  const run = (use) => {
    const { exports, save } = loadCompiled(path, use);
    const result = exports();
    save();
    return result;
  };
  expect(run(undefined)).toBe(1);
  expect(existsSync(entries)).toBe(false);
  expect([run("grade"), run("grade")]).toEqual([1, 1]);
  expect(readdirSync(entries)).toHaveLength(2);
  for (const name of readdirSync(entries).filter((name) => name.endsWith(".blob")))
    writeFileSync(join(entries, name), readFileSync(join(entries, name)).fill(255, 40));
  expect(run("grade")).toBe(1);
  writeFileSync(path, "module.exports = () => 2;");
  utimesSync(path, 1000, 1000);
  expect(run("grade")).toBe(2);
  vi.stubEnv("VERDICT_CACHE_DIR", join(path, "cache"));
  expect(run("grade")).toBe(2);
});

test("eviction spares what another live run uses", async () => {
  const root = folderWith();
  vi.stubEnv("VERDICT_CACHE_MIB", "0");
  await opened(root, async (first) => {
    const held = first.put(Buffer.from("in use"));
    await opened(root, (second) => second.put(Buffer.from("other")));
    expect(existsSync(held.path)).toBe(true);
  });
  expect(readdirSync(join(root, "store-1/entries"))).toEqual([]);
});

test("closing removes the scratch files, a killed run's too", async () => {
  const root = folderWith({ "store-1/scratch/99999999-1-killed/output": "x" });
  const scratch = await opened(root, (store) => {
    store.put(Buffer.from("x"));
    return dirname(store.scratchPath());
  });
  expect(readdirSync(dirname(scratch))).toEqual([]);
});

test("a cache that cannot be made names the remedy", () => {
  expect(() => new Store(join(folderWith({ file: "" }), "file/cache"))).toThrow(/set VERDICT_CACHE_DIR/);
});

test("the code key follows every kind of file that decides a result, and not a file manager's", async () => {
  const files = ["src/judge/a.ts", "src/sandbox/supervisor/main.c", "assets/driver.py", "package.json"];
  const keyWith = async (changed) => {
    const root = folderWith({ ...Object.fromEntries(files.map((path) => [path, "{}"])), ...changed });
    const outfile = join(root, "dist/store/code-key.mjs");
    buildSync({
      entryPoints: [join(ROOT, "src/store/code-key.ts")],
      outfile,
      bundle: true,
      platform: "node",
      format: "esm",
    });
    return (await import(outfile)).codeKey();
  };
  const keys = await Promise.all([{}, ...files.map((path) => ({ [path]: "{ }" }))].map(keyWith));
  expect(new Set(keys).size).toBe(files.length + 1);
  expect(await keyWith({ "src/.DS_Store": "" })).toBe(keys[0]);
});
