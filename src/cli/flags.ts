import { availableParallelism } from "node:os";
import type { Options } from "yargs";
import { UsageError } from "../errors.js";
import type { Settings } from "../problem/problem.js";

const SETTINGS = "Problem settings (each beats verdict.yaml):";

export const jsonFlag = {
  json: { type: "boolean", describe: "Print one JSON document and nothing else" },
} as const satisfies Record<string, Options>;

export const jobsFlag = {
  jobs: {
    ...numberFlag("jobs", "a whole number from 1 to 1024", (n) => Number.isInteger(n) && n >= 1 && n <= 1024),
    describe: "Programs to run at once",
    defaultDescription: `the ${availableParallelism()} cores here`,
  },
} as const satisfies Record<string, Options>;

export const settingFlags = {
  seed: {
    ...numberFlag("seed", "a whole number from 0", (n) => Number.isSafeInteger(n) && n >= 0),
    describe: "The same seed gives the same tests",
    group: SETTINGS,
  },
  "time-limit": {
    ...numberFlag("time-limit", "CPU seconds up to 3600, as 1.5", (n) => n >= 0.001 && n <= 3600),
    describe: "CPU seconds for each run",
    group: SETTINGS,
  },
  "memory-limit": {
    ...numberFlag("memory-limit", "whole MiB, as 256", (n) => Number.isInteger(n) && n >= 1 && n <= 2 ** 20),
    describe: "MiB for each run",
    group: SETTINGS,
  },
  ref: { ...textFlag("The reference solution"), group: SETTINGS },
  input: { ...textFlag("The input spec, an input.ts"), group: SETTINGS },
  gen: {
    type: "string",
    array: true,
    nargs: 1,
    describe: "A generator, run with a seed as its argument; may be repeated",
    group: SETTINGS,
  },
  checker: { ...textFlag("A program that judges the output"), group: SETTINGS },
  "checker-style": { ...choiceFlag("The checker's convention", ["kattis", "testlib"]), group: SETTINGS },
  compare: {
    ...choiceFlag("How outputs are compared", ["tokens", "lines", "exact", "numbers"]),
    group: SETTINGS,
  },
  tolerance: {
    ...numberFlag("tolerance", "a number from 0, as 1e-6", (n) => n >= 0),
    describe: "Absolute or relative error allowed in numbers",
    group: SETTINGS,
  },
  pattern: { ...textFlag("Compare only what this regular expression captures"), group: SETTINGS },
} as const satisfies Record<string, Options>;

/** The settings among a command's parsed flags. */
export function settingsOf(flags: Settings): Settings {
  const { seed, timeLimit, memoryLimit, ref, input, gen, checker, checkerStyle } = flags;
  const { compare, tolerance, pattern, scoring } = flags;
  return {
    ...{ seed, timeLimit, memoryLimit, ref, input, gen, checker, checkerStyle },
    ...{ compare, tolerance, pattern, scoring },
  };
}

/** Values arrive as typed. No `type` is given, since --help would label even numbers "[string]". */
interface Flag<Value> {
  requiresArg: true;
  coerce: (given: string | string[]) => Value;
}

export function textFlag(describe: string): Flag<string> & { describe: string } {
  return { requiresArg: true, describe, coerce: last };
}

export function choiceFlag<const Choice extends string>(
  describe: string,
  choices: readonly Choice[],
): Flag<Choice> & { describe: string; choices: readonly Choice[] } {
  // yargs checks the value against `choices` after this.
  return { ...textFlag(describe), choices, coerce: (given) => last(given).toLowerCase() as Choice };
}

/** Read as text, so that the error can quote what was typed. */
export function numberFlag(name: string, expected: string, allows: (value: number) => boolean): Flag<number> {
  const coerce = (given: string | string[]): number => {
    const text = last(given);
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (Number.isFinite(value) && allows(value)) return value;
    throw new UsageError(`--${name} is "${text}"; write ${expected}`);
  };
  return { requiresArg: true, coerce };
}

// A repeated flag means its last value, so that an alias can be overridden.
function last(given: string | string[]): string {
  return String([given].flat().at(-1));
}
