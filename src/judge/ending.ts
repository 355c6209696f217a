// Turns a crash or an exceeded limit into a failure.

import type { Failure } from "../check/failure.js";
import { withoutPaths } from "../program/build/compiler-output.js";
import { panicIn } from "../program/languages/go.js";
import { BUILT_IN } from "../program/languages.js";
import type { ProblemLimits, Program } from "../program/program.js";
import type { Run } from "../sandbox/run.js";
import { truncated } from "../text.js";

/** As Python, the JVM, Rust and Ruby report it. Not by language, since a problem may add any that runs on these. */
const THREAD_CRASH =
  /^(Exception (ignored )?in thread |Unhandled exception in thread |Process \S+:\r?\nTraceback |thread '.*panicked at |#<Thread:.* terminated with exception)/m;

const SANITIZER_REPORT = /ERROR: (\w+Sanitizer|leak check)|:\d+: runtime error: /;

const ERROR_LINE_CHARS = 160;

/** What is wrong with how a run ended, whatever it printed; null for a clean exit within the limits. */
export function describeEnd(run: Run, program: Program, limits: ProblemLimits): Failure | null {
  const limitMs = program.request(limits).limits.cpuMs;
  const { end } = run;
  // A run may be allowed past its limit, to see how far; what it did after that does not count.
  if (end.kind === "cpu" || (run.cpuMs ?? 0) > limitMs) return { verdict: "TLE", cause: "cpu", limitMs };
  if (end.kind === "exit" && end.code === 0) return null;
  if (end.kind === "wall") {
    const stoppedAtMs = Math.round(run.wallMs / 100) * 100;
    return { verdict: "TLE", cause: "wall", stoppedAtMs, wasIdle: run.cpuMs !== null };
  }
  if (end.kind === "output") return { verdict: "OLE", cause: "output", limitBytes: limits.outputBytes };
  const wasRefusedMemory = BUILT_IN[program.language]?.crashes?.outOfMemory.test(run.stderr.toString());
  if ((end.kind !== "exit" && end.kind !== "signal") || wasRefusedMemory)
    return { verdict: "MLE", cause: "memory", limitMiB: limits.memoryMiB };
  const said = lastErrorLine(run.stderr);
  const crash: Failure =
    end.kind === "exit"
      ? { verdict: "RTE", cause: "exit", code: end.code, said }
      : { verdict: "RTE", cause: "signal", signal: end.signal, said };
  return sanitizerReportOf(run, program) ?? crash;
}

/** How a thread or child process died of an uncaught error, which many runtimes do not show in the exit code. */
export function threadCrashOf({ stderr }: Run): Failure | undefined {
  if (!THREAD_CRASH.test(stderr.toString())) return undefined;
  return { verdict: "RTE", cause: "thread", said: lastErrorLine(stderr) };
}

/** The error that ended a notebook's cell. The other cells still ran, so it explains only a wrong answer. */
export function cellErrorOf({ stderr }: Run): Failure | undefined {
  if (!stderr.includes("Exception in a cell of the notebook:\n")) return undefined;
  const said = lastErrorLine(stderr);
  return { verdict: "RTE", cause: "raised", verb: "raised", error: said.replace(/:.*/, ""), said };
}

/** What a sanitizer that was built into the program reported, if anything. */
export function sanitizerReportOf(run: Run, program: Program): Failure | undefined {
  const crash =
    SANITIZER_REPORT.test(run.stderr.toString()) &&
    BUILT_IN[program.language]?.native?.readSanitizer(errorsOf(run, program));
  if (!crash) return undefined;
  const [place] = crash.frames.flatMap(({ file, line }) =>
    program.files.flatMap(({ path }) => (` ${file}`.endsWith(` ${path}`) ? { file: path, line } : [])),
  );
  return { verdict: "RTE", cause: "sanitizer", said: crash.message, place };
}

/** Standard error as its author should see it: with their own file names, and nothing of ours. */
export function errorsOf({ stderr }: Run, { language, folder, files }: Program): string {
  const text = withoutPaths(stderr.toString(), folder ? [folder] : []);
  return (SANITIZER_REPORT.test(text) && BUILT_IN[language]?.native?.withOwnFrames(text, files)) || text;
}

// Runtimes follow the error with indented frames, a hint or their own version.
const TRAILER = /^(\s|$|}$|Node\.js v|note: |stack backtrace:)/;

function lastErrorLine(stderr: Buffer): string {
  const lines = stderr.toString().split(/\r?\n/);
  // Go's frames are not all indented.
  const line =
    panicIn(stderr.toString()) ??
    lines.findLast((text) => !TRAILER.test(text) || text.includes("what():")) ??
    lines.join(" ");
  return truncated(line.trim(), ERROR_LINE_CHARS);
}
