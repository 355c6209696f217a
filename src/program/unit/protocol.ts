// What the judge and a unit-test harness say to each other.
//
// Standard input:  a mark, then the id of each test to run, one to a line. With no id, every test is run.
// Standard output: what the tests print, and between it each reply as "\n<mark> <JSON>\n".
//
// The replies are {stage: "started"} before any of the submission's code runs, {stage: "loaded"}, then
// {begin: id} and a `UnitResult` for each test, and {stage: "done"}. A failure outside any test, as in a class's
// set-up or teardown, is a `UnitResult` with `scope`, whose id is how the ids of the tests in that scope begin.
// After "done", an exit code other than 0 is such a failure too. Each reply renews the time limit.
// A `Suspicion` is a reply too, and holds for the next result. The harness closes standard input once it has the mark.

import { z } from "zod";
import { MARK, repliesIn } from "../replies.js";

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

export function encodeSelection(ids: readonly string[]): Buffer {
  return Buffer.from([MARK, ...ids].map((line) => `${line}\n`).join(""));
}

/** Reads replies up to the first that is cut short or malformed. */
export function decodeUnitReplies(output: Buffer): UnitReplies {
  const replies: UnitReplies = { stage: null, tests: new Map(), outside: [], rest: Buffer.alloc(0) };
  let suspicions: Suspicion[] = [];
  for (const each of repliesIn(output)) {
    const printed = Buffer.concat([replies.rest, each.printed]);
    replies.rest = printed;
    const reply = each.json === null ? undefined : REPLY.safeParse(each.json).data;
    if (!reply) break;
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
    replies.rest = Buffer.alloc(0);
  }
  return replies;
}

export function nameOfSuspicion({ suspect, what }: Suspicion): string {
  return `${suspect} ${what}`;
}
