// The list of problem formats.

import type { ProblemFormat } from "./format.js";
import { readPackage } from "./kattis/read-package.js";
import { readLibraryChecker } from "./library-checker/read-library-checker.js";
import type { Located } from "./locate.js";
import { readPolygon } from "./polygon/read-polygon.js";
import type { Reader } from "./programs.js";
import { readShownTests } from "./students/shown-tests.js";

/** The first that knows a folder reads it. Any other folder is a plain folder of tests. */
const FORMATS = [readShownTests, readPackage, readPolygon, readLibraryChecker];

export async function knownFormat(located: Located, reader: Reader): Promise<ProblemFormat | null> {
  for (const read of FORMATS) {
    const format = await read(located, reader);
    if (format) return format;
  }
  return null;
}
