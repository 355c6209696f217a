// Turns a written test that is more than calls on literals into a function in one of the submission's units.
import type { CodeStep, Result } from "../../../calls/protocol.js";
import type { Grammar } from "../../../syntax-tree/grammar.js";
import { childrenOf, readSyntaxTree, type SyntaxNode } from "../../../syntax-tree/parse.js";
import { codeOnOneLine, declaredBy } from "./declarator.js";
import type { Dispatcher } from "./dispatcher.js";
import { asFunction, borrowedIn, withOwnCalls } from "./own-names.js";
import type { ParsedFile, Unit } from "./units.js";

export interface TestCode {
  unit: Unit;
  lines: string[];
  /** Its function. It is no `Line`, since it cannot be left out. */
  text: string;
  /** From the compiler's output: a function that starts instead and says what is missing, or else the test's errors. */
  whenRejected(output: string): { text: string } | { errors: string } | null;
}

/** What compiler messages call the test. */
const FILE = "<test>";
const NAME = "[‘'`](?:[\\w<>]*::)*(\\w+)";
const MISSING = new RegExp(
  `${NAME}[’'] (?:was not declared|has not been declared|undeclared|is not a member|does not name)|(?:no member named|undefined reference to|undeclared identifier|unknown type name) ${NAME}`,
);
const MISFIT =
  /too (few|many) arguments|no matching (member )?function|(cannot|could not) (convert|bind)|invalid (conversion|initialization)|incompatible type for arg/;

export async function testCode(
  code: CodeStep,
  units: Unit[],
  all: ParsedFile[],
  dispatcher: Dispatcher,
  grammar: Grammar,
): Promise<TestCode | null> {
  const words = new Set(codeOnOneLine(`${code.setup}\n${code.call}`).match(/\w+/g));
  const namedIn = (files: ParsedFile[]) =>
    files.flatMap((file) => [...file.functions, ...file.classes]).filter(({ name }) => words.has(name));
  const score = ({ sees }: Unit): number =>
    namedIn(sees).filter((each) => !("body" in each) || each.body !== null).length;
  const [unit] = units.toSorted((a, b) => score(b) - score(a));
  if (!unit) return null;
  const unseen = all.filter((file) => !unit.sees.includes(file));
  const headers = unseen.filter(
    (file) => !units.some(({ path }) => path === file.path) && namedIn([file]).length > 0,
  );
  const prototypes = unseen
    .flatMap(({ functions }) => functions)
    .filter(({ name, body }) => words.has(name) && body !== null);
  const lines = [
    ...dispatcher.test.headers(words).map((name) => `#include <${name}>`),
    ...headers.map(({ path }) => `#include "${path}"`),
    ...prototypes.map(({ head }) => `${head};`),
  ];
  const start = (args: string): string => dispatcher.atStart(`verdict_test(${args});`, "test");
  const replying = (result: Result): string => start(`0, ${JSON.stringify(JSON.stringify(result))}`);
  const written = { ...code, call: code.call.trim().replace(/;$/, "") };
  const borrowed = await borrowedIn(written, all, grammar);
  if (borrowed)
    return { unit, lines: [], text: replying(missingIn(all, borrowed)), whenRejected: () => null };

  const declared = [...namedIn(unit.sees), ...prototypes.filter(({ namespaces }) => namespaces.length === 0)];
  const ownNames = declared
    .filter(
      ({ name, namespaces }) => namespaces.length === 0 || !`${code.setup}${code.call}`.includes(`::${name}`),
    )
    .map(({ name, namespaces }) => [...namespaces, name].join("::"));
  const { setup, call } = await withOwnCalls(written, all, grammar);
  const body = await readSyntaxTree(grammar, asFunction(written), (root) =>
    callAndReport(root, call, unit, dispatcher),
  );
  const opening = `static void verdict_code(void) { ${dispatcher.test.opening(ownNames)} {`;
  return {
    unit,
    lines,
    text: `#line 1 "${FILE}"\n${opening} ${setup}\n; verdict_begin(); ${body} } }\n${start("verdict_code, 0")}`,
    whenRejected(output) {
      const said = output.split("\n");
      const isError = (line: string): boolean => /\berror:/.test(line);
      const errors = said.filter(
        (line) => (line.startsWith(FILE) && isError(line)) || line.includes("undefined reference"),
      );
      const result = resultFor(errors[0] ?? "", output, words, all);
      if (result) return { text: replying(result) };
      const shown = errors.length === 0 && output.includes(FILE) ? said.filter(isError) : errors;
      const distinct = new Set(shown.map((line) => line.replace(/^(<test>:\d+):\d+/, "$1")));
      return distinct.size > 0 ? { errors: [...distinct].join("\n") } : null;
    },
  };
}

