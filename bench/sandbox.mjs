// What one isolated run costs, from its request to its verdict.
import { execFile, execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { dist, median, sideBySide, timed } from "./measure.mjs";

const TRIVIAL = `#include <stdio.h>
int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\\n", n + 1) < 0; }
`;

// The floor: no limits, no measuring, no comparing. It fails unless every run exits with 0.
const SPAWN_LOOP = `#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char **argv) {
  dup2(open(argv[2], O_RDONLY), 0);
  dup2(open("/dev/null", O_WRONLY), 1);
  for (int runs = atoi(argv[1]), status; runs > 0; runs--) {
    lseek(0, 0, SEEK_SET);
    if (vfork() == 0) _exit(execve(argv[3], argv + 3, argv + argc));
    if (wait(&status) < 0 || status != 0) return 1;
  }
}
`;

const PENDING_PER_JOB = 16;

export default async function ({ scratch, quick }) {
  const { withProblem } = await dist("judge/with-problem.js");
  const { attempt } = await dist("judge/attempt.js");
  const { rulesOf } = await dist("judge/suite/preparing.js");
  const { PLAIN_TEST } = await dist("problem/test.js");
  const test = { ...PLAIN_TEST, input: Buffer.from("1\n"), answer: Buffer.from("2\n") };
  const [loop, input] = [join(scratch, "loop"), join(scratch, "input")];
  writeFileSync(input, test.input);
  execFileSync("cc", ["-O2", "-o", loop, "-x", "c", "-"], { input: SPAWN_LOOP });

  const measure = (work, jobs, pending) =>
    withProblem(null, { jobs }, async (judge, problem) => {
      const files = [{ path: "main.c", bytes: Buffer.from(TRIVIAL) }];
      const { program } = await judge.builder.build({ language: "c", entry: null, files });
      const rules = rulesOf(problem, 1000);
      const runsPerJob = quick ? 300 : 1500;
      const ours = async () => {
        let left = runsPerJob * jobs;
        await together(pending, async () => {
          while (left-- > 0) {
            const { verdict, cause } = await attempt(judge, rules, program, test);
            if (verdict !== "AC") throw new Error(`${verdict}: ${cause}`);
          }
        });
      };
      const args = [String(runsPerJob), input, ...program.request(rules.limits).argv];
      const bare = () => together(jobs, () => promisify(execFile)(loop, args));

      await ours();
      const times = [];
      const ratios = await sideBySide(quick ? 3 : 9, async () => times.push(await timed(ours)), bare);
      const { level, mechanism } = judge.sandbox.isolation;
      const detail = `${(median(times) / runsPerJob).toFixed(2)} ms a run; isolation: ${mechanism ?? level}`;
      return {
        work,
        baseline: `a bare C spawn loop${jobs > 1 ? " on each core" : ""}`,
        ratios,
        atMost: 1.7,
        detail,
      };
    });

  const cores = availableParallelism();
  return [
    await measure("a trivial program, one job, requests queued", 1, PENDING_PER_JOB),
    await measure(`a trivial program, ${cores} jobs, requests queued`, cores, cores * PENDING_PER_JOB),
    await measure("a trivial program, each request awaited", 1, 1),
  ];
}

function together(count, work) {
  return Promise.all(Array.from({ length: count }, work));
}
