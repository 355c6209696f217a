// Builds a submission together with the files and harness that the problem adds.

import { type Given, PLAIN_TEST } from "../problem/test.js";
import type { Builder } from "../program/build/builder.js";
import { compileError } from "../program/build/compiler-output.js";
import type { BuildOptions, Target } from "../program/build/target.js";
import { stepsToSend } from "../program/calls/call-support.js";
import type { Step } from "../program/calls/protocol.js";
import { hasMakefile } from "../program/identify/made.js";
import type { Build } from "../program/program.js";
import { isPartOf, type Source } from "../program/source.js";
import { starterKey } from "../program/starter/starter.js";
import { withoutTestSource } from "../program/unit/compile-errors.js";
import { frameworkOf } from "../program/unit/with-unit-tests.js";
import { type Hash, keyOf } from "../store/data.js";
import { commandProgram, toolsOf } from "./graders/command/program.js";
import type { Judge } from "./judge.js";
import type { Rules } from "./types.js";

/** Builds a submission, or the reference, for tests that give it this, and with what the problem adds to each. */
export async function buildSubmission(
  judge: Judge,
  rules: Rules,
  source: Source,
  given: Given = PLAIN_TEST.given,
  checks: Pick<BuildOptions, "sanitize" | "tool"> = {},
): Promise<Build> {
  const command = given.kind === "command" && rules.commands?.[given.command];
  if (command) return { kind: "built", program: await commandProgram(judge, rules, source, command) };
  const { builder } = judge;
  const options = { ...optionsFor(builder, rules, source, given), ...checks };
  if (options.target.kind !== "unit") return builder.build(source, options);
  const { file } = options.target;
  const framework = frameworkOf(file, builder.languages);
  const language = builder.languages[file.language];
  if (language && !rules.starter && !source.files.some(({ path }) => isPartOf(language, path)))
    return compileError(`error: the tests are in ${language.name}; hand in ${language.name}`);
  const build = await builder.build(source, options);
  return build.kind === "built" || !framework.explainErrors
    ? build
    : withoutTestSource(build.output, file, framework);
}

/** Tests for which this is equal share a build. */
export function targetKey({ builder }: Judge, source: Source, given: Given): Hash {
  return keyOf(
    given.kind === "calls" && callsTarget(builder, source, given.steps),
    given.kind === "unit" && given.file,
    given.kind === "command" && given.command,
  );
}

/** The key of the whole program, without building it. */
export async function submissionKey(judge: Judge, rules: Rules, source: Source): Promise<Hash> {
  const key = await judge.builder.keyOf(source, optionsFor(judge.builder, rules, source, PLAIN_TEST.given));
  return rules.starter
    ? keyOf(key, starterKey(rules.starter), rules.commands && (await toolsOf(judge)).key)
    : key;
}

function targetFor(
  builder: Builder,
  { unitFiles, project, starter }: Rules,
  source: Source,
  given: Given,
): Target {
  const file = given.kind === "unit" && unitFiles?.[given.file];
  if (file) return { kind: "unit", file };
  if (given.kind === "calls") return callsTarget(builder, source, given.steps);
  // A program that the teacher named by its path, such as the reference, needs no Makefile.
  const usesMake = !("path" in source) || !!starter || hasMakefile(source.files);
  return { kind: "program", make: usesMake ? project?.make : undefined };
}

function callsTarget({ languages }: Builder, source: Source, steps: readonly Step[]): Target {
  const support = languages[source.language]?.calls;
  const target = {
    kind: "calls",
    ...(steps.some(({ implicit }) => implicit) && { implicit: true }),
  } as const;
  if (!support || support.evaluatesCode) return target;
  return { ...target, code: stepsToSend(support, steps).find((step) => step.kind === "code") };
}

function optionsFor(builder: Builder, rules: Rules, source: Source, given: Given) {
  const { include, keyboard, project, starter } = rules;
  const target = targetFor(builder, rules, source, given);
  const checksMemory = target.kind !== "unit" && project?.checksMemory;
  return {
    target,
    include: include[source.language] ?? include.default,
    habits: keyboard,
    checksMemory,
    starter,
  };
}
