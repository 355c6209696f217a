// Finds the source line and the cause of a crash.

import { buildSubmission } from "../../judge/build.js";
import { type Crash, ownPlace } from "../../program/crash.js";
import { BUILT_IN, readCrash } from "../../program/languages.js";
import type { Source } from "../../program/source.js";
import { truncated } from "../../text.js";
import { type FailingInput, type Solution, tryAgainst } from "../search/try-input.js";

const MAX_MESSAGE_CHARS = 200;

/** The line of the source on which a program crashed, and why. Null if neither can be told. */
export async function findCrash(solution: Solution, failure: FailingInput) {
  const { judge, rules, source, maker } = solution;
  const { readSanitizer } = BUILT_IN[source.language]?.native ?? {};
  const { stderr, cause } = failure.outcome;
  const reported = readSanitizer?.(stderr);
  const traced = reported ?? readCrash(stderr);
  const plain = traced && diagnosisOf(traced, source);
  // A program that only returns the wrong exit code has nothing more to tell.
  if (plain?.location || !readSanitizer || !(reported || cause === "signal")) return plain;
  const build = await buildSubmission(judge, rules, source, maker.given, { sanitize: true });
  if (build.kind !== "built") return plain;
  const tried = await tryAgainst({ ...solution, program: build.program }, failure.input, failure.answer);
  const crash = tried.kind === "failed" ? readSanitizer(tried.outcome.stderr) : null;
  return crash ? diagnosisOf(crash, source) : plain;
}

function diagnosisOf({ message, frames }: Crash, source: Source) {
  const said = truncated(message, MAX_MESSAGE_CHARS);
  return { kind: "crash" as const, message: said, location: ownPlace(frames, source.files), quotesRun: true };
}
