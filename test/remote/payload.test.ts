import { describe, expect, test } from "vitest";
import { FileFetcher, hasAllFiles, sendFiles } from "../../src/remote/files.js";
import { packSource, packSuite, readJob, unpackSource, unpackSuite } from "../../src/remote/payload.js";
import { hashData, readAll } from "../../src/store/data.js";
import { Store } from "../../src/store/store.js";
import { folderWith, missing } from "../harness.js";
import { startRedis } from "./processes.js";

const store = new Store(folderWith());
const file = (path) => ({ path, bytes: Buffer.from(`// ${path}`) });
const blob = store.put(Buffer.from("1\n"));
const SUITE = {
  rules: {
    limits: { timeMs: 1000, memoryMiB: 256, outputBytes: 1024 },
    checking: {
      kind: "checker",
      style: "kattis",
      source: { path: "check.c", language: "c", entry: null, files: [file("check.c")] },
    },
    include: { c: [file("lib/driver.h")] },
    code: { forbid: ["qsort"], require: [], tested: { names: ["f"], isRun: false } },
  },
  tests: [
    {
      name: "1",
      group: "all",
      origin: "written",
      show: true,
      input: blob,
      answer: blob,
      given: { kind: "run", args: ["x"], files: { hash: "a", size: "b", bytes: "c" } },
      expected: { kind: "output" },
    },
  ],
  root: { name: "", members: ["1"] },
};

/** Sends the suite, after `tamper` has had its description. */
function arrival(languages, tamper = () => {}) {
  const uploads = new Map();
  const packed = JSON.parse(uploads.get(packSuite(SUITE, languages, uploads).hash));
  tamper(packed);
  const description = store.put(Buffer.from(JSON.stringify(packed)));
  return unpackSuite(description, async ({ hash }) => store.blob(hash) ?? store.put(uploads.get(hash)));
}

test("a suite arrives as it left, without the languages that workers do not run", async () => {
  const python = { command: "pypy3", flags: ["-O"], "time-factor": 2 };
  const own = { go: { extensions: [".go"], run: ["go"] }, c: { command: "/opt/cc" } };
  expect(await arrival({ python, ...own })).toEqual({ suite: SUITE, languages: { python } });
});

test.each([
  ["a command of its own", (s) => Object.assign(s.languages, { c: { command: "/tmp/cc" } })],
  ["another installed program as a compiler", (s) => Object.assign(s.languages, { c: { command: "sh" } })],
  [
    "the same under another name of the language",
    (s) => Object.assign(s.languages, { "C++": { command: "sh" } }),
  ],
  ["a field that it would drop", (s) => Object.assign(s.suite.tests[0].given, { newer: true })],
  ["a run line", (s) => Object.assign(s.languages, { python: { run: ["sh"] } })],
  ["a compile line", (s) => Object.assign(s.languages, { c: { compile: ["sh"] } })],
  ["an included file outside", (s) => Object.assign(s.suite.rules.include.c[0], { path: "../driver.h" })],
  ["a checker's entry outside", (s) => Object.assign(s.suite.rules.checking.source, { entry: "/check.c" })],
  ["a path for a hash", (s) => Object.assign(s.suite.tests[0].input, { hash: "../other" })],
  ["a path with no hash", (s) => Object.assign(s.suite.tests[0], { input: { path: "/elsewhere", size: 1 } })],
  ["vast sources", (s) => Object.assign(s.suite.rules.include.c[0].bytes, { size: 2 ** 30 })],
  ["an option for make", (s) => Object.assign(s.suite.rules, { project: { make: "--eval=x" } })],
  ["no time limit", (s) => Object.assign(s.suite.rules.limits, { timeMs: 1e12 })],
])("a suite with %s is refused", async (_, tamper) => {
  await expect(arrival({}, tamper)).rejects.toThrow(/refused the job/);
});

test("a test's own path is never used", async () => {
  const { suite } = await arrival({}, (s) => Object.assign(s.suite.tests[0].input, { path: "/elsewhere" }));
  expect(suite.tests[0].input.path).toBe(blob.path);
});

test.each(["../a.c", "/a.c", "a/../../b.c", "a//b.c", "..\\a.c", "a\0.c", ""])(
  "the source path %j is refused",
  async (path) => {
    const arrived = (name) => {
      const uploads = new Map();
      const source = packSource({ language: "c", entry: null, files: [file(name)] }, uploads);
      return unpackSource(readJob({ suite: blob, source }).source, async ({ hash }) =>
        store.put(uploads.get(hash)),
      );
    };
    expect((await arrived("a/b c.c")).files).toEqual([file("a/b c.c")]);
    await expect(arrived(path)).rejects.toThrow(/refused the job: files.0.path/);
  },
);

describe.skipIf(missing("redis-server"))("files", () => {
  const large = Buffer.alloc(2.5 * 2 ** 20, "0123456");
  const ref = { hash: hashData(large), size: large.length };
  const files = new Map([[ref.hash, large]]);
  const sent = async () => {
    const { client } = await startRedis();
    await sendFiles(client, "g", files, () => {});
    return { client, fetcher: new FileFetcher(client, new Store(folderWith())) };
  };

  test("reach a worker once, and are set to expire", async () => {
    const { client, fetcher } = await sent();
    const copies = [
      ...(await Promise.all([fetcher.get("g", ref), fetcher.get("g", ref)])),
      await fetcher.get("h", ref),
    ];
    for (const copy of copies) expect(readAll(copy).equals(large)).toBe(true);
    expect(await client.info("commandstats")).toContain("cmdstat_hget:calls=3,");
    expect(await client.ttl("verdict:g:files")).toBeGreaterThan(0);
  });

  test("are refused when changed or missing", async () => {
    const { client, fetcher } = await sent();
    await client.hset("verdict:g:files", `${ref.hash}:1`, Buffer.alloc(2 ** 20));
    await expect(fetcher.get("g", ref)).rejects.toThrow(/does not match its hash/);
    expect(await hasAllFiles(client, "g", files)).toBe(true);
    await client.hdel("verdict:g:files", `${ref.hash}:1`);
    expect(await hasAllFiles(client, "g", files)).toBe(false);
    await expect(fetcher.get("g", ref)).rejects.toThrow(/no longer in Redis/);
  });
});
