import { OPERATORS } from "../../program/syntax-tree/operator-names.js";

const FOR_COURSES = ["grade", "verify", "export", "test"];

/**
 * The one list of settings. The flags, the keys of verdict.yaml and the library's options all follow from it,
 * so a new setting is one entry. It imports next to nothing, because --help loads it.
 */
export const SETTINGS = {
  seed: number("The same seed gives the same tests", "a whole number from 0", {
    type: "integer",
    minimum: 0,
  }),
  /** CPU seconds. */
  timeLimit: number("CPU seconds for each run", "it in seconds, as 1.5, up to 3600", {
    type: "number",
    minimum: 0.001,
    maximum: 3600,
  }),
  /** MiB. */
  memoryLimit: number("MiB for each run", "it in MiB, as 256", {
    type: "integer",
    minimum: 1,
    maximum: 2 ** 20,
  }),
  ref: path("The reference solution"),
  starter: { ...path("The folder that students were given"), commands: FOR_COURSES },
  files: list({
    ...text("A glob for the starter's files that students write; may be repeated", "globs, as [src/*.py]"),
    commands: FOR_COURSES,
  }),
  main: {
    ...text("The starter's file that starts the program", "its path, as src/main.c"),
    commands: FOR_COURSES,
  },
  starterTests: {
    ...choice("Whether the starter fails some test, or may pass them all, as in a refactoring task", [
      "fail",
      "pass",
    ]),
    commands: FOR_COURSES,
  },
  input: path("The input spec, an input.ts"),
  gen: list(path("A generator, run with a seed; or with arguments, as 'gen.py {seed} 10'. May be repeated")),
  include: {
    ...list(path("Folders that hold the solution's own headers or modules")),
    takesSeveral: true as const,
    commands: ["test", "stress"],
  },
  validator: path("A program that reads an input, and exits with 42 or 0 if it is valid"),
  checker: path("A program that judges the output"),
  interactor: path("A program that talks to the solution, and judges it"),
  checkerStyle: choice("The checker's or interactor's convention", ["kattis", "testlib"]),
  compare: choice("How outputs are compared", ["tokens", "lines", "exact", "numbers"]),
  letterCase: choice("Whether Yes passes for YES", ["ignore", "strict"]),
  tolerance: tolerance("Absolute or relative error allowed in numbers"),
  absoluteTolerance: tolerance("Absolute error allowed in numbers, as 0.01 for rounding"),
  relativeTolerance: tolerance("Error allowed in numbers, as a share of the right one"),
  pattern: text(
    "Compare only what this regular expression captures",
    "a regular expression in single quotes, as 'is (\\d+)'",
    isRegExp,
  ),
  make: text(
    "Build each hand-in with this target of its Makefile, and run that file",
    "the name of the program that the Makefile builds, as main",
    isTarget,
  ),
  memoryErrors: choice("Whether a leak or memory error in C or C++ fails the test", ["ignore", "fail"]),
  habits: choice("Whether beginners' habits, such as a closing Press Enter, may pass", ["allow", "strict"]),
  forbid: codeNames(
    "A library function, method, module, keyword or operator that may not be used; may be repeated",
  ),
  require: codeNames("One that must be used, or recursion; may be repeated"),
  scoring: {
    ...choice("How tests become a score", ["all-or-nothing", "groups", "tests"]),
    commands: ["grade", "export"],
  },
};

type ValueOf<S> = S extends Setting<infer Value> ? (S extends { isList: true } ? Value[] : Value) : never;

/** What flags, or a program that calls us, may set. Paths are relative to the current folder. */
export type Settings = { [Name in keyof typeof SETTINGS]?: ValueOf<(typeof SETTINGS)[Name]> };

