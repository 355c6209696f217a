// A file in LeetCode's style gets the imports and node classes that the site would add. If the reference is
// one, so does every submission. No other file does.
import { assetText } from "../assets.js";
import { blanked, type Lexicon } from "../lexer.js";
import { type SourceFile, textOf } from "../source.js";

/** Its methods serve as functions, each on a new object. */
export const SOLUTION = "Solution";

/** The comments that the site puts into its editor, where a class has another name. */
const SITE_COMMENT =
  /Your \w+ object will be instantiated and called as such|Definition for (singly-linked list|a binary tree node)/;

const IMPORTS_ALL = /\bimport\b.*\*|\busing\s+namespace\b/;
const USUAL_NAME = new RegExp(
  String.raw`(?<![\w.]|::)(${[
    "((Hash|Tree|LinkedHash)?(Map|Set)|(Array|Linked)?List|(Array)?Deque|(Priority)?Queue|Stack)(?=<)",
    "(vector|(unordered_)?(map|set)|list|deque|(priority_)?queue|stack|pair)(?=<)",
    String.raw`(List|Dict|Optional)(?=\[)|(OrderedDict|defaultdict|deque|Counter|heappush)(?=\()|(collections|heapq)(?=\.)`,
  ].join("|")})`,
  "g",
);

/** What the site imports in a language: each module, package or header, with its names. Of two, the earlier gives a name. */
export function implicitImports(language: string): Record<string, string> {
  return JSON.parse(assetText("calls/leetcode/imports.json"))[language] ?? {};
}

/** "Solution.f" as a program must write it. */
export function onNewSolution(name: string, keyword = ""): string {
  return name.replace(/^Solution\.(?=[^.]+$)/, `${keyword}Solution().`);
}

export function isPasted(file: SourceFile, lexicon?: Lexicon): boolean {
  return SITE_COMMENT.test(textOf(file)) || definesClass(file, SOLUTION, lexicon);
}

/** Whether these files are in the site's style, or use a name that only its imports would give them. */
export function needImplicitNames(files: SourceFile[], lexicon?: Lexicon): boolean {
  if (files.some((file) => isPasted(file, lexicon))) return true;
  const code = files.map((file) => blanked(textOf(file), lexicon)).join("\n");
  if (IMPORTS_ALL.test(code)) return false;
  const isGiven = (name: string): boolean =>
    new RegExp(
      String.raw`\b(import\b(.*|\s*\([^)]*)|using\b.*|(class|struct|interface|def)\s+)\b${name}\b|\b${name}\s*=`,
    ).test(code);
  return [...new Set(code.match(USUAL_NAME))].some((name) => !isGiven(name));
}

export function definesClass(file: SourceFile, name: string, lexicon?: Lexicon): boolean {
  const head = new RegExp(
    String.raw`\b(class|struct|record|interface)\s+${name}\s*([{:(<]|\b(final|extends|implements)\b)`,
  );
  return textOf(file).includes(name) && head.test(blanked(textOf(file), lexicon));
}
