// The flags that several commands share, and how a flag's text becomes its value.
import { availableParallelism } from "node:os";
import { UsageError } from "../errors.js";
import { choice, number, SETTING_LIST, type Setting } from "../problem/settings/settings.js";

/** What every command that loads a problem takes. */
export function problemFlags(command: string) {
  return { ...jobsFlag, ...jsonFlag, ...settingFlags(command) };
}

function settingFlags(command: string): Record<never, never> {
  const group = "Problem settings (each beats verdict.yaml):";
  const flags = SETTING_LIST.filter(({ commands }) => commands?.includes(command) ?? true).map((setting) => {
    const { key, describe, isList, takesSeveral } = setting;
    const flag = isList
      ? { type: "string", array: true, ...(!takesSeveral && { nargs: 1 }), describe }
      : flagOf(key, setting);
    return [key, { ...flag, group }];
  });
  return Object.fromEntries(flags);
}

export function pathArgument(describe: string) {
  return { type: "string", demandOption: true, describe } as const;
}

export const problemArgument = pathArgument("A problem's folder or zip");

export const jsonFlag = {
  json: { type: "boolean", describe: "Print one JSON document and nothing else" },
} as const;

const JOBS = { type: "integer", minimum: 1, maximum: 1024 } as const;
export const jobsFlag = {
  jobs: {
    ...flagOf("jobs", number("Programs to run at once", "a whole number from 1 to 1024", JOBS)),
    defaultDescription: `the ${availableParallelism()} cores here`,
  },
};

/** Values arrive as typed. No `type` is given, since --help would label even numbers "[string]". */
interface Flag<Value> {
  requiresArg: true;
  describe: string;
  coerce: (given: string | string[]) => Value;
}

export function textFlag(describe: string): Flag<string> {
  return { requiresArg: true, describe, coerce: last };
}

export function choiceFlag<const Choice extends string>(describe: string, choices: readonly Choice[]) {
  return flagOf("", choice(describe, choices));
}

export function flagOf<Value>(
  key: string,
  { describe, expected, read, json, isPath }: Setting<Value>,
): Flag<Value> {
  const choices = "enum" in json && json.enum;
  const coerce = (given: string | string[]): Value => {
    const [first, ...others] = new Set([given].flat());
    // The first program would be dropped in silence, and the user would take it to have been run.
    if (isPath && others.length > 0)
      throw new UsageError(`--${key} is given twice, as ${first} and ${others[0]}; it takes one path`);
    const value = read(last(given));
    // yargs refuses a value that is not among `choices` after this.
    if (value !== undefined || choices) return value ?? (last(given) as Value);
    throw new UsageError(`--${key} is "${last(given)}"; write ${expected}`);
  };
  return { requiresArg: true, describe, coerce, ...(choices && { choices }) };
}

// A repeated flag means its last value, so that an alias can be overridden.
function last(given: string | string[]): string {
  return String([given].flat().at(-1));
}
