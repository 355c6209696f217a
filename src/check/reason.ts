// The one place that puts a failure into words. It is below `report/`, since errors about a reference quote it too.

import { seconds } from "../text.js";
import type { Failure, FailureBy } from "./failure.js";
import { withoutPlace } from "./places.js";
import type { Decision } from "./result.js";

const SIGNALS: Readonly<Record<string, string>> = {
  SIGSEGV: "a segmentation fault: a bad index or pointer, or too deep a recursion",
  SIGBUS: "a bus error: a bad pointer",
  SIGFPE: "an arithmetic error, such as a division by zero",
  SIGABRT: "an abort: a failed assertion, an uncaught exception or damaged memory",
  SIGILL: "an illegal instruction, often a function that returns no value",
  SIGTRAP: "a trap, often a function that returns no value",
  SIGSYS: "a system call that is not allowed",
  SIGPIPE: "a write that nothing was reading",
  SIGXFSZ: "a file that grew too large",
};
const ENDINGS: Failure["cause"][] = ["cpu", "wall", "memory", "output", "exit", "signal", "exit-code"];
const UNIT_TEST = {
  failed: "failed",
  skipped: "did not run to its end",
  timeout: "ran past the test's own time limit",
};
const COMMAND = {
  failed: "the test command failed",
  unreported: "the test command gave no result for it",
  "left-out": "the test command left it out",
  "after-tests": "the test command failed, although each of its tests passed",
};

/** A "sentence" is for the student. A "gist" names no line, and no name that is one student's own. */
type Style = "reason" | "sentence" | "gist";

/** One sentence that names no test, as "line 2: expected 4, got 5". It is empty for a pass. */
export function reasonOf(decision: Decision & { fault?: Failure }, style: Style = "reason"): string {
  if (decision.verdict === "AC") return "";
  const { verdict, cause, skipped, pass, fault } = decision;
  const subject = subjectOf(decision);
  const isPlace = cause === "mismatch" && !decision.channel;
  const start = ENDINGS.includes(cause) ? "Your program " : isPlace ? "The first difference is on " : "";
  return [
    subject ? `${subject} ` : style === "sentence" ? start : "",
    whatHappened(decision, style),
    skipped && style !== "gist" ? ` (skipped while loading: ${skipped})` : "",
    pass && ` (pass ${pass})`,
    fault && verdict === "WA" ? `; ${whatHappened(fault, style)}` : "",
  ].join("");
}

/** What the sentence starts with, where that is not the whole program. */
export function subjectOf(decision: Decision): string | undefined {
  if (decision.verdict === "AC") return undefined;
  const { call, atTopLevel, beforeTests, afterTest } = decision;
  if (decision.ofCommand === "stopped") return "the test command";
  if (beforeTests) return "before any test could run, it";
  if (afterTest) return "in the clean-up after this test, it";
  return atTopLevel ? "the code outside its functions" : call?.text;
}

/** The reason, and each other style where that differs. */
export function wordsFor(decision: Decision): { reason: string; sentence?: string; gist?: string } {
  const reason = reasonOf(decision);
  const [sentence, gist] = [reasonOf(decision, "sentence"), reasonOf(decision, "gist")];
  return { reason, ...(sentence !== reason && { sentence }), ...(gist !== reason && { gist }) };
}

