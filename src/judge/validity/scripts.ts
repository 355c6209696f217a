// A package's checktestdata (.ctd) validators. We run them ourselves, and search with them as input specs.
import { UsageError } from "../../errors.js";
import { loadScript, type ScriptSpec } from "../../input/ctd/load.js";
import { generateInput } from "../../input/generate/generate.js";
import type { InputValidator, Problem } from "../../problem/problem.js";

type Script = InputValidator & { kind: "checktestdata" };

/** Loaded once. UsageError if it does not parse. */
export function scriptOf(validator: Script): ScriptSpec {
  validator.loaded ??= loadScript(validator.path, validator.text);
  return validator.loaded;
}

/** The first script from which inputs can be generated; else why none can be, or null if there is no script. */
export function generatingScript({ validators }: Problem): ScriptSpec | string | null {
  const tried = validators.flatMap((each) => (each.kind === "checktestdata" ? tryScript(each) : []));
  return tried.find((each) => typeof each !== "string") ?? tried[0] ?? null;
}

function tryScript(validator: Script): ScriptSpec | string {
  try {
    const script = scriptOf(validator);
    generateInput(script, { seed: 0, index: 0, scale: 0 });
    return script;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}
