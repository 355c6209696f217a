// The submissions folder of an exported package.

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { UsageError } from "../../errors.js";
import { BUILT_IN } from "../../program/languages.js";
import { type NamedSource, sourceKey } from "../../program/source.js";
import { LABEL_FOLDERS } from "../kattis/labels.js";
import type { LabelledSubmission, Problem } from "../problem.js";
import { listsItsTests } from "../saved-tests.js";
import { asUnixText, filesIn, type PackageFile, validName, yamlFile } from "./package-files.js";

/** The format's folders that say which verdicts every test may get, and not only the first to fail. */
const STRICT_FOLDERS = ["wrong_answer", "time_limit_exceeded", "run_time_error", "brute_force"];

/** The labelled submissions, the reference among them, and the files that are added to each. */
export function submissionFiles(
  problem: Problem & { folder: string },
  note: (message: string) => void,
): PackageFile[] {
  const placed = problem.submissions.flatMap((submission) => {
    const { path, source, skipped } = submission;
    const folder = folderFor(submission);
    if (source && folder) return [{ folder, source }];
    const home = listsItsTests(problem.format) ? "" : "submissions/";
    note(`${home}${path} is left out: ${skipped ?? "the format has no folder for its label"}`);
    return [];
  });
  const { reference } = problem;
  const accepted = placed.flatMap(({ folder, source }) => (folder === "accepted" ? sourceKey(source) : []));
  if (reference && !accepted.includes(sourceKey(reference)))
    placed.push({ folder: "accepted", source: reference });
  if (!reference && accepted.length === 0) {
    throw new UsageError(
      `${problem.folder}: a package needs an accepted submission; name one with --ref, or put it in submissions/accepted/`,
    );
  }

  const rules: Record<string, object> = {};
  const ownRules = existsSync(join(problem.folder, "submissions/submissions.yaml"));
  if (ownRules) note("submissions.yaml is not carried over, as the tests get new names; each label is");
  const files = placed.flatMap(({ folder, source }) => {
    if (STRICT_FOLDERS.includes(folder) && (ownRules || problem.format !== "2025-09")) {
      rules[folder] = { permitted: ["AC", "WA", "TLE", "RTE"] };
    }
    const path = `${folder}/${validName(basename(source.path))}`;
    const { exported, tools: { obsolete } = {} } = BUILT_IN[source.language] ?? {};
    const language = exported?.code;
    if (language && (obsolete || source.files.length > 1)) {
      rules[path] = { language, entrypoint: source.files.length > 1 ? source.entry : undefined };
    }
    return programFiles(`submissions/${path}`, source);
  });
  return [
    ...files,
    ...(Object.keys(rules).length > 0 ? [yamlFile("submissions/submissions.yaml", rules)] : []),
    ...Object.entries(problem.include).flatMap(([key, list]) =>
      filesIn(`include/${BUILT_IN[key]?.exported?.code ?? key}`, list),
    ),
  ];
}

function folderFor({ path, permitted, partial }: LabelledSubmission): string | null {
  const [folder = ""] = path.split("/");
  if (permitted.join() === "AC" && !partial) return "accepted";
  if (STRICT_FOLDERS.includes(folder)) return folder;
  if (!LABEL_FOLDERS.includes(folder) && permitted.join() === "WA") return "wrong_answer";
  if (!LABEL_FOLDERS.includes(folder) && permitted.join() === "TLE") return "time_limit_exceeded";
  return partial || !(permitted.includes("AC") || permitted.includes("CE")) ? "rejected" : null;
}

/** A lone file stays one, unless its compiler wants it under another name. */
function programFiles(path: string, { files, path: ownPath }: NamedSource): PackageFile[] {
  const [only, second] = files;
  if (only && !second && only.path === basename(ownPath)) return [[path, asUnixText(only.bytes)]];
  return filesIn(path.replace(/\.[^./]*$/, ""), files);
}
