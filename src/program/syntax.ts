// Each alternative ends at the end of its line or of the text at the latest, so a scan is linear.
const COMMENT_OR_STRING =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n]){0,5000}"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/g;

/** Source in a language with C's comments and quotes, with each of those made a space. */
export function withoutCommentsAndStrings(text: string): string {
  return text.replace(COMMENT_OR_STRING, " ");
}

/** The same with every position kept. */
export function blanked(text: string): string {
  return text.replace(COMMENT_OR_STRING, (part) => part.replace(/[^\n]/g, " "));
}

/** What stands before each block that is in no other, but for namespaces: the heads of functions and classes. */
export function topLevelHeads(text: string): string[] {
  const heads: string[] = [];
  let depth = 0;
  for (const [, head = "", end] of blanked(text)
    .replace(/^[ \t]*#(?:.*\\\r?\n){0,500}.*/gm, "")
    .matchAll(/([^{};]*)([{};]|$)/g)) {
    if (end === "}") depth = Math.max(0, depth - 1);
    if (end !== "{" || (depth === 0 && /\b(namespace\b[\w\s:]*|extern)$/.test(head.trim().slice(-200))))
      continue;
    if (depth++ === 0) heads.push(head.trim().slice(-2000));
  }
  return heads;
}

const QUOTED = String.raw`"(?:\\.|[^"\\\n]){0,2000}"?`;

/** Matches each token. Its groups are `skip` (comments and imports), `text` (strings) and `word` (names). */
export function tokenPattern(skip: RegExp, singleQuoted: RegExp): RegExp {
  const rest = String.raw`(?<word>[\p{L}_$][\p{L}\p{N}_$]*)|\d[\w.]*|\S`;
  return new RegExp(`(?<skip>${skip.source})|(?<text>${QUOTED}|${singleQuoted.source})|${rest}`, "gu");
}

export const C_TOKENS = tokenPattern(
  /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|(?:#[ \t]*include|\b(?:import|package|using) )[^\n;]*;?/,
  /'(?:\\.|[^'\\\n]){0,200}'/,
);

/** Replaces what `pattern` matches outside comments and strings. */
export function replaceInCode(text: string, pattern: RegExp, replacement: string): string {
  const either = new RegExp(`(${COMMENT_OR_STRING.source})|${pattern.source}`, "g");
  return text.replace(either, (_, quoted?: string) => quoted ?? replacement);
}

/** The first group of each match. */
export function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, found]) => found ?? []);
}
