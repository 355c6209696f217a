// Learns promises from the reference: an input on which it crashes, hangs or prints nothing most likely breaks one.

import type { SearchSpace } from "../../../explain/search/inputs.js";
import { search } from "../../../explain/search/search.js";
import type { ProgramPair } from "../../../explain/search/try-input.js";
import type { Drafter } from "../../../input/infer/draft/drafter.js";
import { stageInputs } from "./inputs.js";

interface Probe {
  broken: string[];
  failed: boolean;
}

const ROUND = { inputs: 40, ms: 1500 };
const MOST_ROUNDS = 3;
/** One failure may be the reference's own fault. */
const LEAST_FAILURES = 2;
/** Of the inputs that break a fact, so many must fail, and so many more than of those that keep it. */
const LEAST_SHARE = { failed: 0.6, more: 0.3 };
/** A wrong promise hides valid inputs for good, while a missing one only wastes runs. */
const ANSWER_WEIGHT = 5;

/** The codes of facts to believe. `answer` runs the reference. */
export async function learnPromises(
  setup: SearchSpace,
  drafter: Drafter,
  answer: ProgramPair["answer"],
): Promise<Set<string>> {
  const learnt = new Set<string>();
  let probes: Probe[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const stages = (["far", "near"] as const).flatMap((reach) => drafter.draft(reach, learnt) ?? []);
    // Other seeds keep these inputs apart from those of the search.
    const sources = stages.map((spec) =>
      stageInputs({ ...setup, seed: setup.seed + round + 1 }, spec, {
        samples: drafter.samples,
        notable: { numbers: [], words: [] },
      }),
    );
    const found: Probe[] = [];
    const probe = async (at: number): Promise<null> => {
      const input = await sources[at % sources.length]?.at(at)?.make();
      if (!input) return null;
      const failed = (await answer(input)).kind === "failed";
      found[at] = { failed, broken: drafter.brokenBy(input) };
      return null;
    };
    const lanes = (): number => setup.judge.sandbox.jobs;
    await search([...Array(ROUND.inputs).keys()], probe, { ms: ROUND.ms, lanes });
    probes.push(...found.flat());
    for (let code = culprit(probes); code !== undefined; code = culprit(probes)) {
      learnt.add(code);
      probes = probes.filter(({ broken }) => !broken.includes(code));
    }
    if (!found.some(({ failed }) => failed)) break;
  }
  return learnt;
}

/** The fact that rules out the most failures, at the least cost in inputs that were answered. */
function culprit(probes: Probe[]): string | undefined {
  const scored = [...new Set(probes.flatMap(({ broken }) => broken))].flatMap((code) => {
    const breaking = probes.filter(({ broken }) => broken.includes(code));
    const failures = breaking.filter(({ failed }) => failed).length;
    const others =
      (probes.filter(({ failed }) => failed).length - failures) / (probes.length - breaking.length || 1);
    const least = Math.max(LEAST_SHARE.failed, others + LEAST_SHARE.more);
    const explains = failures >= LEAST_FAILURES && failures >= least * breaking.length;
    const score = failures - ANSWER_WEIGHT * (breaking.length - failures);
    return explains && score > 0 ? { code, score } : [];
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.code;
}
