import { UsageError } from "../../errors.js";
import { givenBy } from "../../input/parse/invocation.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { withNames } from "../../problem/own-names.js";
import type { Problem, TestOptions } from "../../problem/problem.js";
import type { DefinedNames } from "../../program/syntax-tree/signatures.js";
import { specOf } from "../validity/is-valid.js";

/** A package may state its tolerance, or its checker's arguments, for its groups alone. New tests follow the last. */
export async function optionsForNewTests(problem: Problem): Promise<TestOptions> {
  const { compare, checkerArgs, streams } =
    problem.tests.findLast(({ sample, written }) => !sample && !written)?.options ?? {};
  return {
    ...(compare && { compare }),
    ...(streams && { streams }),
    ...(checkerArgs && { checkerArgs }),
    ...(await specOptions(problem)),
  };
}

/** Where the spec makes calls, or gives arguments or files, a test's input only holds the values for them. */
export async function specOptions(problem: Problem): Promise<TestOptions> {
  const spec = await specOf(problem);
  if (!spec || spec.destination === "stdin") return {};
  const makesCalls = spec.destination === "calls";
  const names = makesCalls ? await problem.referenceNames() : null;
  return {
    ...(makesCalls ? { steps: [] } : { wholeRun: true }),
    ofInput: (input) => optionsOf(spec, input, makesCalls, names),
  };
}

function optionsOf(
  spec: NamedSpec,
  input: Buffer,
  makesCalls: boolean,
  names: DefinedNames | null,
): TestOptions {
  const given = givenBy(spec, input);
  if (!given.ok) {
    throw new UsageError(
      `${spec.path}: cannot read a test's values (${given.message}); fix the test or the spec`,
    );
  }
  const files = Object.fromEntries(
    [...given.files].map(([name, printer]) => [name, printer.text().toString()]),
  );
  if (makesCalls) return { steps: given.steps.map((step) => withNames(step, names)), files };
  return { args: given.args ?? [], files, stdin: given.stdin.toString() };
}
