// A file in LeetCode's style gets the imports and node classes that the site would add. No other file does.
import { blanked, type Lexicon } from "../lexer.js";
import { type SourceFile, textOf } from "../source.js";

/** Its methods serve as functions, each on a new object. */
export const SOLUTION = "Solution";

/** The comments that the site puts into its editor, where a class has another name. */
const SITE_COMMENT =
  /Your \w+ object will be instantiated and called as such|Definition for (singly-linked list|a binary tree node)/;

/** "Solution.f" as a program must write it. */
export function onNewSolution(name: string, keyword = ""): string {
  return name.replace(/^Solution\.(?=[^.]+$)/, `${keyword}Solution().`);
}

export function isPasted(file: SourceFile, lexicon?: Lexicon): boolean {
  return SITE_COMMENT.test(textOf(file)) || definesClass(file, SOLUTION, lexicon);
}

export function definesClass(file: SourceFile, name: string, lexicon?: Lexicon): boolean {
  const head = new RegExp(
    String.raw`\b(class|struct|record|interface)\s+${name}\s*([{:(<]|\b(final|extends|implements)\b)`,
  );
  return textOf(file).includes(name) && head.test(blanked(textOf(file), lexicon));
}
