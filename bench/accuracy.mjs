// Reported CPU time and peak memory, against what a program is built to use.
import { dist } from "./measure.mjs";

// Usage: program CPU-MS MIB PROCESSES. Each process uses that much, and nobody waits for the children.
const CONSUMER = `#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
int main(int argc, char **argv) {
  signal(SIGCHLD, SIG_IGN);
  for (int more = atoi(argv[3]) - 1; more > 0 && fork() != 0; more--) continue;
  long bytes = atol(argv[2]) << 20;
  volatile char *memory = malloc(bytes);
  for (long at = 0; at < bytes; at += 4096) memory[at] = 1;
  while (clock() < atol(argv[1]) * (CLOCKS_PER_SEC / 1000)) continue;
  if (bytes > 0 && atoi(argv[3]) > 1) sleep(1);
  wait(NULL);
}
`;

const LIMITS = { timeMs: 10_000, memoryMiB: 512, outputBytes: 1024 };
const WITHIN_5_PERCENT = { atLeast: 0.95, atMost: 1.05 };

export default async function ({ quick }) {
  const { withProblem } = await dist("judge/with-problem.js");
  return withProblem(null, { jobs: 1 }, async ({ builder, sandbox }) => {
    const files = [{ path: "main.c", bytes: Buffer.from(CONSUMER) }];
    const { program } = await builder.build({ language: "c", entry: null, files });
    const figures = async (args, figure) => {
      const values = [];
      for (let round = 0; round < (quick ? 2 : 5); round++) {
        const run = await sandbox.run(program.request(LIMITS, args.map(String)));
        if (run.end.kind !== "exit") throw new Error(`the program ended with ${JSON.stringify(run.end)}`);
        values.push(figure(run));
      }
      return values;
    };
    const cpu = async (ms, processes) => ({
      work: `reported CPU time of ${processes} × ${ms} ms`,
      baseline: "what it is built to use",
      ratios: await figures([ms, 0, processes], (run) => run.cpuMs / (ms * processes)),
      ...WITHIN_5_PERCENT,
    });
    const memory = async (mib, processes) => ({
      work: `reported peak memory of ${processes} × ${mib} MiB`,
      baseline: "what it is built to use",
      ratios: await figures([0, mib, processes], (run) => run.memoryKiB / 1024 / (mib * processes)),
      ...WITHIN_5_PERCENT,
    });
    return [
      await cpu(100, 1),
      await cpu(1000, 1),
      await cpu(100, 4),
      await memory(64, 1),
      await memory(400, 1),
      await memory(50, 4),
      {
        work: "reported peak memory of a trivial C program",
        baseline: "1 MiB",
        ratios: await figures([0, 0, 1], (run) => run.memoryKiB / 1024),
        atMost: 3,
      },
    ];
  });
}
