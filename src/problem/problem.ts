// The `Problem` type, which every format is read into, and the types of its parts.

import type { z } from "zod";
import type { ScriptSpec } from "../input/ctd/load.js";
import type { Maxima } from "../input/spec/bounded.js";
import type { LoadedSpec } from "../input/spec/load.js";
import type { LanguageSettings, Project } from "../program/program.js";
import type { NamedSource, SourceFile } from "../program/source.js";
import type { Starter } from "../program/starter/starter.js";
import type { CodeRules } from "../program/syntax-tree/check-rules.js";
import type { DefinedNames } from "../program/syntax-tree/signatures.js";
import type { UnitFile } from "../program/unit/unit-file.js";
import type { FileData } from "../store/data.js";
import type { Verdict } from "../verdict.js";
import type { checkingSchema } from "./schema.js";
import type { Settings } from "./settings/settings.js";
import type { CompareRules, TestCommand, TestForm } from "./test.js";

/** A problem folder with every setting resolved: flags, then `verdict.yaml`, then `problem.yaml`. */
export interface Problem {
  name: string;
  /** Null when flags alone describe the problem. For a zip, its unpacked copy. */
  folder: string | null;
  format: "2025-09" | "legacy" | "polygon" | "library-checker" | "plain";
  /** Null when nothing states one. */
  seed: number | null;
  /** Null when it has to be inferred from the accepted submissions. */
  timeLimitMs: number | null;
  timeLimitRule: {
    /** The limit is at least this many times the slowest accepted run, */
    acceptedFactor: number;
    /** rounded up to a multiple of this. */
    resolutionMs: number;
    /** A submission that should be too slow must need this many times the limit. */
    tooSlowFactor: number;
  };
  memoryLimitMiB: number;
  outputLimitMiB: number;
  checking: Checking;
  /** Habits from working at a keyboard, such as a closing "Press Enter", cost nothing. */
  keyboard: boolean;
  project: Project;
  /** `forbid` and `require`, if either is set. */
  codeRules?: CodeRules;
  scoring: NonNullable<Settings["scoring"]>;
  /** The groups and scores of a package of type `scoring`; else null. */
  packageScoring: Group | null;
  /** The `groups` setting, by each group's full name. */
  groups: Readonly<Record<string, GroupSetting>>;
  /** Set by `withinGroup`: the spec then has these bounds. */
  subtask?: { group: string; max: Maxima };
  /** Set by `withinGroup`: only the group's generators know what its inputs promise, so none is drawn or edited. */
  onlyGenerated?: boolean;
  languages: LanguageSettings;
  /** Files added to each submission, by language; "default" serves the others. */
  include: Readonly<Record<string, SourceFile[]>>;
  /** Where the user's own headers and modules are. */
  libraryFolders: string[];
  /** What the flags and `verdict.yaml` state. */
  settings: Settings;
  /** The files of unit tests, each by a hash of itself. */
  unitFiles?: Readonly<Record<string, UnitFile>>;
  /** Where there is a `starter`, a `files` setting or a test command. Every source then holds only a student's own files. */
  starter?: Starter;
  /** The course's own test commands, each by a hash of itself. */
  commands?: Readonly<Record<string, TestCommand>>;
  /** The absolute paths of the files that tests.yaml and its unit tests take data or code from. */
  testFiles: string[];
  /** In suite order, samples first. */
  tests: StoredTest[];
  /** The path of the input spec. */
  spec: string | null;
  /** By path, each from its first use on. */
  loadedSpecs: Map<string, Promise<LoadedSpec>>;
  generators: Generator[];
  validators: InputValidator[];
  /** The different arguments that the groups of secret tests give the validators, last group first. */
  validatorArgs: ValidatorArgs[];
  reference: NamedSource | null;
  /** Asked for only where tests make calls, since it parses the reference. */
  referenceNames(): Promise<DefinedNames | null>;
  submissions: LabelledSubmission[];
  /** Cases that test the validators and the checker, never a submission. */
  validatorTests: ValidatorTest[];
  /** What fails `verify`, though the problem can still be judged. */
  faults: string[];
  /** The faults and warnings about something that could change a score. No class is graded until they are mended. */
  unhonoured: string[];
  warnings: string[];
}

