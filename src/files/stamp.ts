import { statSync } from "node:fs";
import { ifPossible } from "../errors.js";

/** Changes whenever one of these files does, or appears, or goes. */
export function stampOf(paths: (string | Buffer)[]): string {
  const stats = paths.map((path) => ifPossible(() => statSync(path, { throwIfNoEntry: false })));
  return stats.map((each) => each && `${each.ino} ${each.size} ${each.ctimeMs}`).join();
}
