// The table of languages: the built-in ones, with the changes of verdict.yaml.

import { UsageError } from "../errors.js";
import type { Crash } from "./crash.js";
import type { Language } from "./language.js";
import { c, cpp } from "./languages/c/c-family.js";
import { customLanguage } from "./languages/custom.js";
import { go } from "./languages/go.js";
import { java } from "./languages/java/java.js";
import { kotlin } from "./languages/kotlin.js";
import { javascript, typescript } from "./languages/node/node.js";
import { python, python2 } from "./languages/python/python.js";
import { rust } from "./languages/rust.js";
import { script } from "./languages/script.js";
import type { LanguageSettings } from "./program.js";
import { isSourceOf } from "./source.js";

/** By key. */
export type Languages = Readonly<Record<string, Language>>;

export const BUILT_IN: Languages = {
  c,
  cpp,
  python,
  java,
  javascript,
  typescript,
  rust,
  go,
  kotlin,
  python2,
  script,
};

/** The language table, with the changes and additions of `verdict.yaml`. */
export function languagesWith(settings: LanguageSettings): Languages {
  const languages = new Map(Object.entries(BUILT_IN));
  for (const [name, setting] of Object.entries(settings)) {
    const isWhole = setting.extensions?.length && (setting.run ?? setting.compile);
    if (isWhole && BUILT_IN[name.toLowerCase()]?.isOptional) languages.delete(name.toLowerCase());
    const builtIn = languageKey(name, BUILT_IN);
    const key = builtIn && languages.has(builtIn) ? builtIn : name;
    const extensions = setting.extensions?.map((extension) =>
      extension.replace(/^\*?\.?/, ".").toLowerCase(),
    );
    const known = languages.get(key);
    if (!known && !isWhole) {
      throw new UsageError(
        `verdict.yaml: languages.${name} is not one of ${Object.keys(BUILT_IN).join(", ")}; ` +
          "to add it, give its extensions and its run or compile command",
      );
    }
    for (const [otherKey, other] of languages) {
      const left = other.extensions.filter((extension) => !extensions?.includes(extension));
      languages.set(otherKey, { ...other, extensions: left });
    }
    const base = known && !setting.compile && !setting.run ? known : customLanguage(name, setting, known);
    const { command, flags = base.program.flags } = setting;
    const install = `it, or change languages.${name}.command in verdict.yaml`;
    languages.set(key, {
      ...base,
      setting,
      extensions: extensions ?? base.extensions,
      tools: command ? { ...base.tools, commands: [command], install } : base.tools,
      program: { ...base.program, flags },
      timeFactor: setting["time-factor"] ?? base.timeFactor,
    });
  }
  return Object.fromEntries(languages);
}

/** The key of a language as a person or a package names it: "C++", "python3", "Java". */
export function languageKey(name: string, languages: Languages): string | null {
  const wanted = name.toLowerCase().replace(/\s+/g, "");
  const found = Object.entries(languages).find(
    ([key, { aliases }]) => key.toLowerCase() === wanted || aliases.includes(wanted),
  );
  return found?.[0] ?? null;
}

/** The uncaught error in a program's standard error, in the words of any runtime that we know. */
export function readCrash(stderr: string): Crash | null {
  return Object.values(BUILT_IN).flatMap((language) => language.crashes?.read(stderr) ?? [])[0] ?? null;
}

/** Common languages that are not built in. */
const OTHER_EXTENSIONS = [".cs", ".rb", ".hs"];

/** Whether a file is source code by its name, even in a language that we cannot run. */
export function looksLikeSource(path: string): boolean {
  return [...Object.values(BUILT_IN), { extensions: OTHER_EXTENSIONS }].some((each) =>
    isSourceOf(each, path),
  );
}
