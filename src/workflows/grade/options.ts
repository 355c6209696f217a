import type { JobOptions } from "../../judge/judge.js";
import type { Suite } from "../../judge/types.js";
import { settingsOf } from "../../problem/settings/settings.js";
import type { OnProgress } from "../../progress.js";
import { runFolderOf } from "./run-folder-name.js";

/** What a caller may ask of `grade`. Only this file reads them. */
export interface GradeOptions extends JobOptions {
  /** A problem's folder or zip. */
  problem: string;
  /** Source files, or classes as folders or zips. */
  submissions: string[];
  /** Each path is one submission. */
  single?: boolean;
  /** Judge only the hand-ins with these ids, and keep the rest of the run folder. */
  only?: string[];
  /** The path of the course file. */
  course?: string;
  /** Default: true. */
  explain?: boolean;
  hack?: boolean;
  similarity?: boolean;
  allowUnisolated?: boolean;
  /** Hand the judging to the workers on this Redis. */
  redis?: string;
  /** With `redis`: withdraws the queued jobs, and rejects with its reason. */
  signal?: AbortSignal;
  /** The run folder. Default: verdict-out/<the problem's folder name>. */
  out?: string;
}

/** Which optional steps grading takes, and where it judges. */
export interface Steps {
  explain: boolean;
  /** True searches for tests that break accepted submissions. A list holds the inputs that an earlier search found. */
  hack: boolean | Buffer[];
  similarity: boolean;
  /** Refuse a problem on which an empty hand-in gets full marks. */
  triesEmpty?: true;
  /** Null to judge on this machine. */
  remote: { url: string; signal: AbortSignal } | null;
  /** Gets the suite, once the submissions have been judged on it. */
  onSuite?: (suite: Suite) => void;
  onProgress: OnProgress;
}

/** Fills in each default. `warnings` collects the notes that pass through `onProgress`. */
export async function resolveOptions(options: GradeOptions) {
  const { problem, submissions: paths, jobs, redis, signal = new AbortController().signal } = options;
  const { out = runFolderOf(problem), course = null, single = false, allowUnisolated = false } = options;
  const { explain = true, hack = false, similarity = false, only = null } = options;
  if (redis !== undefined) await (await import("../../remote/redis.js")).requireRedis(redis);
  const warnings: string[] = [];
  const onProgress: OnProgress = (progress) => {
    if (progress.kind === "note") warnings.push(progress.message);
    else signal.throwIfAborted();
    options.onProgress?.(progress);
  };
  const remote = redis === undefined ? null : { url: redis, signal };
  if (only && (hack || similarity)) {
    options.onProgress?.({
      kind: "note",
      message: "--only keeps what --hack and --similarity found before, and looks for nothing new",
    });
  }
  const steps: Steps = {
    explain,
    hack,
    similarity: similarity && !only,
    triesEmpty: true,
    remote,
    onProgress,
  };
  const job = { ...settingsOf(options), jobs, onProgress, out, hidden: [...paths, out] };
  return { problem, paths, out, course, single, allowUnisolated, only, job, steps, warnings };
}
