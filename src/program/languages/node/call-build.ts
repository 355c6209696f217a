// Builds a JavaScript or TypeScript submission for calls: its files are rewritten in place, beside the harness.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { assetFolder } from "../../assets.js";
import { type BuildContext, type Harness, PROGRAM, type Recipe } from "../../recipe.js";
import { textOf } from "../../source.js";
import { readSyntaxTree } from "../../syntax-tree/parse.js";
import { bundle, bundleIn } from "./bundle.js";
import { asLoadable } from "./top-level.js";

/** What the harness reads as it starts. */
interface Plan {
  /** The entry first. */
  files: { path: string; isModule: boolean; names: string[] }[];
  answering: string[];
  /** The one file that holds them all, where Node cannot load them as they are. */
  bundle?: string;
}

const FOLDER = "verdict_calls";
const PLAN = `${FOLDER}/plan.json`;

/** Beginners read input with these packages, which the sandbox lacks. */
const PACKAGES = {
  "node_modules/prompt-sync/index.js": "module.exports = () => __verdict.ask;",
  "node_modules/readline-sync/index.js": `exports.question = exports.prompt = __verdict.ask;
exports.questionInt = exports.questionFloat = (question) => Number(__verdict.ask(question));`,
};

const start = (folder: string): string[] => [join(folder, FOLDER, "harness.cjs"), join(folder, PLAN)];

export function javascriptHarness({ compile }: Recipe): Harness {
  return { start, compile: async (context) => (await compile(context)) ?? addHarness(context, false) };
}

export function typescriptHarness(): Harness {
  const compile = async (context: BuildContext): Promise<string | null> => {
    addInputPackages(context);
    // As it was written first, so that an error quotes the student's own text.
    return (await bundle(context)) ?? addHarness(context, true);
  };
  return { start, compile };
}

function addInputPackages({ folder }: BuildContext): void {
  for (const [path, text] of Object.entries(PACKAGES)) write(folder, path, text);
}

/** For a submission that compiles. Null on success. */
async function addHarness(context: BuildContext, isBundled: boolean): Promise<string | null> {
  const { folder, entry } = context;
  const plan: Plan = { files: [], answering: [] };
  const paths = context.files.map(({ path }) => path);
  for (const given of context.files) {
    const { path } = given;
    const [, letter] = /\.[cm]?([jt])s$/i.exec(path) ?? [];
    if (!letter || path.endsWith(".d.ts")) continue;
    const source = textOf(given);
    const grammar = { name: /t/i.test(letter) ? "typescript" : "javascript" } as const;
    const unread = { text: source, isModule: true, names: [], answering: [] };
    const { text, answering, ...file } =
      (await readSyntaxTree(grammar, source, (root) => asLoadable(path, source, root, paths))) ?? unread;
    write(folder, path, text);
    plan.files[path === entry ? "unshift" : "push"]({ path, ...file });
    plan.answering.push(...answering);
  }
  addInputPackages(context);
  if (isBundled) {
    rmSync(join(folder, `${PROGRAM}.mjs`), { force: true });
    const bundleOf = (files: Plan["files"]): Promise<string | null> => {
      const imports = files.map(({ path }) => `() => import(${JSON.stringify(`../${path}`)})`);
      write(folder, `${FOLDER}/files.js`, `__verdict.bundled = [${imports.join(", ")}];`);
      return bundle({ ...context, entry: `${FOLDER}/files.js`, flags: [...context.flags, "--keep-names"] });
    };
    // A file that the entry does not use may be broken.
    const output = (await bundleOf(plan.files)) && (await bundleOf(plan.files.slice(0, 1)));
    if (output !== null) return output;
    plan.bundle = bundleIn(folder);
  }
  for (const [name, text] of Object.entries(assetFolder("calls/node")))
    write(folder, `${FOLDER}/${name}`, text);
  write(folder, PLAN, JSON.stringify(plan));
  return null;
}

function write(folder: string, path: string, text: string): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}
