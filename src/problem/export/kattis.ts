// Exports a problem as an ICPC (Kattis) package.
import { UsageError } from "../../errors.js";
import type { ProblemLimits } from "../../program/program.js";
import { counted } from "../../text.js";
import type { Group, Problem } from "../problem.js";
import { aboutFiles } from "./about.js";
import { dataFiles, type ExportedTest } from "./data.js";
import type { PackageFile } from "./package-files.js";
import { checkerMentions, flatGroups } from "./scoring.js";
import { submissionFiles } from "./submissions.js";
import { exportedOutputValidator, inputValidators } from "./validators.js";

interface Contents {
  problem: Problem & { folder: string };
  limits: ProblemLimits;
  /** In suite order. */
  tests: ExportedTest[];
  root: Group;
  /** The module that exports `compareOutputs`. */
  comparer: URL;
}

/** A 2025-09 package that judges as the problem does. What it cannot carry is refused or, if harmless, noted. */
export async function kattisPackage(
  { problem, limits, tests, root, comparer }: Contents,
  note: (message: string) => void,
): Promise<PackageFile[]> {
  if (tests.some(({ given }) => given.kind === "named-files")) {
    throw new UsageError(
      `${problem.folder}: its solutions read or write named files, which a package cannot ask for; make them use standard input and output`,
    );
  }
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
  const validator = await exportedOutputValidator(
    problem,
    tests.map(({ expected }) => expected),
    comparer,
  );
  for (const message of leftBehind(problem)) note(message);
  return [
    ...aboutFiles(problem, limits, groups !== null),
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
