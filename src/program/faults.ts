// What the tools that look for undefined behaviour find.

import type { Recipe } from "./recipe.js";
import type { Source, SourceFile } from "./source.js";

/**
 * "sanitizers" is cheap, and also leaves other bytes in unset memory than grading does. "valgrind" is slow.
 * "pattern" and "zero" only fill all unset memory, even a variable in a register, each with its own bytes.
 */
export type FaultTool = "sanitizers" | "valgrind" | "pattern" | "zero";

export interface Fault {
  file: string;
  line: number;
  /** In plain words, with the program's own names in quotes. */
  message: string;
  /** The message with no line, where it names one. */
  gist?: string;
  /** What kind of fault it is, equal for all who make it: "unset", "index", "overflow". */
  variety: string;
  /** The message holds text from the run, which may come from the input. */
  quotesRun?: boolean;
  /** Valgrind saw an unset value used. */
  isUnset?: boolean;
  /** It may only follow from an unset value, which is then the real fault. */
  mayBeUnset?: boolean;
}

/** A "width" is a format for a narrower or wider integer, which does no harm to small values. */
export interface Warning extends Fault {
  kind: "unset" | "maybe-unset" | "no-return" | "format" | "width";
  variable?: string;
  /** The line that declares `variable`. */
  declaredOn?: number;
}

/** How to find undefined behaviour in a program that ran to its end. */
export interface FaultFinder {
  isInstalled(tool: FaultTool): boolean;
  /** The recipe, changed to build and run under the tool. */
  under(tool: FaultTool, recipe: Recipe): Recipe;
  /** What the compiler said of the program that it built in this folder, under any tool but valgrind. */
  warningsIn(folder: string, files: readonly SourceFile[]): Warning[];
  /** The first fault that either tool reported in these files. */
  read(stderr: string, files: readonly SourceFile[], warnings: Warning[]): Fault | null;
  /** False if each variable is set or read from the input before it is used. */
  mayHoldUnset(source: Source, hasFailed: boolean): Promise<boolean>;
  /** For each variable that is declared with no value: the source in which it has one, and the fault if that matters. */
  withEachSet(source: Source): Promise<{ source: Source; fault: Fault }[]>;
  /** The source, where the variables of these warnings start as a large number. Null if none can. */
  withLargeValues(source: Source, warnings: Warning[]): Source | null;
  /** The file, where the function that ends on this line returns `value` if it gets there. */
  withReturn(file: SourceFile, line: number, value: number): SourceFile;
}
