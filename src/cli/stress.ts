// The `stress` command's flags and output.
import { flagsOf, number } from "../problem/settings/settings.js";
import type { StressOptions, StressSession } from "../workflows/stress/stress.js";
import { columns, defineCommand } from "./define.js";
import { flagOf, problemFlags, textFlag } from "./flags.js";
import { onceOrWatching, solutionArguments, solutionFlags } from "./own-solution.js";

const RUNS = number("Stop after this many inputs", "a whole number from 1", { type: "integer", minimum: 1 });
const SECONDS = number("Stop after this many seconds", "seconds, as 60", {
  type: "number",
  minimum: Number.MIN_VALUE,
});

export const stressCommand = defineCommand({
  syntax: "stress [problem] [solution..]",
  usage: "stress [problem] <solution..>",
  summary: "Find and shrink an input on which a solution fails",
  positionals: {
    problem: {
      type: "string",
      describe: "A problem's folder; without one, inputs are like the samples beside the solution",
    },
    solution: { type: "string", array: true, describe: "The programs to test" },
  },
  flags: {
    runs: flagOf("runs", RUNS),
    for: { ...flagOf("for", SECONDS), defaultDescription: "10, unless --runs is given" },
    from: textFlag("Shrink the failing input in this file, instead of searching"),
    group: textFlag("Keep to the bounds and generators of this subtask"),
    slowest: { type: "boolean", describe: "Search for the input on which the solution is slowest" },
    save: { type: "boolean", describe: "Add the counterexample to the problem's stored tests" },
    ...solutionFlags,
    out: { ...textFlag("The folder for the counterexample"), defaultDescription: "verdict-out/stress" },
    ...problemFlags("stress"),
  },
  examples: {
    "Against the problem's reference": "stress problems/boxes mine.cpp",
    "From the samples beside it": "stress mine.cpp --ref brute.py",
    "With a generator": "stress mine.cpp --ref brute.py --gen gen.py",
    "Several, judged by their majority": "stress a.cpp b.py c.java --gen gen.py",
    "Shrink a judge's test": "stress problems/boxes mine.cpp --from big.in",
  },
  async run(flags) {
    const options = solutionArguments(flags, "stress problems/boxes mine.cpp");
    const { stressSession } = await import("../workflows/stress/stress.js");
    if (flags.watch) (await import("../workflows/stress/options.js")).checkStressOptions(options);
    // The last counterexamples are tried first.
    let tryFirst: string[] = [];
    return onceOrWatching(options, async (onProgress, watching) => {
      const session = await stressSession({ ...options, onProgress }, watching && { ...watching, tryFirst });
      const { result, failures } = session;
      if (failures.length > 0) tryFirst = failures.map(({ counterexample }) => counterexample.file);
      const exitCode = result.solutions.every(({ verdict }) => verdict === "AC") ? 0 : 1;
      return { result, text: () => rendered(session, options), exitCode };
    });
  },
});

async function rendered(session: StressSession, options: StressOptions): Promise<string> {
  const { renderStress } = await import("../report/terminal/stress.js");
  const input = options.input ?? session.result.draft;
  const flags = flagsOf({ ...options, input, seed: undefined }).flatMap(([flag, value]) =>
    value.startsWith("-") ? `${flag}=${value}` : [flag, value],
  );
  const switches = (["debug", "slowest"] as const).flatMap((name) => (options[name] ? `--${name}` : []));
  if (options.group !== undefined) flags.push("--group", options.group);
  const commandFor = (paths: string[]) =>
    ["verdict", "stress", options.problem ?? [], paths, flags, switches].flat();
  return renderStress({ ...session, commandFor }, columns());
}
