// Parses the command line, runs the command and sets the exit code.
import { createRequire } from "node:module";
import { codeOf, explained, messageOf, UsageError } from "../errors.js";
import { safeLines } from "../report/safe-text.js";
import { columns } from "./define.js";
import { doctorCommand } from "./doctor.js";
import { exportCommand } from "./export.js";
import { generateCommand } from "./generate.js";
import { gradeCommand } from "./grade.js";
import { initCommand } from "./init.js";
import { exitOnSignals, Interrupted } from "./interrupt.js";
import { reportCommand } from "./report.js";
import { serveCommand } from "./serve.js";
import { stressCommand } from "./stress.js";
import { testCommand } from "./test.js";
import { verifyCommand } from "./verify.js";
import { workerCommand } from "./worker.js";
import yargs from "./yargs.cjs";

// In the order of --help.
const COMMANDS = [
  gradeCommand,
  serveCommand,
  testCommand,
  stressCommand,
  verifyCommand,
  generateCommand,
  initCommand,
  reportCommand,
  exportCommand,
  workerCommand,
  doctorCommand,
];

/** Runs the command that `process.argv` names, and sets the exit code. */
export async function runCommand(): Promise<void> {
  exitOnSignals();
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  for (const stream of [process.stdout, process.stderr]) {
    // A reader such as `head` may stop early; the job still finishes.
    stream.on("error", (error) => {
      if (codeOf(error) === "EPIPE") return;
      if (stream === process.stdout)
        console.error(`verdict: the output cannot be written (${messageOf(error)})`);
      process.exit(3);
    });
  }

  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
  try {
    await COMMANDS.reduce((cli, add) => add(cli), yargs(process.argv.slice(2)))
      .scriptName("verdict")
      .usage(
        "$0 <command>\n\nGrade and stress-test programs, with the smallest input that proves each failure.",
      )
      .completion("completion", "Print a completion script for bash or zsh")
      .demandCommand(1, "Name a command")
      .recommendCommands()
      .strict()
      .locale("en")
      .parserConfiguration({
        "parse-numbers": false,
        "parse-positional-numbers": false,
        "dot-notation": false,
      })
      .version(version)
      .alias("help", "h")
      .wrap(Math.min(100, columns()))
      .epilogue("Run verdict <command> --help for its flags and examples.")
      .fail((message, error) => {
        throw message
          ? new UsageError(`${message.replace(/[.?]?$/, (end) => end || ".")} See verdict --help.`)
          : error;
      })
      .parseAsync();
  } catch (error) {
    fail(error);
  }
}

function fail(thrown: unknown): void {
  const error = explained(thrown);
  process.exitCode = error instanceof Interrupted ? error.exitCode : error instanceof UsageError ? 2 : 3;
  // A mistyped command is quoted back, and may hold a Redis URL.
  console.error(
    `verdict: ${safeLines(messageOf(error).replace(/(rediss?:\/+)(?!:password@)\S*@/gi, "$1***@"))}`,
  );
  if (process.env.VERDICT_DEBUG) console.error(error);
}
