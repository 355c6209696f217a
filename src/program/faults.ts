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
