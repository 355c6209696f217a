// Lists a suite's inputs: the stored and written ones, then the generated ones.

import { UsageError } from "../../errors.js";
import { tidyInput } from "../../input/parse/parse.js";
import { asRecord, channelsIn, type ExpectedRun } from "../../problem/expected.js";
import type { StoredTest } from "../../problem/problem.js";
import { withinGroup } from "../../problem/subtasks.js";
import { asPlayed, hasCode } from "../../problem/test.js";
import { readAll } from "../../store/data.js";
import { specOf } from "../validity/is-valid.js";
import { answerFor, type TestInput } from "./answers.js";
import { generatedInputs } from "./generated.js";
import type { Preparing } from "./preparing.js";
import { makerLike, newTestMaker, valuesSpecOf } from "./test-maker.js";

export async function* testInputs(preparing: Preparing): AsyncGenerator<TestInput> {
  const { judge, problem } = preparing;
  const holdsValues = (await valuesSpecOf(problem)) !== null;
  for (const test of problem.tests) {
    const { name, group, sample, written, given, expected } = test;
    const [input, answer] = [judge.store.put(test.input), test.answer && judge.store.put(test.answer)];
    if (written) {
      const played = asPlayed(problem.checking, given);
      yield { name, group, origin: "written", show: sample, input, answer, given: played, expected };
      continue;
    }
    await requireWithinGroup(preparing, test);
    const question = (await makerLike(problem, test)).on(input);
    const stored: TestInput = { name, group, origin: sample ? "sample" : "stored", ...question, answer };
    yield holdsValues ? onValues(preparing, stored) : stored;
  }
  const maker = await newTestMaker(problem);
  const names = new Set(problem.tests.map((test) => test.name));
  for await (const test of generatedInputs(preparing)) {
    // A written-out suite may have been stored beside the spec that made it.
    let { name } = test;
    while (names.has(name)) name += "-new";
    names.add(name);
    const question = maker.on(test.input);
    // With no call, every program would pass.
    if (question.given.kind !== "calls" || question.given.steps.length > 0)
      yield { ...test, ...question, name, origin: "generated" };
  }
}

/** A test beyond its subtask's bounds would cost a right solution of that subtask its points. */
async function requireWithinGroup({ problem }: Preparing, { name, group, input }: StoredTest): Promise<void> {
  const within = withinGroup(problem, group);
  const spec = within.subtask && (await specOf(within));
  const read = spec && tidyInput(spec, readAll(input));
  if (read && !read.ok)
    throw new UsageError(
      `${spec.path}: rejects test ${name}: ${read.message}; move the test, or raise the max`,
    );
}

/** Beside a spec's values lies what `generate` or `stress` recorded, or else an output, which says nothing of calls. */
async function onValues({ judge, problem }: Preparing, test: TestInput): Promise<TestInput> {
  const { answer, given } = test;
  const onChannels: TestInput = { ...test, answer: null, expected: { ...test.expected, kind: "channels" } };
  const record = answer && (await asRecord(readAll(answer).toString(), given));
  if (!record) return answer && !hasCode(test) ? test : onChannels;
  if (hasCode(test) || !problem.reference) return { ...onChannels, answer };
  // A program may print JSON with the keys of a record. Its reference then does, and a true record holds that output.
  const own = channelsIn((await answerFor(judge, problem, onChannels)).answer);
  const printsRecord = async ({ stdout }: Partial<ExpectedRun>) => !!(await asRecord(String(stdout), given));
  return (await printsRecord(own)) && !(await printsRecord(record)) ? test : { ...onChannels, answer };
}
