// Joins the settings that a user states: the flags, then verdict.yaml, then the assignment's verdict.yaml.

import { UsageError } from "../../errors.js";
import type { CodeRules } from "../../program/syntax-tree/check-rules.js";
import { isFolder } from "../folder-entries.js";
import { type Settings, settingsOf } from "./settings.js";
import { checkSettings, readVerdictYaml, type VerdictYaml } from "./verdict-yaml.js";

/** With no `folder`, verdict.yaml is looked for in `settingsFolder`. `layers` keep each source apart, for messages. */
export function statedSettings(
  folder: string | null,
  { settingsFolder, ...flags }: Settings & { settingsFolder?: string },
  defaults?: VerdictYaml,
) {
  const file = readVerdictYaml(folder ?? settingsFolder ?? null);
  if (folder !== null && file.parts.length > 0)
    throw new UsageError(
      `${file.path}: a part cannot have parts; list them all in the assignment's verdict.yaml`,
    );
  file.settings = { ...defaults?.settings, ...file.settings };
  file.languages = { ...defaults?.languages, ...file.languages };
  const given = checkSettings(flags);
  const libraryFolders = [...(given.include ?? []), ...(file.settings.include ?? [])];
  const absent = libraryFolders.find((each) => !isFolder(each));
  if (absent)
    throw new UsageError(`${absent}: no such folder; "include" names the folder of your own library`);
  const settings: Settings = { ...file.settings, ...settingsOf(given) };
  const layers = [
    { source: "the flags", settings: given },
    { source: file.path, settings: file.settings },
  ];
  return { file, settings, layers, libraryFolders };
}

/** `forbid` and `require` with one name to an item. Undefined if there is no rule. */
export function resolveCodeRules(forbid: string[] = [], require: string[] = []): CodeRules | undefined {
  const names = (items: string[]): string[] => [...new Set(items.flatMap((item) => item.split(/, */)))];
  const rules = { forbid: names(forbid), require: names(require) };
  const both = rules.forbid.find((name) => rules.require.includes(name));
  if (both)
    throw new UsageError(`${both} is in both forbid and require, so no submission can pass; remove one`);
  return forbid.length + require.length > 0 ? rules : undefined;
}
