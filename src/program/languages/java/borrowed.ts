// Keeps the JDK from answering a written test in place of the submission.
import type { CodeStep } from "../../calls/protocol.js";
import type { SyntaxNode } from "../../syntax-tree/parse.js";
import type { DeclaredType } from "./outline.js";

export type Borrowed = [kind: "class" | "method", name: string];

/**
 * A name that the submission must have and lacks. `unresolved` are the test's names that are not the submission's
 * classes or functions, and `isUsed` says whether any other is.
 */
export function borrowedIn(
  { own = [], helpers, setup }: CodeStep,
  types: readonly DeclaredType[],
  unresolved: SyntaxNode[],
  isUsed: boolean,
): Borrowed | null {
  const isNameOf = (pattern: RegExp, node: SyntaxNode): boolean =>
    pattern.test(node.parent?.type ?? "") && !!node.parent?.childForFieldName("name")?.equals(node);
  const declared = unresolved
    .filter((node) => isNameOf(/declarat|parameter|for_/, node))
    .map(({ text }) => text);
  const free = unresolved.filter(({ text }) => !declared.includes(text));
  const bare = free.filter((node) => !/^(\.|::)$/.test(node.previousSibling?.type ?? ""));
  const methods = /\bimport\s+static\b/.test(setup)
    ? []
    : bare.filter((node) => isNameOf(/invocation/, node));
  const classes = bare.filter(
    (node) =>
      /^\p{Lu}/u.test(node.text) && (node.type === "type_identifier" || node.nextSibling?.type === "."),
  );
  const isRequired = ({ text }: SyntaxNode): boolean => own.includes(text);
  // Any other bare name is a field of the submission's.
  const usesNone = !isUsed && bare.every((node) => methods.includes(node) || classes.includes(node));
  const method = methods.find(isRequired) ?? (usesNone ? methods.at(-1) : undefined);
  if (method) return ["method", method.text];
  const created = classes.find(
    (node) => node.previousSibling?.type === "new" || node.parent?.previousSibling?.type === "new",
  );
  const kind =
    classes.find(isRequired) ?? (isUsed ? undefined : (created ?? (usesNone ? classes.at(-1) : undefined)));
  if (kind) return ["class", kind.text];

  const heirs = types.filter(
    ({ parent }) =>
      parent && !/Exception|Error|Throwable/.test(parent) && !types.some(({ name }) => name === parent),
  );
  const inherited = free.find(
    (node) =>
      isNameOf(/invocation/, node) &&
      !types.some((type) => type.methods.some(({ name }) => name === node.text)) &&
      heirs.some(({ name, methods }) =>
        helpers
          ? own.includes(`${name}.${node.text}`)
          : methods.length === 0 && setup.includes(`new ${name}`),
      ),
  );
  return inherited ? ["method", inherited.text] : null;
}
