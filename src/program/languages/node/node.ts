// The definitions of JavaScript and TypeScript.

import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join, posix } from "node:path";
import { outputOf, toolchainAt } from "../../build/toolchain.js";
import { type Crash, framesIn } from "../../crash.js";
import type { Language } from "../../language.js";
import { captured, SCRIPT_STYLE, uncommented } from "../../lexer.js";
import { asArgument, type BuildContext, type Launch, type Toolchain } from "../../recipe.js";
import { fileOf, isSourceOf, textOf } from "../../source.js";
import { bundle, bundleIn } from "./bundle.js";
import { javascriptCalls, typescriptCalls } from "./calls.js";
import { nodeNames } from "./names.js";
import { nodeTest } from "./unit-tests.js";

const SUM = `const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log(a + b);
`;
const NODE_OWN_MIB = 64;
const OUT_OF_MEMORY =
  /JavaScript heap out of memory|Array buffer allocation failed|Fatal JavaScript invalid (size|array length)|Invalid typed array length: \d{10}/;

export const javascript: Language = {
  name: "JavaScript",
  aliases: ["js", "node", "nodejs"],
  extensions: [".js", ".mjs", ".cjs"],
  syntax: {
    lexicon: SCRIPT_STYLE,
    readsInput: /\bstdin\b|readFileSync\(\s*0/,
    testFramework: /["'](node:test|vitest|mocha|chai|@jest\/globals)["']|^(describe|test|it)\(\s*["'`]/m,
    localImports: (text) => importsIn(text, ".js"),
  },
  grammar: { name: "javascript", names: nodeNames },
  tools: {
    commands: [process.execPath],
    install: "Node.js",
    probe: probeNode,
    // A build is in the cache, so Node and esbuild find no node_modules above it.
    withPackages: (toolchain, installed) =>
      installed.length > 0 ? { ...toolchain, env: { NODE_PATH: installed.join(delimiter) } } : toolchain,
    takesHarness: ({ compile, run = [] }) => !compile && /(^|\/)node(js)?$/.test(run[0] ?? ""),
  },
  timeFactor: 1,
  program: {
    flags: [],
    selfTest: fileOf("sum.js", SUM),
    compile: checkSyntax,
    launch: ({ toolchain, flags, folder, entry, start = [join(folder, entry ?? "")] }) =>
      inNode(toolchain, ["--no-warnings", ...flags, ...start]),
  },
  calls: javascriptCalls,
  unitFrameworks: [nodeTest],
  crashes: { read: readCrash, outOfMemory: OUT_OF_MEMORY },
};

export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  aliases: ["ts"],
  extensions: [".ts", ".mts", ".cts"],
  companions: [".js", ".mjs", ".cjs"],
  syntax: {
    ...javascript.syntax,
    localImports: (text) => importsIn(text.replace(/\.js(?=["'])/g, ""), ".ts"),
  },
  grammar: { name: "typescript", names: nodeNames },
  program: {
    flags: [],
    selfTest: fileOf("sum.ts", SUM.replace("[a, b]", "[a, b]: number[]")),
    compile: bundle,
    launch: ({ toolchain, folder, start = [join(folder, bundleIn(folder))] }) =>
      inNode(toolchain, ["--enable-source-maps", ...start]),
  },
  calls: typescriptCalls,
  unitFrameworks: undefined,
};

function inNode({ path }: Toolchain, args: string[]): Launch {
  return ({ memoryMiB }) => ({
    argv: [
      ...[path, `--max-old-space-size=${Math.max(16, memoryMiB)}`],
      ...["--max-semi-space-size=8", "--v8-pool-size=1"],
      // Inside the real stack, so that endless recursion ends in V8's own error, with a trace.
      ...[`--stack-size=${Math.min(1024, memoryMiB) * 768}`, ...args],
    ],
    extraMemoryMiB: NODE_OWN_MIB,
  });
}

/** What the statements at the top level import or require by a relative path. */
function importsIn(text: string, extension: string): string[] {
  const statement =
    /^(?:(?:import|export|\}).{0,300}?|(?:const|let|var) [^(\n]{1,300}require\(|require\()["'](\.\.?\/[^"'\n]+)["']/gm;
  return captured(uncommented(text, SCRIPT_STYLE), statement).map((path) =>
    posix.extname(path) ? path : path + extension,
  );
}

/** Checks the entry and the modules that it always imports. */
async function checkSyntax(context: BuildContext): Promise<string | null> {
  const paths = new Set([context.entry ?? ""]);
  for (const path of paths) {
    const file = context.files.find((each) => each.path === path && isSourceOf(javascript, path));
    if (!file && path !== context.entry) continue;
    const output = await checkFile(context, path);
    if (output !== null) return output;
    for (const name of importsIn(textOf(file ?? []), ".js")) paths.add(posix.join(posix.dirname(path), name));
  }
  return null;
}

/** Node passes any .js file that looks like an ES module unread, so each kind is asked for by name. */
async function checkFile(
  { toolchain, flags, folder, run }: BuildContext,
  path: string,
): Promise<string | null> {
  const checkAs = (type: string): Promise<string | null> => {
    writeFileSync(join(folder, "package.json"), JSON.stringify({ type }));
    return run([toolchain.path, "--no-warnings", ...flags, "--check", asArgument(path)]);
  };
  let output = await checkAs("commonjs");
  if (output !== null) {
    const moduleOutput = await checkAs("module");
    if (moduleOutput === null || /\b(import|export|await)\b/.test(output)) output = moduleOutput;
  }
  // When it runs, Node tells the kinds apart itself, and must not obey a package.json above the cache.
  writeFileSync(join(folder, "package.json"), "{}");
  return output?.replace(/\n(\s+at .*|\s*Node\.js v.*)/g, "") ?? null;
}

async function probeNode(command: string): Promise<Toolchain | null> {
  const output =
    command === process.execPath
      ? `${process.execPath}\n${process.version}`
      : await outputOf(command, "-p", "process.execPath + '\\n' + process.version");
  const [path, version] = output?.split("\n") ?? [];
  return path && existsSync(path) ? toolchainAt(path, `Node.js ${version}`) : null;
}

function readCrash(stderr: string): Crash | null {
  const [message, error] = /^(\w*(?:Error|Exception))\b.*$(?=(?:\n.*){0,20}?\n {4}at )/m.exec(stderr) ?? [];
  if (!message || !error) return null;
  const frames = framesIn(stderr, /^ {4}at (?:.*? \()?(?:file:\/\/)?(.+?):(\d+):\d+\)?(?: \{)?$/gm);
  return { error, message, frames };
}
