import { testKey } from "../../problem/test.js";
import { hashData, keyOf } from "../../store/data.js";
import type { Suite } from "../types.js";

/** Equal for two suites that judge and score alike, wherever their files are. */
export function suiteHash({ rules, tests, root }: Suite): string {
  const json = JSON.stringify(rules, (key, part) =>
    Buffer.isBuffer(part?.bytes)
      ? [part.path, hashData(part.bytes)]
      : ["path", "onDisk", "linked", "stamp"].includes(key)
        ? undefined
        : part,
  );
  return versionedHash(
    json,
    tests.map((test) => [test.name, test.group, test.origin, test.show, testKey(test)]),
    root,
  );
}

/** Reports store it. The number goes up when a release hashes the same suite differently. */
export function versionedHash(...parts: unknown[]): string {
  return `2:${keyOf(...parts)}`;
}

/** Whether a difference between two stored hashes shows that the suites differ. */
export function areComparable(a: string | undefined, b: string | undefined): boolean {
  return a?.replace(/\w+$/, "#") === b?.replace(/\w+$/, "#");
}
