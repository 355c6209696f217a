// Finds out whether a submission's results depend on an unset value, whether it passed or failed.

import { buildSubmission, targetKey } from "../../judge/build.js";
import { execute, invocationOf } from "../../judge/execute.js";
import type { Judge } from "../../judge/judge.js";
import type { Suite, Test, TestResult } from "../../judge/types.js";
import { hasCode, testKey } from "../../problem/test.js";
import type { Fault, FaultTool, Warning } from "../../program/faults.js";
import type { FaultFinder } from "../../program/languages/c/faults/fault-finder.js";
import { BUILT_IN } from "../../program/languages.js";
import type { Source } from "../../program/source.js";
import { hashData, keyOf, readAll } from "../../store/data.js";
import {
  dependsOnUnset,
  ENDLESS,
  MAX_VALGRIND_MS,
  type RunUnder,
  resultOf,
  toolRunner,
} from "./tool-runs.js";

/** A program with its results on a suite. */
export interface Examined {
  judge: Judge;
  suite: Suite;
  source: Source;
  results: TestResult[];
}

interface Trial {
  test: Test;
  graded: TestResult;
  usualMs: number;
  runUnder: RunUnder;
}

const MOST_TESTS = 30;
const MOST_VARIABLES_TRIED = 12;
const MOST_TESTS_EXTENDED = 6;
const MOST_INPUT_BYTES = 64 * 1024;
/** Of the tests that take over `MAX_VALGRIND_MS`. */
const MOST_SLOW_TESTS = 1;
/** A test that holds code has a build of its own. */
const MOST_BUILDS = 3;
/** A result may change for another reason, such as an overflow, and to rule that out is slow. */
const MOST_CHANGES_EXAMINED = 2;

/**
 * The tests are run again with other bytes in unset memory. Only a result that changes counts, so a harmless read
 * is never blamed. The place comes from valgrind, the compiler's warning, or setting each variable in turn.
 */
export async function findUnsetValue(examined: Examined): Promise<Fault | "unplaced" | null> {
  const { source, results } = examined;
  const finder = BUILT_IN[source.language]?.native?.faultFinder;
  if (!finder) return null;
  const trials = trialsOf(examined);
  const hasFailed = results.some(({ verdict }) => verdict !== "AC");
  if (!(await finder.mayHoldUnset(source, hasFailed)) && !(await readsPastEnd(examined, trials))) return null;
  const first = await trials[0]?.runUnder("pattern");
  if (!first) return null;
  const warnings = finder.warningsIn(first.folder, source.files).filter(({ variable }) => variable);
  // The pattern is a negative number, which like zero is a harmless start for a maximum.
  const large = finder.withLargeValues(source, warnings);
  const fills: [FaultTool, Source][] = [["pattern", source]];
  // What it found when it was graded may act just as the pattern does.
  if (warnings.length > 0) fills.push(["zero", source]);
  if (large) fills.push(["pattern", large]);
  let changed = 0;
  for (const [at, [tool, filled]] of fills.entries()) {
    for (const trial of trials) {
      const run = trial === trials[0] && at === 0 ? first : await trial.runUnder(tool, filled);
      if (!(await changes(trial, resultOf(run)))) continue;
      const found = await confirm(finder, trial, source, filled, warnings);
      if (found || ++changed === MOST_CHANGES_EXAMINED) return found;
    }
  }
  return null;
}

/** A read that finds the input's end leaves its variable unset. More input then changes what the program does. */
async function readsPastEnd(
  { judge, suite: { rules }, source }: Examined,
  trials: Trial[],
): Promise<boolean> {
  const plain = trials.filter(
    ({ test, graded }) => !hasCode(test) && test.input.size < MOST_INPUT_BYTES && !isEndless(graded),
  );
  if (plain.length === 0 || rules.checking.kind === "interactor") return false;
  const build = await buildSubmission(judge, rules, source);
  if (build.kind !== "built") return false;
  const how = { limits: rules.limits };
  for (const { test } of plain.slice(0, MOST_TESTS_EXTENDED)) {
    const given = invocationOf(test);
    const resultWith = async (more: string): Promise<string> => {
      const stdin = Buffer.concat([readAll(given.stdin), Buffer.from(more)]);
      const { end, stdout } = await execute(judge, build.program, { ...given, stdin }, how);
      return keyOf(end, hashData(stdout));
    };
    if ((await resultWith("")) !== (await resultWith("\n1\n2\n1\n"))) return true;
  }
  return false;
}

