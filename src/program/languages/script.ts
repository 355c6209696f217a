// Programs that are a folder with a `build` or a `run` script.

import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findOnPath } from "../../sandbox/host.js";
import type { Language } from "../language.js";
import { SCRIPT_STYLE } from "../lexer.js";
import type { BuildContext, Built, Launch, Toolchain } from "../recipe.js";
import { searchPathOf } from "../recipe.js";
import { edited, withoutMark } from "../source.js";
import { python } from "./python/python.js";

/** Through the shell, which also starts a script that has no #! line. */
const SHELL = ["/bin/sh", "-c", 'exec "$0" "$@"'];

/** A folder with a `build` or a `run` script. Such scripts may count on sh, cc, c++ and python3. */
export const script: Language = {
  name: "Scripts",
  aliases: [],
  extensions: [],
  syntax: { lexicon: SCRIPT_STYLE },
  tools: { commands: ["/bin/sh"], toolsOf: "cpp", install: "a POSIX shell", probe },
  timeFactor: 1,
  program: { flags: [], compile, launch },
  exported: { builds: "any" },
};

function launch({ folder, toolchain }: Built): Launch | string {
  if (!existsSync(join(folder, "run"))) return "error: there is no file called run after the build";
  const env = { PATH: searchPathOf(toolchain) };
  return () => ({ argv: [...SHELL, join(folder, "run")], env });
}

async function compile({ files, folder, run }: BuildContext): Promise<string | null> {
  for (const file of files.filter(({ path, bytes }) => /^(build|run)$/.test(path) && !bytes.includes(0))) {
    const inUnixForm = edited(withoutMark(file), (text) => text.replaceAll("\r\n", "\n"));
    writeFileSync(join(folder, file.path), inUnixForm.bytes);
  }
  return files.some(({ path }) => path === "build") ? run([...SHELL, "./build"]) : null;
}

/** Where the system has no Python of its own, the user's is put on the scripts' path. */
async function probe(shell: string): Promise<Toolchain> {
  const own = existsSync("/usr/bin/python3") ? null : findOnPath("python3");
  const found = own && (await python.tools.probe(own));
  return found
    ? { ...found, readable: [...found.readable, dirname(found.path)] }
    : { path: shell, version: "sh", readable: [] };
}
