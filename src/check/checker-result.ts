// Reads a checker's or interactor's decision from its exit code, message and feedback files.

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { JudgeError } from "../errors.js";
import type { Run } from "../sandbox/run.js";
import { readPart } from "../store/data.js";
import { truncated } from "../text.js";
import type { Failure } from "./failure.js";
import { parseFloatToken } from "./floats.js";
import { ACCEPTED, type Decision } from "./result.js";

interface CheckerInfo {
  role: "checker" | "interactor";
  style: "kattis" | "testlib";
  path: string;
}

export type Result = Decision | JudgeError;

const KATTIS_EXIT = { accepted: 42, rejected: 43 };
/** Wrong answer, wrong format, extra output and early end of output reject. 3 is the checker's own failure. */
const TESTLIB_EXIT = { accepted: 0, rejected: [1, 2, 4, 8], points: 7 };
/** Python, Java and Node exit with 1 on an uncaught error, which testlib's convention would take for a WA. */
const UNCAUGHT_ERROR = /^(?:Traceback \(most recent call last\):|Exception in thread "|Node\.js v\d)/m;
/** A traceback, up to the error itself. Its groups are the file and line of the last frame. */
const FRAMES =
  /^Traceback \(most recent call last\):\n(?: .*\n)* {2}File "(?:[^"\n]*\/)?([^"\n/]*)", line (\d+).*\n(?: .*\n)*/m;

const AT_LIMIT = {
  cpu: "ran out of time",
  wall: "hung",
  memory: "ran out of memory",
  output: "printed too much",
};
const FEEDBACK_BYTES = 4096;
const REASON_CHARS = 300;

/** What a finished checker or interactor decided, or why it decided nothing. */
export function readCheckerResult(checker: CheckerInfo, run: Run, feedbackDir: string): Result {
  const { end } = run;
  const stderr = run.stderr.toString();
  if (end.kind === "signal") return failure(checker, `crashed (${end.signal})`, stderr);
  if (end.kind !== "exit") return failure(checker, AT_LIMIT[end.kind], stderr);
  if (checker.style === "testlib") return testlibResult(checker, end.code, stderr);
  return kattisResult(checker, end.code, stderr, feedbackDir);
}

export function decided(result: Result): Decision {
  if (result instanceof JudgeError) throw result;
  return result;
}

/** What a setter's program printed, with a traceback cut down to its last file and line. */
export function withShortTraceback(stderr: string): string {
  return stderr.replace(FRAMES, "$1, line $2: ");
}

function kattisResult(checker: CheckerInfo, code: number, stderr: string, feedbackDir: string): Result {
  const feedback = (name: string) => writtenFile(join(feedbackDir, name), FEEDBACK_BYTES)?.toString() ?? null;
  if (code === KATTIS_EXIT.rejected) {
    const [forTeam, forJudge] = [feedback("teammessage.txt"), feedback("judgemessage.txt")];
    const result = rejection(checker, forTeam || forJudge || stderr);
    if (!forTeam || !forJudge?.trim()) return result;
    return { ...result, judgeMessage: `the ${checker.role} told the judge: ${oneLine(forJudge)}` };
  }
  if (code !== KATTIS_EXIT.accepted) {
    const remedy = "it must exit with 42 to accept or 43 to reject, unless checker-style is testlib";
    const said = stderr || (feedback("judgemessage.txt") ?? "");
    return failure(checker, `exited with code ${code}; ${remedy}`, said);
  }
  const points = feedback("score.txt");
  const share = feedback("score_multiplier.txt");
  if (points !== null && share !== null)
    return failure(checker, "wrote both score.txt and score_multiplier.txt");
  if (points === null && share === null) return ACCEPTED;
  const file = points === null ? "score_multiplier.txt" : "score.txt";
  const value = scoreIn(checker, points ?? share ?? "", file);
  if (value instanceof JudgeError) return value;
  if (points !== null) return { verdict: "AC", score: { points: value } };
  if (value >= 0 && value <= 1) return { verdict: "AC", score: { share: value } };
  return failure(checker, `wrote ${value} in score_multiplier.txt, which is not from 0 to 1`);
}

function testlibResult(checker: CheckerInfo, code: number, stderr: string): Result {
  // _pc(n) exits with n, which reads as any other result, and each judge gives n its own scale.
  if (stderr.startsWith("partially correct ("))
    return failure(checker, "used _pc, which is not supported; use quitp");
  if (code === TESTLIB_EXIT.accepted) return ACCEPTED;
  if (code === TESTLIB_EXIT.points) {
    const points = scoreIn(checker, /^points (\S+)/m.exec(stderr)?.[1] ?? stderr, "its message");
    if (points instanceof JudgeError) return points;
    return points > 0 ? { verdict: "AC", score: { points } } : rejection(checker, stderr);
  }
  // A result may quote the submission, which could print anything.
  if (UNCAUGHT_ERROR.test(stderr) && !stderr.startsWith("wrong ")) return failure(checker, "crashed", stderr);
  if (TESTLIB_EXIT.rejected.includes(code)) return rejection(checker, stderr.replace(/^wrong answer /, ""));
  const remedy =
    code === 3 ? "its own failure" : "which means nothing in testlib's convention; check checker-style";
  return failure(checker, `exited with code ${code}, ${remedy}`, stderr);
}

function rejection({ role }: CheckerInfo, message: string): Failure {
  return { verdict: "WA", cause: "rejected", by: role, said: truncated(oneLine(message), REASON_CHARS) };
}

function failure({ role, path }: CheckerInfo, what: string, message = ""): JudgeError {
  const quoted = oneLine(withShortTraceback(message)).slice(-REASON_CHARS);
  return new JudgeError(`the ${role} ${path} ${what}${quoted && `. It said: ${quoted}`}`);
}

function scoreIn(checker: CheckerInfo, text: string, where: string): number | JudgeError {
  const quoted = JSON.stringify(text.trim().slice(0, 40));
  const score = parseFloatToken(text.trim());
  return score ?? failure(checker, `gave ${quoted} as the score in ${where}, which is no number`);
}

/** A file that a checker or interactor left. Plain files only: a link could lead outside the sandbox, and a pipe block us. */
export function writtenFile(path: string, maxBytes = Infinity): Buffer | null {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? readPart({ path, size: stats.size }, 0, maxBytes) : null;
}

function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
