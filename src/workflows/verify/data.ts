// Checks a problem's inputs with its validators, and its answers with its checker.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../cached.js";
import { reasonOf } from "../../check/reason.js";
import { JudgeError, UsageError } from "../../errors.js";
import { unreachedBounds } from "../../input/parse/bounds.js";
import { type Case, checkOutput } from "../../judge/checking.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import { graderFor } from "../../judge/graders/graders.js";
import { buildOwn } from "../../judge/problem-programs.js";
import { uncheckedInputs } from "../../judge/suite/generated.js";
import type { Suite } from "../../judge/types.js";
import { checkInput, specOf } from "../../judge/validity/is-valid.js";
import type { Problem, StoredTest, ValidatorArgs } from "../../problem/problem.js";
import { isDialogue } from "../../problem/test.js";
import { type FileData, keyOf, readAll } from "../../store/data.js";
import { counted } from "../../text.js";
import type { Verifying } from "./findings.js";

type Input = Pick<StoredTest, "name" | "input"> & { validatorArgs?: ValidatorArgs };

/** How many faults are listed: one mistake often affects hundreds of tests. */
const LISTED = 10;

/** Has the spec and every input validator read every input. Returns the spec's bounds that no test reaches. */
export async function checkInputs(verifying: Verifying): Promise<string[]> {
  const { judge, problem, findings, onProgress } = verifying;
  const spec = await specOf(problem);
  const tests: Input[] = problem.tests.filter(({ written }) => !written);
  for await (const test of uncheckedInputs(verifying)) tests.push(test);

  const rejectionOf = await inputChecker(verifying);
  const all = [...tests, ...problem.validatorTests.filter(({ anyInput }) => !anyInput)];
  let done = 0;
  const faults = await mapConcurrently(judge, all, async (test) => {
    const rejection = await rejectionOf(test);
    onProgress({ kind: "step", stage: "Validating inputs", done: ++done, total: all.length });
    if (!("kind" in test && test.kind === "invalid_input"))
      return rejection ? [`test ${test.name}: invalid input: ${rejection}`] : [];
    return rejection === null ? [`test ${test.name}: should be invalid, but every validator accepts it`] : [];
  });
  findings.faults.push(...limitMessages(faults.flat()));
  return spec ? unreachedBounds(spec, contentsOf(tests.map(({ input }) => input))) : [];
}

/** Gives the checker each stored answer as an output, and the package's own valid and invalid outputs. */
export async function checkAnswers({ judge, problem, findings }: Verifying, suite: Suite): Promise<void> {
  const { checking } = problem;
  if (isDialogue(checking)) return;
  const judged = async (test: Case, output: FileData) => {
    try {
      const decision = await checkOutput(judge, checking, test, output);
      return { accepted: decision.verdict === "AC", reason: reasonOf(decision) };
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      return { accepted: null, reason: error.message };
    }
  };

  const stored = suite.tests.filter(
    (test) => ["sample", "stored"].includes(test.origin) && graderFor(checking, test).answerIsOutput,
  );
  const [shown, hidden]: [string[], string[]] = [[], []];
  const results = await mapConcurrently(judge, stored, (test) => judged(test, test.answer));
  for (const [at, { name, origin }] of stored.entries()) {
    const { accepted, reason } = results[at] ?? {};
    if (accepted) continue;
    const message = `test ${name}: its answer is not accepted as an output: ${reason}`;
    // The format lets an answer file hold anything that its checker reads. That is a fault only if solvers see it.
    if (origin !== "sample") hidden.push(message);
    else if (!hasOwnOutput(problem, name)) shown.push(message);
  }
  findings.faults.push(...limitMessages(shown));
  findings.warnings.push(...limitMessages(hidden, 1));

  const faults = await mapConcurrently(judge, problem.validatorTests, async (test) => {
    const { name, kind, answer, output, ...question } = test;
    if (kind.endsWith("_input")) return [];
    if (!answer || !output) return [`test ${name}: needs both a .ans and a .out file`];
    const { accepted, reason } = await judged({ ...question, answer }, output);
    if (accepted === (kind === "valid_output")) return [];
    return [
      `test ${name}: its output ${accepted ? "should be rejected, but is accepted" : `is not judged as its folder says: ${reason}`}`,
    ];
  });
  findings.faults.push(...limitMessages(faults.flat()));
}

/** Gives why an input is invalid: null if it is valid, undefined if nothing checks it. Equal inputs are checked once. */
async function inputChecker({ judge, problem, findings: { faults, warnings } }: Verifying) {
  const built = await mapConcurrently(judge, problem.validators, async (validator) => {
    try {
      if (validator.kind === "program") await buildOwn(judge, validator.source, "input validator");
    } catch (error) {
      if (!(error instanceof UsageError)) return [validator];
      faults.push(error.message);
      return [];
    }
    return [validator];
  });
  const usable = { ...problem, validators: built.flat() };
  const isUnchecked = problem.spec === null && problem.validators.length === 0;
  if (isUnchecked && !problem.tests.every(({ written }) => written))
    warnings.push("the inputs are unchecked; add an input.ts or an input validator");

  const validate = async (input: FileData, args: Input["validatorArgs"]) => {
    const { rejected, checked, skipped, broken } = await checkInput(judge, usable, input, { args });
    if (broken) faults.push(broken);
    for (const reason of skipped) warnings.push(`skipped the input validator ${reason}`);
    return checked ? rejected : undefined;
  };
  const known = new Map<string, ReturnType<typeof validate>>();
  return ({ input, validatorArgs }: Input) => {
    const blob = judge.store.put(input);
    return cached(known, keyOf(blob.hash, validatorArgs), () => validate(blob, validatorArgs));
  };
}

/** By name, as a test that was converted or is a link has its input elsewhere. */
function hasOwnOutput({ folder }: Problem, name: string): boolean {
  const has = (ending: string): boolean => existsSync(join(folder ?? "", "data", name + ending));
  return has(".ans.statement") || (has(".out") && has(".ans"));
}

function* contentsOf(files: FileData[]): Iterable<Buffer> {
  for (const file of files) yield readAll(file);
}

function limitMessages(messages: string[], most = LISTED): string[] {
  if (messages.length <= most) return messages;
  const more = ` (and ${counted(messages.length - most, "more test")})`;
  return [...messages.slice(0, most - 1), messages[most - 1] + more];
}
