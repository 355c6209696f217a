// Why a submission failed, as a key that is equal for every submission with the same mistake.
import { withoutPlace } from "../../check/places.js";
import type { FailedTest, Judgement } from "../../judge/types.js";
import { readCrash } from "../../program/languages.js";
import type { Diagnosis, Mistake } from "../explanation.js";
import { failureKind } from "../search/try-input.js";

export type Cause = NonNullable<Mistake["cause"]>;

/** These errors have many causes, so their message tells which. Any other is explained by its name. */
const GENERAL_ERROR =
  /^(Type|Value|Name|Attribute|Reference|Import|ModuleNotFound|Runtime)?(Error|Exception)\b/;
const ERROR = /\b\w*(?:Error|Exception)\b.*/;
/** In these compile errors it matters what is quoted. In others that is the student's own name for something. */
const MISSING =
  /^(\w+: )?expected|undeclared|not (declared|defined)|undefined|implicit decl|unknown type|cannot find/;
const NAME_OR_NUMBER = /['"‘`][^'"’`]*['"’`]|-?\d+/g;
/** The facts that tell two wrong answers to one test apart. */
const ANSWER_FACTS = ["cause", "call", "text", "given", "wasPrinted", "said", "what", "code", "file", "pass"];

export function causeOf(judgement: Judgement, diagnosis: Diagnosis | null): Cause {
  const error = compileErrorOf(judgement);
  if (error)
    return { key: MISSING.test(error) ? error : error.replace(NAME_OR_NUMBER, ""), alsoSame: "nothing" };
  if (!judgement.failure) return { key: judgement.brokenRules ?? "", alsoSame: "nothing" };
  const { test, outcome } = judgement.failure;
  const { kind, variety = "" } = diagnosis ?? {};
  // Most often it did not compile.
  if (outcome.cause === "command" && outcome.how === "unreported")
    return { key: withoutPlace(outcome.said).replace(/\b\d+/g, ""), alsoSame: "tests" };
  if (outcome.verdict === "RTE") return causeOfCrash(outcome);
  // Such a program's answers are arbitrary.
  if (kind === "undefined-behaviour") return { key: variety, alsoSame: "nothing" };
  if (outcome.verdict === "WA") {
    const answer = outcome.difference ? undefined : JSON.stringify(outcome, ANSWER_FACTS);
    return { key: test, alsoSame: "answers", answer };
  }
  if (kind === "endless") return { key: kind, alsoSame: "tests" };
  // Which tests run out of time, and a measured exponent, vary with a program's style.
  return { key: kind === "waiting" ? kind : variety === "exponential" ? variety : "", alsoSame: "nothing" };
}

export function compileErrorOf(judgement: Judgement): string | undefined {
  const { compileError, failure } = judgement;
  const said = failure?.outcome.cause === "build" ? failure.outcome.said : compileError;
  return said ? plainCompileError(said, judgement) : undefined;
}

/** The compiler's first error, as it holds for anyone who makes it. */
export function plainCompileError(
  said: string,
  { compilerOutput }: Pick<Judgement, "compilerOutput">,
): string {
  const error = withoutPlace(said)
    .replace(/^(?:fatal )?error(?:\[\w+\])?: /i, "")
    .replace(/ \[-W.*\]$/, "");
  const symbol = error.startsWith("cannot find") && /^\s+symbol:\s+(.+)/m.exec(compilerOutput ?? "")?.[1];
  if (symbol) return `${error}: ${symbol}`;
  // Compilers say what stands next to a missing semicolon, each in its own way.
  if (/expected.*['‘`];['’`]|';' expected/.test(error)) return "a semicolon is missing";
  return error.replace(/(?<=^(?:\w+: )?expected .+) (?:before|after|at end of) .*/, "");
}

function causeOfCrash(outcome: FailedTest["outcome"]): Cause {
  if (outcome.cause === "undefined") return { key: `lacks ${outcome.name}`, alsoSame: "tests" };
  const crash = readCrash(outcome.stderr);
  const said = crash?.message ?? ERROR.exec("said" in outcome ? outcome.said : "")?.[0];
  // What follows a second colon quotes the input.
  const [error = "", message = ""] = withoutPlace(said ?? "").split(": ");
  return GENERAL_ERROR.test(error)
    ? { key: `${error}: ${message.replace(/\b\d+/g, "")}`, alsoSame: "nothing" }
    : { key: crash?.error ?? (error || failureKind(outcome)), alsoSame: "tests" };
}
