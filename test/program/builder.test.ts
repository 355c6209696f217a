import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { JudgeError, UsageError } from "../../src/errors.js";
import { languageKey, languagesWith } from "../../src/program/languages.js";
import { findOnPath } from "../../src/sandbox/host.js";
import { folderWith, missing } from "../harness.js";
import { newCache } from "../support/new-cache.js";
import { printed, tryingOut } from "./try-out.js";

const { builderWith, sandbox, sourceOf, tryOut } = await tryingOut(await newCache());

const RIGHT = { "a.c": "int main(void) { return 0; }" };

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function executables(files: Record<string, string>) {
  const folder = folderWith(files);
  chmodSync(folder, 0o755);
  for (const path of Object.keys(files)) chmodSync(join(folder, path), 0o755);
  return folder;
}

test("a build and a compile error are each made once, and the key is known beforehand", async () => {
  const [right, wrong] = [sourceOf(RIGHT), sourceOf({ "a.c": "int main" })];
  const key = await builderWith().keyOf(right);
  const first = [await builderWith().build(right), await builderWith().build(wrong)];
  const run = vi.spyOn(sandbox, "run");
  const builder = builderWith();
  expect(first[0].kind).toBe("built");
  expect(await builder.keyOf(right)).toBe(key);
  expect(await builder.build(right)).toMatchObject({ kind: "built" });
  expect(await builder.build(wrong)).toEqual(first[1]);
  expect(run).not.toHaveBeenCalled();
});

test("the key follows all that decides a run", async () => {
  const source = sourceOf(RIGHT);
  const keys = await Promise.all([
    builderWith().keyOf(source),
    builderWith().keyOf(source, { sanitize: true }),
    builderWith().keyOf(source, { include: [{ path: "a.h", bytes: Buffer.alloc(0) }] }),
    builderWith({ c: { flags: [] } }).keyOf(source),
    builderWith({ c: { "time-factor": 2 } }).keyOf(source),
    builderWith({ c: { command: "g++" } }).keyOf(source),
  ]);
  expect(new Set(keys).size).toBe(keys.length);
});

test("a time factor stretches the limit", async () => {
  const build = await builderWith({ c: { "time-factor": 3 } }).build(sourceOf(RIGHT));
  const limits =
    build.kind === "built" && build.program.request({ timeMs: 500, memoryMiB: 64, outputBytes: 1 }).limits;
  expect(limits).toEqual({ cpuMs: 1500, wallMs: 4000, memoryMiB: 64, outputBytes: 1 });
});

test("a missing compiler is our failure, and says what to install", async () => {
  vi.stubEnv("PATH", folderWith());
  const building = builderWith().build(sourceOf({ "a.rs": "fn main() {}" }));
  await expect(building).rejects.toThrow(JudgeError);
  await expect(building).rejects.toThrow(/needs rustc.*install Rust/);
});

test.each([
  ["c", RIGHT],
  ["javascript", { "a.js": "1" }],
])("a bad flag for %s is our failure, every time", async (language, files) => {
  for (const _time of [1, 2]) {
    const building = builderWith({ [language]: { flags: ["--no-such-flag"] } }).build(sourceOf(files));
    await expect(building).rejects.toThrow(new RegExp(`no-such-flag.*languages.${language} in verdict.yaml`));
  }
});

test.each([
  ["is killed", "kill -KILL $$", /SIGKILL/],
  [
    "loses a part of itself",
    'echo "gcc: fatal error: Killed signal terminated program cc1" >&2; exit 1',
    /Killed/,
  ],
  ["finds the disk full", 'echo "as: No space left on device" >&2; exit 1', /No space/],
])("a compiler that %s is our failure, and is tried again", async (_, mishap, message) => {
  // It fails only on this source, so that its self-test does not give it away.
  const home = executables({
    "bin/cc": `#!/bin/sh\ncase "$*" in *a.c*) . "$(dirname "$0")/../lib/mishap";; esac\nexec /usr/bin/gcc "$@"\n`,
    "lib/mishap": mishap,
  });
  const builder = builderWith({ c: { command: join(home, "bin/cc") } });
  await expect(builder.build(sourceOf(RIGHT))).rejects.toThrow(message);
  writeFileSync(join(home, "lib/mishap"), "");
  expect(await tryOut(RIGHT, { builder })).toMatchObject(printed(""));
});

