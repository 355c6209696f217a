import { UsageError } from "../errors.js";
import { columns, defineCommand } from "./define.js";
import { problemFlags } from "./flags.js";
import { onceOrWatching, solutionArguments, solutionFlags } from "./own-solution.js";

export const testCommand = defineCommand({
  syntax: "test [problem] [solution]",
  usage: "test [problem] <solution>",
  summary: "Run one solution on the tests, and show each difference",
  positionals: {
    problem: {
      type: "string",
      describe: "A problem's folder or zip; without one, the samples beside the solution",
    },
    solution: { type: "string", describe: "A source file or a folder" },
  },
  flags: { ...solutionFlags, ...problemFlags("test") },
  examples: {
    "On the samples beside it, after every save": "test a.cpp --watch",
    "On the folder from your teacher": "test lab3 mine.py",
  },
  async run(flags) {
    const options = solutionArguments(flags, "test mine.cpp");
    const [solution, second] = options.solution;
    if (second !== undefined)
      throw new UsageError(
        `${solution}: is a file; give the problem's folder, or a zip of it, or only one solution`,
      );
    const { testSolution } = await import("../workflows/test/test.js");
    const { renderTest } = await import("../report/terminal/test.js");
    return onceOrWatching(options, async (onProgress, watching) => {
      const tested = await testSolution({ ...options, solution, onProgress }, watching);
      const verdict = tested.report.submissions[0]?.verdict;
      const exitCode = verdict === "AC" ? 0 : verdict === "JE" ? 3 : 1;
      return { result: tested.report, text: () => renderTest(tested, columns()), exitCode };
    });
  },
});
