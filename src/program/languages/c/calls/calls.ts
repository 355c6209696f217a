// Lets tests call the functions of a C or C++ submission.

import type { CallSupport } from "../../../calls/call-support.js";
import type { BuildContext } from "../../../recipe.js";
import type { Grammar } from "../../../syntax-tree/grammar.js";
import { cDispatcher } from "./c-dispatcher.js";
import { compileCalls } from "./compile-calls.js";
import { cppDispatcher } from "./cpp-dispatcher.js";
import { compileAsPasted } from "./pasted.js";
import { writeCall, writeCreate } from "./write-call.js";
import { type Flavour, writeValue } from "./write-value.js";

/** The dispatcher is generated while compiling, so a cached build costs no parsing. */
export function callsIn(flavour: Flavour, grammar: Grammar): CallSupport {
  const dispatcher = flavour === "c" ? cDispatcher : cppDispatcher;
  const kinds = flavour === "c" ? { sequence: "array" } : { sequence: "sequence", tuple: "tuple" };
  return {
    withHarness: ({ compile }, _source, code, implicit) => ({
      compile(context) {
        const build = (given: BuildContext) => compileCalls(given, { dispatcher, grammar, compile, code });
        return flavour === "c" ? build(context) : compileAsPasted(context, build, implicit);
      },
    }),
    evaluatesCode: false,
    words: { ...kinds, map: "map", raised: "threw", raise: "throw" },
    writeValue: (value, type) => writeValue(flavour, value, type),
    writeCall: (step, types, position) => writeCall(flavour, step, types, position),
    writeCreate,
    writeCaught: (call) => `try { ${call}; } catch (...) {}`,
    terminator: ";",
  };
}
