import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { missing, ROOT, verdict } from "../harness.js";
import { exampleWith, SHORT_LIMIT } from "./quicker.js";

/** As many generated tests as it takes to catch each wrong or slow submission. */
const FEW = { small: 4, edge: 2, medium: 1, largest: 1 };
const MORE = { diameter: { largest: 2 }, occurrences: { largest: 3 }, "min-stack": { largest: 3 } };

async function verified(name: string, flags: string[], fewest = 4) {
  const problem = exampleWith(name, { ...FEW, ...MORE[name] });
  const { stdout, exitCode } = await verdict(["verify", problem, "--json", ...flags]);
  const { faults, submissions } = JSON.parse(stdout);
  expect({ faults, exitCode }).toEqual({ faults: [], exitCode: 0 });
  expect(submissions.filter(({ ok, verdict }) => ok && verdict).length).toBeGreaterThanOrEqual(fewest);
  return submissions.map(({ verdict }) => verdict);
}

describe.skipIf(missing("python3"))("each submission earns its label", () => {
  test.each(["diameter", "rangesum", "occurrences"])("in %s, where speed matters", async (name) => {
    expect(await verified(name, SHORT_LIMIT)).toEqual(expect.arrayContaining(["AC", "WA", "TLE"]));
  });

  // One of guess's submissions waits until its time is over, and the others use that time.
  test.concurrent.each(["guess", "pairsum", "trail"])("in %s", (name) => verified(name, []));

  test("in roman, by the course's own command", async () => {
    const { stdout } = await verdict(["verify", join(ROOT, "problems/roman"), "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: true,
      submissions: [{ verdict: "WA", earned: 60 }],
      starters: [{ earned: 0 }],
    });
  });

  test.each(["boxes-function", "min-stack", "word-count"])("in %s", async (name) => {
    expect(new Set(await verified(name, [], 2))).toEqual(new Set(["AC", "WA"]));
  });
});
