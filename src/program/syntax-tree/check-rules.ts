import type { SourceFile } from "../source.js";
import type { Grammar, NameRules } from "./grammar.js";
import { parseFiles } from "./parse-files.js";
import { dropMainBlocks, Reach, type Tested } from "./reach.js";
import { recursionIn } from "./recursion.js";
import { Resolver } from "./resolver.js";
import { Scopes } from "./scopes.js";
import { type Use, usesIn } from "./uses.js";

/** What a submission's code may not use, and what it must, as the teacher wrote each. */
export interface CodeRules {
  forbid: string[];
  require: string[];
  /** Known once there is a suite. Without it, all code counts. */
  tested?: Tested;
}

export interface RuleCheck {
  /** One clause for each broken rule. */
  broken: string[];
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
): Promise<RuleCheck> {
  const unchecked = (why: string) => ({
    broken: [],
    doubts: [`The rules about the code were not checked, as ${why}. Read the code.`],
  });
  const names = grammar?.names;
  if (!grammar || !names) return unchecked(`they cannot be in ${language}`);
  const files = await parseFiles(grammar, names, own);
  const unread = own.find(({ path }) => !files.some((file) => file.path === path));
  if (unread) return unchecked(`${unread.path} is too long or too deeply nested`);
  files.push(...(await parseFiles(grammar, names, provided, true)));
  const { tested } = rules;
  if (tested && (entry !== null || !tested.isRun))
    dropMainBlocks(files, names.mainOnly, tested.isRun ? entry : null);
  const resolver = new Resolver(new Scopes(names, files));
  const reach = tested && new Reach(resolver, tested, entry);
  const ifReached = (use: Use): Use[] => (reach ? reached(use, reach, resolver) : [use]);
  const uses = usesIn(resolver).flatMap(ifReached);
  const hidden = uses.find((use) => isDynamic(use, names));
  const usesOf = (rule: string): Use[] =>
    isRecursion(rule)
      ? [
          recursionIn(resolver, (node) => reach?.of(node) === "certain"),
          recursionIn(resolver, (node) => reach?.of(node) !== null),
        ].flatMap((use) => (use ? ifReached(use) : []))
      : uses.flatMap((use) => matching(rule, use, names));

  const check: RuleCheck = { broken: [], doubts: [] };
  for (const rule of rules.forbid) {
    const found = usesOf(rule);
    const [certain, unclear] = ["certain", "unclear"].map((kind) => found.find((use) => use.kind === kind));
    if (certain)
      check.broken.push(`${certain.file}, line ${certain.line}: uses ${rule}, which is not allowed`);
    else if (unclear) {
      check.doubts.push(
        `${unclear.file}, line ${unclear.line}: may use ${rule}, which is not allowed. The code does not show it for certain, so no points were taken.`,
      );
    }
  }
  for (const rule of rules.require.filter((each) => usesOf(each).length === 0)) {
    if (isRecursion(rule) && resolver.scopes.unparsed.size > 0)
      check.doubts.push(
        "No recursion was found, but part of the code could not be parsed, so no points were taken.",
      );
    else if (!hidden) {
      const what = isRecursion(rule) ? "recursion (a function that calls itself)" : rule;
      check.broken.push(
        `The code ${tested?.isRun === false ? "that the tests call " : ""}must use ${what}, and does not`,
      );
    }
  }
  for (const rule of rules.require) {
    const [first, ...rest] = usesOf(rule);
    if (first && [first, ...rest].every(({ node }) => reach?.of(node) === "unclear"))
      check.doubts.push(
        `${first.file}, line ${first.line}: uses ${rule}, as required, but the tests may not reach that code. No points were taken.`,
      );
  }
  if (hidden && (rules.forbid.length > 0 || rules.require.some((rule) => usesOf(rule).length === 0))) {
    check.doubts.push(
      `${hidden.file}, line ${hidden.line}: works out what to run, which the rules about the code cannot see through. No points were taken for it.`,
    );
  }
  return resolver.hasGivenUp ? unchecked("the program is too long") : check;
}

/** A module counts once a file that the tests use imports it. A name in it counts where it is used. */
function reached(use: Use, reach: Reach, { scopes }: Resolver): Use[] {
  const how = reach.of(use.node);
  if (how) return [how === "unclear" && use.kind === "certain" ? { ...use, kind: how } : use];
  const file = scopes.fileOf(use.node);
  const isImport =
    /^(module|open|(maybe-)?header)$/.test(use.node.type) && scopes.around(use.node).length === 1;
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
