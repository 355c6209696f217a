// The grader for tests that also check the exit code, standard error or written files.
import type { Failed } from "../../check/calls/check-result.js";
import type { Failure, FailureBy } from "../../check/failure.js";
import { ACCEPTED } from "../../check/result.js";
import { channelsIn, type ExpectedRun } from "../../problem/expected.js";
import type { CompareRules } from "../../problem/problem.js";
import type { Run } from "../../sandbox/run.js";
import { bytesOf, type Content, contentOf } from "../../store/content.js";
import { type Data, readAll } from "../../store/data.js";
import { compareRulesOf, compareText, unpromptedOf } from "../checking.js";
import { describeEnd } from "../ending.js";
import { execute, invocationOf } from "../execute.js";
import { type Grader, KEPT_OUTPUT_BYTES } from "./grader.js";
import { checkStdout } from "./output.js";
import { executeReference, writesOf } from "./written-files.js";

/** Like batch, but the exit code, standard error and written files may be checked too. */
export const wholeRun: Grader = {
  readsKeyboard: true,
  runsWarm: true,
  async grade(play, how) {
    const { judge, rules, program, test } = play;
    const expected = channelsIn(test.answer);
    const given = { ...invocationOf(test), collect: Object.keys(expected.writes ?? {}) };
    const run = await execute(judge, program, given, how);
    const badEnd = describeEnd(run, program, rules.limits);
    const answer = bytesOf(expected.stdout ?? "");
    const shown = { expected: answer.toString("utf8", 0, KEPT_OUTPUT_BYTES) };
    const effect = checkEffects(run, expected, badEnd, compareRulesOf(rules.checking, test.expected));
    const unprompted = async (): Promise<Data | undefined> => {
      const answer = await unpromptedOf(test);
      return answer && bytesOf(channelsIn(answer).stdout ?? "");
    };
    const checked =
      expected.stdout === undefined || (effect && effect.verdict !== "WA")
        ? { decision: ACCEPTED }
        : await checkStdout({ ...play, test: { ...test, answer, unprompted } }, run);
    if (!effect || checked.decision.verdict !== "AC") return { run, shown, ...checked };
    const { expected: wanted, actual, ...decision } = effect;
    if (!decision.difference) return { run, decision, shown };
    return { run: { ...run, stdout: Buffer.from(actual) }, decision, shown: { expected: wanted } };
  },
  async answer({ judge, rules, program: reference, test }, how) {
    const run = await executeReference(judge, reference, invocationOf(test), how);
    const badEnd = describeEnd(run, reference, rules.limits);
    const hasCrashed = judge.builder.languages[reference.language]?.crashes?.read(run.stderr.toString());
    if (badEnd && (badEnd.verdict !== "RTE" || run.end.kind !== "exit" || hasCrashed))
      return { run, answer: badEnd };
    const expected: ExpectedRun = {
      exit: run.end.kind === "exit" ? run.end.code : 0,
      stdout: contentOf(readAll(run.stdout)),
      writes: writesOf(run),
    };
    return { run, answer: Buffer.from(`${JSON.stringify(expected)}\n`) };
  },
};

/** What is wrong with how a run ended, its standard error or the files that it wrote; else null. */
export function checkEffects(
  run: Run,
  { exit, stderr, writes = {} }: Omit<ExpectedRun, "stdout">,
  badEnd: Failure | null,
  rules: CompareRules,
): Failed | null {
  const code = run.end.kind === "exit" ? run.end.code : null;
  const blank = { expected: "", actual: "" };
  if (badEnd && (badEnd.verdict !== "RTE" || code === null || exit === 0)) return { ...badEnd, ...blank };
  if (code !== exit) return { verdict: "WA", cause: "exit-code", code, wantedCode: exit, ...blank };
  for (const [file, content] of Object.entries(writes)) {
    const actual = run.files?.[file];
    if (!Buffer.isBuffer(actual)) return { verdict: "WA", cause: "no-file", file, ...blank };
    const failed = compareContent(content, actual, rules, { file });
    if (failed) return failed;
  }
  return stderr === undefined ? null : compareContent(stderr, run.stderr, rules, "stderr");
}

/** Text is compared as output is. Anything else must be the same byte for byte. */
function compareContent(
  content: Content,
  actual: Buffer,
  rules: CompareRules,
  channel: FailureBy<"mismatch">["channel"],
): Failed | null {
  const exact = { ...rules, mode: "exact", pattern: null } as const;
  const mismatch = compareText(bytesOf(content), actual, typeof content === "string" ? rules : exact);
  const kept = (bytes: Buffer): string => bytes.toString("utf8", 0, KEPT_OUTPUT_BYTES);
  return mismatch && { ...mismatch, channel, expected: kept(bytesOf(content)), actual: kept(actual) };
}
