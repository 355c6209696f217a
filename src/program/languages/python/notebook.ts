// Turns a Jupyter notebook into the Python program that its code cells make.

import { ifPossible } from "../../../errors.js";
import { mentions } from "../../identify/tidy.js";
import { PYTHON_STYLE, withProse } from "../../lexer.js";
import { fileOf, type SourceFile, textOf } from "../../source.js";

export const NOTEBOOK = /\.ipynb$/i;

/** Cell magics whose body is still Python. */
const PYTHON_CELL = /^\s*(?!%%)\S|^\s*%%(time|timeit|capture)\b/;
const HEADING = /^\s*(def|class) \w+\s*(\(.*?\))?\s*(->[^:]*)?:/;
const PLACEHOLDER =
  /^(pass|\.\.\.|return( (None|False|0|""|''|\[\]))?|raise NotImplementedError.*|(import|from) [^;]*)?$/;

/**
 * The files with each notebook as a .py file, and the `idle` ones that gave way to them. Beside a program that the
 * notebooks do not import, and that holds some work, they are only notes on it, and stay as they are.
 */
export function withNotebooksAsCode(
  files: SourceFile[],
  isSource: (path: string) => boolean,
  { starter = [], called = false }: { starter?: SourceFile[]; called?: boolean } = {},
): { files: SourceFile[]; idle: SourceFile[] } {
  const codes = new Map(
    files.flatMap((file) => {
      const code = NOTEBOOK.test(file.path) && ifPossible(() => codeOf(file));
      return code ? [[file, code] as const] : [];
    }),
  );
  if (codes.size === 0) return { files, idle: [] };
  const used = [...codes.values()];
  const idle = new Set(
    files.filter(({ path }) => isSource(path) && !used.some((code) => mentions(code, path))),
  );
  if (![...idle].every((file) => holdsNoWork(file, starter, called))) return { files, idle: [] };
  used.push(...files.filter((file) => isSource(file.path) && !idle.has(file)).map(textOf));
  for (const code of used) {
    for (const file of idle) if (mentions(code, file.path) && idle.delete(file)) used.push(textOf(file));
  }
  const asCode = (path: string): string => path.replace(NOTEBOOK, ".py");
  // A starter's main program may import what the notebook holds.
  for (const file of idle) {
    if ([...codes.keys()].some(({ path }) => mentions(textOf(file), asCode(path)))) idle.delete(file);
  }
  const kept = files.flatMap((file) => {
    const code = codes.get(file);
    return code ? fileOf(asCode(file.path), code) : idle.has(file) ? [] : file;
  });
  return { files: kept, idle: [...idle] };
}

/** Whether it is as the course gave it, has only placeholders, or has nothing that the tests could call. */
function holdsNoWork(file: SourceFile, starter: SourceFile[], called: boolean): boolean {
  const text = textOf(file);
  const squeezed = (each: string): string => each.replace(/\s+/g, "");
  if (starter.some((given) => squeezed(textOf(given)) === squeezed(text))) return true;
  if (!/\.py$/i.test(file.path)) return false;
  const code = withProse(text, PYTHON_STYLE, (piece) => (/^(#|"""|''')/.test(piece) ? "" : piece));
  if (called && !/\b(def|class|import)\b|=/.test(code)) return true;
  return code.split("\n").every((line) => PLACEHOLDER.test(line.replace(HEADING, "").trim()));
}

/** Null for a notebook in another language. It throws if the file is no notebook. */
function codeOf(file: SourceFile): string | null {
  const { cells, metadata } = JSON.parse(textOf(file));
  if (!/^python/i.test(metadata?.kernelspec?.language ?? "python")) return null;
  const codeIn = ({ cell_type, source }: { cell_type: string; source: string | string[] }, at: number) => {
    const text = [source].flat().join("");
    return cell_type === "code" && PYTHON_CELL.test(text)
      ? `# Cell ${at + 1}\n${withoutMagics(text)}\n\n`
      : "";
  };
  return cells.map(codeIn).join("");
}

/** `%matplotlib inline`, `!pip install x` and `len?` are commands to Jupyter. A line may also start with % or != mid-expression. */
function withoutMagics(cell: string): string {
  // The odd pieces are strings of several lines.
  const pieces = cell.split(/("""[\s\S]*?"""|'''[\s\S]*?''')/);
  const plain = (code: string): string =>
    code
      .replace(/^([ \t]*)%time[ \t]+/gm, "$1")
      .replace(/^([ \t]*)((?:%%?[a-z]|![ \t]*[a-z./]).*|[\w.]+\?\??[ \t]*)$/gm, "$1pass  # $2");
  // What follows a string starts no line: in `"""…""" %name`, the % is Python's.
  return pieces
    .map((piece, at) => (at % 2 ? piece : at ? plain(`"${piece}`).slice(1) : plain(piece)))
    .join("");
}
