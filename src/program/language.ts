import type { CallSupport } from "./calls/call-support.js";
import type { Crash } from "./crash.js";
import type { Fault, FaultTool, Warning } from "./faults.js";
import type { Lexicon } from "./lexer.js";
import type { ProblemLimits, Typing } from "./program.js";
import type { Source, SourceFile } from "./source.js";
import type { Grammar } from "./syntax-tree/grammar.js";

/** All that is known about one language. No other code tests a language's name. */
export interface Language {
  name: string;
  /** What else people and packages call it, in lower case. */
  aliases: readonly string[];
  extensions: readonly string[];
  /** Extensions of files that go with its sources, such as headers. */
  companions?: readonly string[];
  /** Finds a main function. Without it, any file can start the program. */
  main?: RegExp;
  /** The key of another language that this entry file is really in. `legacy`: it is from an old package. */
  dialect?(text: string, legacy: boolean): string | null;
  /** C's by default. */
  lexicon?: Lexicon;
  /** Its name in highlight.js. */
  highlight?: string;
  /** Without it, its sources have no syntax tree. */
  grammar?: Grammar;
  /** For each integer type, a narrower one that a mutant can use. */
  narrowerIntegers?: Readonly<Record<string, string>>;
  /** Not suggested to students, and not installed for them. */
  obsolete?: boolean;
  /** Finds code that reads standard input. */
  readsInput?: RegExp;
  /** Finds the import of a unit-test framework. */
  testFramework?: RegExp;
  /** Extensions of compiled libraries that a hand-in may bring. */
  libraries?: readonly string[];
  /** The files that a source always loads from its own folder, whether or not they are there. */
  localImports?(text: string, toolchain: Toolchain): string[];
  /** How a lone file of the user's own finds the rest of its code. `variables` list folders in their shell. */
  ownLibrary?: { variables: readonly string[]; find(entry: SourceFile, search: LibrarySearch): SourceFile[] };
  /** The source without its calls that tie a standard stream to a file. */
  withoutRedirection?(text: string): string;
  /** What `--debug` adds to the flags. Without them it has no effect. */
  debugFlags?: readonly string[];
  /** The source with its main function under another name, where a driver's would clash with it. */
  renameMain?(text: string, name: string, driver: string): string;
  /** Two main functions clash, whatever their files are called. */
  linksEveryFile?: boolean;
  /** The name that a file must have, where its content decides that. */
  requiredName?(text: string, path: string): string | null;
  /** Whether its compiler refuses this source unless it is valid UTF-8. */
  needsUtf8?(text: string): boolean;
  /** The first of these that works is used. */
  commands: readonly string[];
  /** The commands that a remote worker may be asked for by name, each with its Ubuntu package. */
  packages?: Readonly<Record<string, string>>;
  /** The language whose tools a remote worker needs, if not its own. */
  toolsOf?: string;
  /** The faster implementation that contests time it under. */
  contestRuntime?: { name: string; command: string };
  /** How an exported problem package names, builds and runs it. */
  exported?: Exported;
  /** Completes "install …". */
  install: string;
  flags: readonly string[];
  timeFactor: number;
  /** The build option that makes a difference to it. */
  variant?: "sanitize";
  /** Prints the sum of the two integers that it reads, under however strict flags. */
  selfTest: { path: string; text: string } | null;
  /** What its runtime says when it is refused memory. */
  outOfMemory?: RegExp;
  /** The uncaught error that its runtime printed, if any. */
  readCrash?(stderr: string): Crash | null;
  /** The fault that a build with `sanitize` reported, if any. */
  readSanitizer?(stderr: string): Crash | null;
  /** Standard error, with only the frames of these files left in a sanitizer's report. */
  withOwnFrames?(stderr: string, files: readonly SourceFile[]): string;
  /** Without it, the setting `memory-errors` has no effect. */
  memoryChecks?: MemoryChecks;
  faultFinder?: FaultFinder;
  /** The cause of a linker's error in its compiler's output, in plain words. */
  explainLinkError?(output: string): string | null;
  /** Without it, only whole programs can be graded. */
  calls?: CallSupport;
  /** A file of unit tests is run by the first that it uses. */
  unitFrameworks?: readonly UnitFramework[];
  /** Asks a command, outside the sandbox, what it really is. Null if it does not work. */
  probe(path: string): Promise<Toolchain | null>;
  /** The files, changed so that beginners' habits which other compilers allow work here too. */
  withHabits?(files: SourceFile[], flags: readonly string[]): SourceFile[];
  typing?: Typing;
  /** Null on success; else what the compiler said. */
  compile(context: BuildContext): Promise<string | null>;
  /** Built once for all its runs. Its folder is passed to `launch`. */
  sharedByRuns?(toolchain: Toolchain): SharedBuild;
  /** Builds `PRELOADED`, a library that is loaded with each program that a Makefile builds. */
  preloaded?(toolchain: Toolchain): SharedBuild;
  /** How to start what was compiled, or why it cannot be started. */
  launch(built: Built, sharedByRuns: string | null): Launch | string;
}

