// Builds a JavaScript or TypeScript submission for calls: its files are rewritten in place, beside the harness.

import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { assetFolder } from "../../assets.js";
import { type BuildContext, PROGRAM } from "../../language.js";
import { textOf } from "../../source.js";
import { readSyntaxTree } from "../../syntax-tree/parse.js";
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

export function addInputPackages({ folder }: BuildContext): void {
  for (const [path, text] of Object.entries(PACKAGES)) write(folder, path, text);
}

/** For a submission that compiles. With `bundle`, Node loads what that makes. Null on success. */
export async function addHarness(
  context: BuildContext,
  bundle?: (context: BuildContext) => Promise<string | null>,
): Promise<string | null> {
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
  if (bundle) {
    rmSync(join(folder, `${PROGRAM}.mjs`), { force: true });
    const bundleOf = (files: Plan["files"]): Promise<string | null> => {
      const imports = files.map(({ path }) => `() => import(${JSON.stringify(`../${path}`)})`);
      write(folder, `${FOLDER}/files.js`, `__verdict.bundled = [${imports.join(", ")}];`);
      return bundle({ ...context, entry: `${FOLDER}/files.js`, flags: [...context.flags, "--keep-names"] });
    };
    // A file that the entry does not use may be broken.
    const output = (await bundleOf(plan.files)) && (await bundleOf(plan.files.slice(0, 1)));
    if (output !== null) return output;
    plan.bundle = `${PROGRAM}${existsSync(join(folder, `${PROGRAM}.mjs`)) ? ".mjs" : ".cjs"}`;
  }
  for (const [name, text] of Object.entries(assetFolder("calls/node")))
    write(folder, `${FOLDER}/${name}`, text);
  write(folder, PLAN, JSON.stringify(plan));
  return null;
}

/** The script to start and its argument, if this folder was built for calls. */
export function harnessIn(folder: string): string[] | null {
  return existsSync(join(folder, PLAN)) ? [join(folder, FOLDER, "harness.cjs"), join(folder, PLAN)] : null;
}

function write(folder: string, path: string, text: string): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}
