// Runs a problem's input validators. We run checktestdata (.ctd) scripts ourselves, and search with them as input specs.

import { readFileSync } from "node:fs";
import { withShortTraceback } from "../../check/checker-result.js";
import { JudgeError, UsageError } from "../../errors.js";
import { loadScript, type ScriptSpec } from "../../input/ctd/load.js";
import { generateInput } from "../../input/generate/generate.js";
import type { InputValidator, Problem, ValidatorArgs } from "../../problem/problem.js";
import { sourceKey } from "../../program/source.js";
import { type Data, type Hash, hashData, keyOf, readAll, readPart } from "../../store/data.js";
import type { Judge } from "../judge.js";
import { buildOwn, OWN_LIMITS } from "../problem-programs.js";

export interface Validity {
  /** What rejected the input, and what it said. */
  rejected: string | null;
  /** False where there was no spec, and no validator that could run. */
  checked: boolean;
  /** Validators that cannot run here, each with the reason. */
  skipped: string[];
  /** Why a .ctd script was not used: it does not parse, or never ends. Only `verify` fails on that. */
  broken?: string;
}

const VALID = 42;
const ZERO_HINT =
  ". If 0 means valid, as with testlib, move it out of input_validators and name it with --validator";
const QUOTED_BYTES = 400;

/** Stops at the first that rejects. */
export async function runValidators(
  judge: Judge,
  problem: Problem,
  input: Data,
  args: ValidatorArgs,
): Promise<Validity> {
  const validity: Validity = { rejected: null, checked: false, skipped: [] };
  for (const validator of problem.validators) {
    if (validator.kind === "checktestdata") {
      try {
        const result = scriptOf(validator).validate(readAll(input));
        validity.checked = true;
        if (!result.ok) return { ...validity, rejected: `${validator.name}.ctd: ${result.message}` };
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        validity.broken = error.message;
      }
      continue;
    }
    const program = await buildOwn(judge, validator.source, "input validator").catch((error: unknown) => {
      if (!(error instanceof JudgeError)) throw error;
      validity.skipped.push(`${validator.name}: ${error.message}`);
    });
    if (!program) continue;
    const request = program.request(OWN_LIMITS, args[validator.name] ?? args["*"] ?? []);
    const { end, stdout, stderr } = await judge.sandbox.run({ ...request, stdin: input });
    validity.checked = true;
    const validCodes = validator.zeroIsValid ? [VALID, 0] : [VALID];
    const code = end.kind === "exit" ? end.code : null;
    if (code !== null && validCodes.includes(code)) continue;
    const said =
      withShortTraceback(stderr.toString()).slice(-QUOTED_BYTES) + readPart(stdout, 0, QUOTED_BYTES);
    const how = code === null ? "it did not finish" : `exit code ${code}, not ${validCodes.join(" or ")}`;
    const reason = said.trim().replace(/\s+/g, " ") || how;
    return { ...validity, rejected: `${validator.name}: ${reason}${code === 0 ? ZERO_HINT : ""}` };
  }
  return validity;
}

/** Changes whenever a validator or its arguments do. */
export function validatorsKey({ validators, validatorArgs }: Problem): Hash {
  const keys = validators.map((validator) =>
    validator.kind === "program"
      ? sourceKey(validator.source)
      : (validator.text ?? hashData(readFileSync(validator.path))),
  );
  const names = validators.map(({ name }) => name);
  return keyOf(keys, names, validatorArgs);
}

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
