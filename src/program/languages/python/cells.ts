// A notebook is kept as one Python text, its listing, which rules, similarity and reports read as they do any source.
// Each cell follows a heading. A line that is not Python stands behind a mark, so that IPython still gets the cell as
// it was written: assets/python/verdict_notebook.py reads listings too.

import { ifPossible } from "../../../errors.js";
import type { SourceFile } from "../../source.js";

const TITLE = "# Jupyter notebook\n";
const HEADING = /^# Cell (\d+)(?: (\{.*\}))?$/s;
const MARK = "  # IPython: ";
/** Cell magics whose body is Python. */
const PYTHON_BODY = /^%%(time|timeit|capture|prun|(write)?file .*\.py)\b/;
const COMMAND = /^([ \t]*)(\w[\w., ]{0,80}= *)?([%!?].*|(?:pip|conda) install .*|[\w.*]+\?\??$)/;

export interface Cell {
  /** Its place among all the notebook's cells, from 1. */
  number: number;
  source: string;
  /** What its heading holds. */
  about: Record<string, unknown>;
}

export function isListing(file: SourceFile): boolean {
  return file.bytes.toString("latin1", 0, TITLE.length) === TITLE;
}

export function listingOf(cells: Cell[]): string {
  const listed = cells.map(({ number, source, about }) => {
    const facts = JSON.stringify(about);
    return `# Cell ${number}${facts === "{}" ? "" : ` ${facts}`}\n${asPython(source).join("\n")}\n\n`;
  });
  return TITLE + listed.join("");
}

/** Each with the `line` on which it starts. A script is one cell. */
export function cellsIn(text: string): (Cell & { line: number })[] {
  if (!text.startsWith(TITLE)) return [{ number: 1, source: text, about: {}, line: 1 }];
  const cells: (Cell & { line: number })[] = [];
  for (const [at, line] of text.split("\n").entries()) {
    const [, number, facts = "{}"] = HEADING.exec(line) ?? [];
    const last = cells.at(-1);
    if (number) {
      const about = ifPossible(() => JSON.parse(facts)) ?? {};
      cells.push({ number: Number(number), source: "", about, line: at + 2 });
    } else if (last) {
      const mark = line.indexOf(MARK);
      last.source += `${mark < 0 ? line : line.slice(mark + MARK.length)}\n`;
    }
  }
  return cells.map((cell) => ({ ...cell, source: cell.source.trimEnd() }));
}

/** The cell's lines, each of IPython's own after the Python that it holds or stands for. */
function asPython(source: string): string[] {
  const lines = source.split(/\r\n?|\n/);
  const [first = ""] = lines;
  const marked = (line: string, python = ""): string =>
    python.replaceAll("IPython:", "IPython") + MARK + line;
  if (first.startsWith("%%") && !PYTHON_BODY.test(first)) return lines.map((line) => marked(line));
  let open = CLOSED;
  let start = 0;
  const listed = lines.map((line, at) => {
    if (open === CLOSED) start = at;
    const python = open === CLOSED ? pythonIn(line) : line;
    open = openAfter(python, open);
    const isPlain = python === line && !line.includes(MARK) && !HEADING.test(line);
    return isPlain ? line : marked(line, python);
  });
  // A bracket or string that is never closed must not take in the cells that follow.
  return open === CLOSED
    ? listed
    : [...listed.slice(0, start), ...lines.slice(start).map((line) => marked(line))];
}

/** For a line that starts a statement. It decides only what rules see, and never what runs. */
function pythonIn(line: string): string {
  const [, indent = "", target = "", command] = COMMAND.exec(line) ?? [];
  if (command === undefined) return line;
  const timed = /^%(?:time|timeit|prun)(?: +-\w(?: ?\d+)?)* +(.*)/.exec(command);
  return indent + target + (timed?.[1] ?? (target ? "None" : "pass"));
}

/** What a statement has left open at the end of a line. */
type Open = { quote: string; depth: number };
const CLOSED: Open = { quote: "", depth: 0 };

function openAfter(line: string, { quote, depth }: Open): Open {
  let goesOn = false;
  for (const [token] of line.matchAll(/\\.?|"""|'''|["'#()[\]{}]/gs)) {
    goesOn = token === "\\";
    if (quote) quote = token.startsWith(quote) ? "" : quote;
    else if (token === "#") break;
    else if (/^["']/.test(token)) quote = token;
    else if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth = Math.max(0, depth - 1);
  }
  if (quote.length === 1 && !goesOn) quote = "";
  return quote || depth > 0 || goesOn ? { quote, depth } : CLOSED;
}
