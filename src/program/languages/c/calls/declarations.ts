// Lists the functions, classes and typedefs of a C or C++ file, from its syntax tree. The compiler has the last
// word: whatever is read wrongly here is left out when its line of the dispatcher does not compile.
import { captured, withoutCommentsAndStrings } from "../../../lexer.js";
import { childrenOf, type SyntaxNode } from "../../../syntax-tree/parse.js";
import {
  baseOf,
  codeOnOneLine,
  type Declared,
  declaredBy,
  functionLayer,
  type Parameter,
  type Type,
} from "./declarator.js";

export interface Declarations {
  functions: Callable[];
  classes: Class[];
  typedefs: Declared[];
}

/** Where something is declared: its namespaces, and the parameters of its template. A null one is not a type. */
interface Place {
  namespaces: string[];
  template: (string | null)[];
}

export interface Callable extends Place {
  /** A definition outside its class or namespace has "::" in its name. */
  name: string;
  returns: Type;
  parameters: Parameter[];
  isVariadic: boolean;
  /** Its text up to its body. */
  head: string;
  /** Null for a prototype. */
  body: string | null;
}

export interface Class extends Place {
  /** As in a `Type`: "struct node". */
  base: string;
  /** With its outer classes, or by its typedef. Empty if it has none. */
  name: string;
  parents: string[];
  isFinal: boolean;
  /** Null if one has no address. */
  fields: Declared[] | null;
  methods: Callable[];
}

const TOP: Place = { namespaces: [], template: [] };

const HOLDS_DECLARATIONS =
  /^(translation_unit|declaration_list|linkage_specification|preproc_(if|el)\w*|ERROR)$/;

const DEFINITION = /^\w[\w *&<>]{0,80}?\b(\w+) ?\([^;(){}]{0,300}\)(?!\s*;)[^(){}]{0,300}\{/gm;

export function declarationsIn(root: SyntaxNode): Declarations {
  const found: Declarations = { functions: [], classes: [], typedefs: [] };
  visit(root, TOP, found, null);
  // What the grammar cannot read, such as a definition in the style of K&R, must not be called missing.
  for (const name of root.hasError ? captured(withoutCommentsAndStrings(root.text), DEFINITION) : []) {
    if (!found.functions.some((each) => each.name === name && each.body !== null))
      found.functions.push({ ...bare(name), isVariadic: true });
  }
  return found;
}

/** A function with no parameters. */
export function bare(name: string): Callable {
  const returns = { base: "", isConst: false, layers: [] };
  return { ...TOP, name, returns, parameters: [], isVariadic: false, head: "", body: "" };
}

function visit(node: SyntaxNode, place: Place, found: Declarations, owner: Class | null): void {
  const field = (name: string) => node.childForFieldName(name);
  const enter = (nodes: SyntaxNode[], inner = place): void => {
    for (const each of nodes) visit(each, inner, found, owner);
  };
  if (node.type === "preproc_if" && field("condition")?.text === "0") enter(childrenOf(field("alternative")));
  else if (HOLDS_DECLARATIONS.test(node.type)) enter(partsOf(node));
  else if (node.type === "namespace_definition") {
    const names = field("name")?.text.split(/\s*::\s*/) ?? [];
    enter(childrenOf(field("body")), { ...place, namespaces: [...place.namespaces, ...names] });
  } else if (node.type === "template_declaration") {
    const template = childrenOf(field("parameters"))
      .filter(({ type }) => type !== "optional_parameter_declaration")
      .filter(({ type }, at) => at === 0 || type !== "optional_type_parameter_declaration")
      .map((each) => (/^(optional_)?type_/.test(each.type) ? (childrenOf(each)[0]?.text ?? null) : null));
    enter(childrenOf(node).slice(1), { ...place, template });
  } else if (/^(class|struct)_specifier$/.test(node.type)) addClass(node, "", place, found, owner);
  else if (/^(function_definition|(field_)?declaration|type_definition)$/.test(node.type)) {
    const declared = declaredBy(node);
    const isTypedef = node.type === "type_definition";
    const alias = isTypedef ? declared.find(({ type }) => type.layers.length === 0)?.name : "";
    const type = field("type");
    if (type && /^(class|struct)_specifier$/.test(type.type))
      addClass(type, alias ?? "", place, found, owner);
    if (isTypedef) found.typedefs.push(...declared);
    else for (const each of declared) addDeclared(node, each, place, found, owner);
  }
}

/** With what the parser skipped, which may hold declarations too. */
function partsOf(node: SyntaxNode): SyntaxNode[] {
  return node.namedChildren.filter((child) => child !== null);
}

function addDeclared(
  node: SyntaxNode,
  { name, type }: Declared,
  place: Place,
  found: Declarations,
  owner: Class | null,
): void {
  const value = node.childForFieldName("declarator")?.childForFieldName("value");
  const lambda = value?.type === "lambda_expression" ? value : null;
  const last = lambda ? functionLayer(lambda.childForFieldName("declarator") ?? lambda) : type.layers.at(-1);
  if (last?.kind === "function") {
    const body = (lambda ?? node).childForFieldName("body");
    const head = codeOnOneLine(node.text.slice(0, body ? body.startIndex - node.startIndex : undefined));
    if (/\boperator\b|~/.test(name) || /=\s*delete/.test(head)) return;
    (owner?.methods ?? found.functions).push({
      ...{ ...place, name, head, parameters: last.parameters, isVariadic: last.isVariadic },
      returns: { ...type, layers: type.layers.slice(0, -1) },
      body: body?.text ?? (node.type === "function_definition" ? "" : null),
    });
  } else if (
    owner &&
    !/^operator\b.*\(/.test(name) &&
    !childrenOf(node).some(({ text }) => text === "static")
  ) {
    const hasAddress =
      last?.kind !== "reference" && !childrenOf(node).some((each) => each.type === "bitfield_clause");
    owner.fields = hasAddress && owner.fields ? [...owner.fields, { name, type }] : null;
  }
}

function addClass(
  node: SyntaxNode,
  alias: string,
  place: Place,
  found: Declarations,
  outer: Class | null,
): void {
  const body = node.childForFieldName("body");
  if (!body || outer?.template.length) return;
  const name = node.childForFieldName("name")?.text ?? alias;
  const parts = childrenOf(node);
  const each: Class = {
    ...place,
    base: baseOf(node),
    name: outer && name ? `${outer.name}::${name}` : name,
    parents: childrenOf(parts.find(({ type }) => type === "base_class_clause")).map(({ text }) => text),
    isFinal: parts.some(({ text }) => text === "final"),
    fields: [],
    methods: [],
  };
  found.classes.push(each);
  for (const member of partsOf(body)) {
    const isUnnamedPart =
      member.type === "field_declaration" &&
      /^(union|struct) #/.test(baseOf(member.childForFieldName("type")));
    if (isUnnamedPart && declaredBy(member).length === 0) each.fields = null;
    visit(member, { ...place, template: [] }, found, each);
  }
}
