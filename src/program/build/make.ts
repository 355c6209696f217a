// Builds a hand-in with its own Makefile, in place of its language's compiler.

import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { JudgeError } from "../../errors.js";
import { findOnPath } from "../../sandbox/host.js";
import { hasMakefile } from "../identify/made.js";
import type { Native } from "../languages/c/native.js";
import {
  type BuildContext,
  type Launch,
  type Plan,
  PRELOADED,
  searchPathOf,
  type Toolchain,
} from "../recipe.js";
import type { SourceFile } from "../source.js";
import { beyondSystem } from "./toolchain.js";

/** A Makefile may have only `all`, and make's own rule for the target then knows nothing of the other files. */
const HAS_NO_RULE = /No rule to make target '[^']*'\.|<builtin>/;
const LACKS_COMPILER =
  /\b((?:gcc|g\+\+|clang|clang\+\+)(?:-\d+)?): (?:No such file|(?:[Cc]ommand )?not found)/;

const STDBUF = ["/usr/bin/env", "stdbuf", "-i0", "-oL"];

export function builtByMake(
  { source, recipe }: Plan,
  target: string,
  native?: Native,
  checksMemory = false,
): Plan {
  // An earlier build's program must not stand in for this one's.
  const isKept = ({ path }: SourceFile): boolean => path !== target;
  return {
    source: { ...source, files: source.files.filter(isKept), data: source.data?.filter(isKept) },
    recipe: {
      flags: recipe.flags,
      sharedByRuns: native?.preloaded,
      // We do not link such a program, so a library that is loaded with it sets its buffers.
      typing: { ...recipe.typing, command: findOnPath("stdbuf") ? STDBUF : [] },
      compile: (context) => make(context, target, checksMemory ? native?.memoryChecks : undefined),
      launch: ({ folder, toolchain }, shared) => launch([join(folder, target)], toolchain, shared),
    },
  };
}

function launch(argv: string[], toolchain: Toolchain, shared: string | null): Launch {
  // The loader splits its list at these characters.
  if (!shared || /[\s:]/.test(shared)) return () => ({ argv });
  // Late binding would leave the loader's own pointers on the stack.
  // A Makefile may ask for AddressSanitizer, which wants to be loaded first.
  const env = {
    LD_PRELOAD: join(shared, PRELOADED),
    LD_BIND_NOW: "1",
    ASAN_OPTIONS: "verify_asan_link_order=0",
  };
  return () => ({ argv, env, readable: [...toolchain.readable, shared] });
}

async function make(
  context: BuildContext,
  target: string,
  checks?: Native["memoryChecks"],
): Promise<string | null> {
  if (!hasMakefile(context.files)) return `error: there is no Makefile; hand in one that builds ${target}`;
  const command = findOnPath("make");
  if (!command)
    throw new JudgeError('the setting "make" needs make, which is missing; install it (apt install make)');
  const wrappers = await checks?.compilers(context);
  const path = [wrappers ?? [], searchPathOf(context.toolchain)].flat().join(":");
  const run = (...words: string[]) =>
    context.run(
      ["/usr/bin/env", `PATH=${path}`, command, "--silent", ...words],
      beyondSystem([command, realpathSync(command)]),
    );
  const program = join(context.folder, target);
  const isMade = (): boolean =>
    !!lstatSync(program, { throwIfNoEntry: false })?.isFile() &&
    realpathSync(program) === join(realpathSync(context.folder), target);

  let output = await run(target);
  if (output !== null && HAS_NO_RULE.test(output)) {
    const byDefault = await run();
    if (byDefault !== null || isMade()) output = byDefault;
  }
  const lacking = LACKS_COMPILER.exec(output ?? "")?.[1];
  if (lacking && !findOnPath(lacking))
    throw new JudgeError(`its Makefile uses ${lacking}, which is missing; install it`);
  if (output !== null) return output;
  if (!isMade() || !(lstatSync(program).mode & 0o100))
    return `error: "make ${target}" made no program called ${target}`;
  if (checks && !checks.isIn(readFileSync(program)))
    throw new JudgeError(
      "its memory use cannot be checked, as its Makefile does not link with plain cc, gcc, g++ or clang",
    );
  return null;
}
