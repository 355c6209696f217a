// A language that verdict.yaml defines by its compile and run commands.
import { join } from "node:path";
import { JudgeError, UsageError } from "../../errors.js";
import { findOnPath } from "../../sandbox/host.js";
import { firstError } from "../build/compiler-output.js";
import { probeVersion, toolchainAt } from "../build/toolchain.js";
import type { Language, Tools } from "../language.js";
import { SCRIPT_STYLE } from "../lexer.js";
import type { LanguageSetting } from "../program.js";
import { asArgument, PROGRAM, type Recipe } from "../recipe.js";

const PLACEHOLDERS = ["files", "entry", "program", "folder", "flags", "memory"];
const UNKNOWN_VERSION = "unknown version";
/** In a run command, the first word that is about the program and not about its runtime. */
const NAMES_PROGRAM = /\{(entry|files|program|folder)\}|^-(cp|classpath|-class-path)$/;

/** A language whose commands `verdict.yaml` spells out. `known` is the row that it changes. */
export function customLanguage(name: string, setting: LanguageSetting, known?: Language): Language {
  const { compile, run = ["{program}"] } = setting;
  // A `run` that names no source starts what the language's own build leaves.
  const usual = !compile && !/\{(entry|files)\}/.test(run.join(" ")) ? known : undefined;
  const command = usual && run.length > 0 ? usual.tools.commands[0] : (compile ?? run)[0];
  const unknown = [...(compile ?? []), ...run]
    .join(" ")
    .match(/\{[a-z]+\}/g)
    ?.find((place) => !PLACEHOLDERS.includes(place.slice(1, -1)));
  if (!command || command.includes("{") || run.length === 0 || unknown) {
    throw new UsageError(
      `verdict.yaml: languages.${name} ${unknown ? `has the unknown ${unknown}` : "names no program"}; ` +
        `write each command as a program and its arguments, which may hold ${PLACEHOLDERS.map((place) => `{${place}}`).join(" ")}`,
    );
  }
  const own = known?.tools.takesHarness?.(setting) ? known.tools : undefined;
  const probe: Tools["probe"] = async (path) =>
    (await own?.probe(path)) ??
    (await probeVersion(path, compile ? ["include"] : [])) ??
    toolchainAt(path, UNKNOWN_VERSION);
  const install = `it, or change languages.${name} in verdict.yaml`;
  return {
    ...(known ?? { name, aliases: [], extensions: [], syntax: { lexicon: SCRIPT_STYLE }, timeFactor: 1 }),
    tools: usual?.tools ?? { ...known?.tools, commands: [command], install, probe },
    program: {
      flags: usual?.program.flags ?? [],
      selfTest: known?.program.selfTest,
      typing: known?.program.typing,
      compile: usual?.program.compile ?? compileBy(setting, own !== undefined),
      launch: launchBy(name, run, !compile && !usual),
    },
  };
}

/** The language's own compiler gets the flags of a harness or a check last, where libraries must stand. */
function compileBy({ compile, flags: written = [] }: LanguageSetting, isOwn: boolean): Recipe["compile"] {
  return async ({ toolchain, sources, flags, entry, run }) => {
    // With no self-test to go by, a tool that cannot start in the sandbox would fail every submission.
    const output = toolchain.version === UNKNOWN_VERSION ? null : await run([toolchain.path, "--version"]);
    if (output !== null) {
      throw new JudgeError(
        `${toolchain.path} does not start in the sandbox (${firstError(output)}); in verdict.yaml, name the real program, not a shim`,
      );
    }
    if (!compile) return null;
    const [placed, last] = isOwn ? [written, flags.slice(written.length)] : [flags, []];
    const places = { ...placeholderValues(".", PROGRAM, asArgument(entry ?? ""), placed), files: sources };
    return run([toolchain.path, ...fill(compile.slice(1), places), ...last]);
  };
}

/** `isToolchain`: nothing compiles, so the language's toolchain is the first word of `run`. */
function launchBy(name: string, run: string[], isToolchain: boolean): Recipe["launch"] {
  const [runner = "", ...args] = run;
  const isProgram = runner.includes("{");
  return ({ toolchain, folder, flags, entry, start }) => {
    const path = isToolchain || isProgram ? toolchain.path : findOnPath(runner);
    if (!path) throw new JudgeError(`${name} needs ${runner}, which is missing; install it`);
    const tool = toolchainAt(path, "");
    const places = placeholderValues(folder, join(folder, PROGRAM), join(folder, entry ?? ""), flags);
    const end = start ? args.findIndex((word) => NAMES_PROGRAM.test(word)) : -1;
    const words = [isProgram ? runner : tool.path, ...(end < 0 ? args : args.slice(0, end))];
    return ({ memoryMiB }) => ({
      argv: [...fill(words, { ...places, memory: [String(memoryMiB)] }), ...(start ?? [])],
      readable: [...toolchain.readable, ...tool.readable],
    });
  };
}

function placeholderValues(folder: string, program: string, entry: string, flags: readonly string[]) {
  return { folder: [folder], program: [program], entry: [entry], files: [entry], flags };
}

/** Fills in the placeholders. A word that is one placeholder becomes all of its values. */
function fill(words: readonly string[], places: Record<string, readonly string[]>): string[] {
  return words.flatMap(
    (word) =>
      places[/^\{([a-z]+)\}$/.exec(word)?.[1] ?? ""] ??
      word.replace(/\{([a-z]+)\}/g, (whole, place: string) => places[place]?.join(" ") ?? whole),
  );
}
