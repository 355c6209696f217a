// The `generate` command's flags and output.
import { safeText } from "../report/safe-text.js";
import { counted } from "../text.js";
import { defineCommand } from "./define.js";
import { problemArgument, problemFlags, textFlag } from "./flags.js";

export const generateCommand = defineCommand({
  syntax: "generate <problem>",
  summary: "Write the suite as NAME.in and NAME.ans",
  positionals: { problem: problemArgument },
  flags: {
    out: { ...textFlag("The folder to write to"), defaultDescription: "verdict-out/<problem>-tests" },
    ...problemFlags("generate"),
  },
  examples: { "Write the tests of seed 7": "generate problems/boxes --out tests --seed 7" },
  async run(flags) {
    const result = await (await import("../workflows/generate.js")).generate(flags);
    const { tests, seed, out } = result;
    return {
      result,
      text: () => `Wrote ${counted(tests.length, "test")} of seed ${seed} to ${safeText(out)}`,
    };
  },
});
