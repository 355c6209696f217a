// The `grade` command's flags and output.

import { safeText } from "../report/safe-text.js";
import { runFolderOf } from "../workflows/grade/run-folder-name.js";
import { columns, defineCommand } from "./define.js";
import { pathArgument, problemArgument, problemFlags, textFlag } from "./flags.js";
import { firstInterrupt } from "./interrupt.js";

export const gradeCommand = defineCommand({
  syntax: "grade <problem> <submissions..>",
  summary: "Judge submissions and write the report",
  positionals: {
    problem: problemArgument,
    submissions: {
      ...pathArgument("Source files, or a class as a folder or a course platform's zip"),
      array: true,
    },
  },
  flags: {
    single: { type: "boolean", describe: "Each path is one submission, even a folder or zip" },
    only: {
      type: "string",
      array: true,
      requiresArg: true,
      describe: "Judge only these ids again, and keep the rest of the run folder",
    },
    course: textFlag("The course file: points, due date, overrides, feedback"),
    explain: {
      type: "boolean",
      default: true,
      describe: "Find each failure's smallest input; --no-explain skips it",
    },
    hack: { type: "boolean", describe: "Stress-test accepted submissions, and add what breaks them" },
    similarity: { type: "boolean", describe: "List pairs with unusually similar code" },
    "allow-unisolated": { type: "boolean", describe: "Go on where submissions cannot be isolated" },
    redis: {
      type: "string",
      describe: "Hand the judging to workers at this URL, or at VERDICT_REDIS_URL",
    },
    out: { ...textFlag("The run folder"), defaultDescription: "verdict-out/<problem>" },
    ...problemFlags("grade"),
  },
  examples: {
    "Grade a class": "grade problems/boxes submissions/boxes",
    "From a platform's download to grades": "grade lab3 download.zip --course course.yaml",
    "Regrade one student": "grade lab3 download.zip --course course.yaml --only 1042",
    "One program, on a folder of tests": "grade tests/ mine.py --time-limit 1",
  },
  async run(flags) {
    const { grade } = await import("../workflows/grade/grade.js");
    const out = flags.out ?? runFolderOf(flags.problem);
    const signal = flags.redis === undefined ? undefined : firstInterrupt();
    const result = await grade({ ...flags, out, signal });
    const text = async () => {
      const { renderTerminal } = await import("../report/terminal/grade.js");
      return `${renderTerminal(result, columns())}\n\nReport, grades and feedback: ${safeText(out)}`;
    };
    return { result, text, exitCode: result.submissions.some(({ verdict }) => verdict === "JE") ? 3 : 0 };
  },
});