/** Makes the call, and reports its result and those of its arguments that the function could change. */
function callAndReport(root: SyntaxNode, written: string, unit: Unit, { test }: Dispatcher): string {
  const statements = childrenOf(childrenOf(root)[0]?.childForFieldName("body"));
  const declared = statements
    .flatMap((each) => (each.type === "declaration" ? declaredBy(each) : []))
    .filter(({ name }) => /^\w+$/.test(name));
  const variables = declared.filter(({ type }) => type.layers.at(-1)?.kind !== "function");
  const outermost = childrenOf(childrenOf(statements.at(-1))[0])[0];
  const args =
    outermost?.type === "call_expression" ? childrenOf(outermost.childForFieldName("arguments")) : [];
  let call = written;
  const before: string[] = [];
  const after = args.map(({ type, text }, at) => {
    const variable = declared.find(({ name }) => name === text.replace(/^&\s*/, ""));
    const dimensions = variable?.type.layers.filter(({ kind }) => kind === "array").length ?? 0;
    if (variable) return test.argument(variable.name, dimensions, unit);
    const brackets =
      type === "compound_literal_expression" ? /^\([^(){}]*\]\s*\)/.exec(text)?.[0] : undefined;
    if (!brackets) return 'verdict_argument(0, "", 0);';
    before.push(`__typeof__(${text}) verdict_array_${at} = ${text.slice(brackets.length)};`);
    call = call.replace(text, `verdict_array_${at}`);
    return test.argument(`verdict_array_${at}`, brackets.split("[").length - 1, unit);
  });
  const kept = variables.map(({ name }) => test.keep(name));
  return [...before, test.result(`${call}\n`, unit), ...after, ...kept, "verdict_end();"].join(" ");
}

function callablesIn(files: ParsedFile[]): ParsedFile["functions"] {
  return files.flatMap(({ functions, classes }) => [
    ...functions,
    ...classes.flatMap(({ methods }) => methods),
  ]);
}

function missingIn(all: ParsedFile[], missing: string): Result {
  const defined = [...callablesIn(all), ...all.flatMap(({ classes }) => classes)].map(({ name }) => name);
  return { missing, defined: defined.filter((name) => name !== missing) };
}

function resultFor(
  error: string,
  output: string,
  words: ReadonlySet<string>,
  all: ParsedFile[],
): Result | null {
  const missing = MISSING.exec(error)?.slice(1).find(Boolean);
  if (missing && words.has(missing)) return missingIn(all, missing);
  // The function is named in the error, or in the note that follows it.
  const at = ({ name }: { name: string }): number =>
    output.slice(output.indexOf(error)).search(new RegExp(`\\b${name}(\\(|[’'])`));
  const [misfit] = callablesIn(all)
    .filter((each) => words.has(each.name) && at(each) >= 0)
    .sort((a, b) => at(a) - at(b));
  if (!misfit || !MISFIT.test(error)) return null;
  return { signature: `${misfit.name}(${misfit.parameters.map(({ text }) => text).join(", ")})` };
}
