// Opens the sandbox, cache and builder that all judging uses.
import { availableParallelism } from "node:os";
import { UsageError } from "../errors.js";
import type { Settings } from "../problem/problem.js";
import { Builder } from "../program/build/builder.js";
import { type Languages, languagesWith } from "../program/languages.js";
import type { LanguageSettings } from "../program/program.js";
import type { OnProgress } from "../progress.js";
import { Sandbox } from "../sandbox/sandbox.js";
import type { Store } from "../store/store.js";

/** What programs are built and run with. */
export interface Judge {
  store: Store;
  sandbox: Sandbox;
  builder: Builder;
}

/** What every job on a problem takes. */
export interface JobOptions extends Settings {
  /** Programs at once. Default: the cores available. */
  jobs?: number;
  onProgress?: OnProgress;
}

/** The caller closes `sandbox`. */
export async function openJudge(options: {
  store: Store;
  jobs?: number;
  languages: LanguageSettings;
  /** Paths that no program may read, even if they lie among the system's files. */
  hidden?: string[];
}): Promise<Judge> {
  const { store, hidden, jobs = availableParallelism() } = options;
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new UsageError(`jobs is ${jobs}; give a whole number from 1`);
  const languages = languagesWith(options.languages);
  const sandbox = await Sandbox.open({ store, jobs, hidden });
  return { store, sandbox, builder: new Builder(store, sandbox, languages) };
}

export function withLanguages({ store, sandbox }: Judge, languages: Languages): Judge {
  return { store, sandbox, builder: new Builder(store, sandbox, languages) };
}
