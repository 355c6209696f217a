import type { JudgeService } from "../judge/service/service.js";
import { BUILT_IN, languagesWith } from "../program/languages.js";
import type { LanguageSettings } from "../program/program.js";

/**
 * The tools that a worker may offer: a built-in language, or one under another command. A command is asked
 * for its version outside the sandbox, and its folder is shown inside, so a job never gets to name its own.
 */
const TOOLS = Object.entries(BUILT_IN).flatMap(([key, { tools }]) =>
  tools.toolsOf ? [] : [key, ...Object.keys(tools.packages ?? {}).map((command) => `${key}=${command}`)],
);

/** The settings by the table's own keys, where a teacher may have written "C++". */
export function settingsByKey(settings: LanguageSettings): LanguageSettings {
  const rows = Object.entries(languagesWith(settings));
  return Object.fromEntries(rows.flatMap(([key, { setting }]) => (setting ? [[key, setting]] : [])));
}

/** The tool that a language needs under these settings; null if no worker would run it. */
export function toolFor(language: string, settings: LanguageSettings): string | null {
  const { command, compile, run } = (Object.hasOwn(settings, language) && settings[language]) || {};
  const tool = command === undefined ? language : `${language}=${command}`;
  return !compile && !run && TOOLS.includes(tool) ? tool : null;
}

/** The version of each tool that is installed here. With its extra, it is also listed as "python+IPython". */
export async function installedTools(service: JudgeService): Promise<Record<string, string>> {
  const found = TOOLS.map(async (tool) => {
    const [language = tool, command] = tool.split("=");
    const { builder } = await service.judgeWith(command ? { [language]: { command } } : {});
    const toolchain = await builder.toolchain(language);
    if (!toolchain) return [];
    const { extra } = builder.languages[language] ?? {};
    const names = extra?.find(toolchain) ? [tool, `${tool}+${extra.name}`] : [tool];
    return names.map((name) => [name, toolchain.version] as const);
  });
  return Object.fromEntries((await Promise.all(found)).flat());
}
