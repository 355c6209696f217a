// The verdicts that a package's example submissions must get, by folder and submissions.yaml.
import { z } from "zod";
import type { Verdict } from "../../verdict.js";
import type { LabelledSubmission, Requirement } from "../problem.js";
import { checkShape } from "../settings/config-file.js";
import { type Constants, isMap, readPackageYaml } from "./package-yaml.js";

export type Label = Omit<LabelledSubmission, "path" | "source" | "skipped">;

const RAN: Verdict[] = ["AC", "WA", "TLE", "MLE", "OLE", "RTE"];
/** The format has four verdicts, and counts a run stopped for its memory or output as a crash. */
export const CRASHED: Verdict[] = ["RTE", "MLE", "OLE"];

const VERDICTS = z
  .array(z.enum(["AC", "WA", "TLE", "RTE", "MLE", "OLE"]))
  .transform((stated) => [
    ...new Set(stated.flatMap((verdict) => (verdict === "RTE" ? CRASHED : [verdict]))),
  ]);

const DEMANDS = z
  .object({
    permitted: VERDICTS,
    required: VERDICTS,
    score: z.union([z.number(), z.tuple([z.number(), z.number()])], {
      error: "write a number, or two as [10, 20]",
    }),
    message: z.coerce.string(),
    use_for_time_limit: z.union([z.boolean(), z.enum(["lower", "upper"])], {
      error: "write false, lower or upper",
    }),
  })
  .partial();

const ABOUT = z
  .object({ language: z.string(), entrypoint: z.string(), authors: z.unknown(), model_solution: z.unknown() })
  .partial();
const RULE = DEMANDS.extend(ABOUT.shape).catchall(DEMANDS);

type Demands = z.infer<typeof DEMANDS>;

/** One entry of `submissions.yaml`. */
export interface LabelRule extends Demands, Pick<z.infer<typeof ABOUT>, "language" | "entrypoint"> {
  glob: string;
  /** Demands on some of the tests, by glob. */
  scoped: [string, Demands][];
}

/** The format's folders, and those that DOMjudge adds. */
const FOLDERS = new Map<string, Demands>([
  ["accepted", { permitted: ["AC"] }],
  ["partially_accepted", {}],
  ["rejected", { required: ["WA", "TLE", ...CRASHED] }],
  ["wrong_answer", { permitted: ["AC", "WA"], required: ["WA"] }],
  ["time_limit_exceeded", { permitted: ["AC", "TLE"], required: ["TLE"] }],
  ["run_time_error", { permitted: ["AC", ...CRASHED], required: CRASHED }],
  ["brute_force", { permitted: ["AC", "TLE", ...CRASHED], required: ["TLE", ...CRASHED] }],
  ["memory_limit_exceeded", { required: ["MLE"] }],
  ["output_limit_exceeded", { required: ["OLE"] }],
  ["compile_error", { permitted: ["CE"] }],
  ["compiler_error", { permitted: ["CE"] }],
]);

export const LABEL_FOLDERS = [...FOLDERS.keys()];

export function readLabelRules(path: string, constants: Constants): LabelRule[] {
  const file = checkShape(path, readPackageYaml(path, constants), z.record(z.string(), RULE));
  return Object.entries(file).map(([glob, rule]) => ({
    ...(rule as Demands),
    glob,
    scoped: Object.entries(rule).flatMap(([key, value]): LabelRule["scoped"] =>
      key in RULE.shape || !isMap(value) ? [] : [[key, value]],
    ),
  }));
}

/**
 * What a submission has to get, by its folder and the rules that match it; null if nothing says. With `everyTest`,
 * its folder speaks of every test, as in 2025-09, and not only of the first failure.
 */
export function labelOf(folder: string, matching: LabelRule[], everyTest: boolean): Label | null {
  const standard = FOLDERS.get(folder);
  const byFolder = { ...standard, ...matching.find(({ glob }) => glob === folder) };
  const whole: Demands[] = [byFolder, ...matching.filter(({ glob }) => glob !== folder)];
  const scoped = matching.flatMap((rule) => rule.scoped);
  const demanding = whole.some(
    (demands) => demands.permitted ?? demands.required ?? demands.score !== undefined,
  );
  if (!standard && !demanding && scoped.length === 0) return null;

  const requirements = [
    ...whole.map((demands) => requirementOf(null, demands)),
    ...scoped.map(([scope, demands]) => requirementOf(scope, demands)),
  ];
  const isTimed = !whole.some((each) => each.use_for_time_limit === false);
  const timedOn = scoped.flatMap(([scope, each]) =>
    isTimed && boundOf([each], true) === "lower" ? scope : [],
  );
  const perTest = (everyTest || matching.length > 0) && !byFolder.permitted?.includes("CE");
  return {
    permitted: byFolder.permitted?.includes("CE") ? ["CE"] : permittedOverall(requirements, perTest),
    partial: folder === "partially_accepted",
    requirements: perTest ? requirements : [],
    boundsTimeLimit: boundOf(whole, everyTest),
    ...(timedOn.length > 0 && { timedOn }),
  };
}

/** A label that speaks only of the verdict, which is the first failure. */
export function verdictLabel(permitted: Verdict[]): Label {
  const boundsTimeLimit = permitted.join() === "AC" ? "lower" : permitted.join() === "TLE" ? "upper" : null;
  return { permitted, partial: false, requirements: [], boundsTimeLimit };
}

function requirementOf(scope: string | null, demands: Demands): Requirement {
  const { permitted, required, score, use_for_time_limit: use } = demands;
  const [from, to] = typeof score === "number" ? [score, score] : (score ?? []);
  return {
    scope,
    permitted: (permitted ?? RAN).filter((verdict) => use !== "lower" || verdict !== "TLE"),
    required: required ?? (use === "upper" ? ["TLE"] : RAN),
    score: from === undefined || to === undefined ? null : { from, to },
  };
}

/** The verdict is the first failure. Where every test counts, the required one may come later. */
function permittedOverall(requirements: Requirement[], perTest: boolean): Verdict[] {
  return RAN.filter((verdict) =>
    requirements.every(
      ({ scope, permitted, required }) =>
        (scope !== null || permitted.includes(verdict)) &&
        ((perTest && verdict !== "AC") || required.includes(verdict)),
    ),
  );
}

function boundOf(whole: Demands[], everyTest: boolean): Label["boundsTimeLimit"] {
  // An entry that only opts out speaks for the submission, whatever its folder asks.
  const optsOut = (demands: Demands): boolean => demands.use_for_time_limit === false;
  if (whole.some((demands) => optsOut(demands) && !demands.permitted && !demands.required)) return null;
  const used = whole.flatMap((demands) => (optsOut(demands) ? [] : requirementOf(null, demands)));
  if (used.some(({ required }) => required.join() === "TLE")) return "upper";
  const lower = used.some(({ permitted }) =>
    everyTest ? !permitted.includes("TLE") : permitted.join() === "AC",
  );
  return lower ? "lower" : null;
}