/** Each "{seed}" in its arguments stands for the seed. With none, the seed is the last argument. */
export interface Generator extends NamedSource {
  args?: string[];
  /** The group that names it. Without one, it has a group of its own name. */
  group?: string;
}

export interface GroupSetting {
  weight?: number;
  tests?: number;
  /** It is a subtask, which the spec fills under these bounds. */
  max?: Maxima;
  /** Groups that must pass for it to be run. */
  requires?: string[];
}

/** Tests, by name, and how their results add up. Plain JSON. */
export interface Group {
  name: string;
  members: (Group | string)[];
  /** Whether the members after a failed one are left out. */
  stopAtFailure: boolean;
  /** How the members' scores become the group's. "pass-fail" gives `max` or nothing. */
  combine: "sum" | "avg" | "min" | "max" | "pass-fail";
  /** What each member's score is multiplied by, where they differ. */
  weights?: number[];
  /** What the combined score is multiplied by. */
  scale: number;
  /** What a passed test scores unless the checker says; null where the checker must say. */
  acceptScore: number | null;
  rejectScore: number;
  /** The most that a checker may give one test; null for no bound. */
  testMax: number | null;
  /** Null where the package states no bound. */
  max: number | null;
  /** Earlier groups that must pass for this one to be run. */
  requires: string[];
  /** How a legacy package's default grader turns the members' verdicts into one. */
  grader: { verdict: "first" | "worst" | "always"; acceptIfAny: boolean; ignoreSample: boolean } | null;
}

export type Checking = z.infer<typeof checkingSchema>;

export interface StoredTest extends TestForm {
  /** Its path below the data folder, without the extension: "sample/1". */
  name: string;
  group: string;
  sample: boolean;
  /** From `tests.yaml`. Its points are null unless that file states some. */
  written?: { points: number | null };
  input: FileData;
  answer: FileData | null;
  validatorArgs: ValidatorArgs;
}

/** By validator name; "*" serves the others. */
export type ValidatorArgs = Readonly<Record<string, string[]>>;

export type InputValidator =
  | { kind: "program"; name: string; source: NamedSource; zeroIsValid?: true }
  /** `text` stands in for the file's, where the package has constants. It is `loaded` on first use. */
  | { kind: "checktestdata"; name: string; path: string; text?: string; loaded?: ScriptSpec };

export interface LabelledSubmission {
  /** Below submissions/: "accepted/dp.cpp". */
  path: string;
  /** Null, with `skipped` saying why, when it is in no language that we know. */
  source: NamedSource | null;
  skipped: string | null;
  /** The verdicts that fit its label. */
  permitted: Verdict[];
  /** It must get some of the points, and not all. */
  partial: boolean;
  /** What 2025-09 asks of its tests one by one. Where there are none, its verdict alone decides. */
  requirements: Requirement[];
  /** Whether the time limit has to lie well above its runs ("lower") or well below its slowest. */
  boundsTimeLimit: "lower" | "upper" | null;
  /** Globs of the tests on which it may not time out, where it may on others. These runs bound the limit too. */
  timedOn?: string[];
}

export interface Requirement {
  /** A glob over tests and groups; null for all. */
  scope: string | null;
  /** Every test must get one of these, */
  permitted: Verdict[];
  /** and some test one of these. */
  required: Verdict[];
  score: { from: number; to: number } | null;
}

export interface ValidatorTest extends StoredTest {
  kind: "invalid_input" | "valid_input" | "invalid_output" | "valid_output";
  output: FileData | null;
  /** Its input need not be valid. */
  anyInput?: boolean;
}

export type { CompareRules, Settings };
