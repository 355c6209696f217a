// Builds a C or C++ submission with a dispatcher at the end of each unit, and links it with the harness.
// Only what the compiler says of the submission alone is ever its compile error.

import { join } from "node:path";
import { JudgeError } from "../../../../errors.js";
import { assetFolder } from "../../../assets.js";
import { firstError } from "../../../build/compiler-output.js";
import type { CodeStep } from "../../../calls/protocol.js";
import { asArgument, type BuildContext, PROGRAM } from "../../../recipe.js";
import { fileOf, isSourceOf, type SourceFile, textOf } from "../../../source.js";
import type { Grammar } from "../../../syntax-tree/grammar.js";
import { HEADERS, LINK_FAILED, unitsOf } from "../compile.js";
import type { Dispatcher } from "./dispatcher.js";
import { GeneratedCode } from "./generated-code.js";
import { definedFunctions } from "./own-names.js";
import { type TestCode, testCode } from "./test-code.js";
import { looseHeaders, type ParsedFile, parseDeclarations, unitsFrom } from "./units.js";

interface CallBuild {
  code?: CodeStep;
  dispatcher: Dispatcher;
  grammar: Grammar;
  compile(context: BuildContext): Promise<string | null>;
}

const STRICT = /^-(Werror|pedantic-errors)/;
const RUNTIME_FLAGS = ["-O1", "-fno-builtin", "-fno-omit-frame-pointer", "-fexceptions", "-fPIC", "-w", "-c"];
const MAX_ROUNDS = 8;

export async function compileCalls(context: BuildContext, build: CallBuild): Promise<string | null> {
  const paths = await unitsOf(context);
  const sources = context.files.filter(({ path }) => paths.includes(asArgument(path)));
  const isCode = ({ path }: SourceFile) =>
    isSourceOf({ extensions: [...HEADERS, ".c"] }, path) || context.sources.includes(asArgument(path));
  const parsed = await parseDeclarations(context.files.filter(isCode), build.grammar);
  const headers = looseHeaders(sources, parsed);
  const path = `${PROGRAM}-headers${build.dispatcher.extension}`;
  if (headers !== "" || sources.length === 0) {
    // Headers alone are built as C++, though a .h file may be C.
    const mayBeC = sources.length === 0 && parsed.every((file) => file.path.endsWith(".h"));
    const output = await compileUnits(
      { ...context, flags: [...context.flags, ...(mayBeC ? ["-fpermissive"] : [])] },
      [...sources, fileOf(path, headers)],
      parsed,
      build,
    );
    // A header that nothing includes may be a leftover.
    if (output === null || sources.length === 0)
      return output?.replace(/^.*verdict-program-headers.*\n/gm, "") ?? null;
  }
  return compileUnits(context, sources, parsed, build);
}

async function compileUnits(
  context: BuildContext,
  sources: SourceFile[],
  parsed: ParsedFile[],
  { dispatcher, grammar, compile, code }: CallBuild,
): Promise<string | null> {
  const isCpp = dispatcher.extension !== ".c";
  // A C file in a C++ program may have to be compiled as C.
  const own = sources.filter(({ path }) => !isCpp || !path.endsWith(".c"));
  const units = unitsFrom(own, parsed);
  const test = code ? await testCode(code, units, parsed, dispatcher, grammar) : null;
  const generate = (): GeneratedCode => {
    const generated = new GeneratedCode(context.folder, dispatcher);
    if (test)
      generated.set(
        test.unit,
        [...test.lines.map((text) => ({ text })), ...dispatcher.types(test.unit)],
        test.text,
      );
    for (const unit of units) {
      if (!test) generated.set(unit, [...dispatcher.types(unit), ...dispatcher.functions(unit, parsed)]);
      else if (unit !== test.unit) generated.set(unit, []);
    }
    return generated;
  };
  const runtime = await runtimeFor(context, dispatcher);
  const hasPrivate = isCpp && /\b(class|private|protected)\b/.test(textOf(parsed));
  // Or the compiler would work out a call to the submission's abs or strlen by itself.
  const notBuiltIn = definedFunctions(parsed).flatMap(({ name }) =>
    /^[a-z]\w*$/.test(name) ? `-fno-builtin-${name}` : [],
  );
  const loosening = ["-w", ...new Set(notBuiltIn), ...(hasPrivate ? ["-fno-access-control"] : [])];
  const faults: string[] = [];
  const output = await compile({
    ...context,
    sources: sources.map(({ path }) => asArgument(path)),
    async run(argv, given = []) {
      if (!argv.includes(PROGRAM)) return context.run(argv, given);
      const readable = [...given, runtime.folder];
      const run = (words: readonly string[]) => context.run([...words, ...runtime.objects], readable);
      const lenient = [...argv.filter((word) => !STRICT.test(word)), ...loosening];
      const checksFirst = hasPrivate || argv.some((word) => STRICT.test(word));
      const result = await compileGenerated(generate(), test, checksFirst, {
        generated: () => run(lenient),
        alone: (links) => (links ? run(argv) : context.run([...argv, "-fsyntax-only"], readable)),
      });
      if (result.isOurs && result.output) faults.push(result.output);
      return result.output;
    },
  });
  const fault = faults.find((each) => output?.includes(each));
  if (fault)
    throw new JudgeError(`the code that calls its functions does not compile with it: ${firstError(fault)}`);
  return output;
}

/** `checksFirst`: the generated code is compiled under looser rules, which the submission must not gain from. */
async function compileGenerated(
  generated: GeneratedCode,
  test: TestCode | null,
  checksFirst: boolean,
  compile: { generated(): Promise<string | null>; alone(links: boolean): Promise<string | null> },
): Promise<{ output: string | null; isOurs?: true }> {
  const passed = new Set<boolean>();
  const ownErrors = (links: boolean): Promise<string | null> | null => {
    if (passed.has(links)) return null;
    passed.add(links);
    generated.write(false);
    return compile.alone(links);
  };
  let own = checksFirst ? await ownErrors(false) : null;
  let output: string | null = null;
  for (let round = 0; own === null && round < MAX_ROUNDS; round++) {
    generated.write(true);
    output = await compile.generated();
    if (output === null) return { output };
    own = await ownErrors(LINK_FAILED.test(output));
    if (own !== null || generated.dropBlamed(output)) continue;
    const instead = test?.whenRejected(output);
    if (!test || !instead) break;
    if ("errors" in instead) return { output: instead.errors };
    generated.set(test.unit, [], instead.text);
  }
  return own === null ? { output, isOurs: true } : { output: own };
}

async function runtimeFor(
  { shared, toolchain }: BuildContext,
  { runtime }: Dispatcher,
): Promise<{ folder: string; objects: string[] }> {
  const inputs = runtime.flatMap((name) => ["-x", name.endsWith(".c") ? "c" : "c++", name]);
  const folder = await shared({
    files: assetFolder("calls/c"),
    argv: [toolchain.path, ...RUNTIME_FLAGS, ...inputs],
  });
  if (!folder)
    throw new JudgeError(
      `${toolchain.path} cannot build the harness that calls functions; install a newer GCC`,
    );
  // The harness starts from a constructor, which must be the last.
  return { folder, objects: runtime.map((name) => join(folder, name.replace(/\.\w+$/, ".o"))).reverse() };
}
