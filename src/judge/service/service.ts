// An open judge: it loads problems, and judges submissions as they come.

import { cached } from "../../cached.js";
import { JudgeError } from "../../errors.js";
import type { Assignment } from "../../problem/assignment.js";
import { languagesWith } from "../../program/languages.js";
import type { LanguageSettings } from "../../program/program.js";
import type { Source } from "../../program/source.js";
import { hardStackLimitMiB } from "../../sandbox/stack-limit.js";
import { Store } from "../../store/store.js";
import { type JobOptions, type Judge, openJudge, withLanguages } from "../judge.js";
import { judgeSubmission } from "../submission.js";
import { commandLister } from "../suite/list-command.js";
import { unitTestLister } from "../suite/list-unit-tests.js";
import { commandRunner } from "../suite/test-commands.js";
import type { Judgement, Suite } from "../types.js";
import { Turns } from "./turns.js";

/** A loaded problem. The judges of one service differ only in their languages. */
export type OpenProblem = Assignment["problems"][number] & { judge: Judge; service: JudgeService };
export type OpenAssignment = Omit<Assignment, "problems"> & { judge: Judge; problems: OpenProblem[] };
export type LoadOptions = JobOptions & { settingsFolder?: string };

export interface Submitted {
  /** Whatever goes wrong on our side is a JE, so it rejects only once it is cancelled or the service is closed. */
  judgement: Promise<Judgement>;
  /** Rejects it at once, frees its turn and stops its runs. A build goes on, since others may share it. */
  cancel(): void;
}

/** Holds the cache and the sandbox for any number of problems and submissions, until it is closed. */
export class JudgeService {
  readonly store = new Store();
  readonly #unfinished = new Set<Submitted>();
  readonly #closed = new AbortController();
  #opened: Promise<Judge> | undefined;
  #turns: Turns | undefined;

  /** `hidden` are paths that no program may read, beside those that are loaded. */
  constructor(private options: { jobs?: number; hidden?: string[] } = {}) {}

  /** The sandbox opens on the first call, so that a mistake in a problem's files is reported without that wait. */
  async judgeWith(settings: LanguageSettings = {}): Promise<Judge> {
    this.#closed.signal.throwIfAborted();
    const languages = languagesWith(settings);
    this.#opened ??= openJudge({ ...this.options, store: this.store, languages: {} });
    const judge = await this.#opened;
    this.#closed.signal.throwIfAborted();
    return withLanguages(judge, languages);
  }

  /** Loads an assignment or a problem, and hides it from programs; with no path, the problem that the options describe. */
  async load(path: string | null, options: LoadOptions): Promise<OpenAssignment> {
    this.#closed.signal.throwIfAborted();
    // Closing takes its files away, so that is the reason to give for whatever went wrong.
    return this.#load(path, options).finally(() => this.#closed.signal.throwIfAborted());
  }

  async #load(path: string | null, options: LoadOptions): Promise<OpenAssignment> {
    if (path !== null && this.#opened) await (await this.#opened).sandbox.hide(path);
    else if (path !== null)
      this.options = { ...this.options, hidden: [path, ...(this.options.hidden ?? [])] };
    const { loadAssignment } = await import("../../problem/assignment.js");
    const note = (message: string) => options.onProgress?.({ kind: "note", message });
    const judges = new Map<string, Promise<Judge>>();
    const judgeFor = (settings: LanguageSettings = {}): Promise<Judge> =>
      cached(judges, JSON.stringify(settings), () => this.judgeWith(settings));
    const assignment = await loadAssignment(path, options, this.store, (settings) => ({
      run: commandRunner(() => judgeFor(settings), options.onProgress),
      listUnitTests: unitTestLister(() => judgeFor(settings)),
      listCommand: commandLister(() => judgeFor(settings)),
    }));
    for (const warning of assignment.warnings) note(this.store.withoutScratch(warning));
    const stackMiB = hardStackLimitMiB();
    if (stackMiB !== null && assignment.problems.some(({ problem }) => problem.memoryLimitMiB > stackMiB)) {
      note(
        `This shell limits the stack to ${stackMiB} MiB, so a right program with deep recursion may crash; start verdict where "ulimit -Hs" says unlimited`,
      );
    }
    const problems = await Promise.all(
      assignment.problems.map(async (each) => ({
        ...each,
        service: this,
        judge: await judgeFor(each.problem.languages),
      })),
    );
    return { ...assignment, problems, judge: problems[0]?.judge ?? (await judgeFor()) };
  }

  /** Queues a submission. The cores are shared fairly among owners; with none, it is its own. */
  submit(judge: Judge, suite: Suite, source: Source, owner: string | symbol = Symbol()): Submitted {
    this.#turns ??= new Turns(judge.sandbox.jobs);
    const turns = this.#turns;
    const over = new AbortController();
    if (this.#closed.signal.aborted) over.abort(this.#closed.signal.reason);
    const judging = turns.take(owner, over.signal, () => {
      const own = { ...judge, sandbox: judge.sandbox.until(over.signal) };
      return judgeSubmission(own, suite, source, () => turns.coresEach());
    });
    const cancel = (): void => {
      if (this.#unfinished.delete(submitted)) over.abort();
    };
    // Tests that were started early may still run when the judgement is made.
    const submitted = { judgement: judging.finally(cancel), cancel };
    submitted.judgement.catch(() => {});
    this.#unfinished.add(submitted);
    return submitted;
  }

  /** Cancels what is unfinished. Whatever is asked for afterwards rejects. */
  async close(): Promise<void> {
    this.#closed.abort(new JudgeError("the judge service is closed; open another"));
    for (const { cancel } of this.#unfinished) cancel();
    try {
      await (await this.#opened?.catch(() => null))?.sandbox.close();
    } finally {
      this.store.close();
    }
  }
}
