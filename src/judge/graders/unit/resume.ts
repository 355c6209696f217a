// A notebook's tests need all the cells before them, so a pass that ends early cannot just go on with the next test.
// It starts again instead, and the statement in which it ended raises an error in place of running.
//
// Arguments:      a test's limit on CPU time, then "<place>=<why>" for each such statement.
// Standard error: "at <place>", before each statement.

import { MARK } from "../../../program/replies.js";
import { decodeUnitReplies } from "../../../program/unit/protocol.js";
import type { Run, RunRequest } from "../../../sandbox/run.js";
import { readAll } from "../../../store/data.js";

type Perform = (request: RunRequest) => Promise<Run>;

/** A function that hangs does so where the student tries it, and again in its test. */
const STOPS_FOR_A_TEST = 2;
const MOST_STOPS = 40;
/** The tests that are not asked for run too. */
const OTHER_REPLIES = 200;

export function resuming(perform: Perform, tests: number, limitMs: number): Perform {
  return async ({ renewal, ...given }) => {
    // Any cell may import large libraries, so the time for a start is there after each test too.
    const { cpuMs, wallMs } = given.limits;
    const request = {
      ...given,
      renewal: renewal && { ...renewal, cpuMs, wallMs, most: renewal.most + OTHER_REPLIES },
    };
    const stops = new Map<string, string>();
    for (;;) {
      const args = [String(limitMs), ...[...stops].map((stop) => stop.join("="))];
      const run = await perform({ ...request, argv: [...request.argv, ...args] });
      const place = /at ([\d.]+)\n$/.exec(run.stderr.toString())?.[1];
      const output = readAll(run.stdout);
      const { stage, tests: ended } = decodeUnitReplies(output);
      if (!place) return run;
      // With no list of tests it is the reference's run, which has to end by itself.
      if (tests === 0 || stage === "done" || (run.end.kind === "wall" && run.starved))
        return { ...run, stderr: Buffer.alloc(0) };
      if (stops.has(place) || stops.size >= Math.min(MOST_STOPS, STOPS_FOR_A_TEST * (tests + 2))) {
        const result = { status: "timeout", message: "the notebook had to be stopped too often" };
        const open = [...ended].flatMap(([id, each]) => (each ? [] : { ...result, id }));
        const replies = [...open, { ...result, id: "", scope: true }, { stage: "done" }];
        const last = Buffer.from(replies.map((reply) => `\n${MARK} ${JSON.stringify(reply)}\n`).join(""));
        return { ...run, end: { kind: "exit", code: 0 }, stdout: Buffer.concat([output, last]) };
      }
      stops.set(place, run.end.kind);
    }
  };
}
