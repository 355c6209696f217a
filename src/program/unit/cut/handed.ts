// Tells which of a teacher's classes a test may hand to the submission, whole or as an instance. A value is followed
// by name through variables and returns. If it goes anywhere else, such as into a call, it may be handed over.
import { enclosing, type SyntaxNode } from "../../syntax-tree/parse.js";
import { CLASS, DEFINITION, nameOf, ownerOf } from "./nodes.js";
import type { Word, Words } from "./words.js";

const PASSES_ON =
  /^(attribute|field_access|(member|field|parenthesized)_expression|(qualified|scoped\w*)_identifier|dotted_name|generic_type|type(_list)?|object)$/;
const EXTENDS = /^(superclass|super_interfaces|class_heritage|base_class_clause)$/;
const VARIABLE = /^((?:self|cls|this|module|exports)\.)?([\w$]+)$/;
const ANYWHERE = "";

/** Where the value of this name, or of a call of it, goes. */
export function handedAt(node: SyntaxNode): Word[] {
  const name = /^(self|cls|this)$/.test(node.text) ? nameOf(ownerOf(node)) : node.text;
  return holdersOf(node).map((part) => ({ kind: "handed", name, part }));
}

export function isHanded(name: string, used: Words): boolean {
  const holders = new Set([name]);
  for (const holder of holders) for (const { part } of used.partsOf(holder, "handed")) holders.add(part);
  return holders.has(ANYWHERE);
}

function holdersOf(node: SyntaxNode): string[] {
  const { parent } = node;
  const isMemberTaken = /^(\.|optional_chain|->|::)$/.test(node.nextSibling?.type ?? "");
  if (!parent || (isMemberTaken && parent.type !== "method_reference")) return [];
  const is = (field: string) => parent.childForFieldName(field)?.id === node.id;
  if (PASSES_ON.test(parent.type) || parent.childForFieldName("arguments")) return holdersOf(parent);
  if (parent.type === "aliased_import") return [parent.lastChild?.text ?? ANYWHERE];
  if (/^(expression_statement$|(im|ex)port)/.test(parent.type) || is("name") || is("left")) return [];
  const around = enclosing(node, DEFINITION);
  const isInClass = !!around && CLASS.test(around.type);
  // What a class holds or returns goes where the class does.
  const owner = [nameOf(ownerOf(node))].filter(Boolean);
  if (EXTENDS.test(parent.type) || (isInClass && parent.parent?.id === around.id)) return owner;
  if (/^(return_statement|yield)$/.test(parent.type)) return [nameOf(around), ...owner];
  const target = /^assignment/.test(parent.type)
    ? parent.childForFieldName("left")?.text
    : (is("type") || parent.type.endsWith("_declarator")) && nameOf(parent);
  const [, isField, variable = ANYWHERE] = VARIABLE.exec(target || "") ?? [];
  return isField || isInClass ? [variable, ...owner] : [variable];
}
