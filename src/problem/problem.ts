import type { LanguageSettings } from "../program/program.js";
import type { NamedSource, SourceFile } from "../program/source.js";
import type { FileData } from "../store/data.js";
import type { Verdict } from "../verdict.js";

/** A problem folder with every setting resolved: flags, then `verdict.yaml`, then `problem.yaml`. */
export interface Problem {
  name: string;
  /** Null when flags alone describe the problem. For a zip, its unpacked copy. */
  folder: string | null;
  format: "2025-09" | "legacy" | "plain";
  /** Null when nothing states one. */
  seed: number | null;
  /** Null when it has to be inferred from the accepted submissions. */
  timeLimitMs: number | null;
  timeLimitRule: TimeLimitRule;
  memoryLimitMiB: number;
  outputLimitMiB: number;
  checking: Checking;
  scoring: Scoring;
  /** The `groups` setting. */
  groups: Readonly<Record<string, { weight?: number; tests?: number }>>;
  languages: LanguageSettings;
  /** Files added to each submission, by language; "default" serves the others. */
  include: Readonly<Record<string, SourceFile[]>>;
  /** In suite order, samples first. */
  tests: StoredTest[];
  /** The path of the input spec. */
  spec: string | null;
  generators: NamedSource[];
  validators: InputValidator[];
  reference: NamedSource | null;
  submissions: LabelledSubmission[];
  warnings: string[];
}

export type Scoring = "all-or-nothing" | "groups" | "tests";

export interface TimeLimitRule {
  /** The limit is at least this many times the slowest accepted run, */
  acceptedFactor: number;
  /** rounded up to a multiple of this. */
  resolutionMs: number;
  /** A submission that should be too slow must need this many times the limit. */
  tooSlowFactor: number;
}

export type Checking =
  | { kind: "compare"; rules: CompareRules }
  | { kind: "checker" | "interactor"; style: "kattis" | "testlib"; source: NamedSource };

export interface CompareRules {
  mode: "tokens" | "lines" | "exact" | "numbers";
  caseSensitive: boolean;
  spaceSensitive: boolean;
  absoluteTolerance: number | null;
  relativeTolerance: number | null;
  pattern: string | null;
}

/** How one test is checked, where its group differs from the rest of the problem. */
export interface TestOptions {
  /** For a checker or interactor. */
  checkerArgs?: string[];
  /** Stands in for the problem's rules. */
  compare?: CompareRules;
  /** For the submission. */
  args?: string[];
}

export interface StoredTest {
  /** Its path below the data folder, without the extension: "sample/1". */
  name: string;
  group: string;
  sample: boolean;
  input: FileData;
  answer: FileData | null;
  options: TestOptions;
  /** By validator name; "*" serves the others. */
  validatorArgs: Readonly<Record<string, string[]>>;
}

export type InputValidator =
  | { kind: "program"; name: string; source: NamedSource }
  | { kind: "checktestdata"; name: string; path: string };

export interface LabelledSubmission {
  /** Below submissions/: "accepted/dp.cpp". */
  path: string;
  /** Null, with `skipped` saying why, when it is in no language that we know. */
  source: NamedSource | null;
  skipped: string | null;
  permitted: Verdict[];
}

/** What flags, or a program that calls us, may set. Paths are relative to the current folder. */
export interface Settings {
  seed?: number;
  /** CPU seconds. */
  timeLimit?: number;
  /** MiB. */
  memoryLimit?: number;
  ref?: string;
  input?: string;
  gen?: string[];
  checker?: string;
  checkerStyle?: "kattis" | "testlib";
  compare?: CompareRules["mode"];
  tolerance?: number;
  pattern?: string;
  scoring?: Scoring;
}
