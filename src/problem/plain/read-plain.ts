import { entriesOf, type Warn } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import { readPlainTests } from "./plain-tests.js";

/** Reads any folder as a plain folder of tests. With none, it gives only the defaults. */
export function readPlain(folder: string | null, warn: Warn): ProblemFormat {
  const unused = folder && entriesOf(folder, () => {}).find(({ name }) => /^output_validators?$/.test(name));
  return {
    ...{ format: "plain", timeLimitMs: 2000, memoryLimitMiB: 256 },
    checking() {
      if (unused) {
        const message = `${unused.path}: is not used, as there is no problem.yaml to declare it; name it as the checker, or set compare`;
        warn(message, ["checker", "interactor", "compare", "pattern"]);
      }
      return { interactive: false, validator: null, caseSensitive: true, flags: [], path: "" };
    },
    async tests({ formFor, notTests }) {
      const tests = folder === null ? [] : readPlainTests(folder, warn, notTests);
      return { tests: tests.map((test) => ({ ...test, ...formFor([], "") })) };
    },
  };
}
