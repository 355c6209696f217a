// Decides how a language builds a source for a target, or refuses to.

import { JudgeError } from "../../errors.js";
import type { CodeStep } from "../calls/protocol.js";
import type { FaultTool } from "../faults.js";
import type { Language } from "../language.js";
import type { Plan, Toolchain } from "../recipe.js";
import type { Source, SourceFile } from "../source.js";
import { type Starter, withStarter } from "../starter/starter.js";
import type { UnitFile } from "../unit/unit-file.js";
import { withUnitTests } from "../unit/with-unit-tests.js";
import { withIncluded } from "./included.js";
import { builtByMake } from "./make.js";

/** What a language is asked to build. */
export type Target =
  /** With `make`, it is the file of that name, which the source's Makefile builds. */
  | { kind: "program"; make?: string }
  /** A program that follows calls/protocol.ts: for any plain calls, or for one test's code. `implicit` gives it LeetCode's imports. */
  | { kind: "calls"; code?: CodeStep; implicit?: boolean }
  /** A program that follows unit/protocol.ts, in the language of this file. */
  | { kind: "unit"; file: UnitFile };

export interface BuildOptions {
  /** A whole program by default. */
  target?: Target;
  /** The source is laid over it. */
  starter?: Starter;
  /** Added to the source's files, replacing those of the same name. */
  include?: SourceFile[];
  /** Allow beginners' habits, such as `void main`. */
  habits?: boolean;
  /** C and C++: stop at the first bad access, and name its line. */
  sanitize?: boolean;
  /** C and C++: a leak or a memory error ends it. */
  checksMemory?: boolean;
  /** C and C++: build and run it under a tool for undefined behaviour, and not by its Makefile. */
  tool?: FaultTool;
}

/** Throws JudgeError if the language, as verdict.yaml has set it, cannot build the target. */
export function planFor(
  given: Source,
  options: BuildOptions,
  language: Language,
  toolchain: Toolchain,
): Plan {
  const { native, program } = language;
  const { habits, tool, checksMemory, starter } = options;
  const whole = starter ? withStarter(given, starter, language) : given;
  const source =
    habits && native ? { ...whole, files: native.withHabits(whole.files, program.flags) } : whole;
  const plan = withTarget(source, options, language, toolchain);
  if (language.extra?.isNeededBy(plan.source.files)) return language.extra.addTo(plan, toolchain);
  if (native && tool) return { ...plan, recipe: native.faultFinder.under(tool, plan.recipe) };
  if (native && checksMemory) return { ...plan, recipe: native.memoryChecks.around(plan.recipe) };
  return plan;
}

function withTarget(given: Source, options: BuildOptions, language: Language, toolchain: Toolchain): Plan {
  const { target = { kind: "program" }, include = [], tool, checksMemory } = options;
  const { native, program, calls } = language;
  const debugFlags = (given.debug && native?.debugFlags) || [];
  const recipe = { ...program, flags: [...program.flags, ...debugFlags] };
  switch (target.kind) {
    case "program": {
      const plan = { source: withIncluded(given, include, language, toolchain, true), recipe };
      if (!target.make || (native && tool)) return plan;
      return builtByMake(plan, target.make, native, checksMemory);
    }
    case "calls": {
      if (!calls) throw new JudgeError(`the tests call functions, which cannot be done in ${language.name}`);
      refuseOtherTools("calls", given.language, language);
      const apart = { ...given, files: native?.withOneMain(given.files) ?? given.files };
      const source = withIncluded(apart, include, language, toolchain, false);
      const {
        files = [],
        start,
        compile = recipe.compile,
      } = calls.withHarness(recipe, source, target.code, target.implicit);
      return {
        source: { ...source, files: [...source.files, ...files] },
        recipe: {
          ...recipe,
          start,
          compile: (context) => (context.isSelfTest ? recipe.compile : compile)(context),
        },
      };
    }
    case "unit":
      refuseOtherTools("unit tests", given.language, language);
      return withUnitTests(given, target.file, options, language, toolchain);
  }
}

/** Such a command would build or start the submission without our harness, and every test would fail. */
function refuseOtherTools(tests: string, key: string, { setting = {}, tools }: Language): void {
  const name = (["compile", "run"] as const).find(
    (each) => setting[each] && !tools.takesHarness?.({ [each]: setting[each] }),
  );
  if (!name) return;
  throw new JudgeError(
    `${tests} cannot be added to the command in languages.${key}.${name} of verdict.yaml; remove it, and set command and flags instead`,
  );
}
