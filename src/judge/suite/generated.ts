// The tests that the spec and the generator programs make.
import { parse } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { UsageError } from "../../errors.js";
import { UnsatisfiedSpec } from "../../input/generate/draw/draw.js";
import { generateSuite } from "../../input/generate/suite.js";
import type { InputValidator, Problem } from "../../problem/problem.js";
import { firstOf } from "../../problem/test-files.js";
import type { NamedSource } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { codeKey } from "../../store/code-key.js";
import { type Blob, keyOf } from "../../store/data.js";
import { mapConcurrently } from "../concurrency.js";
import type { Judge } from "../judge.js";
import { runGenerator } from "../problem-programs.js";
import { checkInput, specOf } from "../validity/is-valid.js";
import { runValidators, validatorsKey } from "../validity/validators.js";
import { suiteSeed } from "./seed.js";

const TESTS_PER_GENERATOR = 10;

export interface GeneratedInput {
  name: string;
  group: string;
  input: Blob;
}

/** The valid inputs of the spec, then those of each generator program, each as soon as it is made. */
export async function* generatedInputs(
  judge: Judge,
  problem: Problem,
  onProgress: OnProgress,
): AsyncGenerator<GeneratedInput> {
  // A stored problem keeps its suite, so a .ctd script removes no test. It only warns.
  const scripts = { ...problem, validators: problem.validators.filter(({ kind }) => kind !== "program") };
  let isChecking = scripts.validators.length > 0;
  for await (const test of acceptedByPrograms(judge, problem, onProgress)) {
    const rejected = isChecking && (await runValidators(judge, scripts, test.input, {})).rejected;
    if (rejected) {
      const message = `test ${test.name} is graded, though a validator rejects it (${rejected}); run verify, and fix the bounds`;
      onProgress({ kind: "note", message });
      isChecking = false;
    }
    yield test;
  }
}

function withoutScripts(problem: Problem): InputValidator[] {
  return problem.validators.filter(({ kind }) => kind === "program");
}

async function* acceptedByPrograms(
  judge: Judge,
  problem: Problem,
  onProgress: OnProgress,
): AsyncGenerator<GeneratedInput> {
  const programs = { ...problem, validators: withoutScripts(problem) };
  const tests = uncheckedInputs(judge, problem, onProgress);
  if (problem.spec === null || programs.validators.length === 0) return yield* tests;
  // The spec may allow more than a validator does. The tests that are left keep their names.
  const note = (message: string): void => onProgress({ kind: "note", message });
  const key = keyOf("valid", validatorsKey(problem));
  const unchecked = new Set<string>();
  const check = async (test: GeneratedInput): Promise<{ test: GeneratedInput; rejected: string | null }> => {
    const { rejected, skipped } = await judge.store.memo(
      [key, test.input.hash],
      () =>
        checkInput(judge, programs, test.input, { fitsSpec: true }).catch((error: unknown) => {
          if (error instanceof UsageError) return { rejected: null, skipped: [error.message] };
          throw error;
        }),
      ({ rejected, skipped }) => !rejected && skipped.length === 0,
    );
    for (const reason of skipped) unchecked.add(reason);
    return { test, rejected };
  };
  const checked = await mapConcurrently(judge, tests, check);
  for (const reason of unchecked)
    note(`the generated tests were not checked by the input validator ${reason}`);
  const invalid = checked.filter(({ rejected }) => rejected);
  if (invalid.length > 0) {
    note(
      `${problem.spec}: allows inputs that a validator rejects, so test ${firstOf(invalid.map(({ test }) => test.name))} is left out (${invalid[0]?.rejected}); give both the same bounds`,
    );
  }
  for (const { test, rejected } of checked) if (!rejected) yield test;
}

/** As `generatedInputs`, with those that the spec allows and a validator may not. */
export async function* uncheckedInputs(
  judge: Judge,
  problem: Problem,
  onProgress: OnProgress,
): AsyncGenerator<GeneratedInput> {
  const seed = suiteSeed(problem);
  const spec = await specOf(problem);
  if (spec) {
    const counts = Object.fromEntries(
      Object.entries(problem.groups).map(([name, { tests }]) => [name, tests]),
    );
    yield* cached(judge, [spec.key, seed, counts, problem.generators.length > 0], async function* () {
      try {
        for (const { name, group, input } of generateSuite(spec, seed, counts)) {
          yield { name, group, input: judge.store.put(input) };
          // Generating holds Node's thread; let finished runs be collected and new ones start.
          await nextTurn();
        }
      } catch (error) {
        // A promise that random draws never meet is what generator programs are for; the spec then only validates.
        if (!(error instanceof UnsatisfiedSpec && problem.generators.length > 0)) throw error;
      }
    });
  }
  for (const generator of problem.generators) {
    const group = parse(generator.path).name;
    const count = problem.groups[group]?.tests ?? TESTS_PER_GENERATOR;
    const parts = [
      await judge.builder.keyOf(generator),
      spec?.key ?? validatorsKey(problem),
      seed,
      group,
      count,
      ...(generator.args ?? []),
    ];
    let distinct = 0;
    for await (const test of cached(judge, parts, () => fromProgram(judge, problem, generator, count))) {
      distinct++;
      yield test;
    }
    if (distinct === 1 && count > 1) {
      const message = `${generator.path}: printed the same input for every seed; it should read its first argument`;
      onProgress({ kind: "note", message });
    }
  }
}

async function* fromProgram(
  judge: Judge,
  problem: Problem,
  generator: NamedSource,
  count: number,
): AsyncGenerator<GeneratedInput> {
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
  const group = parse(generator.path).name;
  const distinct = [...new Map(inputs.map((input) => [input.hash, input])).values()];
  for (const [index, input] of distinct.entries()) {
    yield { name: `${group}/${String(index + 1).padStart(2, "0")}`, group, input };
  }
}

/** Like `store.memo`, but gives each input as soon as it is made. */
async function* cached(
  { store }: Judge,
  keyParts: unknown[],
  make: () => AsyncGenerator<GeneratedInput>,
): AsyncGenerator<GeneratedInput> {
  const key = keyOf("inputs", codeKey(), keyParts);
  const known = store.recall<GeneratedInput[]>(key);
  if (known) return yield* known;

  const made = [];
  for await (const test of make()) {
    made.push(test);
    yield test;
  }
  store.remember(key, made);
}
