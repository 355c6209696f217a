// Exports a problem as an ICPC (Kattis) package.
import { UsageError } from "../../errors.js";
import type { ProblemLimits } from "../../program/program.js";
import { counted } from "../../text.js";
import type { Group, Problem } from "../problem.js";
import { startOf, type Test } from "../test.js";
import { aboutFiles } from "./about.js";
import { dataFiles } from "./data.js";
import type { PackageFile } from "./package-files.js";
import { checkerMentions, flatGroups } from "./scoring.js";
import { submissionFiles } from "./submissions.js";
import { inputValidators, outputValidator } from "./validators.js";

/** Refuses a suite with a test that is more than a run with arguments and files, checked by its output. */
export function requirePlainTests({ folder, starter }: Problem, tests: Test[]): void {
  if (starter)
    throw new UsageError(
      `${folder}: has a starter, which a Kattis package cannot hold; export --to gradescope`,
    );
  for (const { name, given, expected } of tests) {
    if (given.kind === "named-files") {
      throw new UsageError(
        `${folder}: its solutions read or write named files, which a package cannot ask for; make them use standard input and output`,
      );
    }
    if (expected.kind === "output" && startOf(given).stdin === undefined) continue;
    const run = "checks an exit code, standard error or written files, or takes its arguments from the spec";
    const what = {
      calls: "makes calls",
      unit: "is a unit test",
      command: "is a test command's",
      run,
      dialogue: run,
    }[given.kind];
    throw new UsageError(
      `${folder}: test ${name} ${what}, which a Kattis package cannot hold; remove such tests, or export --to gradescope`,
    );
  }
}

/** A 2025-09 package that judges as the problem does. What it cannot carry is refused or, if harmless, noted. */
export async function kattisPackage(
  problem: Problem & { folder: string },
  { rules, tests, root }: { rules: { limits: ProblemLimits }; tests: Test[]; root: Group },
  note: (message: string) => void,
): Promise<PackageFile[]> {
  if (problem.codeRules) {
    throw new UsageError(
      `${problem.folder}: sets forbid or require, which a package cannot hold; remove them, or export --to gradescope`,
    );
  }
  const groups = problem.scoring === "all-or-nothing" ? null : flatGroups(problem, root, note);
  if (!groups && checkerMentions(problem, /score(_multiplier)?\.txt/)) {
    throw new UsageError(
      `${problem.folder}: the checker gives scores, which a pass-fail package forbids; export with --scoring tests`,
    );
  }
  const validator = await outputValidator(problem.checking, tests);
  for (const message of leftBehind(problem)) note(message);
  return [
    ...aboutFiles(problem, rules.limits, groups !== null),
    ...(await inputValidators(problem)),
    ...validator.files,
    ...submissionFiles(problem, note),
    ...dataFiles(problem, tests, groups, validator),
  ];
}

function* leftBehind({ languages, checking, validatorTests }: Problem): Generator<string> {
  const changed = Object.keys(languages);
  if (changed.length > 0)
    yield `A package has no language settings, so those for ${changed.join(", ")} are left out`;
  if (checking.kind === "compare" && (checking.rules.mode === "numbers" || checking.rules.pattern !== null)) {
    yield "On another judge, the prompt of Python's input() is part of the output, like any other prompt, and so are the digits of a banner";
  }
  if (validatorTests.length > 0)
    yield `Left out: ${counted(validatorTests.length, "case")} for testing the validators`;
}
