// Builds a submission for calls. The harness is compiled once for all, so each costs one run of javac.

import { cpSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { JudgeError } from "../../../errors.js";
import { assetFolder } from "../../assets.js";
import { firstError } from "../../build/compiler-output.js";
import type { CallSupport } from "../../calls/call-support.js";
import type { CodeStep } from "../../calls/protocol.js";
import type { BuildContext } from "../../recipe.js";
import { isSourceOf } from "../../source.js";
import { classesIn } from "./class-files.js";
import { compileAll, compileUsedBy, harnessBuild, startingClass } from "./compile.js";
import { writeJava } from "./notation.js";
import { type DeclaredType, declaredTypes } from "./outline.js";
import { withImplicitNames } from "./pasted.js";
import { type Corrections, withTestMethod } from "./test-method.js";

/** What the harness reads as it starts. */
interface Plan {
  classes?: string[];
  /** Why a file that the entry does not use was left out. */
  skipped: string[];
  /** A name in the test that the submission lacks, and those that it has. Nothing is run. */
  missing?: string;
  defined?: string[];
}

const PACKAGE = "verdict_calls";
const PLAN = `${PACKAGE}/plan.json`;

/** Calls in Java. The harness finds methods by reflection. */
export const javaCalls: CallSupport = {
  withHarness: (_recipe, _source, code, implicit) => ({
    compile: (context) => compileForCalls(withImplicitNames(context, implicit), code),
    start: (folder) => [...startingClass(folder, `${PACKAGE}.Harness`), join(folder, PLAN)],
  }),
  evaluatesCode: false,
  words: { sequence: "list or array", map: "map", raised: "threw", raise: "throw" },
  writeValue: writeJava,
  newKeyword: "new ",
  writeCreate: (variable, className, args) => `${className} ${variable} = new ${className}(${args})`,
  writeCaught: (call) => `try { ${call}; } catch (Exception raised) {}`,
  terminator: ";",
};

async function compileForCalls(context: BuildContext, code?: CodeStep): Promise<string | null> {
  const { folder, entry, toolchain } = context;
  const harness = await context.shared(harnessBuild(toolchain, assetFolder("calls/java")));
  if (!harness)
    throw new JudgeError(`${toolchain.path} cannot compile our call harness; install JDK 8 or later`);
  cpSync(join(harness, PACKAGE), join(folder, PACKAGE), { recursive: true });
  const plan = code ? await compileTest(context, code) : await compileWhatWorks(context, entry);
  if (typeof plan === "string") return plan;
  const isOfEntry = (sourceFile: string | null): number => Number(sourceFile === posix.basename(entry ?? ""));
  plan.classes = classesIn(folder)
    .filter(({ name }) => !isOfHarness(name))
    .sort((a, b) => isOfEntry(b.sourceFile) - isOfEntry(a.sourceFile))
    .map(({ name }) => name);
  writeFileSync(join(folder, PLAN), JSON.stringify(plan));
  return null;
}

export function isOfHarness(className: string): boolean {
  return className.startsWith(`${PACKAGE}.`);
}

async function compileWhatWorks(context: BuildContext, entry: string | null): Promise<Plan | string> {
  const output = await compileAll(context);
  if (output === null) return { skipped: [] };
  return (await compileUsedBy(context, entry, output)) ? { skipped: [firstError(output)] } : output;
}

/** Compiles the test into the submission, and again after each error that a correction can answer. */
async function compileTest(context: BuildContext, code: CodeStep): Promise<Plan | string> {
  const sources = context.files.filter(({ path }) => isSourceOf({ extensions: [".java"] }, path));
  const types = await declaredTypes(
    sources.toSorted((a, b) => Number(b.path === context.entry) - Number(a.path === context.entry)),
  );
  const corrections: Corrections = { renamed: new Map() };
  const writeSources = (changed?: { path: string; text: string }): void => {
    for (const { path, bytes } of sources) {
      writeFileSync(join(context.folder, path), path === changed?.path ? changed.text : bytes);
    }
  };
  for (;;) {
    const test = await withTestMethod(types, code, corrections);
    if (!test) return (await compileAll(context)) ?? "error: there is no class to call";
    let unknown: string[] | null = test.borrowed;
    if (!unknown) {
      writeSources(test);
      const plan = await compileWhatWorks(context, test.path);
      if (typeof plan !== "string") return plan;
      const errors = plan.split(/^(?=\S.*:\d+: (?:error|warning): )/m);
      const error = errors.find((text) =>
        text.replace(/^\.\//, "").startsWith(`${test.path}:${test.line}: error`),
      );
      if (!error) return plan;
      if (corrections.isVoid === undefined && /'void' type not allowed|not a statement/.test(plan)) {
        corrections.isVoid = !test.isVoid;
        continue;
      }
      unknown = /^\s+symbol:\s+(class|variable|method) ([^\s(<]+)/m.exec(error)?.slice(1) ?? null;
      if (!unknown) return withoutQuote(error);
    }
    const [kind, name = ""] = unknown;
    const isClass = kind !== "method" && /^\p{Lu}/u.test(name);
    const other = isClass && !corrections.renamed.has(name) ? classInPlace(types, test.names) : null;
    if (!other) {
      writeSources();
      const alone = await compileWhatWorks(context, context.entry);
      if (typeof alone === "string") return alone;
      const defined = (isClass ? types : types.flatMap(({ methods }) => methods)).map((each) => each.name);
      // A name that exists, but not where the test looks for it, is no near name.
      return { ...alone, missing: name, defined: defined.filter((each) => each !== name) };
    }
    corrections.renamed.set(name, other);
  }
}

/** Of the classes that the test does not name, the one that has the most of the methods that it calls. */
function classInPlace(types: readonly DeclaredType[], names: ReadonlySet<string>): string | null {
  const count = (type?: DeclaredType): number =>
    new Set(type?.methods.flatMap(({ name }) => (names.has(name) ? name : []))).size;
  const [best, second] = types.filter(({ name }) => !names.has(name)).sort((a, b) => count(b) - count(a));
  return best && count(best) > count(second) ? best.name : null;
}

/** The line that javac quotes is ours, and so are the file and line that it names. */
function withoutQuote(error: string): string {
  const [first = "", _quote, _caret, ...details] = error.trim().split("\n");
  const message = first.replace(/^.*?: error: /, "error: ");
  return [message, ...details.filter((line) => /^\s/.test(line))].join("\n");
}
