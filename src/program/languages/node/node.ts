// The definitions of JavaScript and TypeScript.
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import { outputOf, toolchainAt } from "../../build/toolchain.js";
import { callRequestIn } from "../../calls/call-support.js";
import { type Crash, framesIn } from "../../crash.js";
import {
  asArgument,
  type BuildContext,
  type Language,
  type Launch,
  PROGRAM,
  type Toolchain,
} from "../../language.js";
import { captured, SCRIPT_STYLE, uncommented } from "../../lexer.js";
import { isSourceOf, textOf } from "../../source.js";
import { addHarness, addInputPackages, harnessIn } from "./call-build.js";
import { javascriptCalls, typescriptCalls } from "./calls.js";
import { nodeNames } from "./names.js";
import { nodeTest } from "./unit-tests.js";

const SUM = `const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log(a + b);
`;
const NODE_OWN_MIB = 64;

export const javascript: Language = {
  name: "JavaScript",
  aliases: ["js", "node", "nodejs"],
  extensions: [".js", ".mjs", ".cjs"],
  readsInput: /\bstdin\b|readFileSync\(\s*0/,
  testFramework: /["'](node:test|vitest|mocha|chai|@jest\/globals)["']|^(describe|test|it)\(\s*["'`]/m,
  localImports: (text) => importsIn(text, ".js"),
  commands: [process.execPath],
  lexicon: SCRIPT_STYLE,
  highlight: "javascript",
  grammar: { name: "javascript", names: nodeNames },
  install: "Node.js",
  flags: [],
  timeFactor: 1,
  selfTest: { path: "sum.js", text: SUM },
  readCrash,
  outOfMemory:
    /JavaScript heap out of memory|Array buffer allocation failed|Fatal JavaScript invalid (size|array length)|Invalid typed array length: \d{10}/,
  calls: javascriptCalls,
  probe: probeNode,
  unitFrameworks: [nodeTest],
  compile: async (context) =>
    (await checkSyntax(context)) ?? (callRequestIn(context.files) && addHarness(context)),
  launch: ({ toolchain, flags, folder, entry }) =>
    inNode(toolchain, ["--no-warnings", ...flags, ...(harnessIn(folder) ?? [join(folder, entry ?? "")])]),
};

export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  aliases: ["ts"],
  unitFrameworks: undefined,
  localImports: (text) => importsIn(text.replace(/\.js(?=["'])/g, ""), ".ts"),
  highlight: "typescript",
  grammar: { name: "typescript", names: nodeNames },
  extensions: [".ts", ".mts", ".cts"],
  companions: [".js", ".mjs", ".cjs"],
  selfTest: { path: "sum.ts", text: SUM.replace("[a, b]", "[a, b]: number[]") },
  calls: typescriptCalls,
  async compile(context) {
    if (!callRequestIn(context.files)) return bundle(context);
    addInputPackages(context);
    // As it was written first, so that an error quotes the student's own text.
    return (await bundle(context)) ?? addHarness(context, bundle);
  },
  launch({ toolchain, folder }) {
    const asModule = join(folder, `${PROGRAM}.mjs`);
    const program = existsSync(asModule) ? asModule : join(folder, `${PROGRAM}.cjs`);
    return inNode(toolchain, ["--enable-source-maps", ...(harnessIn(folder) ?? [program])]);
  },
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

/** Types are taken out, not checked. */
async function bundle({ entry, flags, run }: BuildContext): Promise<string | null> {
  const fromEsbuild = createRequire(createRequire(import.meta.url).resolve("esbuild"));
  const esbuild = fromEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
  const bundleAs = (...format: string[]): Promise<string | null> =>
    run(
      [
        ...[esbuild, `./${entry}`, "--bundle", "--platform=node", "--target=node20", "--tsconfig-raw={}"],
        ...["--sourcemap=inline", "--sources-content=false", "--log-level=error", ...format, ...flags],
      ],
      { readable: [esbuild] },
    );
  const output = await bundleAs("--format=cjs", `--outfile=${PROGRAM}.cjs`);
  if (!output?.includes("Top-level await")) return output;
  const withRequire = 'const require = (await import("node:module")).createRequire(import.meta.url);';
  return bundleAs("--format=esm", `--outfile=${PROGRAM}.mjs`, `--banner:js=${withRequire}`);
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
