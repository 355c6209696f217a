// Lets tests call the functions of a Python submission.
import { join } from "node:path";
import { assetText } from "../../assets.js";
import type { CallSupport } from "../../calls/call-support.js";
import { implicitImports, isPasted } from "../../calls/leetcode.js";
import { type Notation, writeNodes, writeValue } from "../../calls/notation.js";
import { blanked, PYTHON_STYLE } from "../../lexer.js";
import { fileOf } from "../../source.js";

export const HARNESS = "verdict_calls.py";
export const start = (folder: string): string[] => [join(folder, HARNESS)];

/** The harness's modules as one file, which the build compiles once. Each comes after those that it imports. */
function joinedHarness(): string {
  return ["loading", "equality", "leetcode", "nodes", "values", "names", "calls"]
    .map((name) => assetText(`calls/python/verdict_${name}.py`).replace(/^from verdict_.*\n/gm, ""))
    .join("\n");
}

const NOTATION: Notation = {
  constants: { null: "None", true: "True", false: "False", NaN: 'float("nan")', Infinity: 'float("inf")' },
  sequence: (items) => `[${items.join(", ")}]`,
  tuple: (items) => `(${items.join(", ")}${items.length === 1 ? "," : ""})`,
  set: (items) => (items.length === 0 ? "set()" : `{${items.join(", ")}}`),
  map: (pairs) => `{${pairs.map((pair) => pair.join(": ")).join(", ")}}`,
};

/** Calls in Python. The harness loads the submission's files when it runs. */
export const pythonCalls: CallSupport = {
  withHarness(_recipe, source, _code, implicit) {
    const others = source.files.flatMap(({ path }) =>
      /\.py$/i.test(path) && path !== source.entry ? path : [],
    );
    const files = [source.entry, ...others.sort()];
    const pasted = source.files.flatMap((file) =>
      files.includes(file.path) && (implicit || isPasted(file, PYTHON_STYLE)) ? file.path : [],
    );
    const given = [files, pasted, pasted.length > 0 ? implicitImports("python") : {}];
    const text = `${joinedHarness()}\nmain(*${JSON.stringify(given)})\n`;
    return { files: [fileOf(HARNESS, text)], start };
  },
  evaluatesCode: true,
  isForeign: (code) => /(?<![.\w])(null|true|false|new(?= ))\b(?!\s*[=(.])/.test(blanked(code, PYTHON_STYLE)),
  words: { sequence: "list", tuple: "tuple", map: "dictionary", raised: "raised", raise: "raise" },
  writeValue: (value, type) => writeNodes(NOTATION, value, type) ?? writeValue(NOTATION, value),
  writeCreate: (variable, className, args) => `${variable} = ${className}(${args})`,
  writeCaught: (call) => `try: ${call}\nexcept Exception: pass`,
  terminator: "",
};