function whatHappened(it: Failure, style: Style): string {
  const isGist = style === "gist";
  const quoted = "said" in it ? (isGist ? withoutPlace(it.said) : it.said) : "";
  const said = quoted && `: ${quoted}`;
  const should = "should" in it && it.should ? `, but should ${it.should.verb} ${it.should.what}` : "";
  switch (it.cause) {
    case "build":
      return `does not compile${it.withTest ? " with this test's code" : ""}${said}`;
    case "cpu":
      return `needed more than ${seconds(it.limitMs)} of CPU time`;
    case "wall":
      return `was still running after ${seconds(it.stoppedAtMs)}${it.wasIdle ? ", mostly asleep or waiting" : ""}`;
    case "memory":
      return it.limitMiB ? `needed more than ${it.limitMiB} MiB of memory` : "ran out of memory";
    case "output":
      return `printed more than ${Number((it.limitBytes / 2 ** 20).toFixed(2))} MiB`;
    case "exit":
      return `exited with code ${it.code}${said}`;
    case "signal":
      return SIGNALS[it.signal]
        ? `crashed with ${SIGNALS[it.signal]}${style === "sentence" ? "" : ` (${it.signal})`}${said}`
        : `was ended by the signal ${it.signal}${said}`;
    case "sanitizer":
      return `a sanitizer reported${said}${it.place && !isGist ? ` (${it.place.file}, line ${it.place.line})` : ""}`;
    case "thread":
      return `one of its threads crashed${said}`;
    case "mismatch":
      return channelOf(it) + (isGist ? "" : placeOf(it)) + mismatch(it);
    case "rejected":
      return quoted || `the ${it.by} rejected the output`;
    case "left-dialogue":
      return "the program stopped before the dialogue was over";
    case "exit-code":
      return `exited with code ${it.code}, but should exit with ${it.wantedCode}`;
    case "no-file":
      return `did not write the file ${it.file}`;
    case "undefined": {
      const near = it.nearName && !isGist ? `; there is ${it.nearName}, but the name must be exact` : "";
      const why = it.isBorrowed ? " in your code, and the library's does not count" : near;
      return `could not be called: ${it.name} is not defined${why}`;
    }
    case "signature":
      if (it.whyNotNodes) return `cannot pass a list as nodes to your ${it.signature}: ${it.whyNotNodes}`;
      return `does not fit the parameters of your ${it.signature}${it.isCallable ? "" : ", which the tests cannot call with these types"}`;
    case "raised":
      return `${it.verb} ${quoted}${should}`;
    case "returned":
      return `returned ${it.given}${should}${slipOf(it)}`;
    case "argument": {
      const which = it.position === null ? "its argument" : `argument ${it.position}`;
      return it.copy
        ? `returned a new ${it.copy}, but should change ${which} to ${it.wanted}`
        : `left ${which} as ${it.given}, but should leave it as ${it.wanted}`;
    }
    case "printed": {
      const slip = it.wasReturned ? ": it returned the answer instead of printing it" : "";
      return `printed ${it.given || "nothing"}, but should print ${it.wanted || "nothing"}${slip}`;
    }
    case "ended":
      return `ended the program${should}`;
    case "uncomparable":
      return `its result holds ${it.what}, which cannot be compared; test a call that returns plain values`;
    case "unit-test":
      return UNIT_TEST[it.status] + said;
    case "command":
      return it.how === "unreadable" ? `the test command's results ${quoted}` : COMMAND[it.how] + said;
    case "unfinished":
      return "ended the program before the test was over";
    case "suspect":
      return {
        equality: "gave the test a value that says it is equal to anything",
        replaced: `changed what the tests judge or report with: ${it.what}`,
        borrowed: `did not define ${it.what} itself: the test got a built-in or a library's`,
      }[it.suspect];
  }
}

function channelOf({ channel }: FailureBy<"mismatch">): string {
  if (!channel) return "";
  if (channel === "dialogue") return "the result of the dialogue is wrong: ";
  return `wrote something else to ${channel === "stderr" ? "standard error" : `the file ${channel.file}`}: `;
}

function placeOf({ how, place: { line, word } }: FailureBy<"mismatch">): string {
  if (how === "white-space") return `line ${line}, ${word === 0 ? "at its start" : `after word ${word}`}: `;
  return `line ${line}${word > 1 ? `, word ${word}` : ""}: `;
}

function mismatch({ how, wanted, given, sought, isBlank }: FailureBy<"mismatch">): string {
  const further = sought && `no further ${sought === "number" ? sought : `match of /${sought.pattern}/`}`;
  const end = further ? `the output has ${further}` : "the output ends before that";
  return {
    value: `expected ${wanted}, got ${given}`,
    "letter-case": `expected ${wanted}, got ${given}; only letter case differs`,
    "white-space": `expected ${wanted}, got ${given}; only white space differs`,
    extra: `expected ${further ?? "nothing more"}, got ${given}`,
    missing: `expected ${wanted}, but ${isBlank ? "the program printed nothing" : end}`,
  }[how];
}

function slipOf({ wasPrinted, kinds, signature }: FailureBy<"returned">): string {
  const one = (word: string): string => `${/^[aeiou]/.test(word) ? "an" : "a"} ${word}`;
  return [
    wasPrinted ? ": it printed the answer instead of returning it" : "",
    kinds && `: that is ${one(kinds.given)}, not ${one(kinds.wanted)}`,
    signature && `; the call does not fit the parameters of your ${signature}`,
  ].join("");
}
