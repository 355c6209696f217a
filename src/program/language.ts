import type { CallSupport } from "./calls/call-support.js";
import type { Crash } from "./crash.js";
import type { Native } from "./languages/c/native.js";
import type { Lexicon } from "./lexer.js";
import type { LanguageSetting } from "./program.js";
import type { Plan, Recipe, Toolchain } from "./recipe.js";
import type { Source, SourceFile } from "./source.js";
import type { Grammar } from "./syntax-tree/grammar.js";
import type { UnitFramework } from "./unit/unit-file.js";

/** All that is known about one language. No other code tests a language's name. */
export interface Language {
  name: string;
  /** What else people and packages call it, in lower case. */
  aliases: readonly string[];
  extensions: readonly string[];
  /** Extensions of files that go with its sources, such as headers. */
  companions?: readonly string[];
  syntax: Syntax;
  /** Without it, its sources have no syntax tree. */
  grammar?: Grammar;
  tools: Tools;
  /** An autograder installs it only where it is named, and a whole definition in verdict.yaml takes its place. */
  isOptional?: true;
  timeFactor: number;
  /** Builds a whole program. The other targets start from it: see build/target.ts. */
  program: Recipe;
  calls?: CallSupport;
  /** A file of unit tests is run by the first that it uses. */
  unitFrameworks?: readonly UnitFramework[];
  /** What some of its sources need beside its tools. */
  extra?: Extra;
  /** The uncaught error that its runtime printed, if any, and what that says when it is refused memory. */
  crashes?: { read(stderr: string): Crash | null; outOfMemory: RegExp };
  native?: Native;
  /** How an exported problem package names, builds and runs it. */
  exported?: Exported;
  /** What `verdict.yaml` said of it. */
  setting?: LanguageSetting;
}

/** An installed package without which some sources cannot run, as IPython is for notebooks. */
export interface Extra extends Pick<UnitFramework, "name" | "install" | "packages"> {
  /** Where it is installed. Null if it is missing. */
  find(toolchain: Toolchain): string[] | null;
  isNeededBy(files: readonly SourceFile[]): boolean;
  /** Throws JudgeError if it is missing. */
  addTo(plan: Plan, toolchain: Toolchain): Plan;
}

/** What the words of a source show, without a syntax tree. */
export interface Syntax {
  lexicon: Lexicon;
  /** Finds a main function. Without it, any file can start the program. */
  main?: RegExp;
  /** Finds code that reads standard input. */
  readsInput?: RegExp;
  /** Finds the import of a unit-test framework. */
  testFramework?: RegExp;
  /** The key of another language that this entry file is really in. `legacy`: it is from an old package. */
  dialect?(text: string, legacy: boolean): string | null;
  /** The files that a source always loads from its own folder, whether or not they are there. */
  localImports?(text: string, toolchain: Toolchain): string[];
  /** How a lone file of the user's own finds the rest of its code. `variables` list folders in their shell. */
  ownLibrary?: { variables: readonly string[]; find(entry: SourceFile, search: LibrarySearch): SourceFile[] };
  /** Extensions of compiled libraries that a hand-in may bring. */
  libraries?: readonly string[];
  /** The name that a file must have, where its content decides that. */
  requiredName?(text: string, path: string): string | null;
  /** Whether its compiler refuses this source unless it is valid UTF-8. */
  needsUtf8?(text: string): boolean;
}

/** Its compiler or interpreter. */
export interface Tools {
  /** The first of these that works is used. */
  commands: readonly string[];
  /** Completes "install …". */
  install: string;
  /** Asks a command, outside the sandbox, what it really is. Null if it does not work. */
  probe(path: string): Promise<Toolchain | null>;
  /** Whether these commands of verdict.yaml are its own tools, used so that calls and unit tests can be added. */
  takesHarness?(setting: Pick<LanguageSetting, "compile" | "run">): boolean;
  /** The toolchain, with the packages that are installed in a starter. */
  withPackages?(toolchain: Toolchain, installed: readonly string[]): Toolchain;
  /** The commands that a remote worker may be asked for by name, each with its Ubuntu package. */
  packages?: Readonly<Record<string, string>>;
  /** The language whose tools a remote worker needs, if not its own. */
  toolsOf?: string;
  /** The faster implementation that contests time it under. */
  contestRuntime?: { name: string; command: string };
  /** Not suggested to students, and not installed for them. */
  obsolete?: boolean;
}

/** Where a program's own library may be, as absolute paths. */
export interface LibrarySearch {
  /** The folder of its entry file. */
  home: string;
  folders: string[];
  flags: readonly string[];
  exists(path: string): boolean;
}

interface Exported {
  /** Its code in the package format, where the extension does not tell. */
  code?: string;
  /** Which validators the format builds by itself. */
  builds?: "any" | "one file";
  /** Shell commands that build the source, which is in the subfolder `prefix`, and run it from `here`. */
  scripts?(source: Source, prefix: string, here: string): { build: string; command: string };
}
