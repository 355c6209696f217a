// The definitions of Python 3 and Python 2.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "../../../errors.js";
import { WARM_MARK } from "../../../sandbox/run.js";
import { assetText } from "../../assets.js";
import { beyondSystem, outputOf, toolchainAt } from "../../build/toolchain.js";
import { type Crash, framesIn } from "../../crash.js";
import type { Language } from "../../language.js";
import { PYTHON_STYLE, withProse } from "../../lexer.js";
import { type BuildContext, type Built, type Launch, PROGRAM, type Toolchain } from "../../recipe.js";
import { fileOf } from "../../source.js";
import { HARNESS, pythonCalls } from "./calls.js";
import { localImports, withOwnModules } from "./imports.js";
import { ipython } from "./ipython.js";
import { pythonNames } from "./names.js";
import { pythonFrameworks } from "./unit-tests.js";

export const python: Language = {
  name: "Python",
  aliases: ["python3", "py", "pypy", "pypy3"],
  extensions: [".py", ".py3"],
  syntax: {
    lexicon: PYTHON_STYLE,
    readsInput: /^[^#\n]*?(?<![\w."'])((raw_)?input\s*\(|(sys\.)?stdin(\.|\s*[:)])|open\(0)/m,
    testFramework: /^(import|from)[ \t]+(unittest|pytest)\b/m,
    dialect: (text, legacy) => (isPython2(text, legacy) ? "python2" : null),
    localImports,
    ownLibrary: { variables: ["PYTHONPATH"], find: withOwnModules },
    needsUtf8: (text) => !/^(.*\r?\n)?[ \t]*#.*coding[:=][ \t]*(?!utf-?8)\w/i.test(text),
  },
  grammar: { name: "python", names: pythonNames },
  tools: {
    commands: ["python3", "pypy3"],
    install: "Python 3 (apt install python3)",
    probe,
    withPackages,
    takesHarness: ({ compile, run = [] }) => !compile && /(^|\/)(python|pypy)(3[\d.]*)?$/.test(run[0] ?? ""),
    packages: { python3: "python3", pypy3: "pypy3" },
    contestRuntime: { name: "PyPy", command: "pypy3" },
  },
  timeFactor: 1,
  program: {
    flags: [],
    typing: { env: { PYTHONUNBUFFERED: "1" } },
    selfTest: fileOf("sum.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n"),
    compile,
    launch,
  },
  calls: pythonCalls,
  unitFrameworks: pythonFrameworks,
  extra: ipython,
  crashes: { read: readCrash, outOfMemory: /^[\w.]*MemoryError\b/m },
  exported: {
    code: "python3",
    builds: "one file",
    scripts: ({ entry }, prefix, here) => ({
      build: "python3 --version",
      command: `python3 ${here}/${prefix}${entry}`,
    }),
  },
};

export const python2: Language = {
  ...python,
  name: "Python 2",
  aliases: ["py2", "pypy2"],
  extensions: [".py2"],
  tools: {
    commands: ["python2", "python2.7", "pypy2"],
    install: "Python 2.7, or port the program to Python 3",
    probe,
    obsolete: true,
  },
  calls: undefined,
  unitFrameworks: undefined,
  extra: undefined,
  exported: { code: "python2" },
};

async function compile(context: BuildContext): Promise<string | null> {
  const { toolchain, flags, entry, sources, run, runWarm } = context;
  const [build, start] = [assetText("python/build.py"), assetText("python/start.py")];
  const output = `${PROGRAM}.pyc`;
  const argvFor = (path: string): string[] => [
    ...[toolchain.path, "-S", "-B", ...flags, "-c", build, path, output],
    ...[sources.length > 1 ? "many" : "", HARNESS, String(WARM_MARK), start, ...(toolchain.modulePath ?? [])],
  ];
  return (await runWarm(argvFor(""), entry ?? "", output)) ? null : run(argvFor(entry ?? ""));
}

/** What was compiled starts the harness, if there is one. */
function launch({ toolchain, flags, folder }: Built): Launch {
  const argv = [toolchain.path, "-S", "-B", ...flags, join(folder, `${PROGRAM}.pyc`)];
  // Sets of strings keep one order, so that a program answers the same way twice.
  const env = { PYTHONHASHSEED: "0", PYTHONUTF8: "1", OPENBLAS_NUM_THREADS: "1" };
  if (!toolchain.version.startsWith("PyPy")) return () => ({ argv, env, warm: "fork" });
  // PyPy would size its nursery by the processor's cache, which on a server exceeds many memory limits.
  return () => ({ argv, env: { ...env, PYPY_GC_NURSERY: "4MB" }, extraMemoryMiB: 64, warm: "fork" });
}

function isPython2(text: string, bySyntax: boolean): boolean {
  if (/^#!.*(python|pypy)2/.test(text)) return true;
  if (!bySyntax || /^#!.*(python|pypy)3/.test(text)) return false;
  const code = withProse(text, PYTHON_STYLE, (_, isComment) => (isComment ? "" : '""'));
  if (/(^|[:;])[ \t]*print([ \t]+[\w[{>-]|[ \t]*")/m.test(code)) return true;
  return (
    /\b(raw_input|xrange)\(/.test(code) && !/\b(raw_input|xrange)\s*=|def (raw_input|xrange)\b/.test(code)
  );
}

async function probe(command: string): Promise<Toolchain | null> {
  const output = await outputOf(command, "-E", "-c", assetText("python/probe.py"));
  const [modules = "", executable, number, name, base = "", userSite, ...searched] =
    output?.split("\n") ?? [];
  if (!executable || !existsSync(executable)) return null;
  const folders = name === "PyPy" ? ["bin", "lib_pypy", "lib-python"] : [];
  const toolchain = toolchainAt(realpathSync(executable), `${name} ${number}`, folders);
  // Not what a .pth file adds: that is often a project of the user's.
  const modulePath = searched.filter((path) => /^\/.*\/(site|dist)-packages$/.test(path) && existsSync(path));
  const inside = (path: string): boolean =>
    toolchain.readable.some((folder) => path.startsWith(`${folder}/`));
  // A virtual environment's own copy of the interpreter finds its standard library through pyvenv.cfg.
  const ofBase = [join(toolchain.path, "../../pyvenv.cfg"), join(base, "lib")];
  const readable = [
    ...new Set([
      ...toolchain.readable,
      ...beyondSystem([...ofBase, ...modulePath]).filter((path) => !inside(path)),
    ]),
  ];
  const awaited = userSite && !existsSync(userSite) ? userSite : undefined;
  return { ...toolchain, readable, awaited, modulePath, modules: modules.split(" ") };
}

/** A virtual environment's packages come before the interpreter's own. */
function withPackages(toolchain: Toolchain, installed: readonly string[]): Toolchain {
  const own = installed.flatMap((folder) => {
    const versions = ifPossible(() => readdirSync(join(folder, "lib"))) ?? [];
    return versions.map((name) => join(folder, "lib", name, "site-packages")).filter(existsSync);
  });
  return { ...toolchain, modulePath: [...new Set([...own, ...(toolchain.modulePath ?? [])])] };
}

function readCrash(stderr: string): Crash | null {
  // Of chained exceptions, the last is the one that was not caught.
  const trace = stderr.slice(Math.max(0, stderr.lastIndexOf("Traceback (most recent call last):")));
  const frames = framesIn(trace, /^ {2}File "(.+)", line (\d+)/gm).reverse();
  const [message, error] =
    /^([\w.]+)(?:: .*)?$/m.exec(trace.slice(trace.lastIndexOf('\n  File "') + 1)) ?? [];
  return frames.length > 0 && message && error ? { error, message, frames } : null;
}
