import { lstatSync } from "node:fs";
import { join } from "node:path";
import { JudgeError } from "../errors.js";
import type { Run, RunEnd } from "../sandbox/run.js";
import { readPart } from "../store/data.js";
import { parseFloatToken } from "./floats.js";
import type { CheckResult } from "./result.js";

interface Speaker {
  role: "checker" | "interactor";
  style: "kattis" | "testlib";
  path: string;
}

const KATTIS_EXIT = { accepted: 42, rejected: 43 };
/** Wrong answer, wrong format, extra output and early end of output reject. 3 is the checker's own failure. */
const TESTLIB_EXIT = { accepted: 0, rejected: [1, 2, 4, 8], points: 7 };
/** Python, Java and Node exit with 1 on an uncaught error, which testlib's convention would take for a WA. */
const UNCAUGHT_ERROR = /^(?:Traceback \(most recent call last\):|Exception in thread "|Node\.js v\d)/m;

const FEEDBACK_BYTES = 4096;
const REASON_CHARS = 300;

/** What a finished checker or interactor decided. If it decided nothing, that is a JudgeError. */
export function readRuling(speaker: Speaker, run: Run, feedbackDir: string): CheckResult {
  if (run.end.kind !== "exit") throw failure(speaker, describeEnd(run.end), run.stderr.toString());
  return speaker.style === "kattis"
    ? kattisRuling(speaker, run.end.code, run.stderr.toString(), feedbackDir)
    : testlibRuling(speaker, run.end.code, run.stderr.toString());
}

function kattisRuling(speaker: Speaker, code: number, stderr: string, feedbackDir: string): CheckResult {
  const feedback = (name: string): string | null => readFeedback(join(feedbackDir, name));
  if (code === KATTIS_EXIT.rejected) {
    return rejection(speaker, feedback("teammessage.txt") || feedback("judgemessage.txt") || stderr);
  }
  if (code !== KATTIS_EXIT.accepted) {
    const remedy = "it must exit with 42 to accept or 43 to reject, unless checker-style is testlib";
    throw failure(
      speaker,
      `exited with code ${code}; ${remedy}`,
      stderr || (feedback("judgemessage.txt") ?? ""),
    );
  }
  const points = feedback("score.txt");
  const share = feedback("score_multiplier.txt");
  if (points !== null && share !== null)
    throw failure(speaker, "wrote both score.txt and score_multiplier.txt");
  if (points !== null) return acceptance({ points: scoreIn(speaker, points, "score.txt") });
  if (share === null) return acceptance(null);
  const value = scoreIn(speaker, share, "score_multiplier.txt");
  if (value < 0 || value > 1)
    throw failure(speaker, `wrote ${value} in score_multiplier.txt, which is not from 0 to 1`);
  return acceptance({ share: value });
}

function testlibRuling(speaker: Speaker, code: number, stderr: string): CheckResult {
  // _pc(n) exits with n, which reads as any other ruling, and each judge gives n its own scale.
  if (stderr.startsWith("partially correct ("))
    throw failure(speaker, "used _pc, which is not supported; use quitp");
  if (code === TESTLIB_EXIT.accepted) return acceptance(null);
  if (code === TESTLIB_EXIT.points) {
    const points = scoreIn(speaker, /^points (\S+)/m.exec(stderr)?.[1] ?? stderr, "its message");
    return points > 0 ? acceptance({ points }) : rejection(speaker, stderr);
  }
  // A ruling may quote the submission, which could print anything.
  if (UNCAUGHT_ERROR.test(stderr) && !stderr.startsWith("wrong ")) throw failure(speaker, "crashed", stderr);
  if (TESTLIB_EXIT.rejected.includes(code)) return rejection(speaker, stderr.replace(/^wrong answer /, ""));
  const remedy =
    code === 3 ? "its own failure" : "which means nothing in testlib's convention; check checker-style";
  throw failure(speaker, `exited with code ${code}, ${remedy}`, stderr);
}

function acceptance(score: CheckResult["score"]): CheckResult {
  return { accepted: true, reason: "", difference: null, score };
}

function rejection({ role }: Speaker, message: string): CheckResult {
  const text = oneLine(message);
  const reason = text.length > REASON_CHARS ? `${text.slice(0, REASON_CHARS)}…` : text;
  return {
    accepted: false,
    reason: reason || `the ${role} rejected the output`,
    difference: null,
    score: null,
  };
}

function failure({ role, path }: Speaker, what: string, said = ""): JudgeError {
  const lastWords = oneLine(said).slice(-REASON_CHARS);
  return new JudgeError(`the ${role} ${path} ${what}${lastWords && `. It said: ${lastWords}`}`);
}

function scoreIn(speaker: Speaker, text: string, where: string): number {
  const score = parseFloatToken(text.trim());
  if (score !== null) return score;
  throw failure(
    speaker,
    `gave ${JSON.stringify(text.trim().slice(0, 40))} as the score in ${where}, which is no number`,
  );
}

function describeEnd(end: Exclude<RunEnd, { kind: "exit" }>): string {
  if (end.kind === "signal") return `crashed (${end.signal})`;
  const what = {
    cpu: "ran out of time",
    wall: "hung",
    memory: "ran out of memory",
    output: "printed too much",
  };
  return what[end.kind];
}

/** Plain files only: a link could name a file outside the sandbox, and a pipe would block us. */
function readFeedback(path: string): string | null {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? readPart({ path, size: stats.size }, 0, FEEDBACK_BYTES).toString() : null;
}

function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
