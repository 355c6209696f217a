// Turns a program into hashes of token runs, which survive renaming and reformatting.

import { WinnowFilter } from "@dodona/dolos-core";
import { KEYWORDS } from "../../program/languages/keywords.js";
import { BUILT_IN } from "../../program/languages.js";
import { SCRIPT_STYLE, tokenPattern } from "../../program/lexer.js";
import { type SourceFile, textOf } from "../../program/source.js";

/** The hash of a run of tokens, and the lines that the run lies on. */
export interface Fingerprint {
  hash: number;
  file: string;
  from: number;
  to: number;
}

const RUN_TOKENS = 14;
/** Any shared passage of RUN_TOKENS + WINDOW - 1 tokens gives a shared fingerprint. */
const WINDOW = 3;
/** Past this, a file is a table of data or a pasted library. */
const MOST_TOKENS = 20_000;

/** What is left of a program when comments, layout, names and the wording of its strings are taken away. */
export function fingerprintsOf(files: SourceFile[], language: string, { every = false } = {}): Fingerprint[] {
  const filter = new WinnowFilter(RUN_TOKENS, every ? 1 : WINDOW);
  const pattern = tokenPattern(BUILT_IN[language]?.syntax.lexicon ?? SCRIPT_STYLE);
  return files.flatMap((file) => {
    const { tokens, lines } = tokenise(textOf(file), pattern);
    return filter.fingerprints(tokens).map(({ hash, start, stop }) => ({
      hash,
      file: file.path,
      from: lines[start] ?? 1,
      to: lines[stop] ?? 1,
    }));
  });
}

function tokenise(text: string, pattern: RegExp): { tokens: string[]; lines: number[] } {
  const tokens: string[] = [];
  const lines: number[] = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const { 0: token, groups = {}, index } of text.matchAll(pattern)) {
    if (groups.skip !== undefined || token === "{" || token === "}") continue;
    for (; lineEnd !== -1 && lineEnd < index; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    const isName = groups.word !== undefined && !KEYWORDS.has(token);
    tokens.push(isName ? "name" : groups.text !== undefined ? "text" : token);
    if (lines.push(line) === MOST_TOKENS) break;
  }
  return { tokens, lines };
}
