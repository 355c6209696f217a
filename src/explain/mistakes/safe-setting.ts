// Tries a looser setting before it is advised: it must not let a wrong program gain.

import { judgeEmptyHandIn } from "../../judge/suite/empty-hand-in.js";
import type { Prepared } from "../../judge/suite/preparing.js";
import type { Suite } from "../../judge/types.js";
import { mutantsOf, runMutant } from "../mutants/mutants.js";

const MOST_MUTANTS = 12;

/** False if an empty hand-in earns more under `loosened`, or a mutant of the reference comes to pass. */
export async function isSafeSetting({ judge, problem, suite }: Prepared, loosened: Suite): Promise<boolean> {
  const emptyEarns = async (under: Suite): Promise<number> =>
    (await judgeEmptyHandIn(judge, problem, under)).earned;
  if ((await emptyEarns(loosened)) > (await emptyEarns(suite))) return false;

  const { reference } = problem;
  const language = reference && judge.builder.languages[reference.language];
  if (!reference || !language) return true;
  for (const { source } of await mutantsOf(language, reference, MOST_MUTANTS)) {
    const passes = async (under: Suite) => (await runMutant(judge, under, source)) === "passed";
    if ((await passes(loosened)) && !(await passes(suite))) return false;
  }
  return true;
}
