// Looks for what makes a result differ from that on the student's own computer: an unset value, or the sandbox.
import { JudgeError } from "../errors.js";
import { buildSubmission } from "../judge/build.js";
import { judgingKey } from "../judge/checking.js";
import { mapConcurrently } from "../judge/concurrency.js";
import type { Judge } from "../judge/judge.js";
import type { Judgement, TestResult } from "../judge/judgement.js";
import { refusalOn } from "../judge/refusal.js";
import type { Suite } from "../judge/types.js";
import { testKey } from "../problem/test.js";
import { BUILT_IN } from "../program/languages.js";
import { type Source, sourceKey } from "../program/source.js";
import type { OnProgress } from "../progress.js";
import { type Hash, keyOf } from "../store/data.js";
import { findUnsetValue } from "./diagnose/unset-value.js";

/** One finding, in words for each reader. The student's quote nothing of a test. */
export interface Caution {
  student: string;
  teacher: string;
}

/** Each submission's cautions, in order. They change no verdict, and are sought with explanations on or off. */
export async function cautionsOf(
  judge: Judge,
  suite: Suite,
  judged: { source: Source; judgement: Judgement }[],
  onProgress: OnProgress,
): Promise<Caution[][]> {
  const { rules, tests } = suite;
  const suiteKey = keyOf(
    rules.limits.timeMs,
    tests.map((test) => [test.name, testKey(test)]),
  );
  const seek = async (source: Source, results: TestResult[]): Promise<Caution[]> => {
    const finder = BUILT_IN[source.language]?.native?.faultFinder;
    if (!finder && results.every(({ verdict }) => verdict === "AC")) return [];
    const verdicts = results.map(({ test, verdict }) => [test, verdict]);
    const programKey = await judgingKey(judge, rules, source);
    const name = ["cautions", suiteKey, programKey, verdicts, finder?.isInstalled("valgrind")];
    return judge.store.memo(name, async () => [
      ...(await refusal(judge, suite, source, results)),
      ...(await unsetCautions(judge, suite, source, results)),
    ]);
  };

  const started = new Map<Hash, Promise<Caution[]>>();
  const cautions: Caution[][] = [];
  const told = new Set<string>();
  let done = 0;
  await mapConcurrently(judge, judged.entries(), async ([at, { source, judgement }]) => {
    const { verdict, results } = judgement;
    const key = sourceKey(source);
    if (!started.has(key) && verdict !== "JE" && results.length > 0)
      started.set(key, seek(source, results).catch(unchecked));
    cautions[at] = (await started.get(key)) ?? [];
    onProgress({ kind: "step", stage: "Checking", done: ++done, total: judged.length });
  });
  return cautions;

  function unchecked(error: unknown): Caution[] {
    if (!(error instanceof JudgeError)) throw error;
    const message = `Some submissions were not checked for unset variables and the sandbox's refusals: ${error.message}`;
    if (!told.has(message)) onProgress({ kind: "note", message });
    told.add(message);
    return [];
  }
}

/** The first crash and the first wrong answer are examined: a program may catch the error and go on. */
async function refusal(
  judge: Judge,
  { rules, tests }: Suite,
  source: Source,
  results: TestResult[],
): Promise<Caution[]> {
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

export async function unsetCautions(
  judge: Judge,
  suite: Suite,
  source: Source,
  results: TestResult[],
): Promise<Caution[]> {
  const found = await findUnsetValue(judge, suite, source, results);
  if (!found) return [];
  const fault =
    found === "unplaced"
      ? "Look for an uninitialised variable or array element, a read of input that failed, or an index outside its array"
      : `In ${found.file}, line ${found.line}: ${found.message}`;
  const said = `result depends on what was left in memory, so it may differ on another computer. ${fault}.`;
  return [{ student: `Your program's ${said}`, teacher: `Its ${said}` }];
}
