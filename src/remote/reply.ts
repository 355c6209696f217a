// What a worker returns for a job.
import type { Job } from "bullmq";
import { z } from "zod";
import { type Judgement, judgementSchema } from "../judge/judgement.js";
import { judgeFailure } from "../judge/submission.js";
import { type WorkerInfo, workerInfo } from "./registry.js";

// A worker is trusted to judge, so this only catches a malformed reply.
const replySchema = z.object({ worker: workerInfo, judgement: judgementSchema });

/** `worker` is null when none finished the job. */
export type Reply = { judgement: Judgement; worker: WorkerInfo | null };

/** The reply of a job that has completed or failed. */
export function replyOf({ returnvalue, failedReason }: Job): Reply {
  if (replySchema.safeParse(returnvalue).success) return returnvalue as Reply;
  const reason = failedReason?.includes("stalled")
    ? "each worker that took it died or lost contact"
    : failedReason || "the worker's reply was malformed";
  return { judgement: judgeFailure(reason), worker: null };
}
