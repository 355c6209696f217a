// A test that a command makes, as Polygon, BAPCtools and Library Checker all describe them.
import { UsageError } from "../errors.js";
import type { NamedSource } from "../program/source.js";
import type { Blob, Data } from "../store/data.js";

export interface TestCommand {
  /** The test that it is for, which messages name. */
  test: string;
  program: NamedSource;
  /** The arguments of each try. The next is used only if the program fails. */
  tries: string[][];
  stdin?: Data;
  /** What messages call the program. Default: a generator. */
  role?: "solution";
  /** Files to keep, if the program writes them in its working folder. */
  collect?: string[];
}

export interface CommandOutput {
  stdout: Blob;
  files: Record<string, Blob>;
}

/** Runs a command, or recalls its output. One that fails is a UsageError. */
export type RunCommand = (command: TestCommand) => Promise<CommandOutput>;

/** The words of a command line. Quotes and backslashes work as in a shell, and nothing is expanded. */
export function commandWords(line: string): string[] {
  const words = line.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\S)+/gs) ?? [];
  return words.map((word) =>
    word.replace(
      /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/gs,
      (_, double?: string, single?: string, escaped?: string) =>
        double?.replace(/\\(["\\])/g, "$1") ?? single ?? escaped ?? "",
    ),
  );
}

/** The words of each command of "a 1 | b". Whatever else a shell would act on is refused, and never passed as a word. */
export function pipelineOf(line: string, where: string): string[][] {
  const masked = line.replace(/"(?:\\.|[^"\\])*"|'[^']*'|\\./gs, (quoted) => "_".repeat(quoted.length));
  const sign = /&&|\|\||[<>;`]|\$[({]|(?<!\S)&/.exec(masked)?.[0];
  const cuts = [-1, ...[...masked.matchAll(/\|/g)].map(({ index }) => index)];
  const commands = cuts.map((cut, at) => commandWords(line.slice(cut + 1, cuts[at + 1])));
  if (sign === undefined && commands.every((words) => words.length > 0)) return commands;
  throw new UsageError(
    `${where} is made by "${line}", whose ${sign ?? "|"} we cannot follow; put it in quotes if it is part of an argument, or store the test`,
  );
}
