// The `verify` command's flags and output.

import { columns, defineCommand } from "./define.js";
import { problemArgument, problemFlags } from "./flags.js";

export const verifyCommand = defineCommand({
  syntax: "verify <problem>",
  summary: "Check a problem's data and its labelled submissions",
  positionals: { problem: problemArgument },
  flags: {
    mutants: {
      type: "boolean",
      describe: "Find small changes to the reference that the tests do not catch",
    },
    save: { type: "boolean", describe: "With --mutants: add the inputs that catch them as tests" },
    ...problemFlags("verify"),
  },
  examples: {
    "Exit with 0 if all is well, and with 1 if a check fails": "verify problems/boxes",
    "Check a folder of tests against a solution": "verify tests --ref solution.py",
    "Add the tests that the suite lacks": "verify problems/boxes --mutants --save",
  },
  async run(flags) {
    const { verify } = await import("../workflows/verify/verify.js");
    const { renderVerify } = await import("../report/terminal/verify.js");
    const result = await verify(flags);
    const exitCode = result.submissions.some(({ verdict }) => verdict === "JE") ? 3 : result.ok ? 0 : 1;
    return { result, text: () => renderVerify(result, columns()), exitCode };
  },
});
