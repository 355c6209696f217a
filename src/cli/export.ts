// The `export` command's flags and output.
import { safeText } from "../report/safe-text.js";
import { defineCommand } from "./define.js";
import { choiceFlag, problemArgument, problemFlags, textFlag } from "./flags.js";

export const exportCommand = defineCommand({
  syntax: "export <problem>",
  summary: "Write a package for another judge, or a folder for students",
  positionals: { problem: problemArgument },
  flags: {
    to: {
      ...choiceFlag("Whom to write for", ["kattis", "gradescope", "students"]),
      demandOption: true,
    },
    out: {
      ...textFlag("The folder or zip to write"),
      defaultDescription: "verdict-out/<to>/<problem>, or verdict-out/<problem>-autograder.zip",
    },
    course: textFlag("For Gradescope: the course file"),
    ...problemFlags("export"),
  },
  examples: {
    "A 2025-09 package, with its tests stored": "export problems/boxes --to kattis",
    "The shown tests, for verdict test": "export lab3 --to students",
    "An autograder to upload": "export lab3 --to gradescope",
  },
  async run(flags) {
    const result = await (await import("../workflows/export.js")).exportProblem(flags);
    for (const message of result.warnings) flags.onProgress({ kind: "note", message });
    return { result, text: () => `Wrote ${safeText(result.out)}` };
  },
});
