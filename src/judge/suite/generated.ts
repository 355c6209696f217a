// The tests that the spec and the generator programs make.
import { setImmediate as nextTurn } from "node:timers/promises";
import { UsageError } from "../../errors.js";
import { UnsatisfiedSpec } from "../../input/generate/draw/draw.js";
import { generateSuite } from "../../input/generate/suite.js";
import type { InputValidator, Problem } from "../../problem/problem.js";
import { groupFedBy, subtasksOf, withinGroup } from "../../problem/subtasks.js";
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
/** A subtask with few tests needs its largest most. */
const SHARING_ORDER = ["largest", "small", "edge", "medium"];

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
  yield* specInputs(preparing);
  const made = new Map<string | undefined, number>();
  for (const generator of problem.generators) {
    const group = groupFedBy(generator);
    const within = { ...preparing, problem: withinGroup(problem, group) };
    const spec = await specOf(within.problem);
    const count = problem.groups[group]?.tests ?? TESTS_PER_GENERATOR;
    const name = [await judge.builder.keyOf(generator), generator.args, spec?.key ?? validatorsKey(problem)];
    const inputs = await judge.store.memo(["generated", name, seed, count], () =>
      fromProgram(within, generator, count),
    );
    // The generators that a group names number its tests together.
    const before = generator.group ? (made.get(group) ?? 0) : 0;
    made.set(generator.group, before + inputs.length);
    const numberOf = (at: number): string => String(before + at + 1).padStart(2, "0");
    yield* inputs.map((input, at) => ({ name: `${group}/${numberOf(at)}`, group, input }));
    if (inputs.length === 1 && count > 1) {
      const message = `${generator.path}: printed the same input for every seed; it should read its first argument`;
      note(preparing, message);
    }
  }
}

/** A subtask has the tests of all the usual groups, under its bounds. */
async function* specInputs(preparing: Preparing): AsyncGenerator<GeneratedInput> {
  const { problem } = preparing;
  const { groups, generators } = problem;
  for (const group of subtasksOf(problem)) {
    const tests = groups[group]?.tests;
    const shares =
      tests === undefined ? [] : SHARING_ORDER.map((kind, at) => [kind, Math.ceil((tests - at) / 4)]);
    const hasPrograms = generators.some((generator) => groupFedBy(generator) === group);
    const within = { ...preparing, problem: withinGroup(problem, group) };
    for await (const { name, input } of fromSpec(within, Object.fromEntries(shares), hasPrograms))
      yield { name: `${group}/${name.replace("/", "-")}`, group, input };
  }
  const counts = Object.entries(groups).map(([name, { tests, max }]) => [name, max ? 0 : tests]);
  yield* fromSpec(preparing, Object.fromEntries(counts), generators.length > 0);
}

/** Cached as by `store.memo`, but each input is given as soon as it is made. */
async function* fromSpec(
  { judge: { store }, problem }: Preparing,
  counts: Record<string, number | undefined>,
  hasPrograms: boolean,
) {
  const [spec, seed] = [await specOf(problem), suiteSeed(problem)];
  if (!spec) return;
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
