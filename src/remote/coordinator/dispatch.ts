// Judges a class on remote workers, and locally where they cannot.

import { hostname } from "node:os";
import { judgeClass } from "../../judge/service/class.js";
import type { OpenProblem } from "../../judge/service/service.js";
import type { Judgement, Suite } from "../../judge/types.js";
import { checkingPrograms } from "../../problem/programs.js";
import { BUILT_IN } from "../../program/languages.js";
import type { LanguageSettings } from "../../program/program.js";
import { type Source, sourceKey } from "../../program/source.js";
import { sourcesOf } from "../../program/unit/unit-file.js";
import type { OnProgress } from "../../progress.js";
import type { Data, Hash } from "../../store/data.js";
import { counted } from "../../text.js";
import { packDependency } from "../dependencies.js";
import { packSource, packSuite } from "../payload.js";
import { connect } from "../redis.js";
import type { Reply } from "../reply.js";
import { settingsByKey, toolFor } from "../tools.js";
import type { QueuedJob } from "./batch.js";
import { calibrate, fairnessWarnings, needsRejudging } from "./fairness.js";
import { runJobs } from "./run-jobs.js";

interface RemoteClass extends Pick<OpenProblem, "service" | "judge"> {
  /** Empty for the one in VERDICT_REDIS_URL. */
  url: string;
  suite: Suite;
  languages: LanguageSettings;
  sources: Source[];
  reference: Source | null;
  signal: AbortSignal;
  onProgress: OnProgress;
}

/** Has workers judge a class, and judges here what they cannot or should not. In the order of `sources`. */
export async function judgeRemotely(given: RemoteClass): Promise<{ judgement: Judgement; worker: string }[]> {
  const task = { ...given, languages: settingsByKey(given.languages) };
  const { suite, languages, sources, signal, onProgress } = task;
  const distinct = new Map(sources.map((source) => [sourceKey(source), source]));
  const replies = await askWorkers(task, distinct);
  const calibrationMs = calibrate();

  const local = [...distinct].filter(([id, { language }]) => {
    const reply = replies.get(id);
    // No worker may have the tools that a test command needs.
    if (!reply?.worker) return !reply || !!suite.rules.commands;
    const limitMs = suite.rules.limits.timeMs * (languages[language]?.["time-factor"] ?? 1);
    return needsRejudging(reply.judgement, limitMs, reply.worker.calibrationMs / calibrationMs);
  });
  signal.throwIfAborted();
  const judgedHere = await judgeHere(task, new Map(local));

  for (const message of await machineWarnings(task, [...replies.values()], calibrationMs)) {
    onProgress({ kind: "note", message });
  }
  return sources.map((source) => {
    const id = sourceKey(source);
    const [judgement, reply] = [judgedHere.get(id), replies.get(id)];
    if (judgement && (judgement.verdict !== "JE" || !reply)) return { judgement, worker: hostname() };
    if (!reply) throw new Error("a submission was judged nowhere");
    if (judgement) {
      const message = `A result near the time limit is kept as its worker gave it, since it could not be judged again here. ${judgement.message}`;
      onProgress({ kind: "note", message });
    }
    return { judgement: reply.judgement, worker: reply.worker?.name ?? "" };
  });
}

async function askWorkers(task: RemoteClass, sources: Map<Hash, Source>): Promise<Map<Hash, Reply>> {
  const files = new Map<Hash, Data>();
  const { starter, commands } = task.suite.rules;
  const dependencies = await Promise.all(
    starter?.dependencies.map((each) => packDependency(task.judge.store, each)) ?? [],
  );
  const reference = (commands && task.reference) ?? undefined;
  const suite = packSuite(task.suite, task.languages, files, { dependencies, reference });
  const jobs = [...sources].flatMap(([id, source]): QueuedJob[] => {
    const needs = needsOf(source, task);
    return needs ? [{ id, needs, data: { suite, source: packSource(source, files) } }] : [];
  });
  if (jobs.length < sources.size) {
    const message = `${counted(sources.size - jobs.length, "program")} judged on this machine: workers run no command or language that a problem adds`;
    task.onProgress({ kind: "note", message });
  }
  const server = await connect(task.url);
  try {
    return jobs.length > 0 ? await runJobs(server, jobs, files, task) : new Map();
  } finally {
    server.redis.disconnect();
  }
}

/** The tools that judging it takes; null if no worker would offer them. */
function needsOf(source: Source, { suite, languages }: RemoteClass): string[] | null {
  const { checking } = suite.rules;
  const used = suite.rules.starter && source.language === "script" ? [] : [source.language];
  for (const { language } of checkingPrograms(checking))
    used.push(BUILT_IN[language]?.tools.toolsOf ?? language);
  const tools = [...new Set(used)].map((language) => toolFor(language, languages));
  const { extra } = BUILT_IN[source.language] ?? {};
  const files = [
    ...source.files,
    ...Object.values(suite.rules.unitFiles ?? {}).flatMap(({ files }) => sourcesOf(files)),
  ];
  if (tools[0] && extra?.isNeededBy(files)) tools.push(`${tools[0]}+${extra.name}`);
  return tools.every((tool) => tool !== null) ? tools.sort() : null;
}

async function judgeHere(
  { service, judge, suite, signal, onProgress }: RemoteClass,
  sources: Map<Hash, Source>,
): Promise<Map<Hash, Judgement | undefined>> {
  if (sources.size === 0) return new Map();
  const judgements = await judgeClass({ service, judge }, suite, [...sources.values()], (progress) => {
    signal.throwIfAborted();
    onProgress(progress.kind === "step" ? { ...progress, stage: "Judging on this machine" } : progress);
  });
  return new Map([...sources.keys()].map((id, at) => [id, judgements[at]]));
}

async function machineWarnings(
  { judge, languages, sources }: RemoteClass,
  replies: Reply[],
  calibrationMs: number,
): Promise<string[]> {
  const used = new Set<string>();
  const tools: Record<string, string> = {};
  for (const language of new Set(sources.map((source) => source.language))) {
    const tool = toolFor(language, languages);
    if (!tool) continue;
    used.add(tool);
    const toolchain = await judge.builder.toolchain(language);
    if (toolchain) tools[tool] = toolchain.version;
  }
  const workers = new Map(replies.flatMap(({ worker }) => (worker ? [[worker.name, worker] as const] : [])));
  return fairnessWarnings([{ name: "this machine", tools, calibrationMs }, ...workers.values()], [...used]);
}
