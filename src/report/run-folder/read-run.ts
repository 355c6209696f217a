// Reads a stored run's report.json.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, UsageError } from "../../errors.js";
import { decodeText } from "../../text.js";
import { type Report, reportSchema } from "../model/report.js";
import { type ReadFile, readerOf } from "./run-files.js";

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

  const version =
    typeof stored === "object" && stored !== null && "schemaVersion" in stored && stored.schemaVersion;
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
  for (const submission of report.submissions) submission.doubts ??= [];
  return { report, read, file };
}

function parse(file: string, bytes: Buffer): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch (error) {
    throw new UsageError(`${file}: is not valid JSON (${messageOf(error)}); grade again to replace it`);
  }
}
