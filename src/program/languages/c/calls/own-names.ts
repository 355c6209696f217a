// Keeps the C and C++ libraries from answering a written test in place of the submission.

import type { CodeStep } from "../../../calls/protocol.js";
import { fileOf } from "../../../source.js";
import { withEdits } from "../../../syntax-tree/edits.js";
import type { Grammar } from "../../../syntax-tree/grammar.js";
import { childrenOf, readSyntaxTree } from "../../../syntax-tree/parse.js";
import { namesDefinedIn } from "../../../syntax-tree/signatures.js";
import type { Callable } from "./declarations.js";
import type { ParsedFile } from "./units.js";

type Code = Pick<CodeStep, "setup" | "call">;

const [BEFORE, BETWEEN, AFTER] = ["void verdict_test() {", "\n;(", "\n);}"];

/** A test as text that the grammar can read. */
export function asFunction({ setup, call }: Code): string {
  return BEFORE + setup + BETWEEN + call + AFTER;
}

export function definedFunctions(files: ParsedFile[]): Callable[] {
  return files.flatMap(({ functions }) => functions).filter(({ body }) => body !== null);
}

/** A name that the submission lacks, where it must have that name or has none of the test's. */
export async function borrowedIn(
  code: CodeStep,
  all: ParsedFile[],
  grammar: Grammar,
): Promise<string | null> {
  const text = asFunction(code);
  const ofTest = await namesDefinedIn(grammar, [fileOf("test", text)]);
  const ofFiles = await namesDefinedIn(grammar, all);
  const nodes = await readSyntaxTree(grammar, text, (root) =>
    root
      .descendantsOfType(["identifier", "type_identifier", "field_identifier", "namespace_identifier"])
      .flatMap((node) => {
        if (!node || node.parent?.text.startsWith("std::")) return [];
        const whole = node.parent?.type === "template_function" ? node.parent : node;
        const isCalled = whole.parent?.type === "call_expression";
        return { name: node.text, isCalled, isMember: node.type === "field_identifier" };
      }),
  );
  if (!ofTest || !ofFiles || !nodes) return null;
  const classes = all.flatMap((file) => file.classes);
  const defined = new Set([
    ...ofFiles.top,
    ...[...definedFunctions(all), ...classes].map(({ name }) => name),
  ]);
  const used = nodes.filter(({ name, isMember }) => !isMember && !ofTest.all.includes(name));
  const lacking = used.filter(({ name }) => !defined.has(name));
  const required = lacking.find(({ name }) => code.own?.includes(name));
  if (required) return required.name;
  if (lacking.length === used.length)
    return (used.findLast(({ isCalled }) => isCalled) ?? used[0])?.name ?? null;

  // A class that derives from the library's, as in `struct Stack : std::stack<int> {}`.
  const isOwnClass = (parent: string) => defined.has(parent.replace(/<.*/s, ""));
  const methods = classes.flatMap((each) => each.methods.map(({ name }) => name));
  const heirs = classes.filter(
    ({ name, parents }) =>
      used.some((each) => each.name === name) &&
      parents.some((parent) => /</.test(parent) && !isOwnClass(parent)),
  );
  const inherited = nodes.find(
    ({ name, isMember }) =>
      isMember &&
      !ofFiles.all.includes(name) &&
      !methods.includes(name) &&
      heirs.some(
        (heir) => code.own?.includes(`${heir.name}.${name}`) || (!code.helpers && heir.methods.length === 0),
      ),
  );
  return inherited?.name ?? null;
}

/** `swap(a, b)` becomes `(swap)(a, b)`, which is neither a header's macro nor found in std by its arguments. */
export async function withOwnCalls(code: Code, all: ParsedFile[], grammar: Grammar): Promise<Code> {
  const functions = definedFunctions(all);
  const callStart = BEFORE.length + code.setup.length + BETWEEN.length;
  const names = await readSyntaxTree(grammar, asFunction(code), (root) =>
    root.descendantsOfType("call_expression").flatMap((call) => {
      const called = call?.childForFieldName("function");
      const count = childrenOf(call?.childForFieldName("arguments")).length;
      // With more arguments than the submission's takes, it is a helper, as `sort(v.begin(), v.end())` may be.
      const isOwn = ({ name, parameters }: Callable): boolean =>
        name === called?.text && (count <= parameters.length || called.startIndex === callStart);
      return called && functions.some(isOwn)
        ? { start: called.startIndex, end: called.endIndex, text: `(${called.text})` }
        : [];
    }),
  );
  const edited = (text: string, from: number): string =>
    withEdits(
      text,
      (names ?? [])
        .filter(({ start }) => start >= from && start < from + text.length)
        .map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from })),
    );
  return { setup: edited(code.setup, BEFORE.length), call: edited(code.call, callStart) };
}
