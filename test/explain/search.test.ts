import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scaleAt } from "../../src/explain/search/scales.js";
import { search } from "../../src/explain/search/search.js";

const [PASSED, FAILED] = [{ kind: "passed", outcome: { cpuMs: 10 } }, { kind: "failed" }];
const lanes = () => 4;
const never = () => new Promise(() => {});

test("finds what a plain loop would within its runs, whichever try ends first", async () => {
  const ends = fc.constantFrom(PASSED, PASSED, PASSED, null, FAILED, "throws");
  const tries = fc.array(fc.record({ ends, ms: fc.nat(3) }));
  await fc.assert(
    fc.asyncProperty(tries, fc.integer({ min: 1, max: 8 }), fc.nat(8), async (all, count, runs) => {
      const test = async (at) => {
        await pause(all[at].ms);
        if (all[at].ends === "throws") throw new Error(`at ${at}`);
        return all[at].ends;
      };
      const searched = search([...all.keys()], test, { runs, lanes: () => count });
      let [index, passed] = [0, 0];
      for (; passed < runs && [PASSED, null].includes(all[index]?.ends); index++)
        passed += all[index].ends ? 1 : 0;
      const last = passed < runs && all[index]?.ends;
      const found = last ? { ...FAILED, item: index } : null;
      if (last === "throws") await expect(searched).rejects.toThrow(`at ${index}`);
      else expect(await searched).toEqual({ index, passed, found, outOfTime: false });
    }),
    { seed: 1 },
  );
});

test("does not wait for a later try", async () => {
  const { index, found } = await search([async () => FAILED, never, never], (run) => run(), { lanes });
  expect([index, found.kind]).toEqual([0, "failed"]);
});

test.each([
  ["CPU time", { cpuMs: 25 }, PASSED, { index: 3, outOfTime: false }],
  ["skips", { skips: 7 }, null, { index: 7, outOfTime: false }],
  ["time", { ms: 0, leastTries: 5 }, PASSED, { index: 5, outOfTime: true }],
])("an endless source ends with the budget's %s", async (_, budget, tried, expected) => {
  const endless = { length: Infinity, at: (index) => index };
  expect(await search(endless, async () => tried, { ...budget, lanes })).toMatchObject(expected);
});

test("inputs start tiny, are mostly small, and keep reaching the largest", () => {
  const scales = Array.from({ length: 10_000 }, (_, turn) => scaleAt(turn));
  expect([scales[0], scales[31], scales[32]]).toEqual([0, 1, 0]);
  expect(scales.filter((scale) => scale < 0.3).length).toBeGreaterThan(8000);
  expect(scales.filter((scale) => scale === 1).length).toBeGreaterThan(10);
});

test("at the deadline, waits for the oldest try alone", async () => {
  const searchAfter = (first) =>
    search([() => pause(40, first), async () => PASSED, never], (run) => run(), { lanes, ms: 20 });
  expect(await searchAfter(FAILED)).toMatchObject({ index: 0, found: FAILED });
  expect(await searchAfter(PASSED)).toMatchObject({ found: null, outOfTime: true });
});
