// Tells what a C or C++ source defines, without loading a grammar.
import { captured, topLevelHeads } from "../../lexer.js";

/** `int f(n) int n; {`, in the style of K&R. */
const OLD_STYLE = /\b(\w{1,99})[ \t]?\([\w, ]{1,200}\)\s{1,20}\w[^{}()]{1,400};\s{0,20}^\{/gm;

/** Its functions and classes, and the classes of its methods. Never main. */
export function definedIn(text: string): Set<string> {
  const names = topLevelHeads(text).flatMap((head) => {
    const plain = head.replace(/\btemplate\s*<[^>]*>/, "");
    const [, owner, name] = /(?:(\w+)(?:<[^>]*>)?::~?)?(\w+)\s*\(/.exec(plain) ?? [];
    return owner ?? name ?? /\b(?:class|struct)\s+(\w+)\s*(?::|$)/.exec(plain)?.[1] ?? [];
  });
  return new Set([...names, ...captured(text, OLD_STYLE)].filter((name) => name !== "main"));
}
