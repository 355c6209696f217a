// Makes tests of inputs. Where the spec makes calls, or gives arguments or files, an input only holds their values.

import { UsageError } from "../../errors.js";
import { givenBy } from "../../input/parse/parse.js";
import type { LoadedSpec } from "../../input/spec/load.js";
import { withNames } from "../../problem/own-names.js";
import type { Problem } from "../../problem/problem.js";
import { asPlayed, type Given, PLAIN_TEST, type Question, type TestForm } from "../../problem/test.js";
import { type Data, readAll } from "../../store/data.js";
import { specOf } from "../validity/is-valid.js";

export interface TestMaker {
  /** What its tests are given, without an input's values. That is enough to build a program for them. */
  given: Given;
  on<Input extends Data>(input: Input): Question<Input>;
}

/** For tests that differ only in their input. */
export function makerOf({ given, expected }: TestForm): TestMaker {
  return { given, on: (input) => ({ input, given, expected }) };
}

/** A package may state its tolerance, or its checker's arguments, for its groups alone. New tests follow the last. */
export async function newTestMaker(problem: Problem): Promise<TestMaker> {
  const { given, expected } =
    problem.tests.findLast(({ sample, written }) => !sample && !written) ?? PLAIN_TEST;
  const kind = (await valuesSpecOf(problem)) ? "channels" : "output";
  const shared = given.kind === "named-files" ? given : PLAIN_TEST.given;
  return makerLike(problem, { given: shared, expected: { ...expected, kind } });
}

/** For tests like this one, on other inputs of the problem's. */
export async function makerLike(problem: Problem, { given, expected }: TestForm): Promise<TestMaker> {
  const { checking } = problem;
  const spec = await valuesSpecOf(problem);
  if (!spec) return makerOf({ given: asPlayed(checking, given), expected });
  const makesCalls = spec.destination === "calls";
  const names = makesCalls ? await problem.referenceNames() : null;
  const givenFor = (input: Data): Given => {
    const read = givenBy(spec, readAll(input));
    if (!read.ok)
      throw new UsageError(
        `${spec.path}: cannot read a test's values (${read.message}); fix the test or the spec`,
      );
    const files = Object.fromEntries(
      [...read.files].map(([name, printer]) => [name, printer.text().toString()]),
    );
    if (makesCalls) return { kind: "calls", steps: read.steps.map((step) => withNames(step, names)), files };
    return asPlayed(checking, { kind: "run", args: read.args ?? [], files, stdin: read.stdin.toString() });
  };
  // A build looks at the steps to see whether it gets LeetCode's imports.
  const steps = names?.implicit ? [withNames({ kind: "call", name: "", args: [] }, names)] : [];
  return {
    given: makesCalls ? { kind: "calls", steps, files: {} } : asPlayed(checking, PLAIN_TEST.given),
    on: (input) => ({ input, given: givenFor(input), expected }),
  };
}

/** The problem's spec, unless its inputs are what the program reads. */
export async function valuesSpecOf(problem: Problem): Promise<LoadedSpec | null> {
  const spec = await specOf(problem);
  return spec?.destination === "stdin" ? null : spec;
}
