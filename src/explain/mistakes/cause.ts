// Why a submission failed, in words that hold for every submission with the same mistake.
import type { Difference } from "../../check/failure.js";
import type { TestResult } from "../../judge/types.js";
import { readCrash } from "../../program/languages.js";
import type { Verdict } from "../../verdict.js";
import type { Counterexample, Diagnosis } from "../explanation.js";

/** What grouping reads of a submission. A report's rows have all of it, so stored ones can be grouped too. */
export interface FailedRow {
  id: string;
  verdict: Verdict | null;
  message: string;
  compilerOutput: string | null;
  results: TestResult[];
  failure: { test: string; reason: string; difference: Difference | null; stderr: string } | null;
  counterexample: Counterexample | null;
  diagnosis: Diagnosis | null;
}

/** Failures with different keys are different mistakes. */
export interface Cause {
  key: string;
  /** What else two failures must share: nothing, the tests that fail, or those and their wrong answers too. */
  alsoSame: "nothing" | "tests" | "answers";
}

/** These errors have many causes, so their message tells which. Any other is explained by its name. */
const GENERAL_ERROR =
  /^(Type|Value|Name|Attribute|Reference|Import|ModuleNotFound|Runtime)?(Error|Exception)\b/;
const ERROR = /\b\w*(?:Error|Exception)\b.*/;
/** "main.c:3:5: ", "main.py, line 3: ", "(main.py, line 3)", " on line 3". */
const PLACE =
  /(?<=^|\. )(?:(?!\. )[^:\n])*\.\w+(?::\d+|, line \d+)+: |\S+\.\w+:\d+(?::\d+)?:? ?| ?\([^()]*\bline \d+\)|,? (?:on|at) line \d+|^line \d+(?:, [^:]+)?: /g;
/** A runtime's or compiler's guess, which depends on the program's other names. */
const SUGGESTION = /[.;] (?:did you (?:mean|forget)|there is )\b.*| \(first use in this function\)/gi;
/** In these compile errors it matters what is quoted. In others that is the student's own name for something. */
const MISSING =
  /^(\w+: )?expected|undeclared|not (declared|defined)|undefined|implicit decl|unknown type|cannot find/;
const QUOTED = /['"‘`][^'"’`]*['"’`]/g;

export function causeOf(row: FailedRow): Cause {
  const { verdict, diagnosis, failure } = row;
  const cause = (key: string, alsoSame: Cause["alsoSame"]): Cause => ({ key: `${verdict} ${key}`, alsoSame });
  if (verdict === "CE") {
    const error = compileErrorOf(row);
    return cause(MISSING.test(error) ? error : error.replace(QUOTED, "").replace(/\d+/g, ""), "nothing");
  }
  // It breaks a rule about the code.
  if (!failure) return cause(withoutPlace(row.message), "nothing");
  if (verdict === "RTE") {
    const { reason } = failure;
    const crash = readCrash(failure.stderr);
    const said = withoutPlace(crash?.message ?? ERROR.exec(reason)?.[0] ?? "").replace(/, but should .*/, "");
    // What follows a second colon quotes the input.
    if (GENERAL_ERROR.test(said)) return cause(said.split(": ", 2).join().replace(/\b\d+/g, ""), "nothing");
    return cause(
      crash?.error ?? (said || withoutPlace(reason)).replace(/: (?!\w+ is not defined).*/, ""),
      "tests",
    );
  }
  // Such a program's answers are arbitrary.
  if (diagnosis?.kind === "undefined-behaviour") {
    return cause(withoutPlace(diagnosis.message).replace(QUOTED, "").replace(/-?\d+/g, ""), "nothing");
  }
  if (verdict === "WA") return cause(failure.test, "answers");
  if (diagnosis?.kind === "endless") return cause("endless", "tests");
  // Which tests run out of time, and a measured exponent, vary with a program's style.
  const isExponential = /^[^;]*exponential/.test(diagnosis?.message ?? "");
  return cause(diagnosis?.kind === "waiting" ? "waiting" : isExponential ? "exponential" : "", "nothing");
}

/** One sentence that names no file or line. */
export function describeCause(row: FailedRow): string {
  if (row.verdict === "CE") return compileErrorOf(row);
  return withoutPlace(
    row.diagnosis?.message ?? row.counterexample?.reason ?? row.failure?.reason ?? row.message,
  );
}

function compileErrorOf({ message, compilerOutput }: FailedRow): string {
  const error = withoutPlace(message.replace(/^.*?does not compile: /i, ""))
    .replace(/^(?:fatal )?error(?:\[\w+\])?: /i, "")
    .replace(/ \[-W.*\]$/, "");
  const symbol = error.startsWith("cannot find") && /^\s+symbol:\s+(.+)/m.exec(compilerOutput ?? "")?.[1];
  if (symbol) return `${error}: ${symbol}`;
  // Compilers say what stands next to a missing semicolon, each in its own way.
  if (/expected.*['‘`];['’`]|';' expected/.test(error)) return "a semicolon is missing";
  return error.replace(/(?<=^(?:\w+: )?expected .+) (?:before|after|at end of) .*/, "");
}

export function withoutPlace(text: string): string {
  return text.replace(PLACE, "").replace(SUGGESTION, "");
}
