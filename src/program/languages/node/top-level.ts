// Rewrites a file so that the call harness sees its top-level names, and can skip a statement that fails as it
// loads. Every line keeps its number. What the file then calls is in assets/calls/node/loading.cjs.
import { posix } from "node:path";
import { type Edit, withEdits } from "../../syntax-tree/edits.js";
import { childrenOf, enclosing, type SyntaxNode } from "../../syntax-tree/parse.js";

export interface LoadableFile {
  text: string;
  isModule: boolean;
  /** What it declares or may export. */
  names: string[];
  /** Its functions and methods that somewhere return a value. */
  answering: string[];
}

const RUNS =
  /^(expression|if|for|for_in|while|do|try|switch|throw|labeled|with)_statement$|^statement_block$/;
const FUNCTION = /function|^method_definition$/;
const VARIABLES = /^(lexical|variable)_declaration$/;
const NAMED = /^(function|generator_function|class|abstract_class|enum)_declaration$/;

export function asLoadable(path: string, text: string, root: SyntaxNode, paths: string[]): LoadableFile {
  const statements = childrenOf(root).filter(({ type }) => type !== "hash_bang_line");
  const declarations = statements.map((node) => node.childForFieldName("declaration") ?? node);
  const accessors = new Map<string, string>();
  const edits = statements.flatMap((node) => completedImport(node, path, paths));
  for (const node of declarations) {
    const place = JSON.stringify(`${path}:${node.startPosition.row + 1}`);
    const declarators = VARIABLES.test(node.type) ? childrenOf(node) : [];
    for (const named of NAMED.test(node.type) ? [node] : declarators) {
      const isVariable = declarators.length > 0 && node.firstChild?.type !== "const";
      for (const name of namesBoundBy(named.childForFieldName("name"))) {
        const setter = isVariable ? `, set ${name}($value) { ${name} = $value; }` : "";
        accessors.set(name, `get ${name}() { return ${name}; }${setter}`);
      }
    }
    // Where the parser is unsure, a change could break a file that Node accepts.
    if (root.hasError) continue;
    edits.push(...declarators.flatMap((declarator) => guardedValue(declarator, place)));
    if (RUNS.test(node.type) && !isInert(node)) edits.push(...guardedStatement(node, place));
  }
  for (const clause of root.hasError ? [] : root.descendantsOfType("catch_clause")) {
    const body = clause?.childForFieldName("body");
    if (body) edits.push({ start: body.startIndex + 1, text: "__verdict.caught();" });
  }
  const start = statements.find((node) => !isInert(node))?.startIndex;
  const expose = `;__verdict.expose(${JSON.stringify(path)}, { ${[...accessors.values()].join(", ")} });`;
  const exported = statements
    .filter((node) => /^(module\.)?exports?\b/.test(node.text) && !node.childForFieldName("declaration"))
    .flatMap((node) => node.descendantsOfType(["identifier", "property_identifier"]));
  return {
    text: start === undefined ? text : withEdits(text, [{ start, text: expose }, ...edits]),
    isModule:
      /\.m[jt]s$/i.test(path) || statements.some((node) => /^(im|ex)port_/.test(node.type) || awaits(node)),
    names: [...new Set([...accessors.keys(), ...exported.flatMap((node) => node?.text ?? [])])],
    answering: [...new Set(root.descendantsOfType("return_statement").flatMap(nameOfAnswering))],
  };
}

/** Babel, Jest and bundlers find the file of `import … from "./a"`, and Node does not. */
function completedImport(statement: SyntaxNode, path: string, paths: string[]): Edit[] {
  const source = statement.childForFieldName("source");
  if (!source || !/^.\.\.?(\/|.$)/.test(source.text)) return [];
  const stem = posix.join(posix.dirname(path), source.text.slice(1, -1));
  const text = ["", ".js", ".mjs", "/index.js"].find((end) => paths.includes(posix.normalize(stem + end)));
  return text ? [{ start: source.endIndex - 1, text }] : [];
}

function guardedStatement(node: SyntaxNode, place: string): Edit[] {
  const [before, after] = awaits(node)
    ? [`;await __verdict.attemptAsync(${place}, async () => { `, " });"]
    : ["try { __verdict.start(); ", ` } catch ($error) { __verdict.skip(${place}, $error); }`];
  return [
    { start: node.startIndex, text: before },
    { start: endOf(node), text: after },
  ];
}

/** `const a = f()` becomes `const [a] = attempt(() => [f()])`, so it is still a constant, and undefined if `f` fails. */
function guardedValue(declarator: SyntaxNode, place: string): Edit[] {
  const [name, value] = ["name", "value"].map((field) => declarator.childForFieldName(field));
  if (!name || !value || FUNCTION.test(value.type) || value.type === "class") return [];
  const names = `[${namesBoundBy(name).join(", ")}]`;
  const attempt = awaits(value)
    ? `await __verdict.attemptAsync(${place}, async`
    : `__verdict.attempt(${place},`;
  if (name.type !== "identifier") {
    return [
      { start: name.startIndex, text: `${names} = ${attempt} () => { const ` },
      { start: endOf(value), text: `; return ${names}; })` },
    ];
  }
  return [
    { start: name.startIndex, end: name.endIndex, text: names },
    { start: value.startIndex, text: `${attempt} () => [` },
    { start: endOf(value), text: "])" },
  ];
}

function namesBoundBy(pattern: SyntaxNode | null): string[] {
  if (!pattern) return [];
  if (pattern.childCount === 0) return [pattern.text];
  const inner = pattern.childForFieldName("left") ?? pattern.childForFieldName("value");
  return (inner ? [inner] : childrenOf(pattern)).flatMap(namesBoundBy);
}

/** "use strict", which must stay first, or a TypeScript namespace, which must stay at the top level. */
function isInert(node: SyntaxNode): boolean {
  return (
    node.type === "expression_statement" && /^(string|internal_module)$/.test(node.firstChild?.type ?? "")
  );
}

function awaits(node: SyntaxNode): boolean {
  return node.descendantsOfType("await").some((word) => word && !enclosing(word, FUNCTION));
}

function nameOfAnswering(statement: SyntaxNode | null): string[] {
  const [value] = childrenOf(statement);
  const around = statement && value && value.type !== "undefined" ? enclosing(statement, FUNCTION) : null;
  const holder = around?.parent;
  const names = [around, holder, holder?.childForFieldName("left")]
    .flatMap((node) => ["name", "key", "property"].map((field) => node?.childForFieldName(field)?.text))
    .map((name) => (name === "exports" ? "default" : name));
  const isDefault = holder?.type === "export_statement" && !around?.childForFieldName("name");
  return isDefault ? ["default"] : names.flatMap((name) => name ?? []);
}

/** A statement with no semicolon may take in the comment that follows it. */
function endOf(node: SyntaxNode): number {
  for (let last = node; ; ) {
    const child = last.children.findLast((each) => each && !each.isExtra && each.endIndex > each.startIndex);
    if (!child) return last.endIndex;
    last = child;
  }
}
