// A file's tests share a process, as they do under their framework, and each reply renews its time limits. If it ends
// during a test, the test has failed, and a new process starts after it. Only a test that ran into a limit which it
// shared with others is run again.

import { reasonOf } from "../../../check/reason.js";
import { JudgeError } from "../../../errors.js";
import type { Program } from "../../../program/program.js";
import { REPLY_START } from "../../../program/replies.js";
import {
  decodeUnitReplies,
  encodeSelection,
  type UnitReplies,
  type UnitResult,
} from "../../../program/unit/protocol.js";
import type { UnitFile } from "../../../program/unit/unit-file.js";
import { frameworkOf } from "../../../program/unit/with-unit-tests.js";
import type { Limits, Run, RunRequest } from "../../../sandbox/run.js";
import { readAll, sizeOf } from "../../../store/data.js";
import { describeEnd } from "../../ending.js";
import { type RunOptions, requestFor } from "../../execute.js";
import type { Judge } from "../../judge.js";
import { resuming } from "./resume.js";

/** One test's part in a run. With no result, the run ended during the test. */
export interface Played {
  run: Run;
  result: UnitResult | null;
  isLoading?: boolean;
  /** The test passed, and this is what failed after it. */
  isAfter?: boolean;
}

export type Perform = (request: RunRequest) => Promise<Run>;

const FRAMEWORK_MIB = 64;
const MOST_REPLIES_FOR_A_TEST = 4;
/** From this many times the limit, a test that also waited for a core is too slow all the same. */
const WELL_OVER = 1.25;

/** Runs these tests in one process, and gives what became of those that it decides. */
export async function playUnitTests(
  judge: Judge,
  program: Program,
  file: UnitFile,
  ids: readonly string[],
  how: RunOptions,
): Promise<Map<string, Played>> {
  const { run, replies } = await runUnitTests(judge, program, file, ids, how);
  const played = settled(ids, run, replies, program.request(how.limits).limits);
  const hasPassed = (id: string): boolean => played.get(id)?.result?.status === "passed";
  // pytest's rule: what fails after some tests counts against the last. It may only follow from a failure among them.
  const charge = (scope: readonly string[], cause: Played): void => {
    if (scope.every(hasPassed)) played.set(scope.at(-1) ?? "", { ...cause, isAfter: true });
  };
  for (const result of replies.outside.filter(({ status }) => status !== "skipped")) {
    // A test whose id is its number is known by its name.
    const isInside = (id: string) =>
      [id, played.get(id)?.result?.name].some((each) => each?.startsWith(result.id));
    const scope = file.ids.includes(result.id) ? [result.id] : file.ids.filter(isInside);
    charge(scope.length > 0 ? scope : file.ids, { run, result });
  }
  const end = { run: { ...run, cpuMs: run.cpuMs && 0 }, result: null };
  if (endsBadly(run, replies)) charge(file.ids, end);

  // Between two tests, it ended in a teardown or in the next set-up. A run of only the earlier tests tells which.
  const earlier = file.ids.slice(0, played.size);
  const isBetween = replies.stage === "loaded" && ![...replies.tests.values()].includes(null);
  if (isBetween && played.size < file.ids.length && earlier.every(hasPassed)) {
    const again = await runUnitTests(judge, program, file, earlier, how);
    if (again.run.end.kind === run.end.kind && endsBadly(again.run, again.replies)) charge(earlier, end);
  }
  return played;
}

/** Once the framework is done, a timer that keeps the process waiting is no fault. */
export function endsBadly({ end }: Run, { stage }: UnitReplies): boolean {
  return stage !== "done" || !(end.kind === "wall" || (end.kind === "exit" && end.code === 0));
}

