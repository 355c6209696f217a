// In Python and JavaScript, a function that is defined twice is the later one. A notebook often keeps a first try.
import { type CodeNode, endOf, isA } from "./code-node.js";

interface Definition {
  name: CodeNode;
  value?: CodeNode;
}

/** What may lie between a name and its scope, if the definition is sure to run. */
const ALWAYS_RUNS =
  /^((function|class|method|decorated)_definition|\w+_declaration|assignment(_expression)?|(expression|export)_statement|variable_declarator)$/;
const HOISTED = /function_declaration$/;

/** Whether the name no longer means `earlier` once `later` has run. */
export function replaces(later: Definition, earlier: Definition, scope: CodeNode): boolean {
  const [value, old] = [later.value, earlier.value];
  if (!value || !old || !isA(old, "function", "class") || !isA(value, "function", "class", "name"))
    return false;
  // `exports.f` is not `f`.
  if (later.name.text !== earlier.name.text) return false;
  if (later.name.start < endOf(old) || isInFunction(earlier.name.parent === old ? old : earlier.name))
    return false;
  if (HOISTED.test(value.original) && !HOISTED.test(old.original)) return false;
  // `@size.setter` and `set size` add to `size`.
  if (decoratorsOf(value).includes(`@${later.name.text}.`) || kindOf(value) !== kindOf(old)) return false;
  // A decorator may keep the function, as for a dispatch by type.
  if (/@(?![\w.]*(cache|staticmethod|classmethod|property|dataclass|overload))/.test(decoratorsOf(old)))
    return false;
  for (let at = later.name.parent; at?.parent && at !== scope; at = at.parent) {
    const isBody = at.parent === scope && /^(block|class_body|pair)$/.test(at.original);
    if (!isBody && !ALWAYS_RUNS.test(at.original)) return false;
  }
  return true;
}

/** Whether this use still means a replaced definition: it is inside it, or runs before the next one. */
export function stillMeans(use: CodeNode, { value }: Definition, by: Definition): boolean {
  if (!value || !by.value || use.start < value.start) return false;
  if (use.start < endOf(value)) return true;
  return !HOISTED.test(by.value.original) && use.start < endOf(by.value) && !isInFunction(use);
}

/** A parameter's default value is worked out where the function is defined. */
export function isInFunction(node: CodeNode): boolean {
  for (let at = node; at.parent; at = at.parent)
    if (at.parent.type === "function" && at.field !== "parameters") return true;
  return false;
}

function kindOf({ original, text }: CodeNode): string {
  return (original === "method_definition" && /^(static\s+)?([gs]et\s+(?!\())?/.exec(text)?.[0]) || "";
}

function decoratorsOf({ parent, start }: CodeNode): string {
  return parent?.original === "decorated_definition" ? parent.text.slice(0, start - parent.start) : "";
}
