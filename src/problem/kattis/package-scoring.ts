// Reads how a package of type `scoring` adds up its points.
import { UsageError } from "../../errors.js";
import { rounded } from "../../score.js";
import type { Warn } from "../folder-entries.js";
import { combineScores, groupOf } from "../group.js";
import type { Group } from "../problem.js";
import { legacyScoring } from "./legacy-scoring.js";
import { type DataFolder, foldersIn, subfoldersOf, testsBelow } from "./package-data.js";
import type { Metadata } from "./problem-yaml.js";

type Combine = Group["combine"];

const LEGACY_KEYS = ["accept_score", "range", "grader_flags", "on_reject"];
const CURRENT_KEYS = ["max_score", "score_aggregation", "require_pass"];
const DEFAULT_MAX = 100;

/** How a package scores itself; null for a pass-fail one. Drafts use either model, so the keys in use decide. */
export function packageScoring(data: DataFolder, metadata: Metadata, warn: Warn): Group | null {
  const current = folderWith(data, CURRENT_KEYS);
  if (!metadata.scored) {
    const scored = current ?? folderWith(data, ["accept_score"]);
    if (scored) {
      const message = `${scored.path}: its scores are ignored, as problem.yaml does not say "type: scoring"; say that, or "type: pass-fail"`;
      warn(message, !metadata.kinds.includes("pass-fail") && ["scoring"]);
    }
    const lenient = folderWith(data, ["grader_flags"], /always_accept|accept_if_any_accepted|ignore_sample/);
    if (lenient) {
      const message = `${lenient.path}: its grader_flags are ignored: in a pass-fail problem every test must pass; remove them, or set scoring`;
      warn(message, ["scoring"]);
    }
    return null;
  }
  // Samples are worth nothing, so with no secret test its own rules would score everyone 0 of 0.
  if (!data.members.some(({ name }) => name === "secret")) return null;
  const legacy = !current && (metadata.version === "legacy" || folderWith(data, LEGACY_KEYS));
  const root = legacy ? legacyScoring(data, metadata, warn) : currentScoring(data, warn);
  if (root.max === null) {
    const key = legacy ? "range in data/testdata.yaml" : "max_score in data/secret/test_group.yaml";
    warn(`${metadata.path}: the score has no maximum, and is shown out of 100; set ${key}`);
  }
  return root;
}

function currentScoring(data: DataFolder, warn: Warn): Group {
  const earlier: string[] = [];
  const groups = subfoldersOf(data).map((folder) => {
    if (folder.name === "secret") return secretGroup(folder, earlier, warn);
    earlier.push(folder.name);
    return groupOf(folder.name, namesBelow(folder), { stopAtFailure: true, scale: 0 });
  });
  return groupOf(data.name, groups, { max: groups.at(-1)?.max });
}

function secretGroup(secret: DataFolder, earlier: string[], warn: Warn): Group {
  const { max_score: stated, score_aggregation: combine = "sum" } = secret.own ?? {};
  const max = stated === "unbounded" ? null : (stated ?? DEFAULT_MAX);
  const folders = subfoldersOf(secret);
  if (!folders.some(({ own }) => own)) return leafGroup(secret, combine, max, earlier);

  const stray = secret.members.find((member) => !("members" in member && member.own));
  if (stray) {
    throw new UsageError(
      `${secret.path}: ${stray.name} is in no test data group; put it in a folder with a test_group.yaml`,
    );
  }
  const requires = requiredBy(secret, earlier);
  const groups = folders.map((folder) => {
    const { max_score: own = "unbounded", score_aggregation: how = "pass-fail" } = folder.own ?? {};
    if (own === "unbounded" && max !== null && combine !== "pass-fail") {
      throw new UsageError(
        `${folder.path}: the group has no max_score; state its share of the ${max} points`,
      );
    }
    const unstated = combine === "pass-fail" ? 0 : null;
    const group = leafGroup(folder, how, own === "unbounded" ? unstated : own, earlier);
    earlier.push(folder.name);
    return group;
  });

  const maxima = groups.map((group) => group.max);
  if (combine === "pass-fail" || !maxima.every((max) => max !== null)) {
    return groupOf(secret.name, groups, { combine, max: bounded(secret, combine, max), requires });
  }
  const reachable = rounded(combineScores(combine, maxima));
  if (max !== null && reachable !== max) {
    warn(
      `${secret.path}: the groups are worth ${reachable}, not ${max}, so that is the maximum; fix max_score`,
    );
  }
  return groupOf(secret.name, groups, { combine, max: reachable, requires });
}

function leafGroup(folder: DataFolder, combine: Combine, max: number | null, earlier: string[]): Group {
  const nested = folderWith({ ...folder, own: null }, CURRENT_KEYS);
  if (nested)
    throw new UsageError(`${nested.path}: groups within groups are not supported; move it to data/secret`);
  const tests = namesBelow(folder);
  const testMax = max !== null && combine === "sum" ? max / tests.length : max;
  return groupOf(folder.name, tests, {
    stopAtFailure: combine !== "sum",
    combine,
    acceptScore: testMax,
    testMax,
    max: bounded(folder, combine, max),
    requires: requiredBy(folder, earlier),
  });
}

function bounded(folder: DataFolder, combine: Combine, max: number | null): number | null {
  if (combine !== "pass-fail" || max !== null) return max;
  throw new UsageError(`${folder.path}: a pass-fail group needs a max_score; state one`);
}

function requiredBy(folder: DataFolder, earlier: string[]): string[] {
  return (folder.own?.require_pass ?? []).flatMap((given) => {
    const name = earlier.find((name) => name === given || name === `secret/${given}`);
    // A package with no samples has passed them all.
    if (name || given === "sample") return name ?? [];
    throw new UsageError(
      `${folder.path}: require_pass names "${given}", which is no earlier group; write it as secret/group1`,
    );
  });
}

function folderWith(folder: DataFolder, keys: string[], value = /^/): DataFolder | undefined {
  return foldersIn(folder).find(({ own }) =>
    Object.entries(own ?? {}).some(([key, stated]) => keys.includes(key) && value.test(String(stated))),
  );
}

function namesBelow(folder: DataFolder): string[] {
  return testsBelow(folder).map(({ name }) => name);
}
