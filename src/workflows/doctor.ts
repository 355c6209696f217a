// `verdict doctor`: tests each language and the sandbox on this machine.

import { reasonOf } from "../check/reason.js";
import { messageOf } from "../errors.js";
import { describeEnd } from "../judge/ending.js";
import { JudgeService } from "../judge/service/service.js";
import { Builder } from "../program/build/builder.js";
import { selfTestOf } from "../program/build/compiler.js";
import type { Source } from "../program/source.js";
import type { OnProgress } from "../progress.js";
import type { DoctorResult, FrameworkHealth, LanguageHealth } from "../report/terminal/doctor.js";
import { tryGuards } from "../sandbox/guards.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { readAll } from "../store/data.js";
import { Store } from "../store/store.js";

const LIMITS = { timeMs: 10_000, memoryMiB: 256, outputBytes: 4096 };

/** Builds and runs each language's self-test, and tries each guard of the sandbox. Optional languages need `all`. */
export async function doctor(onProgress: OnProgress, all = false): Promise<DoctorResult> {
  const service = new JudgeService();
  // A cached build would say nothing of today's compiler.
  const empty = new Store(service.store.scratchPath());
  try {
    const { store, sandbox, builder } = await service.judgeWith();
    onProgress({ kind: "step", stage: "Trying the languages" });
    const uncached = new Builder(empty, sandbox, builder.languages);
    const selfTests = Object.entries(builder.languages).flatMap(
      ([key, row]) => selfTestOf(key, row.program) ?? [],
    );
    const languages = await Promise.all(
      selfTests.map((source) => tryLanguage(uncached, sandbox, source, all)),
    );

    const frameworks = await findFrameworks(builder);

    onProgress({ kind: "step", stage: "Trying the guards" });
    const guards = await tryGuards(sandbox, store);
    const { level, mechanism, lacks, advice } = sandbox.isolation;
    const breached = level === "full" && guards.some(({ holds }) => !holds);
    const ok = !breached && languages.every(({ status }) => status !== "broken");
    const found = { sandbox: { mechanism, lacks, advice, guards }, languages, frameworks };
    return { schemaVersion: 1, ok, isolation: level, ...found };
  } finally {
    empty.close();
    await service.close();
  }
}

/** Whether each unit-test framework is installed, for the languages that are. */
async function findFrameworks(builder: Builder): Promise<FrameworkHealth[]> {
  const found: FrameworkHealth[] = [];
  for (const [language, { unitFrameworks = [] }] of Object.entries(builder.languages)) {
    const toolchain = unitFrameworks.length > 0 && (await builder.toolchain(language));
    if (!toolchain) continue;
    for (const { name, install, find } of unitFrameworks) {
      const advice = find(toolchain, []) === null ? `Install ${install}.` : null;
      found.push({ language, name, status: advice ? "missing" : "found", advice });
    }
  }
  return found;
}

async function tryLanguage(
  builder: Builder,
  sandbox: Sandbox,
  source: Source,
  all: boolean,
): Promise<LanguageHealth> {
  const { name = source.language, tools, isOptional } = builder.languages[source.language] ?? {};
  const about = { language: source.language, name };
  const toolchain = await builder.toolchain(source.language);
  if (!toolchain)
    return { ...about, status: "missing", version: null, path: null, advice: `Install ${tools?.install}.` };

  const found = { ...about, version: toolchain.version, path: toolchain.path };
  // Their first builds take several times as long as all the rest.
  if (isOptional && !all)
    return { ...found, status: "found", advice: `${found.version}. Add --all to try it.` };
  const fault = await selfTestFailure(builder, sandbox, source).catch(messageOf);
  return { ...found, status: fault === null ? "works" : "broken", advice: fault };
}

async function selfTestFailure(builder: Builder, sandbox: Sandbox, source: Source): Promise<string | null> {
  const build = await builder.build(source);
  if (build.kind === "compile-error") return `The self-test does not compile: ${build.summary}`;
  const run = await sandbox.run({ ...build.program.request(LIMITS), stdin: Buffer.from("19 23\n") });
  const badEnd = describeEnd(run, build.program, LIMITS);
  if (badEnd) return `The self-test ${reasonOf(badEnd)}; reinstall the toolchain`;
  const printed = readAll(run.stdout).toString();
  return printed === "42\n" ? null : `The self-test printed ${JSON.stringify(printed)} for 19 + 23`;
}
