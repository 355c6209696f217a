// Lets tests call the functions of a JavaScript or TypeScript submission.

import { createRequire } from "node:module";
import type * as Esbuild from "esbuild";
import { cached } from "../../../cached.js";
import { ifPossible } from "../../../errors.js";
import type { CallSupport } from "../../calls/call-support.js";
import { type Notation, writeValue } from "../../calls/notation.js";
import { javascriptHarness, typescriptHarness } from "./call-build.js";

const NOTATION: Notation = {
  constants: { null: "null", true: "true", false: "false", NaN: "NaN", Infinity: "Infinity" },
  sequence: (items) => `[${items.join(", ")}]`,
  tuple: (items) => `[${items.join(", ")}]`,
  set: (items) => `new Set([${items.join(", ")}])`,
  map: (pairs) => `new Map([${pairs.map((pair) => `[${pair.join(", ")}]`).join(", ")}])`,
  object(name, fields) {
    if (name === "undefined") return name;
    const key = (field: string): string => (/^[\p{L}_$][\w$]*$/u.test(field) ? field : JSON.stringify(field));
    const body = fields.map(([field, value]) => ` ${key(field)}: ${value}`).join(",");
    return `${name === "Object" ? "" : `${name} `}{${body && `${body} `}}`;
  },
  largeIntegerSuffix: "n",
};

/** Calls in JavaScript. The harness loads the submission's files when it runs. */
export const javascriptCalls: CallSupport = {
  withHarness: javascriptHarness,
  evaluatesCode: true,
  words: { sequence: "array", map: "map", raised: "threw", raise: "throw" },
  writeValue: (value, type) => (value === null && type === "undefined" ? type : writeValue(NOTATION, value)),
  writeCreate: (variable, className, args) => `const ${variable} = new ${className}(${args})`,
  writeCaught: (call) => `try { ${call} } catch {}`,
  terminator: ";",
};

export const typescriptCalls: CallSupport = {
  ...javascriptCalls,
  withHarness: typescriptHarness,
  codeToSend: ({ kind, setup, call }) => ({
    kind,
    setup: withoutTypes(setup),
    // Alone, an object would be read as a block.
    call: withoutTypes(`$ = ${call}`).replace(/^\$ =\s/, ""),
  }),
};

const stripped = new Map<string, string>();

/** A test is the teacher's, so it is read outside the sandbox. A syntax error is left for the harness to report. */
function withoutTypes(code: string): string {
  return cached(stripped, code, () => {
    const esbuild: typeof Esbuild = createRequire(import.meta.url)("esbuild");
    return ifPossible(() => esbuild.transformSync(code, { loader: "ts", logLevel: "silent" }).code) ?? code;
  });
}
