import { parse } from "node:path";
import type { Languages } from "./languages.js";
import { captured } from "./lexer.js";
import { edited, type Source, textOf } from "./source.js";

const INPUT = /["'](?:\.\/)?([\w-][\w.-]*\.inp?|in(?:put)?\.txt)["']/gi;
const OUTPUT = /["'](?:\.\/)?([\w-][\w.-]*\.out|out(?:put)?\.txt)["']/gi;
/** A name may be put together, as in TASK ".inp" or name + ".out". Then any short word in quotes may be its start. */
const ENDING = /["'}](\.(?:inp?|out))["']/gi;
const WORD = /["']([a-z][\w-]{0,30})["']/gi;
const MOST_WORDS = 16;

/**
 * Some contests have a solution read a named file, such as sum.in, and write sum.out. This makes such a program take a test's input
 * and give its output like any other. It returns `source` itself if that names no such file.
 */
export function withNamedFiles<Own extends Source>(source: Own, languages: Languages): Own {
  const redirected = languages[source.language]?.native?.withoutRedirection;
  const files = redirected ? source.files.map((file) => edited(file, redirected)) : source.files;
  const namedFiles = namesIn(textOf(files));
  const hasNames = namedFiles.inputs.length + namedFiles.outputs.length > 0;
  if (!hasNames && files.every((file, at) => file === source.files[at])) return source;
  return { ...source, files, ...(hasNames && { namedFiles }) };
}

function namesIn(text: string): { inputs: string[]; outputs: string[] } {
  const all = (from: string, pattern: RegExp): string[] => [...new Set(captured(from, pattern))];
  const words = all(text, WORD).slice(0, MOST_WORDS);
  const joined = all(text, ENDING).flatMap((ending) => words.map((word) => `"${word}${ending}"`));
  const whole = [text, ...joined].join("\n");
  const [inputs, outputs] = [all(whole, INPUT), all(whole, OUTPUT)];
  // Beside herd.in, the output is herd.out, and not debug.out.
  const paired = outputs.filter((output) => inputs.some((input) => parse(input).name === parse(output).name));
  return { inputs, outputs: [...new Set([...paired, ...outputs])] };
}
