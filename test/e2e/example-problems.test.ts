import { join } from "node:path";
import { expect, test } from "vitest";
import { missing, ROOT, verdict } from "../harness.js";

test.skipIf(missing("python3")).each(["diameter", "rangesum", "occurrences"])(
  "each submission of %s earns its label on the generated suite",
  { timeout: 300_000 },
  async (name) => {
    const { stdout, exitCode } = await verdict(["verify", join(ROOT, "problems", name), "--json"]);
    const { faults, submissions } = JSON.parse(stdout);
    expect({ faults, exitCode }).toEqual({ faults: [], exitCode: 0 });
    expect(submissions.map(({ verdict }) => verdict)).toEqual(expect.arrayContaining(["AC", "WA", "TLE"]));
  },
);
