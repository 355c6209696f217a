import { isAbsolute } from "node:path";
import { flattened, saidOf } from "../../report/model/part-rows.js";
import type { VerifyResult } from "../../report/model/verify-result.js";

/** The results of an assignment's parts as one, with the part's name in front of every name and message. */
export function joinParts(name: string, results: (VerifyResult & { part: string })[]): VerifyResult {
  const texts = (key: "faults" | "warnings" | "unreachedBounds"): string[] =>
    results.flatMap((result) => saidOf(result.part, result[key]));
  const sum = (key: "tried" | "caught" | "indistinct"): number =>
    results.reduce((total, { mutants }) => total + (mutants?.[key] ?? 0), 0);
  const limits = results.map(({ problem }) => problem);
  return {
    schemaVersion: 1,
    ok: results.every(({ ok }) => ok),
    faults: texts("faults"),
    submissions: results.flatMap(({ part, submissions }) =>
      submissions.map((row) => ({
        ...flattened(part, row, "path"),
        groups: row.groups.map((group) => flattened(part, group, "name")),
      })),
    ),
    warnings: texts("warnings"),
    problem: {
      name,
      timeLimitMs: Math.max(...limits.map(({ timeLimitMs }) => timeLimitMs ?? 0)) || null,
      memoryLimitMiB: Math.max(...limits.map(({ memoryLimitMiB }) => memoryLimitMiB)),
    },
    groups: results.flatMap(({ part, groups }) => groups.map((group) => flattened(part, group, "name"))),
    // Each part has its own limit, and a thin margin is among its warnings.
    margin: { slowestAccepted: null, fastestTooSlow: null },
    unreachedBounds: texts("unreachedBounds"),
    starters: results.flatMap(({ part, starters = [] }) =>
      starters.map((row) => flattened(part, row, "path")),
    ),
    ...(results.some(({ mutants }) => mutants) && {
      mutants: {
        ...{ tried: sum("tried"), caught: sum("caught"), indistinct: sum("indistinct") },
        missed: results.flatMap(({ part, mutants }) =>
          (mutants?.missed ?? []).map((each) =>
            isAbsolute(each.file) ? each : flattened(part, each, "file"),
          ),
        ),
      },
    }),
  };
}
