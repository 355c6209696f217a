// What every command has in common: its help, its progress, --json and its exit code.
import type { ArgumentsCamelCase, Argv, InferredOptionTypes, Options, PositionalOptions } from "yargs";
import type { OnProgress } from "../progress.js";
import { withProgress } from "./progress.js";

interface Definition<
  Positionals extends Record<string, PositionalOptions>,
  Flags extends Record<string, Options>,
> {
  /** Its name and arguments, as yargs reads them. `usage` is for --help, where that differs. */
  syntax: string;
  usage?: string;
  summary: string;
  positionals?: Positionals;
  flags: Flags;
  /** Each command line under its purpose. */
  examples: Record<string, string>;
  /** Loads its workflow only now, so that the other commands do not wait for that. */
  run(
    given: ArgumentsCamelCase<InferredOptionTypes<Positionals & Flags>> & { onProgress: OnProgress },
  ): Promise<Printed>;
}

export interface Printed {
  /** What --json prints. */
  result?: object;
  /** A text, or the pieces of a document that has its own last line end. */
  text(): string | Promise<string> | Iterable<string>;
  exitCode?: number;
}

export function defineCommand<
  const Flags extends Record<string, Options>,
  const Positionals extends Record<string, PositionalOptions> = Record<never, never>,
>({ syntax, usage, summary, positionals, flags, examples, run }: Definition<Positionals, Flags>) {
  const describe = (command: Argv): Argv => {
    if (usage) command.usage(`$0 ${usage}\n\n${summary}`);
    for (const [name, positional] of Object.entries(positionals ?? {})) command.positional(name, positional);
    // yargs' own two columns would wrap a command, and spoil pasting.
    for (const [purpose, line] of Object.entries(examples)) command.example([[`# ${purpose}\n$0 ${line}`]]);
    return command.options(flags);
  };
  return (cli: Argv): Argv =>
    cli.command(syntax, summary, describe, async (given) => {
      // yargs now lays out the help text, in case we fail. We never print it then, and wrapping it is slow.
      cli.wrap(null);
      const printed = await withProgress((onProgress) =>
        run({ ...given, onProgress } as Parameters<typeof run>[0]),
      );
      const text =
        given.json && printed.result ? JSON.stringify(printed.result, null, 2) : await printed.text();
      for (const piece of typeof text === "string" ? [`${text}\n`] : text) process.stdout.write(piece);
      process.exitCode = printed.exitCode;
    });
}

export function columns(): number {
  return process.stdout.columns || 80;
}
