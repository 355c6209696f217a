import { expect, test } from "vitest";
import { resolveChecking } from "../../src/problem/settings/checking.js";
import type { Settings } from "../../src/problem/settings/settings.js";

function resolve(flags: Settings, file: Settings, packageFlags: string[] = []) {
  const own = { flags: packageFlags };
  const layers = [
    { source: "the flags", settings: flags },
    { source: "verdict.yaml", settings: file },
  ];
  return resolveChecking(own, layers, () => expect.unreachable()).checking;
}

test.each<[Settings, Settings, string[], number | null, number | null]>([
  [{ tolerance: 0.1 }, {}, [], 0.1, 0.1],
  [{}, { absoluteTolerance: 0.1 }, [], 0.1, null],
  [{}, { relativeTolerance: 0 }, ["float_tolerance 1"], null, 0],
  [{ absoluteTolerance: 0.1 }, { tolerance: 0.5 }, [], 0.1, null],
  [{ tolerance: 0.1 }, { absoluteTolerance: 0.5 }, [], 0.1, 0.1],
  [{ tolerance: 0.1, relativeTolerance: 0.2 }, {}, [], 0.1, 0.2],
])("flags %j over %j over %j allow %s and %s", (flags, file, own, absoluteTolerance, relativeTolerance) => {
  expect(resolve(flags, file, own)).toMatchObject({ rules: { absoluteTolerance, relativeTolerance } });
});

test("a tolerance beside an exact comparison is refused by its name", () => {
  expect(() => resolve({}, { compare: "exact", absoluteTolerance: 1 })).toThrow(
    "verdict.yaml: absolute-tolerance would have no effect",
  );
});
