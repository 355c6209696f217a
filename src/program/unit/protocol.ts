// What the judge and a unit-test harness say to each other.
//
// Standard input:  a mark, then the id of each test to run, one to a line. With no id, every test is run.
// Standard output: what the tests print, and between it each reply as "\n<mark> <JSON>\n".
//
// The replies are {stage: "started"} before any of the submission's code runs, {stage: "loaded"}, then
// {begin: id} and a `UnitResult` for each test, and {stage: "done"}. A failure outside any test, as in a class's
// set-up, is a `UnitResult` with `scope`, whose id is how the ids of the tests that it stopped begin.
// A `Suspicion` is a reply too, and holds for the next result. The harness closes standard input once it has the mark.
import { randomUUID } from "node:crypto";
import { z } from "zod";

const RESULT = z.object({
  id: z.string(),
  scope: z.boolean().optional(),
  name: z.string().optional(),
  /** The submission's own code raised it, as the tests were loaded. */
  atTopLevel: z.boolean().optional(),
  /** "failed" is an assertion, and "raised" any other error. */
  status: z.enum(["passed", "failed", "raised", "timeout", "skipped"]),
  message: z.string().default(""),
  trace: z.string().default(""),
  cpuMs: z.number().min(0).default(0),
  wallMs: z.number().min(0).default(0),
  /** From Gradescope's decorators. */
  weight: z.number().min(0).nullish(),
  hidden: z.boolean().optional(),
  share: z.number().min(0).max(1).nullish(),
});
/**
 * A sign that a test did not judge the submission's own answers. It gave a value whose equality says yes to
 * anything, replaced a function that tests judge or report with, or let a library's function answer for it.
 */
const SUSPICION = z.object({ suspect: z.enum(["equality", "replaced", "borrowed"]), what: z.string() });
const REPLY = z.union([
  z.object({ stage: z.enum(["started", "loaded", "done"]) }),
  // With the times that the process has used so far.
  z.object({ begin: z.string(), cpuMs: z.number().min(0), wallMs: z.number().min(0) }),
  SUSPICION,
  RESULT,
]);

/** A compiled submission cannot reach its harness, so it prints this in place of a reply. */
export const BLIND_EQUALITY = "[equal to anything]";

export type Suspicion = z.infer<typeof SUSPICION>;
export type UnitResult = z.infer<typeof RESULT> & { printed: Buffer; suspicions: Suspicion[] };

export interface UnitReplies {
  stage: "started" | "loaded" | "done" | null;
  /** In order. The result is null for a test that never ended. */
  tests: Map<string, UnitResult | null>;
  outside: UnitResult[];
  /** The last test that began, and the times that were used before it. */
  last?: { begin: string; cpuMs: number; wallMs: number };
  /** What was printed after the last reply. */
  rest: Buffer;
}

/** New for each process of ours, so that nothing a submission prints is taken for a reply. */
const MARK = randomUUID();

export function encodeSelection(ids: readonly string[]): Buffer {
  return Buffer.from([MARK, ...ids].map((line) => `${line}\n`).join(""));
}

/** Reads replies up to the first that is cut short or malformed. */
export function decodeUnitReplies(output: Buffer): UnitReplies {
  const replies: UnitReplies = { stage: null, tests: new Map(), outside: [], rest: output };
  const start = `\n${MARK} `;
  let suspicions: Suspicion[] = [];
  let printed = Buffer.alloc(0);
  for (;;) {
    const found = replies.rest.indexOf(start);
    const end = found < 0 ? -1 : replies.rest.indexOf("\n", found + 1);
    const reply = end < 0 ? null : parsed(replies.rest.toString("utf8", found + start.length, end));
    printed = Buffer.concat([printed, replies.rest.subarray(0, found < 0 ? undefined : found)]);
    if (!reply) return { ...replies, rest: printed };
    replies.rest = replies.rest.subarray(end + 1);
    if ("suspect" in reply) {
      suspicions.push(reply);
      continue;
    }
    if ("stage" in reply) replies.stage = reply.stage;
    else if ("begin" in reply) {
      replies.tests.set(reply.begin, replies.tests.get(reply.begin) ?? null);
      replies.last = reply;
    } else {
      if (printed.includes(BLIND_EQUALITY)) suspicions.push({ suspect: "equality", what: "" });
      const earlier = reply.scope ? null : replies.tests.get(reply.id);
      const result = { ...reply, printed, suspicions: [...(earlier?.suspicions ?? []), ...suspicions] };
      if (reply.scope) replies.outside.push(result);
      // A test that is repeated must pass each time.
      else if ((earlier?.status ?? "passed") === "passed") replies.tests.set(reply.id, result);
      suspicions = [];
    }
    printed = Buffer.alloc(0);
  }
}

export function nameOfSuspicion({ suspect, what }: Suspicion): string {
  return `${suspect} ${what}`;
}

function parsed(text: string): z.infer<typeof REPLY> | null {
  try {
    return REPLY.parse(JSON.parse(text));
  } catch {
    return null;
  }
}
