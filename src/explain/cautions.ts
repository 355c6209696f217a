// Looks for what makes a result differ from that on the student's own computer: an unset value, or the sandbox.

import { cached } from "../cached.js";
import { JudgeError } from "../errors.js";
import { buildSubmission } from "../judge/build.js";
import { judgingKey } from "../judge/checking.js";
import { mapConcurrently } from "../judge/concurrency.js";
import type { Judgement, TestResult } from "../judge/judgement.js";
import { refusalOn } from "../judge/refusal.js";
import { note, type Prepared } from "../judge/suite/preparing.js";
import { testKey } from "../problem/test.js";
import { BUILT_IN } from "../program/languages.js";
import { type Source, sourceKey } from "../program/source.js";
import { type Hash, keyOf } from "../store/data.js";
import { type Examined, findUnsetValue } from "./diagnose/unset-value.js";

/** One finding, in words for each reader. The student's quote nothing of a test. */
export interface Caution {
  student: string;
  teacher: string;
}

/** Each submission's cautions, in order. They change no verdict, and are sought with explanations on or off. */
export async function cautionsOf(
  prepared: Prepared,
  judged: { source: Source; judgement: Judgement }[],
): Promise<Caution[][]> {
  const { judge, suite, onProgress } = prepared;
  const { rules, tests } = suite;
  const suiteKey = keyOf(
    rules.limits.timeMs,
    tests.map((test) => [test.name, testKey(test)]),
  );
  // A test command builds in its own way, and is too slow to run again.
  const ofCommands = new Set(tests.flatMap(({ name, given }) => (given.kind === "command" ? name : [])));
  const seek = async (source: Source, all: TestResult[]): Promise<Caution[]> => {
    const results = all.filter(({ test }) => !ofCommands.has(test));
    const finder = BUILT_IN[source.language]?.native?.faultFinder;
    if ((!finder || results.length === 0) && results.every(({ verdict }) => verdict === "AC")) return [];
    const verdicts = results.map(({ test, verdict }) => [test, verdict]);
    const programKey = await judgingKey(judge, rules, source);
    const name = ["cautions", suiteKey, programKey, verdicts, finder?.isInstalled("valgrind")];
    const examined = { judge, suite, source, results };
    return judge.store.memo(name, async () => [
      ...(await refusal(examined)),
      ...(await unsetCautions(examined)),
    ]);
  };
  const faults = new Set<string>();
  const unchecked = (error: unknown): Caution[] => {
    if (!(error instanceof JudgeError)) throw error;
    faults.add(error.message);
    return [];
  };

  const started = new Map<Hash, Promise<Caution[]>>();
  let done = 0;
  const cautions = await mapConcurrently(judge, judged, async ({ source, judgement }) => {
    const once = () => seek(source, judgement.results).catch(unchecked);
    const hasRun = judgement.verdict !== "JE" && judgement.results.length > 0;
    const found = hasRun ? await cached(started, sourceKey(source), once) : [];
    onProgress({ kind: "step", stage: "Checking", done: ++done, total: judged.length });
    return found;
  });
  for (const fault of faults)
    note(
      prepared,
      `Some submissions were not checked for unset variables and the sandbox's refusals: ${fault}`,
    );
  return cautions;
}

/** The first crash and the first wrong answer are examined: a program may catch the error and go on. */
async function refusal({ judge, suite: { rules, tests }, source, results }: Examined): Promise<Caution[]> {
  for (const verdict of ["RTE", "WA"]) {
    const name = results.find((result) => result.verdict === verdict)?.test;
    const test = tests.find((each) => each.name === name);
    const build = test && (await buildSubmission(judge, rules, source, test.given));
    const refused =
      test && build?.kind === "built" && (await refusalOn({ judge, rules, program: build.program, test }));
    if (!refused) continue;
    return [
      {
        student: `Your program failed after the sandbox in which it is graded refused it ${refused.roughly}. Your teacher has been told.`,
        teacher: `It failed after the sandbox refused it ${refused.exactly}. It may work elsewhere.`,
      },
    ];
  }
  return [];
}

export async function unsetCautions(examined: Examined): Promise<Caution[]> {
  const found = await findUnsetValue(examined);
  if (!found) return [];
  const fault =
    found === "unplaced"
      ? "Look for an uninitialised variable or array element, a read of input that failed, or an index outside its array"
      : `In ${found.file}, line ${found.line}: ${found.message}`;
  const said = `result depends on what was left in memory, so it may differ on another computer. ${fault}.`;
  return [{ student: `Your program's ${said}`, teacher: `Its ${said}` }];
}
