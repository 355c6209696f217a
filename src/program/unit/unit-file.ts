import { z } from "zod";
import { bytesOf, filesSchema, pathInside, word } from "../../store/content.js";
import type { Harness, Recipe, Toolchain } from "../recipe.js";
import type { SourceFile } from "../source.js";

/** A teacher's file of unit tests, with all that it needs. Plain JSON. */
export type UnitFile = z.infer<typeof unitFileSchema>;
export const unitFileSchema = z.lazy(() =>
  z.strictObject({
    /** From the problem's folder, as the keys of `files` are. */
    path: pathInside,
    language: word,
    /** The name of one of that language's frameworks. */
    framework: word,
    /** The file itself, and its helpers, settings, data and libraries. */
    files: filesSchema,
    /** The tests that may share a process: all shown, or all secret. */
    ids: z.array(word),
    /** How the reference declares the functions that the tests name, for messages. */
    signatures: z.array(word),
    /** The functions or classes that the tests take from the reference. A submission must define them itself. */
    tested: z.array(word).optional(),
    /** The suspicions that the reference raises too, by name. Without this list, none counts. */
    allowed: z.array(word).optional(),
    /** With no starter: the paths of the reference's files. Without this list, the tests' imports say where files go. */
    paths: z.array(pathInside).optional(),
    /** Its tests' names differ from run to run, so the id of the third is "#3". */
    isNumbered: z.literal(true).optional(),
    /** It passes only when it is run from its own folder. */
    runsInOwnFolder: z.literal(true).optional(),
    /** Why its tests could not be listed. */
    fault: word.optional(),
  }),
);

/** One of a language's unit-test frameworks. */
export interface UnitFramework {
  name: string;
  /** Completes "install …". */
  install: string;
  /** A file that its Debian or Ubuntu package holds, and that package. */
  packages: Readonly<Record<string, string>>;
  /** Whether tests with this source, and these helpers' after it, are written for it. */
  isUsedBy(text: string): boolean;
  /** Files that change how tests run. The teacher's go with the tests, and a student's are left out. */
  settings: RegExp;
  /** Whether a file of `settings` only defines what tests ask for by name, so that other tests can do without it. */
  onlyDefines?(path: string, text: string): boolean;
  /** The CPU time that it may take to start, which no test is charged for. */
  startMs: number;
  /** Its tests run among the submission's statements, and its harness follows judge/graders/unit/resume.ts. */
  resumes?: true;
  /** Its file with only these tests, where that is not found by cutting code. */
  withOnly?(text: string, ids: readonly string[]): string;
  /** Its harness takes ids from the tests' names, and so obeys `isNumbered`. */
  idsAreNames?: true;
  /** Its harness obeys `runsInOwnFolder`. */
  mayRunInOwnFolder?: true;
  /** The installed paths that it needs, beside the teacher's files. Null if it is missing. */
  find(
    toolchain: Toolchain,
    own: readonly SourceFile[],
    dependencies?: readonly Dependency[],
  ): string[] | null;
  /** The paths that a test may load the submission from, where the language's `localImports` are not all. */
  mayImport?(text: string, toolchain: Toolchain): string[];
  /** The names that the tests take from the reference, where a library could answer for them. */
  testedIn?(reference: SourceFile[], tests: string): string[];
  /** What it has to guess to run these tests on these files, a sentence each. The teacher is told. */
  guessesOn?(test: SourceFile, student: SourceFile[]): string[];
  /** The program's files, with a harness that follows unit/protocol.ts, and how that is built and started. */
  withHarness(parts: UnitParts, recipe: Recipe): UnitProgram;
  /** Arguments that select tests, where the harness cannot. */
  select?(ids: readonly string[]): string[];
  /** What its compiler's errors in the teacher's files say that the submission lacks. It may quote no source. */
  explainErrors?(output: string, signatures: readonly string[]): string[];
}

/** One of a starter's: its path in the working folder, and where it lies. */
export type Dependency = { path: string; onDisk: string };

export interface UnitParts extends Pick<UnitFile, "isNumbered" | "runsInOwnFolder"> {
  /** The path of the test file, among `teacher`. */
  test: string;
  teacher: SourceFile[];
  student: SourceFile[];
  /** With a starter, every file is at its true path. */
  starter?: {
    /** Its code that is not the student's, and is built with theirs. */
    code: SourceFile[];
    /** All else in the working folder, such as its own tests. */
    others: SourceFile[];
    dependencies: Dependency[];
  };
  /** Whether a file is code in the tests' language. */
  isCode(file: SourceFile): boolean;
  /** What `find` gave. */
  installed: string[];
  /** What `testedIn` gave. */
  tested: string[];
}

export interface UnitProgram extends Harness {
  /** The student's files and the harness's. */
  files: SourceFile[];
  /** Added to the recipe's. */
  flags?: string[];
  /** Errors, as a compiler writes them, for which it is not compiled. */
  objections?: string[];
  /** Those of `tested` that it does not define. Even if it compiles, that is an error. */
  lacks?: string[];
}

export function sourcesOf(files: UnitFile["files"]): SourceFile[] {
  return Object.entries(files).map(([path, content]) => ({ path, bytes: bytesOf(content) }));
}