/** Runs these tests, or all if there are none, each within a test's limits. The framework has time to start. */
export async function runUnitTests(
  judge: Judge,
  program: Program,
  file: UnitFile,
  ids: readonly string[],
  how: RunOptions,
  perform: Perform = (request) => judge.sandbox.run(request),
): Promise<{ run: Run; replies: UnitReplies }> {
  const framework = frameworkOf(file, judge.builder.languages);
  const allowed = program.request(how.limits).limits;
  // Tests open, write and run files by their paths, as they would in the teacher's folder.
  const files = Object.fromEntries(program.files.map(({ path, bytes }) => [path, bytes]));
  const given = { stdin: encodeSelection(ids), args: ids.length > 0 ? framework.select?.(ids) : [], files };
  const { cpuMs: ownCpuMs = allowed.cpuMs, wallMs = allowed.wallMs } = how;
  const request = requestFor(program, given, {
    alone: how.alone,
    onRefusals: how.onRefusals,
    limits: { ...how.limits, memoryMiB: how.limits.memoryMiB + FRAMEWORK_MIB },
    cpuMs: ownCpuMs + framework.startMs,
    wallMs: Math.ceil(wallMs * (1 + (2 * framework.startMs) / allowed.wallMs)),
  });
  const renewal = {
    mark: REPLY_START,
    most: MOST_REPLIES_FOR_A_TEST * (ids.length + 1),
    cpuMs: ownCpuMs,
    wallMs,
  };
  const play = framework.resumes ? resuming(perform, ids.length, allowed.cpuMs) : perform;
  const run = await play({ ...request, renewal });
  const replies = decodeUnitReplies(readAll(run.stdout));
  if (replies.stage === null && !(run.end.kind === "wall" && run.starved)) {
    const badEnd = describeEnd({ ...run, cpuMs: 0 }, program, how.limits);
    const why = badEnd ? reasonOf(badEnd) : "reported nothing";
    throw new JudgeError(`${framework.name} does not start: it ${why}; install ${framework.install}`);
  }
  // The time that the framework needs to start is not the submission's.
  const cpuMs = run.cpuMs && Math.max(0, run.cpuMs - framework.startMs);
  const last = replies.last && { ...replies.last, cpuMs: replies.last.cpuMs - framework.startMs };
  return { run: { ...run, cpuMs, stdout: replies.rest }, replies: { ...replies, last } };
}

/** The tests that this run decides: always at least one. */
export function settled(
  ids: readonly string[],
  run: Run,
  replies: UnitReplies,
  limits: Limits,
): Map<string, Played> {
  const { stage, tests, outside, last } = replies;
  const played = new Map<string, Played>();
  const [first] = tests.keys();
  for (const id of ids) {
    const stopped = outside.findLast((failure) => id.startsWith(failure.id));
    const result = tests.get(id) ?? (tests.has(id) ? null : stopped);
    if (result) played.set(id, { run, result, isLoading: tests.size === 0 && result.id === "" });
    // A framework may give up on the rest after one test, so they get a run without it.
    else if (stage === "done" && !ids.some((each) => tests.get(each)))
      played.set(id, { run, result: { ...NEVER_RAN, id } });
    else if (stage !== "loaded" && stage !== "done") played.set(id, { run, result: null, isLoading: true });
    else if (id === first) played.set(id, { run, result: null });
    else if (id === last?.begin) {
      const own = {
        ...run,
        cpuMs: run.cpuMs && Math.max(0, run.cpuMs - last.cpuMs),
        wallMs: Math.max(0, run.wallMs - last.wallMs),
      };
      const isTooSlow = own.end.kind === "wall" && (own.cpuMs ?? 0) >= limits.cpuMs * WELL_OVER;
      if (isTooSlow) own.end = { kind: "cpu" };
      if (isItsOwnEnd(own, limits)) played.set(id, { run: own, result: null });
    }
  }
  // It ended between tests, as in a class's set-up.
  return played.size > 0 ? played : played.set(ids[0] ?? "", { run, result: null });
}

/** Whether a test, with these times of its own, would have ended the same way in a process by itself. */
function isItsOwnEnd({ end, starved, stdout }: Run, limits: Limits): boolean {
  switch (end.kind) {
    case "exit":
    case "signal":
    case "cpu":
      return true;
    case "wall":
      return !starved;
    case "output":
      return sizeOf(stdout) >= limits.outputBytes * 0.99;
    case "memory":
      return false;
  }
}

const NEVER_RAN = {
  status: "skipped",
  message: "the framework never reported it",
  trace: "",
  ...{ cpuMs: 0, wallMs: 0, printed: Buffer.alloc(0), suspicions: [] },
} satisfies Omit<UnitResult, "id">;
