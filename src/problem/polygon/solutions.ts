import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { languageKey } from "../../program/languages.js";
import type { SourceFile } from "../../program/source.js";
import type { Verdict } from "../../verdict.js";
import type { Warn } from "../folder-entries.js";
import { verdictLabel } from "../kattis/labels.js";
import type { LabelledSubmission, Problem } from "../problem.js";
import type { Found, Reader } from "../programs.js";
import type { ProblemXml, SourceXml } from "./problem-xml.js";

const FAILED: Verdict[] = ["WA", "TLE", "MLE", "OLE", "RTE"];
const TAGS = new Map<string, Verdict[]>([
  ["main", ["AC"]],
  ["accepted", ["AC"]],
  ["wrong-answer", ["WA"]],
  ["presentation-error", ["WA"]],
  ["time-limit-exceeded", ["TLE"]],
  ["memory-limit-exceeded", ["MLE"]],
  ["runtime-error", ["RTE"]],
  ["time-limit-exceeded-or-accepted", ["AC", "TLE"]],
  ["time-limit-exceeded-or-memory-limit-exceeded", ["TLE", "MLE"]],
  ["rejected", FAILED],
  ["failed", [...FAILED, "JE"]],
]);

/** The solutions with the verdicts that their tags permit. The main one comes first, and so is the reference. */
export function taggedSolutions(
  path: string,
  { assets }: ProblemXml,
  find: (source: SourceXml) => Found,
  warn: Warn,
): LabelledSubmission[] {
  return assets.solutions.solution
    .toSorted((a, b) => Number(b.tag === "main") - Number(a.tag === "main"))
    .flatMap((solution) => {
      const { tag, source } = solution;
      const permitted = TAGS.get(tag);
      if (solution["extra-tags"]) warn(`${path}: the <extra-tags> of ${source.path} are not checked`);
      if (permitted) return [{ path: source.path, ...verdictLabel(permitted), ...find(source) }];
      if (tag !== "do-not-run")
        warn(`${path}: the tag "${tag}" is unknown, so verify leaves out ${source.path}`);
      return [];
    });
}

/** The resources that are built with each solution, by language: for-types="cpp.*". */
export function graderFiles(folder: string, { files }: ProblemXml, reader: Reader): Problem["include"] {
  const include: Record<string, SourceFile[]> = {};
  const read = (path: string) => ({ path: basename(path), bytes: readFileSync(join(folder, path)) });
  for (const { path, assets, "for-types": types = "" } of files.resources.file) {
    if (!assets.asset.some(({ name }) => name === "solution")) continue;
    const keys = types
      .split(";")
      .map((type) => languageKey(/[a-z]*/.exec(type)?.[0] ?? "", reader.languages));
    for (const key of new Set(keys)) {
      if (!key) reader.warn(`${join(folder, path)}: is not added to solutions of the type "${types}"`);
      else include[key] = [...(include[key] ?? []), read(path)];
    }
  }
  return include;
}
