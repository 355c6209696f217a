import fc from "fast-check";
import { afterAll } from "vitest";
import { isSameValue } from "../../src/check/calls/compare-values.js";
import { reasonOf } from "../../src/check/reason.js";
import { buildSubmission } from "../../src/judge/build.js";
import { execute } from "../../src/judge/execute.js";
import { calls } from "../../src/judge/graders/calls.js";
import { openJudge } from "../../src/judge/judge.js";
import { referenceNames, withNames } from "../../src/problem/own-names.js";
import { Builder } from "../../src/program/build/builder.js";
import { writeStep } from "../../src/program/calls/call-support.js";
import { decodeReplies, encodeSteps } from "../../src/program/calls/protocol.js";
import { languagesWith } from "../../src/program/languages.js";
import { readAll } from "../../src/store/data.js";
import { Store } from "../../src/store/store.js";

const limits = { timeMs: 20_000, memoryMiB: 512, outputBytes: 2 ** 26 };
const store = new Store();
const judge = await openJudge({ store, jobs: 1, languages: {} });
afterAll(async () => {
  await judge.sandbox.close();
  store.close();
});

const builders = new Map();

/** `setting` is what verdict.yaml says of the language. */
function judgeWith(language, setting = {}) {
  const key = JSON.stringify([language, setting]);
  if (!builders.has(key))
    builders.set(key, new Builder(store, judge.sandbox, languagesWith({ [language]: setting })));
  return { ...judge, builder: builders.get(key) };
}

/** Builds one file with its language's call harness, and gives the result of each step. */
export async function resultsOf(language, path, text, steps, code, setting) {
  return (await repliesOf(language, path, text, steps, code, setting)).map(({ result }) => result);
}

async function repliesOf(language, path, text, steps, code, setting) {
  const judge = judgeWith(language, setting);
  const source = { language, entry: path, files: [{ path, bytes: Buffer.from(text) }] };
  const build = await judge.builder.build(source, { target: { kind: "calls", code } });
  if (build.kind !== "built") throw new Error(build.output);
  const run = await execute(judge, build.program, { stdin: encodeSteps(steps) }, { limits });
  return decodeReplies(readAll(run.stdout)).steps;
}

/** Each step as a student would be shown it. */
export async function shownCalls(language, path, text, steps) {
  const { calls } = judge.builder.languages[language];
  return (await repliesOf(language, path, text, steps)).map(({ types }, at) =>
    writeStep(calls, steps[at], types, at),
  );
}

/** Of 40 values for each C or C++ type, those that a function `T same(T x)` does not give back. */
export async function changedOnTheTrip(language, path, opening, types) {
  const functions = Object.keys(types).map((type, at) => `${type} same${at}(${type} x) { return x; }`);
  const steps = Object.values(types).flatMap((values, at) =>
    fc
      .sample(values, { seed: 1, numRuns: 40 })
      .map((value) => ({ kind: "call", name: `same${at}`, args: [value] })),
  );
  const results = await resultsOf(language, path, [opening, ...functions].join("\n"), steps);
  const exact = { tolerance: { absoluteTolerance: 0, relativeTolerance: null }, tuples: true, stated: false };
  return steps.filter(
    ({ args }, at) => !("returns" in (results[at] ?? {}) && isSameValue(args[0], results[at].returns, exact)),
  );
}

/** Judges one written call, which should return 1, on a hand-in whose first file is its entry. `reference` only lends its names. */
export async function judgedCall(
  language,
  texts,
  call,
  { setup = "", reference, setting, ...ownLimits } = {},
) {
  const judge = judgeWith(language, setting);
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  const source = { language, entry: files[0].path, files };
  const ofReference = reference && {
    ...source,
    files: [{ path: source.entry, bytes: Buffer.from(reference) }],
  };
  const names = await referenceNames(
    ofReference ?? null,
    {},
    { languages: judge.builder.languages, store: judge.store },
  );
  const given = { kind: "calls", steps: [withNames({ kind: "code", setup, call }, names)], files: {} };
  const build = await buildSubmission(judge, { include: {} }, source, given);
  if (build.kind !== "built") return { verdict: "CE", reason: build.summary };
  const textRules = { mode: "tokens", absoluteTolerance: null, relativeTolerance: null, pattern: null };
  const rules = { checking: { kind: "compare", rules: textRules }, limits: { ...limits, ...ownLimits } };
  const answer = Buffer.from(JSON.stringify({ results: [{ returns: 1 }], tuples: null, exit: 0 }));
  const test = { input: Buffer.alloc(0), answer, given, expected: { kind: "channels" } };
  const { run, decision } = await calls.grade(
    { judge, rules, program: build.program, test },
    { limits: rules.limits },
  );
  return {
    ...decision,
    reason: decision.verdict === "AC" ? "" : reasonOf(decision),
    stderr: String(run.stderr),
  };
}
