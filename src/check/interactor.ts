// Runs a submission against an interactor, and decides whose exit counts.
import { join } from "node:path";
import { JudgeError } from "../errors.js";
import type { Interaction, Run, RunEnd, RunRequest } from "../sandbox/run.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { Store } from "../store/store.js";
import { type Checker, type CheckerCase, withCheckerCall } from "./checker.js";
import { decided, type Result, writtenFile } from "./checker-result.js";
import type { Failure } from "./failure.js";
import type { Decision } from "./result.js";

interface Decided {
  /** "rejected": WA whatever the run did. "ended": the run's own bad end decides. "checked": `check` decides. */
  decidedBy: "rejected" | "ended" | "checked";
  run: Run;
  check: Decision;
}

/** The wall time that a submission gets, as a multiple, once its interactor has proved slow. */
const SLOW_INTERACTOR_WALL_FACTOR = 5;

/** Runs a command, and then keeps its pipes open until the other side has ended. */
const STAY_AFTER = ["/bin/sh", "-c", '"$@"; while read -r _; do :; done', "sh"];
const LEAST_WAIT_MS = 200;

const STOPPED_EARLY: Failure = { verdict: "WA", cause: "left-dialogue" };

/**
 * Runs a submission against an interactor, and works out whose ending counts. Neither ever meets a broken pipe.
 * `written` is what a testlib interactor wrote to its output file.
 */
export async function runInteractor(
  sandbox: Sandbox,
  store: Store,
  interactor: Checker,
  submission: RunRequest,
  test: CheckerCase,
): Promise<Decided & { written: Buffer }> {
  const runBoth = (played: RunRequest, wallMs: number) =>
    withCheckerCall(store, interactor, { ...test, output: null }, async ({ request, folder, resultOf }) => {
      const interaction = await sandbox.interact(
        { ...played, limits: { ...played.limits, wallMs } },
        // In a deadlock it must be the submission that runs out of time. The interactor then has as long again.
        { ...request, limits: { ...request.limits, wallMs: 2 * wallMs + 5000 } },
      );
      // On a busy machine, waiting for an interactor that is waiting for a core is being starved too.
      interaction.submission.starved ||= interaction.interactor.starved;
      const written = interactor.style === "testlib" ? writtenFile(join(folder, "test.out")) : null;
      return {
        ...interaction,
        result: resultOf(interaction.interactor),
        written: written ?? Buffer.alloc(0),
      };
    });

  const { wallMs } = submission.limits;
  let both = await runBoth(submission, wallMs);
  // The interactor's own time is not the submission's fault.
  const keptWaiting = both.submission.end.kind === "wall" && (both.interactor.cpuMs ?? 0) > wallMs / 4;
  if (keptWaiting && decide(both).decidedBy === "ended")
    both = await runBoth(submission, wallMs * SLOW_INTERACTOR_WALL_FACTOR);

  const { submission: run, result, written } = both;
  const leftCleanly = both.stoppedFirst === "submission" && isClean(run.end);
  if (result instanceof JudgeError && leftCleanly && isCrash(both.interactor.end)) {
    // The end of its input may be what killed the interactor. If so, it goes on waiting where that end never comes.
    const staying = { ...submission, argv: [...STAY_AFTER, ...submission.argv] };
    const waitMs = Math.ceil(2 * both.interactor.wallMs + LEAST_WAIT_MS);
    let again = await runBoth(staying, waitMs);
    if (again.submission.starved) again = await runBoth(staying, waitMs * SLOW_INTERACTOR_WALL_FACTOR);
    if (again.submission.end.kind === "wall" && again.stoppedFirst === "submission") {
      const judgeMessage = `at the end of its input, ${result.message}`;
      return { decidedBy: "checked", run, check: { ...STOPPED_EARLY, judgeMessage }, written };
    }
  }
  return { ...decide(both), written };
}

/** The interactor's failure is thrown only where the submission cannot be the cause. */
function decide({
  submission: run,
  interactor,
  stoppedFirst,
  result,
}: Interaction & { result: Result }): Decided {
  if (stoppedFirst === "interactor") {
    const check = decided(result);
    if (check.verdict !== "AC") return { decidedBy: "rejected", run, check };
    return { decidedBy: isClean(run.end) ? "checked" : "ended", run, check };
  }
  if (isClean(run.end)) return { decidedBy: "checked", run, check: decided(result) };
  // An interactor that does not stop even at the end of its input was not waiting for the submission.
  const hung = run.end.kind === "wall" && ["cpu", "wall"].includes(interactor.end.kind);
  return { decidedBy: "ended", run, check: hung ? decided(result) : STOPPED_EARLY };
}

/** An uncaught error exits with 1, or with 101 from Rust. Any other code was chosen. */
function isCrash(end: RunEnd): boolean {
  return end.kind === "signal" || (end.kind === "exit" && [1, 101].includes(end.code));
}

function isClean(end: RunEnd): boolean {
  return end.kind === "exit" && end.code === 0;
}
