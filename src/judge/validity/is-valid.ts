// The one place that decides whether an input is valid: the spec and the validators, with their arguments.

import { resolve } from "node:path";
import { cached } from "../../cached.js";
import { loadScript } from "../../input/ctd/load.js";
import { validateInput } from "../../input/parse/validate.js";
import { type LoadedSpec, loadSpec } from "../../input/spec/load.js";
import type { Problem, ValidatorArgs } from "../../problem/problem.js";
import { type Data, readAll } from "../../store/data.js";
import type { Judge } from "../judge.js";
import { subtaskSpec } from "./subtask-spec.js";
import { generatingScript, runValidators, scriptOf, type Validity } from "./validators.js";

export interface ValidityOptions {
  /** A stored test's own. A new input is valid if it would be in any group of secret tests. */
  args?: ValidatorArgs;
  /** The spec made or has read this input, and need not read it again. */
  fitsSpec?: boolean;
}

/** True also where the problem has nothing to check an input with. */
export async function isValid(...asked: Parameters<typeof checkInput>): Promise<boolean> {
  return (await checkInput(...asked)).rejected === null;
}

/** `isValid`, with the reason. */
export async function checkInput(
  judge: Judge,
  problem: Problem,
  input: Data,
  { args, fitsSpec }: ValidityOptions = {},
): Promise<Validity> {
  const spec = fitsSpec ? null : await specOf(problem);
  const parsed = spec && validateInput(spec, readAll(input));
  if (parsed && !parsed.ok)
    return { rejected: `${spec.path}: ${parsed.message}`, checked: true, skipped: [] };

  const [first = {}, ...others] = args ? [args] : problem.validatorArgs;
  const validity = await runValidators(judge, problem, input, first);
  for (const other of validity.rejected ? others : []) {
    const again = await runValidators(judge, problem, input, other);
    if (!again.rejected) return again;
  }
  return { ...validity, checked: validity.checked || problem.spec !== null };
}

/** The problem's spec, loaded once. */
export async function specOf(problem: Problem): Promise<LoadedSpec | null> {
  const { spec: path, loadedSpecs, subtask } = problem;
  if (path === null) return null;
  const whole = await cached(loadedSpecs, path, () => loadAnySpec(path, problem));
  if (!subtask) return whole;
  const { group, max } = subtask;
  return cached(loadedSpecs, JSON.stringify([path, group]), async () => subtaskSpec(whole, group, max));
}

/** The spec to search and shrink with: the problem's own, or else a .ctd validator. It adds no test to the suite. */
export async function searchSpecOf(problem: Problem): Promise<LoadedSpec | null> {
  if (problem.spec !== null) return specOf(problem);
  const script = generatingScript(problem);
  return typeof script === "string" ? null : script;
}

async function loadAnySpec(path: string, { validators }: Problem): Promise<LoadedSpec> {
  // A validator has the package's constants filled in.
  for (const each of validators)
    if (each.kind === "checktestdata" && resolve(each.path) === resolve(path)) return scriptOf(each);
  return /\.ctd$/i.test(path) ? loadScript(path) : loadSpec(path);
}
