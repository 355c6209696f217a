// Reads a stored run: its report.json, and the files that it names.

import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { isInside } from "../../files/walk.js";
import { readPart } from "../../store/data.js";
import { decodeText } from "../../text.js";
import { type Report, reportSchema } from "../model/report.js";
import { upgrade } from "../model/upgrade.js";

/** The start of one of a report's files, by its path in the report. */
export type ReadFile = (file: string, maxBytes: number) => { bytes: Buffer; size: number };

const MOST_MIB = 500;

/** A stored run, given its folder or its `report.json`. */
export function readRunFolder(path: string): { report: Report; read: ReadFile; file: string } {
  const folder = basename(path) === "report.json" ? dirname(path) : path;
  const file = join(folder, "report.json");
  if (!existsSync(file)) {
    const fault = existsSync(folder) ? "holds no report.json" : "does not exist";
    throw new UsageError(
      `${folder}: ${fault}; name a folder that "verdict grade" wrote, as verdict-out/boxes`,
    );
  }
  if (statSync(file).size > MOST_MIB * 2 ** 20) {
    throw new UsageError(
      `${file}: is larger than ${MOST_MIB} MiB, the most that we read; grade the class in parts`,
    );
  }
  const read = readerOf(folder);
  const stored = parse(file, read("report.json", Number.POSITIVE_INFINITY).bytes);

  const version = (stored as { schemaVersion?: unknown } | null)?.schemaVersion;
  if (typeof version === "number" && version > 1) {
    throw new UsageError(
      `${file}: was written by a newer verdict (schemaVersion ${version}; this one reads 1); update verdict to open it`,
    );
  }
  const result = reportSchema.safeParse(stored);
  const issue = result.error?.issues[0];
  if (issue) {
    const why = issue.code === "custom" ? issue.message : "missing, or of the wrong kind";
    const place = issue.path.join(".") || "its content";
    throw new UsageError(`${file}: is not a report of ours (${place}: ${why}); grade again to replace it`);
  }
  // As stored, with any field that a later version added.
  const report = stored as Report;
  if (report.revision === undefined) upgrade(report);
  return { report, read, file };
}

function parse(file: string, bytes: Buffer): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch (error) {
    throw new UsageError(`${file}: is not valid JSON (${messageOf(error)}); grade again to replace it`);
  }
}

/** Reads from a stored run, which may have come from anyone: nothing outside its folder, even by a link. */
export function readerOf(folder: string): ReadFile {
  const root = realpathSync(folder);
  return (file, maxBytes) => {
    const fault = (why: string) => new UsageError(`${join(folder, file)}: ${why}; grade again to restore it`);
    try {
      const path = realpathSync(join(root, file));
      const stats = statSync(path);
      if (!isInside(root, path) || !stats.isFile()) throw fault("is not a file inside the run folder");
      return { bytes: readPart({ path, size: stats.size }, 0, maxBytes), size: stats.size };
    } catch (error) {
      throw codeOf(error) ? fault(`cannot be read (${messageOf(error)})`) : error;
    }
  };
}
