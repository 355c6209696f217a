// Bundles the input spec, or our comparison, as a validator for an exported package.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { savedText } from "../../input/spec/load.js";
import { type PackageFile, scriptFiles, textFile } from "./package-files.js";

/** The input spec and our parser, as one program that needs only Node. `--max` is followed by a subtask's bounds, in JSON. */
export function bundleSpec(folder: string, specPath: string): Promise<PackageFile[]> {
  const entry = `
    import { readFileSync } from "node:fs";
    import { validateInput } from ${pathLiteral(new URL("../../input/parse/validate.js", import.meta.url))};
    import { bounded } from ${pathLiteral(new URL("../../input/spec/bounded.js", import.meta.url))};
    import whole from ${JSON.stringify(resolve(specPath))};
    const run = process.argv[2] === "--max" ? bounded(whole, JSON.parse(process.argv[3])) : whole;
    const result = validateInput({ path: "input.ts", run }, readFileSync(0));
    if (!result.ok) console.error(result.message);
    process.exitCode = result.ok ? 42 : 43;`;
  return nodeProgram(folder, entry, "Validates an input.");
}

/** Our comparison, as an output validator. Its one argument is an index into `rules`, a JSON list. */
export function bundleComparison(folder: string, rules: string): Promise<PackageFile[]> {
  const entry = `
    import { readFileSync, writeFileSync } from "node:fs";
    import { compareOutputs } from ${pathLiteral(new URL("../../check/compare.js", import.meta.url))};
    import { reasonOf } from ${pathLiteral(new URL("../../check/reason.js", import.meta.url))};
    const [input, answer, feedbackDir, index = 0] = process.argv.slice(2);
    const failure = compareOutputs(readFileSync(answer), readFileSync(0), ${rules}[index], { input: readFileSync(input) });
    if (failure) writeFileSync(feedbackDir + "/judgemessage.txt", reasonOf(failure) + "\\n");
    process.exitCode = failure ? 43 : 42;`;
  return nodeProgram(folder, entry, "Compares an output with the answer.");
}

async function nodeProgram(folder: string, entry: string, purpose: string): Promise<PackageFile[]> {
  const { outputFiles } = await build({
    stdin: { contents: entry, resolveDir: "/" },
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    target: "node18",
    tsconfigRaw: {},
    // This also leaves out the comments that would name the paths of this machine.
    minifyWhitespace: true,
    lineLimit: 120,
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
    logLevel: "silent",
    plugins: [savedText],
  });
  return [
    [`${folder}/validate.mjs`, Buffer.from(outputFiles[0]?.text ?? "")],
    ...scriptFiles(folder, "node --version", ['exec node "$(dirname "$0")/validate.mjs" "$@"']),
    textFile(`${folder}/README`, [
      `${purpose} It needs Node.js 18 or later on the search path, and nothing else.`,
    ]),
  ];
}

function pathLiteral(module: URL): string {
  return JSON.stringify(fileURLToPath(module));
}
