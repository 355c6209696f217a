// Tells a source's code from its comments and strings. It loads no grammar, so every command can afford it.

/** How a family of languages is written. Each pattern ends with its line or the text at the latest, so a scan is linear. */
export interface Lexicon {
  comment: RegExp;
  string: RegExp;
  /** What says nothing of how a program works, beside its comments: imports, and Python's docstrings. */
  boilerplate: RegExp;
}

/** C, C++, Java and Rust, where single quotes hold one character. */
export const C_STYLE: Lexicon = {
  comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
  string: /"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n]){0,5000}"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/,
  boilerplate: /(?:#[ \t]*include|\b(?:import|package|using) )[^\n;]*;?/,
};

/** JavaScript, and our guess at a language that verdict.yaml adds. */
export const SCRIPT_STYLE: Lexicon = {
  ...C_STYLE,
  string: /"(?:\\.|[^"\\\n]){0,5000}"?|'(?:\\.|[^'\\\n]){0,5000}'/,
};

export const PYTHON_STYLE: Lexicon = {
  comment: /#.*/,
  string:
    /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\\r?[\s\S]|[^"\\\n]){0,5000}"?|'(?:\\\r?[\s\S]|[^'\\\n]){0,5000}'?/,
  boilerplate: /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|\b(?:from[ \t]+[\w.]+[ \t]+)?import\b[^\n;]*/,
};

/** The text, with what `change` gives in place of each comment and string. */
export function withProse(
  text: string,
  { comment, string }: Lexicon,
  change: (piece: string, isComment: boolean) => string,
): string {
  const either = new RegExp(`(${comment.source})|${string.source}`, "g");
  return text.replace(either, (piece, remark?: string) => change(piece, remark !== undefined));
}

/** Each is made one space. */
export function withoutCommentsAndStrings(text: string, lexicon = C_STYLE): string {
  return withProse(text, lexicon, () => " ");
}

/** The same with every position kept. */
export function blanked(text: string, lexicon = C_STYLE): string {
  return withProse(text, lexicon, spaces);
}

/** With the strings, and every position, kept. */
export function uncommented(text: string, lexicon = C_STYLE): string {
  return withProse(text, lexicon, (piece, isComment) => (isComment ? spaces(piece) : piece));
}

/** Replaces what `pattern` matches outside comments and strings. */
export function replaceInCode(text: string, pattern: RegExp, replacement: string): string {
  const either = new RegExp(`(${C_STYLE.comment.source}|${C_STYLE.string.source})|${pattern.source}`, "g");
  return text.replace(either, (_, prose?: string) => prose ?? replacement);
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

/** Matches each token. Its groups are `skip` (comments and boilerplate), `text` (strings) and `word` (names). */
export function tokenPattern({ comment, string, boilerplate }: Lexicon): RegExp {
  const rest = String.raw`(?<word>[\p{L}_$][\p{L}\p{N}_$]*)|\d[\w.]*|\S`;
  return new RegExp(
    `(?<skip>${comment.source}|${boilerplate.source})|(?<text>${string.source})|${rest}`,
    "gu",
  );
}

/** The first group of each match. */
export function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, found]) => found ?? []);
}

function spaces(piece: string): string {
  return piece.replace(/[^\n]/g, " ");
}
