// The `init` command's flags and output.

import { UsageError } from "../errors.js";
import { number } from "../problem/settings/settings.js";
import { columns, defineCommand } from "./define.js";
import { flagOf, jsonFlag, textFlag } from "./flags.js";

const PORT = number("The port for --listen", "a port, as 10046", {
  type: "integer",
  minimum: 0,
  maximum: 65_535,
});

export const initCommand = defineCommand({
  syntax: "init [dir]",
  summary: "Create a problem that is ready to grade with",
  positionals: {
    dir: {
      type: "string",
      describe: "A new or empty folder; with --listen, the folder that gets the problems",
    },
  },
  flags: {
    ref: textFlag("Your own solution, which becomes the reference"),
    starter: textFlag("The folder that students were given, with its own test command"),
    examples: {
      type: "string",
      array: true,
      requiresArg: true,
      describe: "A few typed inputs, one to a file, from which input.ts is drafted",
    },
    calls: textFlag("A file of example calls, one to a line. Default: the doctests in --ref"),
    listen: { type: "boolean", describe: "Take problems from the Competitive Companion browser extension" },
    port: { ...flagOf("port", PORT), defaultDescription: "one that the extension posts to" },
    ...jsonFlag,
  },
  examples: {
    "From your course's starter": "init lab3 --starter handout --ref solution",
    "A small problem to edit": "init lab3",
    "From your own function": "init lab3 --ref solution.py --calls calls.txt",
    "From your own program": "init lab3 --ref solution.py --examples 1.txt 2.txt 3.txt",
    "From your browser": "init --listen contest",
  },
  async run({ dir: folder, starter, ref, examples, calls, listen, port, json, onProgress }) {
    if (listen && (starter ?? ref ?? examples ?? calls) !== undefined)
      throw new UsageError(
        "--listen takes whole problems from the browser; leave out --starter, --ref, --examples and --calls",
      );
    if (listen) return (await import("./listen.js")).listenForProblems({ folder: folder || ".", port, json });
    if (port !== undefined) throw new UsageError("--port is for --listen; add that, or leave it out");
    if (folder === undefined) throw new UsageError("Name the problem's folder, as in: verdict init lab3");
    const { init } = await import("../workflows/init/init.js");
    const { safeText, wrapTo } = await import("../report/terminal/text.js");
    const { shellCommand } = await import("../report/shell-command.js");
    const started = await init({ folder, starter, ref, examples, calls, onProgress });
    const lines = [
      `Wrote ${safeText(folder)}:`,
      ...started.files.map((path) => `  ${safeText(path)}`),
      ...started.advice.map(
        (sentence) =>
          `\n${sentence
            .split("\n")
            .map((line) => wrapTo(safeText(line), columns()))
            .join("\n")}`,
      ),
      "\nThen:",
      `  ${shellCommand(["verdict", "verify", folder, ...(starter ? [] : ["--mutants", "--save"])])}`,
      `  ${shellCommand(["verdict", "grade", folder])} <submissions>`,
    ];
    return { result: { schemaVersion: 1, ...started }, text: () => lines.join("\n") };
  },
});
