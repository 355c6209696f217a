// The `worker` command's flags and output.
import { safeText } from "../report/safe-text.js";
import { defineCommand } from "./define.js";
import { jobsFlag } from "./flags.js";
import { firstInterrupt } from "./interrupt.js";

export const workerCommand = defineCommand({
  syntax: "worker",
  summary: "Judge for grade --redis, on another machine",
  flags: {
    redis: {
      type: "string",
      describe: "The Redis to take jobs from",
      defaultDescription: "VERDICT_REDIS_URL",
    },
    ...jobsFlag,
  },
  examples: {
    "Take jobs until stopped": "worker --redis redis://queue.local",
    "Use four cores, and the URL in VERDICT_REDIS_URL": "worker --jobs 4",
  },
  async run({ redis = "", jobs }) {
    const signal = firstInterrupt();
    const { work } = await import("../workflows/worker.js");
    await work({ redis, jobs, signal, log: (message) => console.error(safeText(message)) });
    // Queues that were still trying to reach Redis would keep the process alive.
    process.exit();
  },
});
