// Tries a suite on a hand-in with no work in it, to find tests that cannot fail.

import { ignoreJudgeError, UsageError } from "../../errors.js";
import type { Problem } from "../../problem/problem.js";
import { hasCode } from "../../problem/test.js";
import { languagesWith } from "../../program/languages.js";
import { type NamedSource, sourceKey } from "../../program/source.js";
import { untouched } from "../../program/starter/starter.js";
import type { OnProgress } from "../../progress.js";
import { rounded } from "../../score.js";
import { firstFew } from "../../text.js";
import { submissionKey } from "../build.js";
import { CachedOutcomes, CompileError } from "../cached-outcomes.js";
import { type Judge, withLanguages } from "../judge.js";
import { scoreSuite } from "../scoring/score.js";
import type { Suite } from "../types.js";
import { maxScore } from "./groups.js";
import { prepareSuite } from "./suite.js";
import { suiteHash } from "./suite-hash.js";

/** A stub may send a driver or a test into an endless loop. After this many, the other tests count as failed. */
const MOST_TIMEOUTS = 2;

/** In any language, an emptied program that runs by itself does what `true` does. That needs no compiler. */
const NOTHING: NamedSource = {
  ...{ path: "nothing", language: "nothing", entry: "nothing" },
  files: [{ path: "nothing", bytes: Buffer.alloc(0) }],
};

/** The suite, if its reference passes it and an empty hand-in does not. */
export async function trustedSuite(judge: Judge, problem: Problem, onProgress: OnProgress): Promise<Suite> {
  const suite = await prepareSuite(judge, problem, onProgress);
  onProgress({ kind: "step", stage: "Trying an empty hand-in" });
  const found = await tryEmptyHandIn(judge, problem, suite);
  if (found?.isFault) throw new UsageError(`${problem.folder}: ${found.message}`);
  if (found) onProgress({ kind: "note", message: found.message });
  return suite;
}

/** What to tell the teacher: a fault for full marks, a warning for some, and else nothing. */
export async function tryEmptyHandIn(judge: Judge, problem: Problem, suite: Suite) {
  const { earned, hasFullMarks, passed, isBroken } = await judgeEmptyHandIn(judge, problem, suite);
  const what = problem.starter
    ? "the starter"
    : problem.reference && !runsAlone(suite)
      ? "the reference with its bodies emptied"
      : "a program that does nothing";
  if (hasFullMarks && problem.starter) {
    if (problem.settings.starterTests === "pass") return null;
    const message = `an empty hand-in (${what}) gets full marks, so the tests tell nothing. Add tests that it fails; or, if students only improve code that works, set starter-tests: pass`;
    return { isFault: true, message };
  }
  if (hasFullMarks) {
    const message = `an empty hand-in (${what}) gets full marks, so the tests tell nothing. Give them expected results or assertions that it fails, and check the settings for comparing`;
    return { isFault: true, message };
  }
  if (isBroken && !problem.starter) {
    const message = `An empty hand-in could not be tried, as ${what} does not compile. Grade your starter code, to see that the tests can fail`;
    return { isFault: false, message };
  }
  if (earned <= 0) return null;
  const percent = rounded((100 * earned) / maxScore(suite.root), "shown");
  const message = `An empty hand-in (${what}) earns ${percent}% of the points${passed.length > 0 ? `: it passes ${firstFew(passed, 3)}` : ""}`;
  return { isFault: false, message };
}

/** `earned` is in the suite's points. One that `isBroken` compiles with no test, so it shows nothing. */
export async function judgeEmptyHandIn(judge: Judge, { reference }: Problem, suite: Suite) {
  const { starter } = suite.rules;
  const tools =
    starter && (await submissionKey(judge, suite.rules, untouched(starter)).catch(ignoreJudgeError));
  const name = ["empty hand-in", suiteHash(suite), reference && sourceKey(reference), tools];
  const found = await judge.store
    .memo(name, () => judgeEmptied(judge, reference, suite))
    .catch(ignoreJudgeError);
  // A checker that fails on no output does so for a student too, whose row then reports it.
  return found ?? { earned: 0, hasFullMarks: false, passed: [], isBroken: false };
}

async function judgeEmptied(judge: Judge, reference: NamedSource | null, suite: Suite) {
  const language = reference && !runsAlone(suite) ? judge.builder.languages[reference.language] : undefined;
  let outcomes: CachedOutcomes;
  const { starter } = suite.rules;
  if (starter) outcomes = await CachedOutcomes.open(judge, suite.rules, untouched(starter));
  else if (reference && language) {
    const { emptied } = await import("../../program/syntax-tree/emptied.js");
    outcomes = await CachedOutcomes.open(judge, suite.rules, await emptied(language, reference));
  } else {
    const languages = languagesWith({ nothing: { extensions: [".nothing"], run: ["true", "{entry}"] } });
    const rules = { ...suite.rules, include: {}, project: {}, keyboard: false };
    outcomes = await CachedOutcomes.open(withLanguages(judge, languages), rules, NOTHING);
  }
  outcomes.expect(suite.tests);
  const tests = new Map(suite.tests.map((test) => [test.name, test]));
  const passed: string[] = [];
  let [timeouts, unbuilt] = [0, 0];
  const { earned, verdict } = await scoreSuite(suite.root, async (name) => {
    const test = tests.get(name);
    const failed = { verdict: "WA", score: null } as const;
    if (!test || timeouts >= MOST_TIMEOUTS || (!language && !starter && hasCode(test))) return failed;
    const outcome = await outcomes.outcomeOn(test).catch((error: unknown) => {
      if (!(error instanceof CompileError)) throw error;
      unbuilt++;
      return failed;
    });
    if (outcome.verdict === "TLE" && test.given.kind !== "command") timeouts++;
    if (outcome.verdict === "AC") passed.push(name);
    return outcome;
  });
  const max = maxScore(suite.root);
  const hasFullMarks = max > 0 ? earned >= rounded(max) : verdict === "AC";
  return { earned, passed, hasFullMarks, isBroken: unbuilt === tests.size };
}

/** Whether the tests only run the hand-in, and add no code of their own to it. */
function runsAlone({ rules, tests }: Suite): boolean {
  return Object.keys(rules.include).length === 0 && !tests.some(hasCode);
}
