// Finds the source line and the cause of a crash.

import { buildSubmission } from "../../judge/build.js";
import { type Crash, ownPlace } from "../../program/crash.js";
import { BUILT_IN, readCrash } from "../../program/languages.js";
import type { Source } from "../../program/source.js";
import { truncated } from "../../text.js";
import { type FailingInput, type ProgramPair, tryAgainst } from "../search/try-input.js";

const MAX_MESSAGE_CHARS = 200;

/** The line of the source on which a program crashed, and why. Null if neither can be told. */
export async function findCrash(pair: ProgramPair, source: Source, failure: FailingInput) {
  const { readSanitizer } = BUILT_IN[source.language]?.native ?? {};
  const { stderr, cause } = failure.outcome;
  const reported = readSanitizer?.(stderr);
  const traced = reported ?? readCrash(stderr);
  const plain = traced && diagnosisOf(traced, source);
  // A program that only returns the wrong exit code has nothing more to tell.
  if (plain?.location || !readSanitizer || !(reported || cause === "signal")) return plain;
  const build = await buildSubmission(pair.judge, pair.rules, source, pair.maker.given, { sanitize: true });
  if (build.kind !== "built") return plain;
  const tried = await tryAgainst({ ...pair, program: build.program }, failure.input, failure.answer);
  const crash = tried.kind === "failed" ? readSanitizer(tried.outcome.stderr) : null;
  return crash ? diagnosisOf(crash, source) : plain;
}

function diagnosisOf({ message, frames }: Crash, source: Source) {
  const location = ownPlace(frames, source.files);
  return {
    kind: "crash" as const,
    message: truncated(message, MAX_MESSAGE_CHARS),
    location,
    quotesRun: true,
  };
}