test("a compiler that waits out its time is our failure, and one that uses up its memory is not", async () => {
  const run = {
    wallMs: 1,
    cpuMs: 1,
    memoryKiB: 1,
    starved: true,
    stdout: Buffer.alloc(0),
    stderr: Buffer.alloc(0),
  };
  const source = sourceOf({ "a.ts": "2" });
  vi.spyOn(sandbox, "run")
    .mockResolvedValueOnce({ ...run, end: { kind: "wall" } })
    .mockResolvedValueOnce({ ...run, end: { kind: "memory" } });
  await expect(builderWith().build(source)).rejects.toThrow(JudgeError);
  expect(await builderWith().build(source)).toMatchObject({ summary: expect.stringContaining("2048 MiB") });
});

test("a source that quotes a machine's trouble is still a compile error", async () => {
  expect(await tryOut({ "a.c": "#error No space left on device" })).toMatchObject({ verdict: "CE" });
});

test("a path that leads outside is refused", async () => {
  const files = [{ path: "../a.c", bytes: Buffer.from(RIGHT["a.c"]) }];
  await expect(builderWith().build({ language: "c", files, entry: null })).rejects.toThrow(/leads outside/);
});

test("verdict.yaml adds languages, interpreted or compiled", async () => {
  const builder = builderWith({
    shell: { extensions: ["SH"], run: ["bash", "{entry}", "{memory}"] },
    assembly: { extensions: [".s"], compile: ["gcc", "-o", "{program}", "{files}"] },
  });
  expect(await tryOut({ "a b.sh": "echo $1" }, { builder })).toMatchObject(printed("256\n"));
  expect(await tryOut({ "a.s": "no such instruction\n" }, { builder })).toMatchObject({ verdict: "CE" });
  const plain = builderWith({
    c: { compile: ["gcc", "{files}", "-o{program}", "{flags}"], flags: ["-DCODE=4"] },
  });
  expect(await tryOut({ "a.c": "int main(void) { return CODE; }" }, { builder: plain })).toMatchObject({
    reason: "exited with code 4",
  });
});

test.each([
  [{ pyton: { command: "pypy3" } }, /languages.pyton is not one of c, cpp/],
  [{ go: { extensions: [".go"], run: ["go", "{file}"] } }, /unknown \{file\}/],
  [{ go: { extensions: [".go"], run: [] } }, /names no program/],
])("an incomplete language is refused: %j", (settings, message) => {
  expect(() => languagesWith(settings)).toThrow(UsageError);
  expect(() => languagesWith(settings)).toThrow(message);
});

test("what unit tests take from the reference is part of a build's name", async () => {
  const files = { "test_a.py": "import unittest" };
  const file = {
    path: "test_a.py",
    language: "python",
    framework: "unittest",
    files,
    ids: [],
    signatures: [],
  };
  const keyWith = (more) =>
    builderWith().keyOf(sourceOf({ "a.py": "f = 1" }), {
      target: { kind: "unit", file: { ...file, ...more } },
    });
  expect(await keyWith({ ids: ["a"] })).toBe(await keyWith({}));
  expect(await keyWith({ signatures: ["int f()"] })).not.toBe(await keyWith({}));
});

test("languages are found by the names that people use", () => {
  const names = ["C++", "Python 3", "JAVA", "node", "constructor"];
  expect(names.map((name) => languageKey(name, languagesWith({})))).toEqual([
    "cpp",
    "python",
    "java",
    "javascript",
    null,
  ]);
  expect(languagesWith({ "C++": { flags: ["-O0"] } }).cpp?.program.flags).toEqual(["-O0"]);
});

