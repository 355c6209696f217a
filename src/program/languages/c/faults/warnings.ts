// Reads those of GCC's and Clang's warnings that may be undefined behaviour.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { readPart } from "../../../../store/data.js";
import type { Warning } from "../../../faults.js";
import { PROGRAM } from "../../../recipe.js";
import type { SourceFile } from "../../../source.js";

export const WARNINGS_FILE = `${PROGRAM}.warnings`;

const READ_BYTES = 64 * 1024;
const LINE = /^(?:\.\/)?(\S.*?):(?:(\d+):\d+: warning: (.*)| In (?:member )?function '(.*)':)$/gm;
const DECLARED =
  /:(\d+):\d+: note: (?:initialize the variable )?'(\w+)' (?:(?:was )?declared here|to silence)/;

/** What the compiler said of the program that it built in this folder, under any tool but valgrind. */
export function warningsIn(folder: string, files: readonly SourceFile[]): Warning[] {
  const path = join(folder, WARNINGS_FILE);
  if (!existsSync(path)) return [];
  const text = readPart({ path, size: statSync(path).size }, 0, READ_BYTES).toString();
  let inFunction = "";
  const plain = text.replace(/[‘’]/g, "'");
  return [...plain.matchAll(LINE)].flatMap(({ 1: file = "", 2: line, 3: said, 4: name, index }) => {
    if (name) inFunction = name;
    const warning = said && files.some((own) => own.path === file) && warningOf(said, inFunction);
    if (!warning) return [];
    const [, declaredOn, declared] = DECLARED.exec(plain.slice(index)) ?? [];
    const isDeclared = declared !== undefined && declared === warning.variable?.split(/[.[]/)[0];
    return { ...warning, file, line: Number(line), ...(isDeclared && { declaredOn: Number(declaredOn) }) };
  });
}

export function unsetMessage(variable: string): string {
  return `'${variable}' is uninitialised: it is used before it is given a value`;
}

function warningOf(said: string, inFunction: string): Omit<Warning, "file" | "line"> | null {
  const [, variable, how] =
    /'([A-Za-z_][\w.[\]]*)' (is|may be) (?:used uninitialized|uninitialized when used)/.exec(said) ?? [];
  if (variable) {
    const isCertain = how === "is" && !said.includes("whenever");
    const kind = isCertain ? "unset" : "maybe-unset";
    return { kind, variety: "unset", variable, message: unsetMessage(variable) };
  }
  if (/control reaches end of non-void|non-void function does not return/.test(said)) {
    const name = inFunction ? `the function '${inFunction}'` : "a function";
    const message = `${name} reaches its end without a return, but its result is used`;
    return inFunction === "main" ? null : { kind: "no-return", variety: "no return", message };
  }
  const [, lacking] = /^format '(.+?)' expects a matching/.exec(said) ?? [];
  if (lacking) {
    const message = `the format '${lacking}' has no value to go with it`;
    return { kind: "format", variety: "format without a value", message };
  }
  const [, format, wanted, given, alias] =
    /^format '(.+?)' expects argument of type '(.+?)', but argument \d+ has type '(.+?)'(?: \{aka '(.+?)'\})?/.exec(
      said,
    ) ?? [];
  const kind = wanted && given && mismatchOf(wanted, alias ?? given);
  const message = `the format '${format}' is for '${wanted}', but is given '${given}'`;
  return kind ? { kind, variety: "format", message } : null;
}

/** Null for a mismatch that works all the same, such as `&text` for `%s`, or `long` for `long long`. */
function mismatchOf(wanted: string, given: string): "format" | "width" | null {
  const [a, b] = [wanted, given].map((type) => ({
    isPointer: /[*[]/.test(type),
    base: /long double|double|float|char|short|long|void|int/.exec(type)?.[0] ?? "other",
  }));
  if (!a || !b || [a.base, b.base].some((base) => base === "void" || base === "other")) return null;
  if (a.isPointer !== b.isPointer) return "format";
  if (a.base === b.base) return null;
  if (/double|float/.test(a.base + b.base)) return "format";
  return "width";
}
