import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findOnPath } from "../../src/sandbox/host.js";
import { folderWith, missing, verdict } from "../harness.js";

/** A PATH with the C toolchain and these scripts, and no other language. */
function pathWith(scripts: Record<string, string> = {}) {
  const folder = folderWith(scripts);
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  for (const name of ["cc", "gcc", "as", "ld"]) symlinkSync(findOnPath(name) ?? "", join(folder, name));
  return folder;
}

test("every installed language passes its self-test, and every guard holds", async () => {
  const { stdout, exitCode } = await verdict(["doctor", "--all", "--json"]);
  const { ok, isolation, sandbox, languages } = JSON.parse(stdout);
  const tools = {
    c: "gcc",
    cpp: "g++",
    python: "python3",
    java: "javac",
    javascript: "node",
    typescript: "node",
    rust: "rustc",
    go: "go",
    kotlin: "kotlinc",
  };
  for (const [language, tool] of Object.entries(tools)) {
    if (!missing(tool))
      expect(languages).toContainEqual(expect.objectContaining({ language, status: "works" }));
  }
  if (isolation === "full") expect(sandbox.guards.filter(({ holds }) => !holds)).toEqual([]);
  expect([ok, exitCode]).toEqual([true, 0]);
});

test.skipIf(missing("go"))("Go is only found, unless all are asked for", async () => {
  const PATH = pathWith();
  symlinkSync(findOnPath("go") ?? "", join(PATH, "go"));
  expect((await verdict(["doctor"], { env: { PATH } })).stdout).toMatch(/Go +found +Go .*--all/);
});

test("what is missing comes with its remedy, and is no fault", async () => {
  const { stdout, exitCode } = await verdict(["doctor"], {
    env: { PATH: pathWith(), VERDICT_SANDBOX: "limits" },
  });
  expect(stdout).toMatch(/Java +missing +Install a JDK/);
  expect(stdout).toContain('Isolation is "limits"');
  expect(stdout).toMatch(/no +cannot read your files/);
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
  expect(exitCode).toBe(0);
});

test("a compiler that is there but cannot compile is a fault", async () => {
  const PATH = pathWith({
    "g++": '#!/bin/sh\n[ "$1" = --version ] || { echo "error: no headers" >&2; exit 1; }\n',
  });
  const { stdout, exitCode } = await verdict(["doctor", "--json"], { env: { PATH } });
  expect(JSON.parse(stdout).languages).toContainEqual(
    expect.objectContaining({
      language: "cpp",
      status: "broken",
      advice: expect.stringContaining("no headers"),
    }),
  );
  expect(exitCode).toBe(3);
});
