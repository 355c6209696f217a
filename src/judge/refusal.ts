// Finds out whether a run failed because the sandbox refused it something.
import { getSystemErrorMap } from "node:util";
import { withoutPaths } from "../program/build/compiler-output.js";
import type { Program } from "../program/program.js";
import type { Refusal } from "../sandbox/run.js";
import { readPart } from "../store/data.js";
import { truncated } from "../text.js";
import { KEPT_OUTPUT_BYTES, type Play } from "./graders/grader.js";
import { graderFor } from "./graders/graders.js";

/** What was refused, to follow "the sandbox refused it". `exactly` may quote the test; `roughly` never does. */
export interface Refused {
  exactly: string;
  roughly: string;
}

/** A program that gives up at a refusal complains or ends within so many calls. */
const GIVES_UP_WITHIN_CALLS = 8;
/** Runtimes try these at any moment, and do without. */
const ROUTINE = /^\/(proc|sys)\/|__pycache__/;
const MAX_PATH_CHARS = 120;

const ROUGHLY: Record<Refusal["kind"], string> = {
  path: "a file or folder outside its working folder",
  socket: "a socket, as there is no network",
  tasks: "more than 256 processes and threads",
  files: "more files, or larger ones, than its limits allow",
  call: "a system call",
};
const SHARED_MEMORY = "shared memory in /dev/shm, which multiprocessing and named semaphores need";

/**
 * Runs a failed test again while the supervisor watches its system calls. Every runtime is refused things that it
 * does not need, so a refusal counts only if the program gave up right after it, or names it.
 */
export async function refusalOn(play: Play): Promise<Refused | null> {
  const { rules, program, test } = play;
  let refusals: Refusal[] = [];
  const onRefusals = (more: Refusal[]): void => {
    refusals = [...more.toReversed(), ...refusals];
  };
  const how = { limits: rules.limits, onRefusals };
  const { run, decision } = await graderFor(rules.checking, test).grade(play, how);
  const said = "said" in decision ? decision.said : "given" in decision ? decision.given : "";
  const complaint = `${run.stderr}\n${said}`.toLowerCase();
  const printed = readPart(run.stdout, 0, KEPT_OUTPUT_BYTES);
  const texts = [run.stderr, said, printed, ...program.files.map(({ bytes }) => bytes)].join("\n");
  const unusual = refusals.filter(({ subject }) => !ROUTINE.test(subject));
  const cause =
    refusals.find(({ kind, subject }) => kind === "path" && namesPath(texts, subject)) ??
    unusual.find(({ callsAfter }) => callsAfter <= GIVES_UP_WITHIN_CALLS) ??
    unusual.find(({ errno }) => namesError(complaint, errno)) ??
    unusual.find(({ kind }) => kind === "socket" && /\bsocket(exception|error)\b/.test(complaint));
  return cause ? describe(cause, program) : null;
}

function namesPath(text: string, path: string): boolean {
  if (!/\w/.test(path)) return false;
  const parts = text.split(path);
  return parts
    .slice(1)
    .some((after, at) => !/^\.?[\w/-]/.test(after) && !/[\w.]/.test(parts[at]?.at(-1) ?? ""));
}

/** A missing file is an everyday mistake, so that error says nothing without its path. */
function namesError(complaint: string, errno: number): boolean {
  const words = getSystemErrorMap().get(-errno) ?? [];
  return words[0] !== "ENOENT" && words.some((word) => complaint.includes(word.toLowerCase()));
}

function describe({ kind, subject }: Refusal, { folder }: Program): Refused {
  if (subject.startsWith("/dev/shm")) return { exactly: SHARED_MEMORY, roughly: SHARED_MEMORY };
  const roughly = ROUGHLY[kind];
  const named = truncated(withoutPaths(subject, [folder]), MAX_PATH_CHARS);
  return { exactly: named ? `${roughly} (${named})` : roughly, roughly };
}
