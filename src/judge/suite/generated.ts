// The tests that the spec and the generator programs make.
import { parse } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { UsageError } from "../../errors.js";
import { UnsatisfiedSpec } from "../../input/generate/draw/draw.js";
import { generateSuite } from "../../input/generate/suite.js";
import type { LoadedSpec } from "../../input/spec/load.js";
import type { InputValidator, Problem } from "../../problem/problem.js";
import { firstOf } from "../../problem/test-files.js";
import type { NamedSource } from "../../program/source.js";
import { codeKey } from "../../store/code-key.js";
import { type Blob, keyOf } from "../../store/data.js";
import { mapConcurrently } from "../concurrency.js";
import { runGenerator } from "../problem-programs.js";
import { checkInput, specOf } from "../validity/is-valid.js";
import { runValidators, validatorsKey } from "../validity/validators.js";
import { note, type Preparing, suiteSeed } from "./preparing.js";

const TESTS_PER_GENERATOR = 10;

export interface GeneratedInput {
  name: string;
  group: string;
  input: Blob;
}

/** The valid inputs of the spec, then those of each generator program, each as soon as it is made. */
export async function* generatedInputs(preparing: Preparing): AsyncGenerator<GeneratedInput> {
  const { judge, problem } = preparing;
  // A stored problem keeps its suite, so a .ctd script removes no test. It only warns.
  const scripts = { ...problem, validators: problem.validators.filter(({ kind }) => kind !== "program") };
  let isChecking = scripts.validators.length > 0;
  for await (const test of acceptedByPrograms(preparing)) {
    const rejected = isChecking && (await runValidators(judge, scripts, test.input, {})).rejected;
    if (rejected) {
      const message = `test ${test.name} is graded, though a validator rejects it (${rejected}); run verify, and fix the bounds`;
      note(preparing, message);
      isChecking = false;
    }
    yield test;
  }
}

function withoutScripts(problem: Problem): InputValidator[] {
  return problem.validators.filter(({ kind }) => kind === "program");
}

async function* acceptedByPrograms(preparing: Preparing): AsyncGenerator<GeneratedInput> {
  const { judge, problem } = preparing;
  const programs = { ...problem, validators: withoutScripts(problem) };
  const tests = uncheckedInputs(preparing);
  if (problem.spec === null || programs.validators.length === 0) return yield* tests;
  // The spec may allow more than a validator does. The tests that are left keep their names.
  const key = keyOf("valid", validatorsKey(problem));
  const check = ({ input }: GeneratedInput) =>
    checkInput(judge, programs, input, { fitsSpec: true }).catch((error: unknown) => {
      if (error instanceof UsageError) return { rejected: null, skipped: [error.message] };
      throw error;
    });
  const isSure = ({ rejected, skipped }: Awaited<ReturnType<typeof check>>) =>
    !rejected && skipped.length === 0;
  const checked = await mapConcurrently(judge, tests, async (test) => ({
    test,
    ...(await judge.store.memo([key, test.input.hash], () => check(test), isSure)),
  }));
  for (const reason of new Set(checked.flatMap(({ skipped }) => skipped)))
    note(preparing, `the generated tests were not checked by the input validator ${reason}`);
  const invalid = checked.filter(({ rejected }) => rejected);
  if (invalid.length > 0) {
    const message = `${problem.spec}: allows inputs that a validator rejects, so test ${firstOf(invalid.map(({ test }) => test.name))} is left out (${invalid[0]?.rejected}); give both the same bounds`;
    note(preparing, message);
  }
  for (const { test, rejected } of checked) if (!rejected) yield test;
}

/** As `generatedInputs`, with those that the spec allows and a validator may not. */
export async function* uncheckedInputs(preparing: Preparing): AsyncGenerator<GeneratedInput> {
  const { judge, problem } = preparing;
  const seed = suiteSeed(problem);
  const spec = await specOf(problem);
  if (spec) yield* fromSpec(preparing, spec);
  for (const generator of problem.generators) {
    const group = parse(generator.path).name;
    const count = problem.groups[group]?.tests ?? TESTS_PER_GENERATOR;
    const name = [await judge.builder.keyOf(generator), generator.args, spec?.key ?? validatorsKey(problem)];
    const inputs = await judge.store.memo(["generated", name, seed, count], () =>
      fromProgram(preparing, generator, count),
    );
    yield* inputs.map((input, at) => ({ name: `${group}/${String(at + 1).padStart(2, "0")}`, group, input }));
    if (inputs.length === 1 && count > 1) {
      const message = `${generator.path}: printed the same input for every seed; it should read its first argument`;
      note(preparing, message);
    }
  }
}

/** Cached as by `store.memo`, but each input is given as soon as it is made. */
async function* fromSpec({ judge: { store }, problem }: Preparing, spec: LoadedSpec) {
  const [seed, hasPrograms] = [suiteSeed(problem), problem.generators.length > 0];
  const counts = Object.fromEntries(Object.entries(problem.groups).map(([name, { tests }]) => [name, tests]));
  const key = keyOf("inputs", codeKey(), spec.key, seed, counts, hasPrograms);
  const known = store.recall<GeneratedInput[]>(key);
  if (known) return yield* known;
  const made: GeneratedInput[] = [];
  try {
    for (const { name, group, input } of generateSuite(spec, seed, counts)) {
      made.push({ name, group, input: store.put(input) });
      yield* made.slice(-1);
      // Generating holds Node's thread; let finished runs be collected and new ones start.
      await nextTurn();
    }
  } catch (error) {
    // A promise that random draws never meet is what generator programs are for; the spec then only validates.
    if (!(error instanceof UnsatisfiedSpec && hasPrograms)) throw error;
  }
  store.remember(key, made);
}

/** Its distinct inputs. */
async function fromProgram({ judge, problem }: Preparing, generator: NamedSource, count: number) {
  // Generators commonly read their seed as a 32-bit int.
  const firstSeed = (suiteSeed(problem) % 2_000_000) * 1000 + 1;
  const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
  // Where there is a spec, `generatedInputs` asks the validators.
  const checkedBy = { ...problem, validators: problem.spec === null ? withoutScripts(problem) : [] };
  const inputs = await mapConcurrently(judge, seeds, async (seed) => {
    const input = await runGenerator(judge, generator, seed);
    const fault = (await checkInput(judge, checkedBy, input)).rejected;
    if (!fault) return judge.store.put(input);
    throw new UsageError(
      `${generator.path}: given the seed ${seed}, the generator printed an invalid input: ${fault}. Fix the generator or the bounds`,
    );
  });
  return [...new Map(inputs.map((input) => [input.hash, input])).values()];
}
