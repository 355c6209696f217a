// Tells a spec that verdict drafted from one that a person has edited, by hashes in its first line.
import { SCRIPT_STYLE, tokenPattern } from "../../program/lexer.js";
import { hashData } from "../../store/data.js";

export interface DraftMark {
  /** Its code is as drafted, whatever its comments and formatting. So nobody has checked it. */
  isUnedited: boolean;
  /** Not even those have changed, so that nothing is lost if it is written again. */
  isUntouched: boolean;
}

const MARK = /verdict-draft:(\w{8})-(\w{8})/;

export function markedAsDraft(text: string): string {
  const rest = `: until its code is edited or this line deleted, no input counts as validated.\n${text}`;
  return `// verdict-draft:${codeHash(text)}-${shortHash(`// ${rest}`)}${rest}`;
}

export function draftMarkOf(text: string): DraftMark | null {
  const [, code, whole] = MARK.exec(text) ?? [];
  if (whole === undefined) return null;
  const rest = text.replace(MARK, "").replace(/\r\n?/g, "\n");
  return { isUnedited: codeHash(text) === code, isUntouched: shortHash(rest) === whole };
}

export function shortHash(text: string): string {
  return hashData(Buffer.from(text)).slice(0, 8);
}

/** Without what formatters change: spacing, quotes, the spelling of numbers, and optional punctuation. */
function codeHash(text: string): string {
  const body = text.replace(/^import\b[\s\S]*?["']verdict-judge["']/m, "");
  const tokens = [...body.matchAll(tokenPattern(SCRIPT_STYLE))].map(({ 0: token, groups }) => {
    if (groups?.skip || /^[;,(){}]$/.test(token)) return "";
    if (groups?.text) return ` ${token.slice(1, -1).replace(/\\(?=["'])/g, "")}`;
    return ` ${/^\d/.test(token) ? Number(token.replaceAll("_", "")) || token.replaceAll("_", "") : token}`;
  });
  return shortHash(tokens.join(""));
}
