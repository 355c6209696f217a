// Reads the scoring of a legacy package from its testdata.yaml files.

import { rounded } from "../../score.js";
import type { Warn } from "../folder-entries.js";
import { combineScores, groupOf } from "../group.js";
import type { Group } from "../problem.js";
import { checkShape } from "../settings/config-file.js";
import { GROUP_CONFIG, type GroupConfig } from "./group-config.js";
import type { DataFolder } from "./package-data.js";
import type { Metadata } from "./problem-yaml.js";

const COMBINES = ["sum", "avg", "min", "max"] as const;
const VERDICT_MODES = new Map<string, "worst" | "first" | "always">([
  ["worst_error", "worst"],
  ["no_errors", "worst"],
  ["first_error", "first"],
  ["always_accept", "always"],
]);

/** The groups of a scoring package whose `testdata.yaml` files steer the format's default grader. */
export function legacyScoring(data: DataFolder, metadata: Metadata, warn: Warn): Group {
  const root = groupFor(data, metadata, null);
  const stated = upperBound(data.inherited);
  if (stated !== null && root.max !== null && stated !== root.max) {
    warn(
      `${data.path}: the range ends at ${stated}, but the tests are worth ${root.max}, which is the maximum used`,
    );
  }
  return root;
}

function groupFor(folder: DataFolder, metadata: Metadata, parent: Group | null): Group {
  const { checkerScores } = metadata;
  const config = { ...folder.inherited, ...overridesOf(metadata) };
  const flags = config.grader_flags ?? [];
  const combine = flags.flatMap((flag) => COMBINES.filter((name) => name === flag)).at(-1) ?? "sum";
  const group = groupOf(folder.name, [], {
    stopAtFailure: config.on_reject !== "continue",
    combine,
    acceptScore: checkerScores ? null : (config.accept_score ?? 1),
    rejectScore: config.reject_score ?? 0,
    grader: {
      verdict: flags.flatMap((flag) => VERDICT_MODES.get(flag) ?? []).at(-1) ?? "worst",
      acceptIfAny: flags.includes("accept_if_any_accepted"),
      ignoreSample: parent === null && flags.includes("ignore_sample"),
    },
  });
  group.members = folder.members.map((member) =>
    "members" in member ? groupFor(member, metadata, group) : member.name,
  );

  // The format's default would add a point for each sample, which no author means.
  const unmeant = parent?.combine === "sum" && config.accept_score === undefined && !checkerScores;
  if (folder.name === "sample" && (parent?.grader?.ignoreSample || unmeant)) return { ...group, scale: 0 };

  const maxima = group.members.flatMap((member) => {
    if (typeof member === "string") return [group.acceptScore];
    return group.grader?.ignoreSample && member.name === "sample" ? [] : [member.max];
  });
  const reachable = maxima.every((max) => max !== null) ? rounded(combineScores(combine, maxima)) : null;
  const max = checkerScores ? (upperBound(folder.own ?? {}) ?? reachable ?? upperBound(config)) : reachable;
  return { ...group, max };
}

/** Old packages put these in `problem.yaml`, where they hold for every group. */
function overridesOf({ path, grading }: Metadata): GroupConfig {
  const { accept_score, reject_score, range } = grading;
  const on_reject = { first_error: "break", grade: "continue" }[String(grading.on_reject)];
  const stated = Object.entries({ accept_score, reject_score, range, on_reject });
  return checkShape(
    path,
    Object.fromEntries(stated.filter(([, value]) => value !== undefined)),
    GROUP_CONFIG,
  );
}

function upperBound({ range }: GroupConfig): number | null {
  const bound = Number(range?.[1]);
  return Number.isFinite(bound) ? bound : null;
}
