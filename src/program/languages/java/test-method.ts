// Puts a written test's code into one of the submission's classes, as a method for the harness to call.

import { JudgeError } from "../../../errors.js";
import type { CodeStep } from "../../calls/protocol.js";
import { textOf } from "../../source.js";
import { type Edit, withEdits } from "../../syntax-tree/edits.js";
import { childrenOf, readSyntaxTree, type SyntaxNode } from "../../syntax-tree/parse.js";
import { type Borrowed, borrowedIn } from "./borrowed.js";
import { type DeclaredType, GRAMMAR } from "./outline.js";

/** What the compiler has shown about a test, where its text alone does not tell. */
export interface Corrections {
  /** The submission's own name for a class that the test names. */
  renamed: Map<string, string>;
  isVoid?: boolean;
}

export interface TestMethod {
  /** The file that now holds it, and the one line that it takes. */
  path: string;
  text: string;
  line: number;
  isVoid: boolean;
  /** Every name in the test. */
  names: ReadonlySet<string>;
  /** What the submission lacks, and the JDK might supply: it has a Stack too. */
  borrowed: Borrowed | null;
}

const WRITTEN = "verdict_calls.Written";
const UNWRAPPED = ["lambda_expression", "method_reference", "null_literal"];

/** Null if the submission has no class to hold it. */
export async function withTestMethod(
  types: readonly DeclaredType[],
  step: CodeStep,
  corrections: Corrections,
): Promise<TestMethod | null> {
  const { setup, call } = step;
  const before = `${setup}\n;Object verdict$ = `;
  const code = `${before}${call.trim().replace(/;$/, "")}\n;`;
  const found = await readSyntaxTree(GRAMMAR, code, (root) => {
    const nodesOf = (...kinds: string[]) => root.descendantsOfType(kinds).flatMap((node) => node ?? []);
    const nameOf = ({ text }: SyntaxNode): string => corrections.renamed.get(text) ?? text;
    const identifiers = nodesOf("identifier", "type_identifier");
    const names = new Set(identifiers.map(nameOf));
    const host = hostFor(types, names);
    if (!host) return { method: null };

    const edits: Edit[] = [];
    const replace = (node: SyntaxNode, text: string) =>
      edits.push({ start: node.startIndex, end: node.endIndex, text });
    const statements = childrenOf(root);
    const imports = statements.filter(({ type }) => type === "import_declaration");
    const last = childrenOf(statements.at(-1)).at(-1)?.childForFieldName("value");
    const args = childrenOf(last?.childForFieldName("arguments"));
    const called = last?.type === "method_invocation" && last.childForFieldName("name")?.text;
    const isVoid = corrections.isVoid ?? methodsNamed(types, called || "")[0]?.isVoid ?? false;
    const made = statements
      .slice(0, -1)
      .flatMap((statement) => statement.childrenForFieldName("declarator"))
      .flatMap((each) => (each?.childForFieldName("value") && each.childForFieldName("name")?.text) || [])
      .map((variable) => `${WRITTEN}.made("${variable}", ${variable}); `);
    const begin = `;${made.join("")}${WRITTEN}.begin(${args.length}); ${isVoid ? "" : `${WRITTEN}.returned(`}`;
    edits.push({ start: setup.length + 1, end: before.length, text: begin });
    for (const node of imports) replace(node, "");
    for (const [at, arg] of args.entries()) {
      if (UNWRAPPED.includes(arg.type)) continue;
      edits.push(
        { start: arg.startIndex, text: `${WRITTEN}.arg(${at}, ` },
        { start: arg.endIndex, text: ")" },
      );
    }
    let isUsed = false;
    const unresolved: SyntaxNode[] = [];
    for (const node of identifiers) {
      if (imports.some(({ endIndex }) => node.startIndex < endIndex)) continue;
      const text = asSeenFrom(host, types, node, nameOf(node));
      if (text !== null) replace(node, text);
      else if (!imports.some((each) => each.text.includes(`.${node.text};`))) unresolved.push(node);
      isUsed ||= text !== null;
    }
    const body = `${withEdits(code, edits).slice(0, -1)}${isVoid ? `; ${WRITTEN}.returnedNothing(` : ""});`;

    const source = textOf(host.file);
    const header = ["import java.util.*; import java.util.function.*;", ...imports.map(({ text }) => text)];
    // The compiler takes this escape for a line break but does not count it, so the student's lines keep their numbers.
    const oneLine = (text: string): string => text.replace(/\r?\n/g, "\\u000a");
    const text = withEdits(source, [
      { start: host.importsAt, text: oneLine(header.join(" ")) },
      { start: host.endsAt, text: oneLine(`; static void verdict$test() throws Throwable { ${body} }`) },
    ]);
    const line = source.slice(0, host.endsAt).split(/\r\n?|\n/).length;
    const borrowed = borrowedIn(step, types, unresolved, isUsed);
    return { method: { path: host.file.path, text, line, isVoid, names, borrowed } };
  });
  if (!found) throw new JudgeError("a test's code is too long to read; make its data in a loop");
  return found.method;
}

/** The top-level type that declares the most of these names. From inside it, private ones can be used too. */
function hostFor(types: readonly DeclaredType[], names: ReadonlySet<string>): DeclaredType | undefined {
  const uses = (top: DeclaredType): number =>
    types
      .filter((type) => (type.outer ?? type) === top)
      .flatMap((type) => [type, ...type.methods])
      .filter(({ name }) => names.has(name)).length;
  return types.filter(({ outer }) => !outer).sort((a, b) => uses(b) - uses(a))[0];
}

/** How the host must write a name of the test that is the submission's class or function. Null for any other name. */
function asSeenFrom(
  host: DeclaredType,
  types: readonly DeclaredType[],
  node: SyntaxNode,
  name: string,
): string | null {
  const { parent } = node;
  const nearestFirst = [...types.filter((type) => (type.outer ?? type) === host), ...types];
  const holder = (type: DeclaredType, method: string): string => {
    const overloads = methodsNamed([type], method);
    const needsObject = overloads.length > 0 && !overloads.some(({ isStatic }) => isStatic);
    return needsObject ? `new ${type.qualified}()` : type.qualified;
  };
  const called = parent?.type === "method_invocation" ? parent.childForFieldName("name") : null;
  if (node.previousSibling?.type === "." || node.previousSibling?.type === "::") return null;
  if (called?.equals(node)) {
    const owner =
      nearestFirst.find((type) => methodsNamed([type], name).some(({ isStatic }) => isStatic)) ??
      nearestFirst.find((type) => methodsNamed([type], name).length > 0);
    return owner ? `${holder(owner, name)}.${name}` : null;
  }
  const type = nearestFirst.find((each) => each.name === name);
  const isType = node.type === "type_identifier" || [".", "::"].includes(node.nextSibling?.type ?? "");
  return type && isType ? holder(type, called?.text ?? "") : null;
}

function methodsNamed(types: readonly DeclaredType[], name: string): DeclaredType["methods"] {
  return types.flatMap(({ methods }) => methods).filter((method) => method.name === name);
}
