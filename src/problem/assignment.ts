// An assignment is a folder whose verdict.yaml lists parts: subfolders that are problems, and points given by hand.
import { join } from "node:path";
import { UsageError } from "../errors.js";
import type { Store } from "../store/store.js";
import { entriesOf } from "./folder-entries.js";
import { loadProblem } from "./load.js";
import { locate } from "./locate.js";
import type { Problem } from "./problem.js";
import type { Part } from "./settings/part.js";
import { SETTING_LIST, type Settings } from "./settings/settings.js";
import { readVerdictYaml } from "./settings/verdict-yaml.js";

export interface Assignment {
  name: string;
  folder: string | null;
  /** Manual ones too. None for a problem on its own. */
  parts: Part[];
  /** One for each part that is not manual, or the one problem. */
  problems: { part: Part | null; problem: Problem }[];
  warnings: string[];
}

/** These name one problem's own programs, and so cannot be shared. */
const PER_PROBLEM = ["ref", "input", "gen", "validator", "interactor"];

/** Reads an assignment, or a problem as an assignment with no parts. The assignment's settings are its parts' defaults. */
export async function loadAssignment(
  path: string | null,
  flags: Settings,
  store: Store,
  runnerFor: Parameters<typeof loadProblem>[3],
): Promise<Assignment> {
  const warnings: string[] = [];
  const located = path === null ? null : await locate(path, store, (message) => warnings.push(message));
  const file = readVerdictYaml(located?.folder ?? null);
  if (!located || file.parts.length === 0) {
    const problem = await loadProblem(located, flags, store, runnerFor);
    problem.warnings.unshift(...warnings);
    const { name, folder, faults } = problem;
    const problems = [{ part: null, problem }];
    return { name, folder, parts: [], problems, warnings: [...faults, ...problem.warnings] };
  }

  // One solution, like one starter, can hold all the parts.
  const hasStarter = (flags.starter ?? file.settings.starter) !== undefined;
  const shared = SETTING_LIST.find(
    ({ name, key }) =>
      PER_PROBLEM.includes(key) && (flags[name] ?? file.settings[name]) && !(key === "ref" && hasStarter),
  );
  if (shared || Object.keys(file.groups).length > 0) {
    throw new UsageError(
      `${path}: is an assignment, and ${shared?.key ?? "groups"} belongs to one part; put it in that part's verdict.yaml`,
    );
  }
  const folders = entriesOf(located.folder).filter(({ isFolder }) => isFolder);
  const problems = [];
  for (const part of file.parts.filter(({ manual }) => !manual)) {
    const found =
      folders.find(({ name }) => name === part.name) ??
      folders.find(({ name }) => name.toLowerCase() === part.name.toLowerCase());
    if (!found) {
      throw new UsageError(
        `${file.path}: the part ${part.name} has no folder ${join(located.folder, part.name)}; make one with its tests, or add manual: true`,
      );
    }
    const problem = await loadProblem(found.path, flags, store, runnerFor, file);
    warnings.push(...problem.faults, ...problem.warnings);
    problems.push({ part, problem });
  }
  if (problems.length === 0)
    throw new UsageError(`${file.path}: every part is manual; add one that has tests`);
  return { name: located.name, folder: located.folder, parts: file.parts, problems, warnings };
}

/** For the commands that give grades. The others only warn. */
export function refuseUnhonoured(problems: { problem: Problem }[]): void {
  const lines = problems.flatMap(({ problem }) => problem.unhonoured);
  if (lines.length > 0)
    throw new UsageError(`Grading could give wrong scores until this is mended:\n${lines.join("\n")}`);
}
