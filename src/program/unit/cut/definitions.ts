// Tells what a definition in a teacher's source is for, and who may call it without naming it.
import { childrenOf, enclosing, type SyntaxNode } from "../../syntax-tree/parse.js";
import type { Mention } from "./mentions.js";
import { CLASS, FUNCTION, headOf, marksOf, nameOf, ownerOf } from "./nodes.js";

export interface Tests {
  /** As "Class.method[case]". */
  hidden: readonly string[];
  shown: readonly string[];
  /** The reference's source. */
  solution: string;
}

export interface InFile extends Tests {
  path: string;
  isTestFile: boolean;
  /** The classes that a shown test may hand to the submission. */
  handed: ReadonlySet<string>;
}

/** Where a statement stands. In a helper, which a test may call, a call may be the check itself. */
export type Place = "top" | "set-up" | "helper";
/** It is needed through its `names`, or always if it has none. */
type Role = "hidden" | "whole" | { place: Place; names: string[]; takesValues?: boolean };

const HOOK =
  /^(__\w+__|constructor|load_tests|pytest(mark|_plugins|_generate_tests)?|(setUp|tearDown)(Class|Module)?|(async)?(SetUp|TearDown)(TestSuite|TestCase)?|(setup|teardown)_(module|class|method|function))$/;

/** Whether a framework or the language uses what has this name here, though nothing names it. */
export function isHook(node: SyntaxNode, { path, isTestFile }: InFile, name = nameOf(node)): boolean {
  if (/^(setup|teardown)$/.test(name)) return isTestFile;
  if (name.startsWith("pytest_") && FUNCTION.test(node.type) && path.endsWith("conftest.py")) return true;
  const owner = name === "run" && ownerOf(node);
  return owner ? /TestCase\b/.test(headOf(owner)) : HOOK.test(name);
}

export function roleOf(node: SyntaxNode, tests: InFile, mentions: Mention[]): Role {
  const [name, marks] = [nameOf(node), marksOf(node)];
  if (!tests.isTestFile && /visibility\W+(?!visible)\w/.test(marks)) return "hidden";
  if (CLASS.test(node.type)) {
    const members = childrenOf(node.childForFieldName("body"));
    const holdsShown =
      tests.shown.some((test) => partsOf(test).includes(name)) ||
      members.some((each) => isShown(each.childForFieldName("definition") ?? each, tests));
    return { place: "top", names: holdsShown ? [] : [name] };
  }
  if (isShown(node, tests)) return "whole";
  if (FUNCTION.test(node.type) && fit(node, tests.hidden) > 0) return "hidden";
  if (isHandedOver(node, tests)) return "whole";
  if (/^(__init__|constructor)$/.test(name) || name === nameOf(ownerOf(node)))
    return { place: "set-up", names: [], takesValues: true };
  if (isHook(node, tests) || actsUnnamed(node)) return { place: "set-up", names: [] };
  const alias = /fixture\(.*\bname\s*=\s*["'](\w+)/s.exec(marks)?.slice(1) ?? [];
  if (marks.includes("fixture")) return { place: "set-up", names: [name, ...alias] };
  const place = isCalledToSetUp(node, tests, mentions) ? "set-up" : "helper";
  return { place, names: [name], takesValues: true };
}

/** Whether a statement calls it for its effect, and only outside the tests and their helpers. */
function isCalledToSetUp(node: SyntaxNode, tests: InFile, mentions: Mention[]): boolean {
  const name = nameOf(node);
  const callers = mentions
    .filter(({ words }) => words.some((word) => word.kind === "field" && word.name === name))
    .map(({ start }) => enclosing(node.tree.rootNode.descendantForIndex(start), FUNCTION))
    .filter((each) => nameOf(each) !== name);
  return (
    callers.length > 0 &&
    callers.every((each) => !each || isHook(each, tests) || /@Before/.test(marksOf(each)))
  );
}

/** A hand-in may use any member of an object that a test gives it, and not only those that the reference does. */
export function isHandedOver(node: SyntaxNode, { hidden, shown, solution, handed }: InFile): boolean {
  const owner = ownerOf(node);
  if (!owner || /static|classmethod/.test(marksOf(node)) || /TestCase\b/.test(headOf(owner))) return false;
  // An enumeration's instances go by the names of its constants.
  if (!handed.has(nameOf(owner)) && !/\benum\b|Enum\b/.test(headOf(owner))) return false;
  if ([...hidden, ...shown].some((test) => partsOf(test).includes(nameOf(owner)))) return false;
  if (/\b(extends|implements)\b/.test(headOf(owner)) || /def __(?!init)\w+__/.test(owner.text)) return true;
  const members = childrenOf(owner.childForFieldName("body")).flatMap((each) => [
    nameOf(each.childForFieldName("definition") ?? each),
    ...each.childrenForFieldName("declarator").map(nameOf),
    ...(each.text.match(/(?<=\bself\.)\w+(?= *=)/g) ?? []),
  ]);
  return members.some((name) => takesMember(solution, name));
}

export function takesMember(source: string, name: string): boolean {
  return /^(?!__)\w+$/.test(name) && new RegExp(`\\.${name}\\b`).test(source);
}

/** An annotation such as @BeforeEach or @Rule, or a fixture that every test gets. */
export function actsUnnamed(node: SyntaxNode): boolean {
  const marks = marksOf(node);
  return node.parent?.type === "decorated_definition"
    ? marks.includes("autouse")
    : /@(?!SuppressWarnings|SafeVarargs)/.test(marks);
}

export function isInShown(node: SyntaxNode, tests: InFile): boolean {
  const around = enclosing(node, FUNCTION);
  return !!around && (isShown(around, tests) || isInShown(around, tests));
}

function isShown(node: SyntaxNode, { shown, hidden }: Tests): boolean {
  return fit(node, shown) > fit(node, hidden);
}

/** 2 if one of these tests has this function's name and class, 1 if its name alone, as when it is inherited. */
export function fit(node: SyntaxNode, tests: readonly string[]): number {
  const [name, owner] = [nameOf(node), nameOf(ownerOf(node))];
  const fits = tests.map((test) => {
    const [own, itsClass = ""] = partsOf(test).reverse();
    return own !== name ? 0 : itsClass === owner ? 2 : 1;
  });
  return Math.max(0, ...fits);
}

export function partsOf(test: string): string[] {
  return test.replace(/[[(].*/s, "").split(".");
}