test("a toolchain in a home folder shows only itself", async () => {
  const home = executables({
    "bin/tool": '#!/bin/sh\n[ "$1" = --version ] || . "$1"\n',
    "lib/part": "part\n",
    "bin/other": "other\n",
    "answers.txt": "answers\n",
  });
  const builder = builderWith({ tool: { extensions: [".t"], run: [join(home, "bin/tool"), "{entry}"] } });
  const { stdout } = await tryOut({ "a.t": `cd ${home}; cat lib/part bin/other answers.txt` }, { builder });
  expect(stdout).toBe(sandbox.isolation.level === "full" ? "part\n" : "part\nother\nanswers\n");
});

test.skipIf(missing("python3") || missing("pypy3"))(
  "a shim is followed to whatever it starts today",
  async () => {
    const real = [(await builderWith().toolchain("python"))?.path, findOnPath("pypy3")];
    const home = executables({
      "shims/python3": '#!/bin/sh\nread chosen < "$CHOICE" && exec "$chosen" "$@"\n',
    });
    vi.stubEnv("CHOICE", join(home, "version"));
    const settings = { python: { command: join(home, "shims/python3") } };
    const files = { "a.py": "import sys; print(sys.implementation.name)" };

    writeFileSync(join(home, "version"), `${real[0]}\n`);
    expect(await tryOut(files, { builder: builderWith(settings) })).toMatchObject(printed("cpython\n"));
    writeFileSync(join(home, "version"), `${real[1]}\n`);
    expect(await tryOut(files, { builder: builderWith(settings) })).toMatchObject(printed("pypy\n"));
    rmSync(join(home, "version"));
    expect(await builderWith(settings).toolchain("python")).toBeNull();
  },
);

test("builds that ask at once for a way to link that is refused all go on without it", async () => {
  const home = executables({
    "bin/cc": `#!/bin/sh\ncase "$*" in *-static*) exit 1;; esac\nexec /usr/bin/gcc "$@"\n`,
  });
  const build = (n) =>
    builderWith({ c: { command: join(home, "bin/cc") } }).build(
      sourceOf({ "a.c": `int main(void) { return ${n}; }` }),
    );
  expect(await Promise.all([0, 1].map(build))).toMatchObject([{ kind: "built" }, { kind: "built" }]);
});

test("a missing header is looked for again", async () => {
  const home = executables({
    "bin/cc": `#!/bin/sh\nexec /usr/bin/gcc -I "$(dirname "$0")/../lib" "$@"\n`,
    "lib/other.h": "",
  });
  const builder = builderWith({ c: { command: join(home, "bin/cc") } });
  const files = { "a.c": "#include <extra.h>\nint main(void) { return 0; }" };
  expect(await tryOut(files, { builder })).toMatchObject({ verdict: "CE" });
  writeFileSync(join(home, "lib/extra.h"), "");
  expect(await tryOut(files, { builder })).toMatchObject(printed(""));
});

test.skipIf(missing("python3"))("installing a Python package changes the key", async () => {
  const home = folderWith();
  execFileSync("python3", ["-m", "venv", "--without-pip", home]);
  const builder = () => builderWith({ python: { command: join(home, "bin/python3") } });
  const key = () => builder().keyOf(sourceOf({ "a.py": "import extra" }));
  const before = await key();
  const packages = (await builder().toolchain("python"))?.modulePath?.find((path) => path.startsWith(home));
  expect(await key()).toBe(before);
  writeFileSync(join(packages, "extra.py"), "");
  expect(await key()).not.toBe(before);
});

test("the compiler behind ccache is used", async () => {
  const folder = executables({ ccache: "#!/bin/sh\necho posing\n" });
  symlinkSync(join(folder, "ccache"), join(folder, "gcc"));
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
  expect(await tryOut(RIGHT, { builder: builderWith() })).toMatchObject(printed(""));
});