export interface Setting<Value = string | number> {
  /** Its line in --help. */
  describe: string;
  /** The remedy for a bad value: it follows the word "write". */
  expected: string;
  /** One value, as typed or as YAML gives it. Undefined if it is not allowed. */
  read: (given: unknown) => Value | undefined;
  /** What an editor checks, as JSON Schema. */
  json: Range | { type: "string"; enum?: readonly string[] };
  isPath?: true;
  /** The flag may be repeated, and the key takes one value or a list. */
  isList?: true;
  /** One flag may be followed by several values. */
  takesSeveral?: true;
  /** The commands that have it as a flag. Default: all that take settings. */
  commands?: readonly string[];
}

/** Each setting with its `name` in the library, and its `key` as a flag and in verdict.yaml. */
export const SETTING_LIST = Object.entries<Setting>(SETTINGS).map(([name, setting]) => ({
  ...setting,
  name: name as keyof Settings,
  key: keyOfSetting(name),
}));

export function keyOfSetting(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Only the settings among `options`, with each path passed through `mapPath`. */
export function settingsOf(options: object, mapPath = (path: string) => path): Settings {
  const entries = SETTING_LIST.flatMap(({ name, isPath }) => {
    const value = (options as Settings)[name];
    if (value === undefined || !isPath) return value === undefined ? [] : [[name, value]];
    return [[name, Array.isArray(value) ? value.map((each) => mapPath(each)) : mapPath(String(value))]];
  });
  return Object.fromEntries(entries);
}

/** Settings as the flags that would give them: `["--time-limit", "2"]`. */
export function flagsOf(settings: Settings): [flag: string, value: string][] {
  return SETTING_LIST.flatMap(({ name, key }) =>
    [settings[name] ?? []].flat().map((value): [string, string] => [`--${key}`, String(value)]),
  );
}

type Range = { type: "integer" | "number"; minimum: number; maximum?: number };

export function number(describe: string, expected: string, json: Range): Setting<number> {
  const read = (given: unknown): number | undefined => {
    const n = typeof given === "string" && given.trim() !== "" ? Number(given) : given;
    const isOfType = json.type === "integer" ? Number.isSafeInteger : Number.isFinite;
    return typeof n === "number" && isOfType(n) && n >= json.minimum && n <= (json.maximum ?? n)
      ? n
      : undefined;
  };
  return { describe, expected, read, json };
}

export function choice<const Choice extends string>(
  describe: string,
  choices: readonly Choice[],
): Setting<Choice> {
  const read = (given: unknown) => choices.find((choice) => choice === String(given).toLowerCase());
  return {
    describe,
    expected: `one of ${choices.join(", ")}`,
    read,
    json: { type: "string", enum: choices },
  };
}

export function text(describe: string, expected: string, allows = (_: string) => true): Setting<string> {
  const read = (given: unknown) => (typeof given === "string" && given && allows(given) ? given : undefined);
  return { describe, expected, read, json: { type: "string" } };
}

function path(describe: string): Setting<string> {
  return { ...text(describe, "the path of a file"), isPath: true };
}

function tolerance(describe: string): Setting<number> {
  return number(describe, "a number from 0, as 1e-6", { type: "number", minimum: 0 });
}

function codeNames(describe: string): Setting<string> & { isList: true } {
  const name = String.raw`[<.]?[\p{L}_$][\p{L}\p{N}_$.:/+*-]*(>|\(\))?`;
  const isNames = (given: string) =>
    given.split(/, */).every((each) => OPERATORS.has(each) || new RegExp(`^${name}$`, "u").test(each));
  const setting = text(
    describe,
    'names, as [sorted, numpy, while], or operators in quotes, as ["+", "?:"]',
    isNames,
  );
  return list({ ...setting, commands: FOR_COURSES });
}

function list<Value>(setting: Setting<Value>): Setting<Value> & { isList: true } {
  return { ...setting, isList: true };
}

/** A path inside the hand-in, which make takes for neither a flag nor a variable. */
function isTarget(name: string): boolean {
  return name.split("/").every((part) => /^[\p{L}\p{N}_][\p{L}\p{N}_.+-]*$/u.test(part));
}

function isRegExp(pattern: string): boolean {
  try {
    return new RegExp(pattern) instanceof RegExp;
  } catch {
    return false;
  }
}