/** Small tests first, and failed ones before those that passed. */
export function trialsOf({ judge, suite: { tests, rules }, source, results }: Examined): Trial[] {
  const byName = new Map(tests.map((test) => [test.name, test]));
  const builds = new Set<string>();
  const seen = new Set<string>();
  let slow = 0;
  const isAffordable = ({ test, graded: { cpuMs, wallMs } }: Trial): boolean => {
    if (seen.size === seen.add(testKey(test)).size) return false;
    const build = targetKey(judge, source, test.given);
    if (builds.size < MOST_BUILDS) builds.add(build);
    return builds.has(build) && ((cpuMs ?? wallMs) <= MAX_VALGRIND_MS || ++slow <= MOST_SLOW_TESTS);
  };
  const trials = results.flatMap((graded) => {
    const test = byName.get(graded.test);
    if (!test || graded.verdict === "CE") return [];
    const usualMs = isEndless(graded) ? 0 : (graded.cpuMs ?? graded.wallMs);
    return { test, graded, usualMs, runUnder: toolRunner(judge, rules, source, test, usualMs) };
  });
  const passed = ({ graded }: Trial): number => Number(graded.verdict === "AC");
  return trials
    .sort((a, b) => passed(a) - passed(b) || a.test.input.size - b.test.input.size)
    .filter(isAffordable)
    .slice(0, MOST_TESTS);
}

function isEndless({ verdict }: TestResult): boolean {
  return ENDLESS.includes(verdict);
}

async function changes({ graded, runUnder }: Trial, other: string | null): Promise<boolean> {
  if (other === null || (graded.verdict === "AC" && other.startsWith("AC"))) return false;
  if (isEndless(graded)) return other !== "endless";
  // Its verdict may have come from typed input, so only a run like this one can be compared.
  return resultOf(await runUnder(undefined)) !== other;
}

async function confirm(
  finder: FaultFinder,
  { runUnder, usualMs }: Trial,
  source: Source,
  filled: Source,
  warnings: Warning[],
): Promise<Fault | "unplaced" | null> {
  const isAffordable = finder.isInstalled("valgrind") && usualMs <= MAX_VALGRIND_MS;
  // Clearing a large array again and again is slow, so the run may have changed only in its time.
  const differsByFill = await dependsOnUnset(runUnder, filled);
  // The optimiser may have chosen the value itself, as for a flag that is only ever set to 1.
  const hasWitness = isAffordable || warnings.length > 0;
  if (!differsByFill && !(hasWitness && (await differsOnceCleared(runUnder)))) return null;
  const checked = isAffordable ? await runUnder("valgrind") : null;
  const found = checked && finder.read(checked.outcome.stderr, source.files, warnings);
  if (found?.isUnset) return found;
  // A read outside an array finds those bytes too, and is another fault.
  if (found || (checked && !differsByFill)) return null;
  const warned = warnings.find(({ kind }) => kind === "unset") ?? warnings[0];
  if (warned) return warned;
  // Valgrind sees nothing where a variable of a loop's body keeps its value from the turn before.
  const unchanged = resultOf(await runUnder("pattern"));
  for (const each of (await finder.withEachSet(source)).slice(0, MOST_VARIABLES_TRIED)) {
    const result = resultOf(await runUnder("pattern", each.source));
    if (result !== null && result !== unchanged) return each.fault;
  }
  return "unplaced";
}

async function differsOnceCleared(runUnder: RunUnder): Promise<boolean> {
  const [graded, zero] = [resultOf(await runUnder(undefined)), resultOf(await runUnder("zero"))];
  if (zero === null || zero === "endless" || zero === graded) return false;
  return graded === resultOf(await runUnder(undefined));
}
