// Builds a submission together with the files and harness that the problem adds.

import type { Given } from "../problem/test.js";
import { PLAIN_TEST } from "../problem/test.js";
import type { BuildOptions } from "../program/build/builder.js";
import { compileError } from "../program/build/compiler-output.js";
import { stepsToSend } from "../program/calls/call-support.js";
import { hasMakefile } from "../program/identify/made.js";
import type { Build } from "../program/program.js";
import { isPartOf, type Source } from "../program/source.js";
import { withoutTestSource } from "../program/unit/compile-errors.js";
import type { UnitFile } from "../program/unit/unit-file.js";
import { frameworkOf } from "../program/unit/with-unit-tests.js";
import type { Hash } from "../store/data.js";
import type { Judge } from "./judge.js";
import type { Rules } from "./types.js";

/** Builds a submission, or the reference, for tests that give it this, and with what the problem adds to each. */
export function buildSubmission(
  judge: Judge,
  rules: Rules,
  source: Source,
  given: Given = PLAIN_TEST.given,
  { sanitize, tool }: Pick<BuildOptions, "sanitize" | "tool"> = {},
): Promise<Build> {
  const unit = given.kind === "unit" && rules.unitFiles?.[given.file];
  if (unit)
    return buildWithUnitTests(judge, source, unit, {
      ...additions(rules, source),
      sanitize,
      tool,
      project: {},
    });
  const harness = harnessFor(judge, source, given);
  return judge.builder.build(source, { ...additions(rules, source, !harness), sanitize, tool, harness });
}

async function buildWithUnitTests(
  { builder }: Judge,
  source: Source,
  unit: UnitFile,
  options: BuildOptions,
): Promise<Build> {
  const framework = frameworkOf(unit, builder.languages);
  const language = builder.languages[unit.language];
  if (language && !source.files.some(({ path }) => isPartOf(language, path)))
    return compileError(`error: the tests are in ${language.name}; hand in ${language.name}`);
  const build = await builder.build(source, { ...options, unit });
  return build.kind === "built" || !framework.explainErrors
    ? build
    : withoutTestSource(build.output, unit, framework);
}

/** Tests for which this is equal share a build. */
export function harnessFor(judge: Judge, source: Source, given: Given): BuildOptions["harness"] {
  if (given.kind !== "calls") return undefined;
  const support = judge.builder.languages[source.language]?.calls;
  if (!support || support.evaluatesCode) return {};
  return { code: stepsToSend(support, given.steps).find((step) => step.kind === "code") };
}

/** The key of the program that `buildSubmission` would give, without building it. */
export function submissionKey(judge: Judge, rules: Rules, source: Source): Promise<Hash> {
  return judge.builder.keyOf(source, additions(rules, source));
}

function additions({ include, keyboard, project }: Rules, source: Source, isRun = true): BuildOptions {
  // A program that the teacher named by its path, such as the reference, needs no Makefile.
  const usesMake = isRun && (!("path" in source) || hasMakefile(source.files));
  return {
    include: include[source.language] ?? include.default,
    project: { ...project, make: usesMake ? project?.make : undefined },
    habits: keyboard,
  };
}
