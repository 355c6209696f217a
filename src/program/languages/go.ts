// The definition of Go.

import { existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { beyondSystem, outputOf } from "../build/toolchain.js";
import { makeFolder, writeFiles } from "../build/write-files.js";
import { type Crash, framesIn } from "../crash.js";
import type { Language } from "../language.js";
import { C_STYLE } from "../lexer.js";
import { type BuildContext, PROGRAM, type Toolchain } from "../recipe.js";
import { fileOf, isSourceOf, textOf } from "../source.js";

const SUM = `package main

import "fmt"

func main() {
	var a, b int
	fmt.Scan(&a, &b)
	fmt.Println(a + b)
}
`;

/** Compiled once for all. Any other package is compiled for the program that imports it. */
const USUAL_PACKAGES =
  `fmt bufio bytes cmp container/heap container/list container/ring log maps math/big math/cmplx
  math/rand regexp runtime/debug slices sort`.split(/\s+/);
const CACHE = `${PROGRAM}-cache`;
/** A build downloads nothing, runs no C compiler, and reads no settings of the user's. */
const SETTINGS = [
  ...["CGO_ENABLED=0", "GOENV=off", "GOFLAGS=-trimpath", "GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off"],
  // With no place for its settings, go starts no process for telemetry.
  "XDG_CONFIG_HOME=none",
].join(" ");
/** The cache must have an absolute path, and go ignores a go.mod that lies in TMPDIR itself. */
const START = `mkdir -p ${CACHE} && GOCACHE="$PWD/${CACHE}" TMPDIR="$PWD/${CACHE}" ${SETTINGS} exec "$@"`;
const WITH_SETTINGS = ["/bin/sh", "-c", START, "sh"];

export const go: Language = {
  name: "Go",
  aliases: [],
  extensions: [".go"],
  syntax: {
    lexicon: { ...C_STYLE, string: new RegExp(`\`[^\`]*\`?|${C_STYLE.string.source}`) },
    main: /\bfunc\s+main\s*\(/,
    readsInput: /\bos\.Stdin\b|\bfmt\.Scan/,
    testFramework: /^\s*(import\s+)?"testing"/m,
    needsUtf8: () => true,
  },
  tools: { commands: ["go"], packages: { go: "golang-go" }, install: "Go (apt install golang-go)", probe },
  isOptional: true,
  timeFactor: 1,
  program: {
    flags: [],
    selfTest: fileOf("sum.go", SUM),
    typing: { byWord: true },
    compile,
    launch({ folder }) {
      // Or garbage could fill as much memory again as the program uses.
      return ({ memoryMiB }) => ({
        argv: [join(folder, PROGRAM)],
        env: { GOMEMLIMIT: `${Math.ceil(memoryMiB * 0.8)}MiB` },
        readable: [],
      });
    },
  },
  crashes: {
    read: readCrash,
    outOfMemory: /^fatal error: (runtime: )?(out of memory|cannot allocate memory)/m,
  },
};

async function probe(command: string): Promise<Toolchain | null> {
  const [root = "", version] = (await outputOf(command, "env", "GOROOT", "GOVERSION"))?.split("\n") ?? [];
  const path = join(root, "bin/go");
  if (!version || !existsSync(path)) return null;
  const env = { GOROOT: root, GOMAXPROCS: "2" };
  return { path, version: version.replace(/^go/, "Go "), readable: beyondSystem([root]), env };
}

async function compile(context: BuildContext): Promise<string | null> {
  const { toolchain, flags, folder, run } = context;
  const usual = USUAL_PACKAGES.filter((name) => existsSync(join(toolchain.path, "../../src", name)));
  const shared = await context.shared({
    files: {},
    argv: [...WITH_SETTINGS, toolchain.path, "build", ...usual],
  });
  if (shared) linkCache(shared, folder);
  const argv = [toolchain.path, "build", "-ldflags=-s -w", ...flags, "-o", PROGRAM, ...mainPackage(context)];
  const output = await run([...WITH_SETTINGS, ...argv], shared ? [shared] : []);
  rmSync(join(folder, CACHE), { recursive: true, force: true });
  return (
    output?.replace(/^# .*\n/gm, "").replace(/^(?:\.\/)?(\S.*?\.go:\d+(?::\d+)?): /gim, "$1: error: ") ?? null
  );
}

/** Each build has a cache of its own, whose links lead to the shared one. That is read-only, so none can change it. */
function linkCache(shared: string, folder: string): void {
  for (const path of readdirSync(join(shared, CACHE), { recursive: true, encoding: "utf8" })) {
    if (!/-[ad]$/.test(path)) continue;
    makeFolder(folder, posix.join(CACHE, posix.dirname(path)));
    symlinkSync(join(shared, CACHE, path), join(folder, CACHE, path));
  }
}

/** The sources beside the entry, as copies: go refuses or skips many names, such as `_a.go` and `my_test.go`. */
function mainPackage({ files, entry, folder }: BuildContext): string[] {
  const home = posix.dirname(entry ?? "");
  const copies = files
    .filter(({ path }) => isSourceOf(go, path) && posix.dirname(path) === home)
    .filter(({ path }) => path === entry || !path.endsWith("_test.go"))
    .map((file, at) =>
      fileOf(
        posix.join(home, `${PROGRAM}-${at}.go`),
        `//line ${posix.basename(file.path)}:1:1\n${textOf(file)}`,
      ),
    );
  writeFiles(folder, copies);
  return copies.map(({ path }) => `./${path}`);
}

/** The line that says why a Go program crashed. */
export function panicIn(stderr: string): string | undefined {
  return /^goroutine \d+ /m.test(stderr) ? /^(panic|fatal error): .*/m.exec(stderr)?.[0] : undefined;
}

function readCrash(stderr: string): Crash | null {
  const message = panicIn(stderr)?.replace(/^.*?: (runtime error: )?/, "");
  if (message === undefined) return null;
  const frames = framesIn(stderr, /^\t(?!runtime\/)(.+\.go):(\d+)/gim);
  return { error: message.replace(/\s*[[:].*|\d+/g, ""), message, frames };
}
