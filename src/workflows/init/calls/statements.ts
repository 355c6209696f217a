// Splits typed code into statements, in any of our languages.

export interface Statement {
  line: number;
  text: string;
  /** The lines that follow it in an interactive session, as in a doctest. */
  printed?: string[];
}

const QUOTED = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const PROMPT = /^\s*(?:[*#]\s+|\/\/\s*)?(?:>>>|jshell>|In \[\d+\]:|>(?= ))\s?/;
const COMMENT = /#.*|\/\*.*?\*\/|(?<=^\s*|[;)]\s*|\s\s)\/\/.*|(?<=\s)\/\/\s*[a-z]+ [a-z].*/gi;
/** The end of a docstring or comment. */
const END_OF_DOCUMENTATION = /"""|'''|\*\//;

/** `promptsOnly`: the text is a program, and only its doctests are wanted. */
export function statementsIn(text: string, promptsOnly: boolean): Statement[] {
  const lines = text.split(/\r\n?|\n/);
  const statements: Statement[] = [];
  let printed: string[] | undefined;
  for (let at = 0; at < lines.length; at++) {
    const raw = (lines[at] ?? "").replace(/\u00a0/g, " ");
    const line = promptsOnly ? raw.replace(/^\s*[rR]?("""|'''|\/\*\*)(?=\s*>>>)/, "") : raw;
    const [own = "", closed] = promptsOnly ? line.split(END_OF_DOCUMENTATION) : [line];
    const isPrompted = PROMPT.test(own) && (!promptsOnly || own.includes(">>>"));
    if (!isPrompted && (printed || promptsOnly)) {
      const output = own.replace(/^\s*\*(\s|$)/, "").trim();
      if (output) printed?.push(output);
      if (!output || closed !== undefined) printed = undefined;
      continue;
    }
    const first = at + 1;
    let code = withoutComment(
      isPrompted ? own.replace(PROMPT, "") : own.replace(/^\s*([-*•]|\d+[.)])\s+/, ""),
    );
    const isContinued = (next = ""): boolean => /^\s*\.\.\.(\s|$)/.test(next);
    while (
      at + 1 < lines.length &&
      (isContinued(lines[at + 1]) || (isOpen(code) && !PROMPT.test(lines[at + 1] ?? "")))
    )
      code += `\n${withoutComment((lines[++at] ?? "").replace(/^\s*\.\.\. ?/, ""))}`;
    printed = isPrompted ? [] : undefined;
    if (/doctest:.*SKIP/.test(own)) continue;
    const parts = splitOutside(code, /;/).filter(Boolean);
    for (const [index, text] of parts.entries())
      statements.push({ line: first, text, printed: index === parts.length - 1 ? printed : undefined });
    if (closed !== undefined) printed = undefined;
  }
  return statements;
}

/** The same length, with what is inside quotes blanked. */
export function withoutQuoted(code: string): string {
  return code.replace(QUOTED, (quoted) => `"${" ".repeat(quoted.length - 2)}"`);
}

/** Splits at each match that is outside brackets and quotes. */
export function splitOutside(code: string, separator: RegExp): string[] {
  let depth = 0;
  const outside = withoutQuoted(code).replace(/[\s\S]/g, (letter) => {
    if (")]}".includes(letter)) depth--;
    const shown = depth > 0 ? "_" : letter;
    if ("([{".includes(letter)) depth++;
    return shown;
  });
  const cuts = [...outside.matchAll(new RegExp(separator, "g"))];
  const starts = [0, ...cuts.map(({ index, 0: match }) => index + match.length)];
  return starts.map((start, at) => code.slice(start, cuts[at]?.index).trim());
}

export function isOpen(code: string): boolean {
  const bare = withoutQuoted(code);
  return bare.split(/[([{]/).length > bare.split(/[)\]}]/).length;
}

function withoutComment(line: string): string {
  // A word processor curls the quotes.
  const code = /["']/.test(line) ? line : line.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  const comments = [...withoutQuoted(code).matchAll(COMMENT)].reverse();
  return comments.reduce(
    (left, { index, 0: match }) => left.slice(0, index) + left.slice(index + match.length),
    code,
  );
}
