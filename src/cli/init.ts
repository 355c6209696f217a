// The `init` command's flags and output.
import type { Argv } from "yargs";
import { examples } from "./examples.js";
import { jsonFlag, textFlag } from "./flags.js";
import { withProgress } from "./progress.js";

export function addInit(cli: Argv): Argv {
  return cli.command(
    "init <dir>",
    "Create a problem that is ready to grade with",
    (command) =>
      command
        .positional("dir", { type: "string", demandOption: true, describe: "A new or empty folder" })
        .options({
          ref: textFlag("Your own solution, which becomes the reference"),
          examples: {
            type: "string",
            array: true,
            requiresArg: true,
            describe: "A few typed inputs, one to a file, from which input.ts is drafted",
          },
          calls: textFlag("A file of example calls, one to a line. Default: the doctests in --ref"),
          ...jsonFlag,
        })
        .example(
          examples({
            "A small problem to edit": "init lab3",
            "From your own function": "init lab3 --ref solution.py --calls calls.txt",
            "From your own program": "init lab3 --ref solution.py --examples 1.txt 2.txt 3.txt",
          }),
        ),
    async ({ dir: folder, ref, examples, calls, json }) => {
      const { init } = await import("../workflows/init/init.js");
      const { safeText, wrapTo } = await import("../report/terminal/text.js");
      const { shellCommand } = await import("../report/shell-command.js");
      const started = await withProgress((onProgress) => init({ folder, ref, examples, calls, onProgress }));
      if (json) return console.log(JSON.stringify({ schemaVersion: 1, ...started }, null, 2));
      const lines = [
        `Wrote ${safeText(folder)}:`,
        ...started.files.map((path) => `  ${safeText(path)}`),
        ...started.advice.map((sentence) => `\n${wrapTo(safeText(sentence), process.stdout.columns || 80)}`),
        "\nThen:",
        `  ${shellCommand(["verdict", "verify", folder, "--mutants", "--save"])}`,
        `  ${shellCommand(["verdict", "grade", folder])} <submissions>`,
      ];
      console.log(lines.join("\n"));
    },
  );
}
