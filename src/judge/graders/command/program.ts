// A test command as a program: nothing is built, since the command does that.

import { dirname } from "node:path";
import type { TestCommand } from "../../../problem/test.js";
import { isListing } from "../../../program/languages/python/cells.js";
import { History, type Program } from "../../../program/program.js";
import type { Source } from "../../../program/source.js";
import { filesOf, readableOf } from "../../../program/starter/starter.js";
import type { Judge } from "../../judge.js";
import type { Rules } from "../../types.js";

/** A runner waits out the timeout of each test that hangs, and the others must still be reported. */
const WAITING_MS = 60_000;

/** Its `files` are the student's own. */
export async function commandProgram(
  judge: Judge,
  rules: Pick<Rules, "starter">,
  source: Source,
  command: TestCommand,
): Promise<Program> {
  const tools = await toolsOf(judge);
  const readable = [...tools.readable, ...readableOf(rules.starter)];
  return {
    ...{
      language: source.language,
      folder: "",
      files: filesOf(source).filter((file) => !isListing(file)),
      dataFiles: {},
      history: new History(),
    },
    request(limits) {
      const cpuMs = Math.max(command.limits.timeMs, limits.timeMs);
      const memoryMiB = Math.max(command.limits.memoryMiB, limits.memoryMiB);
      return {
        argv: ["/bin/sh", "-c", command.run],
        // Runners would otherwise wait for a key, or look for their own updates.
        env: {
          PATH: tools.path,
          CI: "true",
          // In the sandbox, root cannot give files away, which tar would try.
          TAR_OPTIONS: "--no-same-owner",
          NO_COLOR: "1",
          npm_config_offline: "true",
          npm_config_update_notifier: "false",
        },
        readable,
        hosts: true,
        limits: { cpuMs, wallMs: 2 * cpuMs + WAITING_MS, memoryMiB, outputBytes: limits.outputBytes },
      };
    },
  };
}

/** Every installed language's tools. Those outside the system's folders come first on the PATH. */
export async function toolsOf({ builder }: Judge) {
  const found = await Promise.all(Object.keys(builder.languages).map((key) => builder.toolchain(key)));
  const toolchains = found.flatMap((toolchain) => toolchain ?? []);
  const own = [...new Set(toolchains.map(({ path }) => dirname(path)))].filter(
    (folder) => !/^(\/usr(\/local)?)?\/bin$/.test(folder),
  );
  return {
    key: toolchains.map(({ key }) => key),
    path: [...own, "/usr/local/bin", "/usr/bin", "/bin"].join(":"),
    readable: [...own, ...toolchains.flatMap(({ readable }) => readable)],
  };
}
