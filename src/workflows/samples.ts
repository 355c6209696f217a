// Finds the samples that lie beside a solution, whichever tool saved them.
import type { Judge } from "../judge/judge.js";
import { readCph } from "../problem/plain/cph.js";
import { samplesBeside } from "../problem/plain/samples-beside.js";
import type { Problem } from "../problem/problem.js";
import { inspectTests } from "../problem/test-files.js";

/** `cph` is that tool's file, which holds limits too. `files` lists anew the samples that are files. */
export function findSamples({ store, builder }: Judge, { checking }: Problem, solution: string) {
  const cph = readCph(solution, store);
  const files = () => samplesBeside(solution, builder.languages, !!cph?.tests.length);
  const tests = [...(cph?.tests ?? []), ...inspectTests(files(), checking, store, () => {}, true)];
  return { tests, cph, files };
}
