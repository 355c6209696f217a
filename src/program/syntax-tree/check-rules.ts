import type { SourceFile } from "../source.js";
import { isA, titleOf } from "./code-node.js";
import type { Grammar, NameRules } from "./grammar.js";
import { OPERATORS } from "./operator-names.js";
import { operatorsIn } from "./operators.js";
import { Parts } from "./parts.js";
import { dropMainBlocks, type Reach, reachOf, type Tested, WHOLE } from "./reach.js";
import { recursionIn } from "./recursion.js";
import { Resolver } from "./resolver.js";
import { parseFiles, Scopes } from "./scopes.js";
import { type Use, usesIn } from "./uses.js";

/** What a submission's code may not use, and what it must, as the teacher wrote each. */
export interface CodeRules {
  forbid: string[];
  require: string[];
  /** Known once there is a suite. Without it, all code counts. */
  tested?: Tested;
  /** Where tests make calls: when a submission has LeetCode's imports. */
  getsImports?: "always" | "if-pasted";
}

export interface RuleCheck {
  /** One clause for each broken rule. */
  broken: string[];
  /** The same, with no file or line. */
  gists?: string[];
  /** What the teacher has to check by reading the code. */
  doubts: string[];
}

/** Checks the student's files. `provided` are the problem's: they only tell what their names mean. */
export async function checkRules(
  rules: CodeRules,
  { name: language, grammar }: { name: string; grammar?: Grammar },
  own: SourceFile[],
  provided: SourceFile[] = [],
  entry: string | null = null,
  implicit: Record<string, string> = {},
): Promise<RuleCheck> {
  const unchecked = (why: string) => ({
    broken: [],
    doubts: [`The rules about the code were not checked, as ${why}. Read the code.`],
  });
  const names = grammar?.names;
  if (!grammar || !names) return unchecked(`they cannot be in ${language}`);
  const files = await parseFiles(grammar, own);
  const unread = own.find(({ path }) => !files.some((file) => file.path === path));
  if (unread) return unchecked(`${unread.path} is too long or too deeply nested`);
  files.push(...(await parseFiles(grammar, provided, true)));
  const { tested } = rules;
  const imported = files.filter(
    ({ path }) => tested && (!tested.isRun || (entry !== null && path !== entry)),
  );
  for (const { root } of imported) dropMainBlocks(root, names.mainOnly);
  const scopes = new Scopes(names, files);
  const resolver = new Resolver(scopes);
  const reach = tested ? reachOf(new Parts(resolver), tested, entry) : WHOLE;
  const uses = usesIn(resolver, implicit).flatMap((use) => reached(use, reach, scopes));
  const namesOperator = [...rules.forbid, ...rules.require].some((rule) => OPERATORS.has(rule));
  const operators = (namesOperator ? await operatorsIn(scopes, grammar) : []).flatMap((use) =>
    reached(use, reach, scopes),
  );
  const hidden = uses.find((use) => isDynamic(use, names));
  const usesOf = (rule: string): Use[] =>
    isRecursion(rule)
      ? [
          recursionIn(resolver, (node) => reach.of(node) === "certain"),
          recursionIn(resolver, (node) => reach.of(node) !== null),
        ].flatMap((use) => (use ? reached(use, reach, scopes) : []))
      : OPERATORS.has(rule)
        ? operators.filter(({ paths }) => paths.flat().includes(rule))
        : uses.flatMap((use) => matching(rule, use, names));
  const at = ({ node }: Use): string => `${scopes.fileOf(node)?.path}, line ${titleOf(node).line}:`;

  const [broken, gists, doubts]: [string[], string[], string[]] = [[], [], []];
  const breaks = (gist: string, use?: Use): void => {
    broken.push(use ? `${at(use)} ${gist}` : gist);
    gists.push(gist);
  };
  for (const rule of rules.forbid) {
    const found = usesOf(rule);
    const [certain, unclear] = ["certain", "unclear"].map((kind) => found.find((use) => use.kind === kind));
    if (certain) breaks(`uses ${rule}, which is not allowed`, certain);
    else if (unclear)
      doubts.push(
        `${at(unclear)} may use ${rule}, which is not allowed. The code does not show it for certain, so no points were taken.`,
      );
  }
  const required = rules.require.map((rule) => ({ rule, found: usesOf(rule) }));
  const missing = required.filter(({ found }) => found.length === 0);
  const code = tested?.isRun === false ? "The code that the tests call" : "The code";
  for (const { rule } of missing) {
    const what = isRecursion(rule) ? "recursion (a function that calls itself)" : rule;
    if (isRecursion(rule) && scopes.unparsed.size > 0)
      doubts.push(
        "No recursion was found, but part of the code could not be parsed, so no points were taken.",
      );
    else if (!hidden) breaks(`${code} must use ${what}, and does not`);
  }
  for (const { rule, found } of required) {
    if (found[0] && found.every(({ node }) => reach.of(node) === "unclear"))
      doubts.push(
        `${at(found[0])} uses ${rule}, as required, but the tests may not reach that code. No points were taken.`,
      );
  }
  if (hidden && rules.forbid.length + missing.length > 0)
    doubts.push(
      `${at(hidden)} works out what to run, which the rules about the code cannot see through. No points were taken for it.`,
    );
  return resolver.hasGivenUp ? unchecked("the program is too long") : { broken, gists, doubts };
}

/** A module counts once a file that the tests use imports it. A name in it counts where it is used. */
function reached(use: Use, reach: Reach, scopes: Scopes): Use[] {
  const how = reach.of(use.node);
  if (how) return [how === "unclear" && use.kind === "certain" ? { ...use, kind: how } : use];
  const file = scopes.fileOf(use.node);
  const isImport = isA(use.node, "module", "open", "header", "maybe-header") && scopes.isTopLevel(use.node);
  if (!isImport || !file || !reach.hasFile(file)) return [];
  const isOfName = use.node.parent?.type === "alias" && use.paths.length > 1;
  return [isOfName ? { ...use, paths: use.paths.slice(0, -1) } : use];
}

function isDynamic({ node, paths }: Use, { dynamic }: NameRules): boolean {
  // `getattr(xs, "sort")` was read as `xs.sort`.
  if (node.parent?.original === "call" && node.parent.type !== "call" && node.field === "") return false;
  return node.type === "computed" || paths.some((path) => dynamic.test(path.join(".")));
}

function isRecursion(rule: string): boolean {
  return rule.toLowerCase() === "recursion";
}

/** A rule names the end of a path: `sort` and `Arrays.sort` both match java.util.Arrays.sort. */
function matching(rule: string, use: Use, { uniqueMethods }: NameRules): Use[] {
  const parts = rule.split(/\.prototype\.|::|\.|[<>()*]|^node:/).filter(Boolean);
  const endsWith = (path: string[], end: string[]) =>
    end.every((part, at) => part === path.at(at - end.length));
  if (use.paths.some((path) => endsWith(path, parts))) return [use];
  // For `list.sort`: the method is called on something whose type is not known.
  if (!use.paths.some((path) => endsWith(path, ["?", ...parts.slice(-1)]))) return [];
  return [uniqueMethods?.test(parts.join(".")) ? use : { ...use, kind: "unclear" }];
}
