// Reads and checks verdict.yaml.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import { UsageError } from "../../errors.js";
import type { LanguageSettings } from "../../program/program.js";
import type { GroupSetting } from "../problem.js";
import { checkShape, numeric, readConfigFile } from "./config-file.js";
import type { Part } from "./part.js";
import { SETTING_LIST, SETTINGS, type Setting, type Settings, settingsOf } from "./settings.js";

export interface VerdictYaml {
  path: string;
  /** Its paths lead from the current folder, as a flag's do. */
  settings: Settings;
  groups: Readonly<Record<string, GroupSetting & { gen?: string[] }>>;
  languages: LanguageSettings;
  parts: Part[];
}

export const SECONDS = schemaOf(SETTINGS.timeLimit);
export const MEBIBYTES = schemaOf(SETTINGS.memoryLimit);

const WORDS = z.array(z.union([z.string(), z.number()], { error: "write text" }).transform(String));

const GROUP = z
  .strictObject({
    weight: points(30).describe("What the group is worth"),
    tests: numeric(z.int({ error: "write a whole number from 0 to 10000" }).min(0).max(10_000)).describe(
      "How many tests to generate",
    ),
    max: z
      .record(z.string(), numeric(z.number({ error: "write a number, as 10" })), {
        error: "write the spec's fields with their bounds, as { n: 10 }",
      })
      .describe("Makes it a subtask: the most that these fields of the spec may be in its tests"),
    requires: oneOrList(WORDS).describe("Groups that must pass for it to earn anything"),
    gen: oneOrList(z.array(schemaOf(SETTINGS.gen))).describe("Its own generators, as gen.py {seed} 10"),
  })
  .partial();

const LANGUAGE = z
  .strictObject({
    command: z
      .string({ error: "write a program's name or path, as pypy3" })
      .min(1)
      .describe("Its compiler or runtime"),
    flags: WORDS.describe("In place of its default flags"),
    extensions: WORDS.describe("The endings of its source files, as [.go]"),
    compile: WORDS.describe("The command that builds a program, word by word"),
    run: WORDS.describe("The command that runs it, word by word"),
    "time-factor": numeric(
      z.number({ error: "write a number above 0 and up to 100, as 3" }).positive().max(100),
    ).describe("Multiplies the time limit"),
  })
  .partial();

const PART = z.preprocess(
  (value) => (typeof value === "object" ? value : { points: value }),
  z.strictObject({
    points: points(4).describe("What the part is worth"),
    files: oneOrList(WORDS.min(1, "write a file's name, as [pyramid.*]"))
      .describe("Globs for the files of a hand-in that belong to it")
      .optional(),
    manual: z
      .union([z.boolean(), z.stringbool()], { error: "write true or false" })
      .describe("You give its points by hand")
      .optional(),
  }),
);

export const VERDICT_YAML = z
  .strictObject({
    ...shapeBy("key"),
    groups: z.record(z.string(), GROUP).describe("Groups of tests, by name"),
    languages: z.record(z.string(), LANGUAGE).describe("Changes built-in languages, and adds others"),
    parts: z
      .record(z.string(), PART.meta({ type: ["object", "number"], minimum: 0, maximum: 1e9 }))
      .describe("An assignment's exercises, by their folders' names. A number alone is a part's points"),
  })
  .partial();

/** A folder without the file has no settings. */
export function readVerdictYaml(folder: string | null): VerdictYaml {
  const path = join(folder ?? "", "verdict.yaml");
  if (folder === null || !existsSync(path))
    return { path, settings: {}, groups: {}, languages: {}, parts: [] };
  const { groups = {}, languages = {}, parts: byName = {}, ...file } = readConfigFile(path, VERDICT_YAML);
  const inFolder = (name: string): string => {
    // No shell has seen this path.
    if (name.startsWith("~/")) return join(homedir(), name.slice(2));
    return isAbsolute(name) ? name : join(folder, name.replaceAll("\\", "/"));
  };
  const byKey: Record<string, unknown> = file;
  const settings = settingsOf(
    Object.fromEntries(SETTING_LIST.map(({ name, key }) => [name, byKey[key]])),
    inFolder,
  );
  for (const group of Object.values(groups)) if (group.gen) group.gen = group.gen.map(inFolder);
  for (const language of Object.values(languages)) {
    if (language.command?.includes("/")) language.command = resolve(folder, language.command);
  }
  const parts = Object.entries(byName).map(([name, { points, files = null, manual = false }]) => {
    if (/[/\\]|^\s*$/.test(name))
      throw new UsageError(`${path}: a part is called "${name}"; use a name with no slash`);
    return { name, points, files, manual };
  });
  return { path, settings, groups, languages, parts };
}

/** Holds flags, and a calling program's options, to the same rules as the file. */
export function checkSettings(settings: Settings): Settings {
  return checkShape("the settings given", settings, z.object(shapeBy("name")).partial());
}

function shapeBy(spelling: "name" | "key"): Record<never, never> {
  return Object.fromEntries(
    SETTING_LIST.map((setting) => [
      setting[spelling],
      (setting.isList ? oneOrList(z.array(schemaOf(setting))) : schemaOf(setting)).describe(setting.describe),
    ]),
  );
}

function schemaOf<Value>({ read, expected, json }: Setting<Value>): z.ZodType<Value> {
  return z
    .custom((given) => read(given) !== undefined, `write ${expected}`)
    .meta(json)
    .transform((given) => read(given) as Value);
}

function oneOrList<List>(list: z.ZodType<List>): z.ZodType<List> {
  return z.preprocess((value) => [value].flat(), list).meta({ type: ["array", "string"] });
}

function points(example: number): z.ZodType<number> {
  return numeric(
    z
      .number({ error: `write a number from 0, as ${example}` })
      .min(0)
      .max(1e9),
  );
}
