// A test as a person reads it before any program has run: what is given, and what is expected.

import { failedCall } from "../check/calls/check-result.js";
import { channelsIn, type ExpectedCalls, type ExpectedRun } from "../problem/expected.js";
import { fileAt } from "../problem/folder-entries.js";
import type { Problem } from "../problem/problem.js";
import { writeStep } from "../program/calls/call-support.js";
import { type Data, readPart, sizeOf } from "../store/data.js";
import { shownOf } from "./attempt.js";
import type { Judge } from "./judge.js";
import type { Shown, Test } from "./types.js";

const MOST_BYTES = 4096;

/** Calls are written in the reference's language. */
export function previewOf(
  { builder: { languages } }: Judge,
  { reference, tests }: Problem,
  { name, given, expected, input, answer, unprompted }: Test,
): Shown & { input: string; expected: string } {
  const support = languages[reference?.language ?? ""]?.calls ?? languages.python?.calls;
  if (given.kind === "calls" && support) {
    const { results, writes } = channelsIn<ExpectedCalls>(answer);
    const duties = results.map(
      (duty) => failedCall({ verdict: "RTE", cause: "ended" }, duty, support).expected,
    );
    const calls = given.steps.map((step, at) => writeStep(support, step, null, at));
    const wanted = [...duties.filter(Boolean), ...writtenFiles(writes)].join("\n");
    return { ...shownOf(given), call: true, input: calls.join("\n"), expected: wanted };
  }
  const shown = { input: startOf(input), ...shownOf(given) };
  if (given.kind === "dialogue") {
    const stored = tests.find((test) => test.name === name)?.input.path;
    const dialogue = stored && fileAt(stored.replace(/(\.in)?$/, ".interaction"));
    return { ...shown, expected: dialogue ? startOf(dialogue) : "" };
  }
  if (expected.kind !== "channels") return { ...shown, expected: startOf(unprompted ?? answer) };
  const { stdout, stderr, exit, writes } = channelsIn(answer);
  const others = [
    stderr && `Standard error:\n${stderr}`,
    exit !== 0 && `Exit code ${exit}`,
    ...writtenFiles(writes),
  ];
  return { ...shown, expected: [typeof stdout === "string" && stdout, ...others].filter(Boolean).join("\n") };
}

function writtenFiles(writes: ExpectedRun["writes"] = {}): string[] {
  return Object.entries(writes).map(
    ([name, text]) => `The file ${name}:\n${typeof text === "string" ? text : "(not text)"}`,
  );
}

function startOf(data: Data): string {
  return readPart(data, 0, MOST_BYTES).toString() + (sizeOf(data) > MOST_BYTES ? "\n…" : "");
}
