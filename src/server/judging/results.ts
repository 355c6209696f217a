// What a stored result refers to: its suite, and the files that they name. These outlive the cache.

import { constants, copyFileSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { cached } from "../../cached.js";
import type { Database } from "../../classroom/served/database.js";
import type { Report } from "../../report/model/report.js";
import { gatherFiles } from "../../report/run-folder/file-names.js";
import { type ReadFile, readerOf } from "../../report/run-folder/read-run.js";
import type { Ready } from "../../workflows/grade/one-by-one.js";

/** One version of a problem. A result is always read with its own, since a test's name may come to mean another. */
export type StoredSuite = Pick<Ready, "report" | "maxScore">;

export class Results {
  readonly read: ReadFile;
  readonly #suites = new Map<string, StoredSuite>();

  constructor(
    private readonly db: Database,
    private readonly folder: string,
  ) {
    mkdirSync(folder, { recursive: true });
    const read = readerOf(folder);
    // A power cut may take a copy with it. The verdict and the uploaded files are in the database.
    this.read = (file, maxBytes) =>
      existsSync(join(folder, file)) ? read(file, maxBytes) : { bytes: Buffer.alloc(0), size: 0 };
  }

  suite(key: string): StoredSuite {
    return cached(this.#suites, key, () => {
      const [found] = this.db.all<{ json: string }>("SELECT json FROM suites WHERE key = ?", key);
      if (!found) throw new Error(`the database has no suite ${key}`);
      return JSON.parse(found.json);
    });
  }

  storeSuite({ key, report, maxScore }: Ready): void {
    const suite: StoredSuite = { report: this.withOwnFiles(report), maxScore };
    this.db.run("INSERT OR REPLACE INTO suites VALUES (?,?)", key, JSON.stringify(suite));
    this.#suites.set(key, suite);
  }

  /** Copies the cache's files that a report names into the folder, and names them as in a run folder. */
  withOwnFiles(draft: Report): Report {
    const { report, copies } = gatherFiles(draft);
    for (const [file, blob] of copies) {
      const path = join(this.folder, file);
      if (existsSync(path)) continue;
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(blob.path, join(this.folder, ".draft"), constants.COPYFILE_FICLONE);
      renameSync(join(this.folder, ".draft"), path);
    }
    return report;
  }
}