/** How to find undefined behaviour in a program that ran to its end. */
export interface FaultFinder {
  isInstalled(tool: FaultTool): boolean;
  /** What changes in a language so that it builds and runs under the tool. */
  under(tool: FaultTool, language: Language): Pick<Language, "flags" | "compile" | "sharedByRuns" | "launch">;
  /** What the compiler said of the program that it built in this folder, under any tool but valgrind. */
  warningsIn(folder: string, files: readonly SourceFile[]): Warning[];
  /** The first fault that either tool reported in these files. */
  read(stderr: string, files: readonly SourceFile[], warnings: Warning[]): Fault | null;
  /** False if each variable is set or read from the input before it is used. */
  mayHoldUnset(source: Source, hasFailed: boolean): Promise<boolean>;
  /** For each variable that is declared with no value: the source in which it has one, and the fault if that matters. */
  withEachSet(source: Source): Promise<{ source: Source; fault: Fault }[]>;
  /** The source, where the variables of these warnings start as a large number. Null if none can. */
  withLargeValues(source: Source, warnings: Warning[]): Source | null;
  /** The file, where the function that ends on this line returns `value` if it gets there. */
  withReturn(file: SourceFile, line: number, value: number): SourceFile;
}

/** Where a program's own library may be, as absolute paths. */
export interface LibrarySearch {
  /** The folder of its entry file. */
  home: string;
  folders: string[];
  flags: readonly string[];
  exists(path: string): boolean;
}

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
  /** The installed paths that it needs, beside the teacher's files. Null if it is missing. */
  find(toolchain: Toolchain, own: readonly SourceFile[]): string[] | null;
  /** The paths that a test may load the submission from, where the language's `localImports` are not all. */
  mayImport?(text: string, toolchain: Toolchain): string[];
  /** The names that the tests take from the reference, where a library could answer for them. */
  testedIn?(reference: SourceFile[], tests: string): string[];
  /** The program's files, with a harness that follows unit/protocol.ts, and how that is built and started. */
  withHarness(parts: UnitParts, language: Language): UnitProgram;
  /** Arguments that select tests, where the harness cannot. */
  select?(ids: readonly string[]): string[];
  /** What its compiler's errors in the teacher's files say that the submission lacks. It may quote no source. */
  explainErrors?(output: string, signatures: readonly string[]): string[];
}

export interface UnitParts {
  /** The path of the test file, among `teacher`. */
  test: string;
  teacher: SourceFile[];
  student: SourceFile[];
  /** What `find` gave. */
  installed: string[];
  /** What `testedIn` gave. */
  tested: string[];
}

export interface UnitProgram extends Partial<Pick<Language, "compile" | "launch" | "flags">> {
  /** The student's files and the harness's. */
  files: SourceFile[];
  /** Errors, as a compiler writes them, for which it is not compiled. */
  objections?: string[];
  /** Those of `tested` that it does not define. Even if it compiles, that is an error. */
  lacks?: string[];
}

/** How a leak or a memory error is made to end a program. */
export interface MemoryChecks {
  around(language: Language): Pick<Language, "flags" | "compile" | "launch">;
  /** A folder to put first on a Makefile's PATH, with compilers that add the checks. */
  compilers(context: BuildContext): Promise<string>;
  isIn(program: Buffer): boolean;
}

interface Exported {
  /** Its code in the package format, where the extension does not tell. */
  code?: string;
  /** Which validators the format builds by itself. */
  builds?: "any" | "one file";
  /** Shell commands that build the source, which is in the subfolder `prefix`, and run it from `here`. */
  scripts?(source: Source, prefix: string, here: string): { build: string; command: string };
}

export interface Toolchain {
  /** The real program, not a version manager's wrapper. */
  path: string;
  version: string;
  /** What it needs to read, beside the system's folders. */
  readable: string[];
  /** Where an interpreter's installed packages are. */
  modulePath?: string[];
  /** A folder for packages that is not there yet. Once it is, the toolchain is probed again. */
  awaited?: string;
  /** The modules that come with an interpreter, or are installed for it. */
  modules?: string[];
}

/** A program's files, in a folder that holds no link. */
export interface Built {
  folder: string;
  entry: string | null;
  toolchain: Toolchain;
  flags: readonly string[];
  /** The language's `variant` was asked for. */
  variant: boolean;
}

/** A build under way. */
export interface BuildContext extends Built {
  files: readonly SourceFile[];
  /** The paths of the language's own sources, safe as arguments. */
  sources: readonly string[];
  /** Runs a command in the folder, in the sandbox. Null on success; else what it said. */
  run(argv: readonly string[], options?: { readable?: readonly string[] }): Promise<string | null>;
  /**
   * The same as a warm run, for a compiler that runs none of the source, and has one command for many builds.
   * It sees a copy of the files, and only `output` is kept. On false, `run` must decide.
   */
  runWarm(argv: readonly string[], stdin: string, output: string): Promise<boolean>;
  /** The folder of something that many builds share, made once. Null if it cannot be, or would save no time. */
  shared(shared: SharedBuild): Promise<string | null>;
}

/** Something built once for many programs, such as a precompiled header. */
export interface SharedBuild {
  files: Readonly<Record<string, string>>;
  argv: readonly string[];
  /** For one that only saves time: it is made once this many builds, past or expected, can use it. */
  worthFrom?: { builds: number; helps(source: Source): boolean };
}

export type Launch = (limits: ProblemLimits) => {
  argv: readonly string[];
  env?: Readonly<Record<string, string>>;
  readable?: readonly string[];
  /** How one process runs several tests: see batch.ts. A program that could tell the difference gets no harness. */
  batch?: { harness(): SharedBuild | null; argv(harnessFolder: string): readonly string[] };
  /** What the runtime needs on top of the problem's limit. */
  extraMemoryMiB?: number;
  /** Multiplies the time limit. */
  slowdown?: number;
  /** How its start can be saved. "fork": it makes the `WARM_MARK` call before any of the submission's code. */
  warm?: "fork";
};

/** What a compiler calls its output. */
export const PROGRAM = "verdict-program";
export const PRELOADED = "start.so";

/** A relative path that no command takes for a flag or a response file. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}
