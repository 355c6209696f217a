// The grader for a course's own test command. One run decides all its tests.

import { withoutColours } from "../../../check/colours.js";
import type { Failure } from "../../../check/failure.js";
import { ACCEPTED, type Decision } from "../../../check/result.js";
import { JudgeError } from "../../../errors.js";
import type { TestCommand } from "../../../problem/test.js";
import type { Program } from "../../../program/program.js";
import type { Run } from "../../../sandbox/run.js";
import { readAll } from "../../../store/data.js";
import { truncated } from "../../../text.js";
import { describeEnd } from "../../ending.js";
import type { Rules } from "../../types.js";
import type { Graded, Grader, Play } from "../grader.js";
import { pairNames } from "./pair-names.js";
import { type Reported, ROUNDING } from "./results/reported.js";
import type { CommandRun } from "./run-command.js";

const MESSAGE_CHARS = 300;
const KEPT_CHARS = 8 * 1024;
/** The line of a command's output that says most: a compiler's or a runtime's error, or else any failure. */
const ERROR_LINES = [
  /\berror(\[\w+\]| TS\d+)?: |\w(Error|Exception): |\[ERROR\] \S+\.\w+:|undefined reference|Assertion|: not found/,
  /\b(error|fail(ed|ure)?|fatal)\b/i,
];
/** How a refusal of the sandbox reads, in most runtimes. */
const REFUSED = /Operation not permitted|Permission denied|Read-only file system|\b(EPERM|EACCES|EROFS)\b/;
/** Scores are often rounded. */
const NEARLY = 1e-6;

export const command: Grader = {
  grade: async (play) => (await playCommand(play))[commandOf(play).at] as Graded,
  answer: null,
};

export function commandOf({ rules, test: { given } }: Play): { command: TestCommand; at: number } {
  const command = given.kind === "command" && rules.commands?.[given.command];
  if (command && given.at < command.tests.length) return { command, at: given.at };
  throw new JudgeError("this test is not in its command's list");
}

/** Runs the test's command, and grades each of that command's tests. */
export async function playCommand(play: Play): Promise<Graded[]> {
  const { judge, rules, program } = play;
  const { command } = commandOf(play);
  const { runCommand } = await import("./run-command.js");
  return gradedAll(await runCommand(judge, rules, program, command), command, program, rules);
}

export function gradedAll(
  { run, results, unreadable }: CommandRun,
  { tests, results: path }: TestCommand,
  program: Program,
  { limits }: Pick<Rules, "limits">,
): Graded[] {
  const output = outputOf(run);
  const { end } = run;
  const isStopped = end.kind !== "exit" && end.kind !== "signal";
  const hasFailed = end.kind !== "exit" || end.code !== 0;
  const stopped = isStopped && describeEnd(run, program, limits);
  const lines = output.split("\n");
  const said = shortened(
    ERROR_LINES.map((pattern) => lines.find((line) => pattern.test(line))).find(Boolean) ??
      lines.at(-1) ??
      "",
  );
  // Its output may quote a hidden test.
  const isOpen = !tests.some(({ isHidden }) => isHidden);
  const ofCommand = (how: Extract<Failure, { cause: "command" }>["how"], at: number): [Failure, string] => {
    const mayQuote = isOpen || tests[at]?.isHidden;
    const detail = mayQuote ? output : "";
    if (stopped) return [{ ...stopped, ofCommand: "stopped" }, detail];
    if (unreadable) return [{ verdict: "OLE", cause: "command", how: "unreadable", said: unreadable }, ""];
    const verdict = how === "unreported" && hasFailed ? "RTE" : "WA";
    return [{ verdict, cause: "command", how, said: mayQuote && hasFailed ? said : "" }, detail];
  };

  const reported = results.tests;
  const places = pairNames(
    tests.map(({ name }) => name),
    reported.map(({ name }) => name),
  );
  const paired = new Set(places);
  const extra = reported.filter(({ status }, at) => status === "failed" && !paired.has(at));
  const factor = factorOf(
    results.total,
    reported.filter(({ score = 0 }, at) => paired.has(at) || score < 0),
  );
  const judged = tests.map(({ weight }, at): [Decision, string] => {
    if (path === undefined) return hasFailed ? ofCommand("failed", at) : [ACCEPTED, ""];
    const own = reported[places[at] ?? -1];
    if (!own) return ofCommand(hasFailed || reported.length === 0 ? "unreported" : "left-out", at);
    // A runner may report a test again, for a failure in its teardown.
    const again = own.status === "passed" && extra.find(({ name }) => name === own.name);
    const [decision, detail] = decisionOn(again || own, weight, factor);
    // Some runners say why only in their output.
    return [decision, detail || (isOpen && decision.verdict !== "AC" ? output : "")];
  });
  if (judged.every(([{ verdict }]) => verdict === "AC") && hasFailed) {
    const last = Math.max(
      0,
      tests.findLastIndex(({ weight }) => weight !== 0),
    );
    judged[last] = ofCommand("after-tests", last);
  }
  return judged.map(([decision, detail], at) => {
    const wallMs = path === undefined ? run.wallMs : (reported[places[at] ?? -1]?.wallMs ?? 0);
    // The CPU time is the whole command's, and not this test's.
    const own: Run = {
      ...run,
      wallMs,
      cpuMs: null,
      starved: false,
      stdout: Buffer.alloc(0),
      stderr: Buffer.from(detail),
    };
    if (decision.verdict === "AC") return { run: own, decision };
    const refused = !stopped && REFUSED.test(detail) && { ofCommand: "refused" as const };
    return {
      run: own,
      decision: { ...decision, ...refused },
      shown: { call: true, unit: true, expected: "" },
    };
  });
}

function decisionOn(
  { status, message, score }: Reported,
  weight: number | undefined,
  factor: number,
): [Decision, string] {
  const stated = weight && score !== undefined ? score / weight : Number(status === "passed");
  const share = Math.max(0, Math.min(1, stated * factor));
  if (status === "passed" && (share > 1 - NEARLY || weight === 0)) return [ACCEPTED, ""];
  const text = withoutColours(Buffer.from(message)).toString().trim();
  const said = shortened(text.split(/\n\s*\n|\n\s+at /)[0] ?? "");
  const failure = {
    verdict: "WA",
    cause: "unit-test",
    status: status === "skipped" ? status : "failed",
    said,
  } as const;
  return [{ ...failure, ...(share > 0 && { score: { share } }) }, truncated(text, KEPT_CHARS)];
}

/** Gradescope's own total may hold a penalty, which the tests then share. */
function factorOf(total: number | undefined, tests: Reported[]): number {
  const sum = tests.reduce((all, { score = 0 }) => all + Math.max(0, score), 0);
  const whole = total ?? tests.reduce((all, { score = 0 }) => all + score, 0);
  return sum > 0 && whole < sum - ROUNDING ? whole / sum : 1;
}

/** The start and the end of all that it printed. */
export function outputOf({ stdout, stderr }: Run): string {
  const cut = (bytes: Buffer): string => {
    const text = withoutColours(bytes).toString().trim();
    return text.length > KEPT_CHARS
      ? `${text.slice(0, KEPT_CHARS / 2)}\n…\n${text.slice(-KEPT_CHARS / 2)}`
      : text;
  };
  return [cut(stderr), cut(readAll(stdout))].filter(Boolean).join("\n");
}

function shortened(text: string): string {
  return truncated(text.trim().replace(/\s*\n\s*/g, " "), MESSAGE_CHARS);
}
