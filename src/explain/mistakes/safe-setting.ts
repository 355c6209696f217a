// Tries a looser setting before it is advised: it must not let a wrong program gain.

import { CompileError } from "../../judge/cached-outcomes.js";
import type { Judge } from "../../judge/judge.js";
import { judgeEmptyHandIn } from "../../judge/suite/empty-hand-in.js";
import type { Suite } from "../../judge/types.js";
import type { Problem } from "../../problem/problem.js";
import type { Source } from "../../program/source.js";
import { mutantsOf } from "../mutants/mutants.js";
import { searchTests } from "../search/search.js";

const MOST_MUTANTS = 12;

/** False if an empty hand-in earns more under `loosened`, or a mutant of the reference comes to pass. */
export async function isSafeSetting(
  judge: Judge,
  problem: Problem,
  suite: Suite,
  loosened: Suite,
): Promise<boolean> {
  const emptyEarns = async (under: Suite): Promise<number> =>
    (await judgeEmptyHandIn(judge, problem, under)).earned;
  if ((await emptyEarns(loosened)) > (await emptyEarns(suite))) return false;

  const { reference } = problem;
  const language = reference && judge.builder.languages[reference.language];
  if (!reference || !language) return true;
  for (const { source } of await mutantsOf(language, reference, MOST_MUTANTS)) {
    if ((await passesAll(judge, loosened, source)) && !(await passesAll(judge, suite, source))) return false;
  }
  return true;
}

async function passesAll(judge: Judge, { rules, tests }: Suite, source: Source): Promise<boolean> {
  try {
    return !(await searchTests({ judge, rules, source }, tests, ({ verdict }) => verdict !== "AC")).found;
  } catch (error) {
    if (error instanceof CompileError) return false;
    throw error;
  }
}
