// Linked lists and binary trees, which tests write as lists. A node is an object with one value, and either `next`
// or `left` and `right`. Harnesses make nodes where a parameter is declared as one, and write them back flat.
// A node with more fields is written as an object, so that those can be compared too. Its value has a usual name.
// Harnesses set its link back, and a tree's size and height. A leaf's height is what its constructor gives it.
import { type Nodes, partsOf, type Value } from "./value.js";

export const LINKS = ["next", "left", "right", "parent", "prev", "previous"];
export const VALUE_NAMES = ["val", "value", "data", "key", "item", "element", "elem", "info"];

/** What a harness lacks to pass a list as nodes. */
export const WHY_NOT_NODES = new Map([
  [
    "fields",
    "the node needs next, or left and right, and one value, named val, data or key if it has other fields",
  ],
  ["constructor", "the node needs a constructor that takes only its value and links"],
  ["links", "nodes must be held by plain pointers"],
  [
    "annotation",
    "the reference must annotate the parameter, as in root: TreeNode, and the file must have a class of that name",
  ],
]);

export function areNodes(value: Value): value is Nodes {
  return typeof value === "object" && value !== null && "nodes" in value;
}

/** A harness calls a node's type "nodes", a list of them "nodes[]", and so on. Null for any other type. */
export function levelsAboveNodes(type = ""): number | null {
  const brackets = /^nodes((?:\[\])*)$/.exec(type)?.[1];
  return brackets === undefined ? null : brackets.length / 2;
}

/** A stated value as this type holds it: a list or tree with no nodes is null. */
export function asDeclared(value: Value, type?: string): Value {
  const at = (part: Value, levels: number): Value => {
    if (!Array.isArray(part)) return part;
    return levels > 0 ? part.map((item) => at(item, levels - 1)) : part.length > 0 ? part : null;
  };
  const levels = levelsAboveNodes(type);
  return levels === null ? value : at(value, levels);
}

/** As objects that hold one another, to compare with a value that was written so. */
export function unfolded({ nodes, of: [object = "", field = "", ...links] }: Nodes): Value {
  const places: [string, Value][] = [["", null]];
  for (const [at, item] of nodes.entries()) {
    const place = places[at];
    if (!place || (item === null && links.length > 1)) continue;
    const below = isCycle(item) ? [] : links.map((link): [string, Value] => [link, null]);
    place[1] = isCycle(item) ? item : { object, fields: [[field, item], ...below] };
    places.push(...below);
  }
  return places[0]?.[1] ?? null;
}

/** The nodes that a value starts. A harness writes them as objects if the test made one of them. */
export function folded(first: Value): Nodes | null {
  if (areNodes(first)) return first;
  const fieldsIn = (value: Value = null): [string, Value][] => {
    if (typeof value !== "object" || value === null) return [];
    if ("made" in value) return fieldsIn(value.state);
    return areNodes(value) ? fieldsIn(unfolded(value)) : "fields" in value ? value.fields : [];
  };
  const links = fieldsIn(first).some(([name]) => name === "right") ? ["left", "right"] : ["next"];
  const [nodes, queue]: [Value[], Value[]] = [[], [first]];
  for (const node of queue) {
    if (node === null && first !== null) {
      if (links.length > 1) nodes.push(null);
      continue;
    }
    const fields = new Map(fieldsIn(node));
    const others = [...fields].filter(([name]) => !LINKS.includes(name));
    const [value, another] = others.filter(([name]) => others.length === 1 || VALUE_NAMES.includes(name));
    if (!value || another || !links.every((link) => fields.has(link))) return null;
    nodes.push(value[1]);
    queue.push(...links.map((link) => fields.get(link) ?? null));
  }
  return nodesLike({ nodes, of: ["", "", ...links] }, nodes);
}

export function holdsNodes(value: Value): boolean {
  return folded(value) !== null || partsOf(value).some(holdsNodes);
}

/** A stated list as nodes of the same kind. A tree's may end in any number of nulls. */
export function nodesLike({ of }: Nodes, items: Value[]): Nodes {
  const isTree = of.includes("right");
  return { nodes: isTree ? items.slice(0, items.findLastIndex((item) => item !== null) + 1) : items, of };
}

/** The values of a tree's list from left to right, which in a search tree is their order. */
export function inOrder(tree: Value): Value[] {
  const visit = (node: Value): Value[] => {
    const [value, left = null, right = null] = partsOf(node);
    return value === undefined ? [] : [...visit(left), value, ...visit(right)];
  };
  return visit(unfolded({ nodes: partsOf(tree), of: ["", "", "left", "right"] }));
}

function isCycle(item: Value): boolean {
  return typeof item === "object" && item !== null && "cycle" in item;
}
