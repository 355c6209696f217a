// A compiler quotes the source that it rejects, and the tests' source may be secret.
import { posix } from "node:path";
import { compileError } from "../build/compiler-output.js";
import { LIMIT_REACHED } from "../build/compiler-run.js";
import { withoutCommentsAndStrings } from "../lexer.js";
import type { Build } from "../program.js";
import type { UnitFile, UnitFramework } from "./unit-file.js";

/** "path:line:" or "path:", which starts each of a compiler's messages. */
const PLACE = /^(?:In file included from |\s+from )?(?:\.\/)?([^\s:][^:]*\.[\w+]+):/;

/** What a student may read of a failed build: the errors in their own files, and what the tests miss in them. */
export function withoutTestSource(output: string, unit: UnitFile, framework: UnitFramework): Build {
  if (output.startsWith(LIMIT_REACHED)) return compileError(output.split("\n")[0] ?? "");
  const teachers = Object.keys(unit.files);
  const own: string[] = [];
  const others: string[] = [];
  let isOwn = false;
  let errorAt = 0;
  for (const line of output.split("\n")) {
    const path = PLACE.exec(line)?.[1];
    if (path) isOwn = !/^\/|\.[oa]$/.test(path) && !teachers.includes(posix.normalize(path));
    // The linker's own lines name no source.
    else if (/^(\S*\bld\S*|collect2):/.test(line)) isOwn = false;
    if (/: error: /.test(line)) errorAt = own.length;
    // An error in a macro that the tests use may quote their arguments.
    if (!isOwn && /: note: (in expansion of|expanded from) macro/.test(line)) own.length = errorAt;
    (isOwn ? own : others).push(line);
  }
  const lacks = framework.explainErrors?.(others.join("\n"), unit.signatures) ?? [];
  const said = [
    ...(/error/i.test(own.join()) ? own : []),
    ...[...new Set(lacks)].map((line) => `error: ${line}`),
  ];
  const unexplained =
    "error: the tests do not compile with this code; check its names and types against the task";
  return compileError(said.join("\n") || unexplained);
}

/** The heads of the functions that a source in the style of C declares, and that the tests name. */
export function declarationsIn(source: string, tests: string): string[] {
  const head =
    /(?<=^|[;{}:])\s*((?:::|[\w$<>,.*&[\] \t])*?([\w$]+)\s*\([^(){};]*\)(?: const)?)(?=\s*(?:[{;:]|throws|noexcept|override))/gm;
  const used = new Set(tests.match(/[\w$]+/g));
  const lines = withoutCommentsAndStrings(source)
    .split(/(?<=[;{])/)
    .filter((part) => part.length < 400);
  const heads = lines.flatMap((part) =>
    [...part.matchAll(head)].flatMap(([, text = "", name = ""]) => {
      const isStatement = /^(return|new|throw|else|delete|if|for|while|switch|catch|private)\b/.test(text);
      const hasType = /^[^(]*[\w$>\]*&][ \t*&]+[\w$:]+\s*\(/.test(text);
      const hasParameters = /\(\s*(void)?\s*\)|\([^,()]*[\w$>\]][ *&]+[\w$]+/.test(text);
      return used.has(name) && !isStatement && hasType && hasParameters ? text.replace(/\s+/g, " ") : [];
    }),
  );
  return [...new Set(heads)];
}

/** The end of a sentence about a missing function: how the reference declares it, if it does. */
export function expectedAs(name: string, signatures: readonly string[]): string {
  const found = signatures.filter((text) => /([\w$]+)\s*\(/.exec(text)?.[1] === name);
  // A definition outside its class repeats the declaration.
  const declared = found.filter((text) => !text.includes(`::${name}`));
  return found.length === 0 ? "" : `; expected: ${(declared.length > 0 ? declared : found).join(" or ")}`;
}
