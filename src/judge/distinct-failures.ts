// Picks one failure for each group, function and unit test, so that feedback can account for every lost point.

import { wordsFor } from "../check/reason.js";
import { isRunnersOwn, stepsOf } from "../problem/test.js";
import { type DistinctFailure, type FailedTest, type Suite, secrecyOf, type Test } from "./types.js";

/** More would bury the first. The rest keep their one sentence. */
const MOST_IN_FULL = 5;

/** A secret failure never stands for one that may be shown. */
export function distinctFailures({ tests }: Suite, failures: FailedTest[]): DistinctFailure[] {
  if (failures.length === 0) return [];
  const byName = new Map(tests.map((test) => [test.name, test]));
  const shownNames = new Set(
    tests.flatMap((test) => (secrecyOf(test) === "sample" ? namesCalledBy(test) : [])),
  );
  const kinds = new Map<string, DistinctFailure>();
  let inFull = 0;
  for (const { test: name, outcome } of failures) {
    const test = byName.get(name);
    if (!test) continue;
    const secrecy = secrecyOf(test);
    // A test of several calls stops at the one that fails.
    const called = stepsOf(test.given).length === 1 ? namesCalledBy(test) : [outcome.call?.name ?? []].flat();
    const calls = called.filter((each) => shownNames.has(each));
    const kind = JSON.stringify([
      test.group,
      secrecy,
      secrecy === "stored" ? calls : (ofCommand(test, outcome) ?? (isRunnersOwn(test.given) ? name : called)),
    ]);
    const known = kinds.get(kind);
    if (known) known.count++;
    else {
      const { difference, stderr, shown } = outcome;
      const evidence = secrecy === "sample" &&
        inFull++ < MOST_IN_FULL && { evidence: { difference, stderr, shown } };
      kinds.set(kind, { test: name, ...wordsFor(outcome), calls, count: 1, ...evidence });
    }
  }
  return [...kinds.values()];
}

/** A command that reports nothing is one failure, however many tests it has. */
function ofCommand({ given }: Test, { cause }: FailedTest["outcome"]): string | undefined {
  return given.kind === "command" && cause !== "unit-test" ? given.command : undefined;
}

function namesCalledBy({ given }: Test): string[] {
  return [
    ...new Set(stepsOf(given).flatMap((step) => namesIn(step.kind === "code" ? step.call : `${step.name}(`))),
  ];
}

/** In every language that has calls, a call is a name and then a bracket. */
function namesIn(code: string): string[] {
  const bare = code.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, "");
  return [...new Set(bare.match(/[\p{L}_$][\p{L}\p{N}_$]*(?=\s*(?:<[^<>()]*>)?\()/gu))];
}
