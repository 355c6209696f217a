// `verify --mutants`: finds small changes to the reference that the suite does not catch.

import { join, relative, resolve } from "node:path";
import { openContext } from "../../explain/context.js";
import { keptText } from "../../explain/counterexample.js";
import { MutantSearch } from "../../explain/mutants/mutant-search.js";
import { type Mutant, mutantsOf, runMutant } from "../../explain/mutants/mutants.js";
import { newInputsOf } from "../../explain/mutants/new-inputs.js";
import type { FailingInput } from "../../explain/search/try-input.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import type { Prepared } from "../../judge/suite/preparing.js";
import { isFolder } from "../../problem/folder-entries.js";
import type { NamedSource } from "../../program/source.js";
import { givenText } from "../../report/evidence.js";
import type { MissedMutant, Mutants } from "../../report/model/verify-result.js";
import { counted } from "../../text.js";
import { saveTest } from "../stress/files.js";
import type { Verifying } from "./findings.js";

const MAX_MUTANTS = 60;
/** For running the suite, and again for searching. */
const STAGE_MINUTES = 5;

interface Job extends Verifying, Prepared {
  /** It passes the suite. */
  reference: NamedSource;
  /** The folder that gets the new tests. */
  saveTo: string | null;
}

/** Runs the suite on small changes to the reference, and searches for an input that shows each one that passes. */
export async function checkMutants(job: Job): Promise<Mutants> {
  const { judge, suite, reference, saveTo, onProgress } = job;
  const { faults, warnings } = job.findings;
  const language = judge.builder.languages[reference.language];
  const mutants = language ? await mutantsOf(language, reference, MAX_MUTANTS) : [];
  if (mutants.length === 0) {
    const reason = language?.grammar ? "it has nothing that we can change" : "we cannot parse its language";
    warnings.push(`${reference.path}: no mutant was tried, as ${reason}; name another reference with --ref`);
  }

  judge.builder.expect(mutants.map(({ source }) => source));
  let done = 0;
  let deadline = performance.now() + STAGE_MINUTES * 60_000;
  const results = await mapConcurrently(judge, mutants, ({ source }) => {
    onProgress({ kind: "step", stage: "Running mutants", done: done++, total: mutants.length });
    return runMutant(judge, suite, source, deadline - performance.now());
  });
  const count = (result: string): number => results.filter((each) => each === result).length;
  const survivors = mutants.filter((_, i) => results[i] === "passed");

  const context = await openContext(job);
  const inputs = survivors.length > 0 && (await newInputsOf(context));
  const search = inputs ? new MutantSearch(context, inputs) : null;
  const missed: MissedMutant[] = [];
  let [indistinct, unfinished] = [0, count("out of time")];
  deadline = performance.now() + STAGE_MINUTES * 60_000;
  for (const [done, mutant] of survivors.entries()) {
    const detail = `line ${mutant.line}`;
    onProgress({ kind: "step", stage: "Searching for inputs", done, total: survivors.length, detail });
    const ms = deadline - performance.now();
    const failure = ms < 0 ? "out of time" : ((await search?.failureOf(mutant, ms)) ?? "none");
    if (failure === "none") indistinct++;
    else if (failure === "out of time") unfinished++;
    else missed.push(missedMutant(job, mutant, failure));
  }

  if (indistinct > 0 && !search?.usable) {
    const lines = [...new Set(survivors.map(({ line }) => line))].join(", ");
    warnings.push(
      `the tests pass ${counted(indistinct, "mutant")} (line ${lines}), and no new input could be made to try; add an input.ts, an input validator or a generator`,
    );
  }
  if (search?.referenceCrash) {
    const { reason, input } = search.referenceCrash;
    warnings.push(
      `${reference.path}: the reference ${reason} on an input that counts as valid: ${input.path}`,
    );
  }
  if (unfinished > 0)
    warnings.push(
      `the ${STAGE_MINUTES} minutes ran out with ${counted(unfinished, "mutant")} left; a faster reference or more --jobs gets further`,
    );
  if (missed.length > 0 && saveTo === null)
    faults.push(
      `the tests miss ${counted(missed.length, "wrong mutant")} of the reference; add --save to store the inputs as tests`,
    );
  const caught = count("caught");
  return { tried: caught + indistinct + missed.length, caught, indistinct, missed };
}

function missedMutant(job: Job, mutant: Mutant, failure: FailingInput): MissedMutant {
  const { problem, reference, saveTo } = job;
  const path = isFolder(reference.path) ? join(reference.path, mutant.file) : reference.path;
  const inside = relative(problem.folder ?? "", path);
  return {
    file: inside.startsWith("..") ? resolve(path) : inside,
    line: mutant.line,
    change: `${mutant.before}  →  ${mutant.after}`,
    before: mutant.before,
    after: mutant.after,
    input: givenText({ input: keptText(failure.input), ...failure.outcome.shown }),
    saved: saveTo === null ? null : saveTest(saveTo, "mutant", failure),
  };
}
