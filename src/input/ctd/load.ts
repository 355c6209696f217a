// Loads a checktestdata (.ctd) script as an input spec.
import { readFileSync } from "node:fs";
import { hashData, keyOf } from "../../store/data.js";
import { guarded } from "../spec/guard.js";
import type { NamedSpec } from "../spec/input.js";
import type { LoadedSpec } from "../spec/load.js";
import { parseScript, readScript } from "./parse/parse-script.js";
import { validateText } from "./run/validate-text.js";
import { asSpec } from "./spec/as-spec.js";

export type ScriptSpec = LoadedSpec & Required<Pick<NamedSpec, "validate">>;

/** A checktestdata script as an input spec, which validates exactly as the script does. UsageError if it does not parse. */
export function loadScript(path: string, filled?: string): ScriptSpec {
  const script = filled === undefined ? readScript(path) : parseScript(path, filled);
  // A guard of its own: a script that loops on some drawn values can still validate.
  const guard = { path, writesLeft: 0 };
  return {
    ...{ path, run: asSpec(script), guard: { ...guard } },
    ...{ destination: "stdin", key: keyOf("ctd", filled ?? hashData(readFileSync(path))) },
    validate: (text) => guarded(guard, () => validateText(script, text)),
  };
}
