// The definition of Java.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { totalmem } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { JudgeError } from "../../../errors.js";
import { beyondSystem, outputOf } from "../../build/toolchain.js";
import { type Crash, framesIn } from "../../crash.js";
import type { Language } from "../../language.js";
import { C_STYLE } from "../../lexer.js";
import type { BuildContext, Built, Launch, Toolchain } from "../../recipe.js";
import { fileOf } from "../../source.js";
import { javaCalls } from "./calls.js";
import { archiveFlags, runtimeArchive } from "./class-archives.js";
import { compileAll, compileUsedBy, QUIET_JVM, startingClass } from "./compile.js";
import { requiredName } from "./declared.js";
import { findMainClass } from "./main-class.js";
import { javaNames } from "./names.js";
import { batchHarness } from "./self-contained.js";
import { javaFrameworks } from "./unit-tests.js";

const SUM = `public class Sum {
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(in.nextInt() + in.nextInt());
  }
}
`;

export const java: Language = {
  name: "Java",
  aliases: [],
  extensions: [".java"],
  syntax: {
    lexicon: C_STYLE,
    main: /\bvoid\s+main\s*\(/,
    readsInput: /\bSystem\s*\.\s*in\b/,
    testFramework: /^\s*import\s+(static\s+)?(org\.junit|junit\.|org\.testng)|@org\.junit\./m,
    libraries: [".jar"],
    requiredName,
    needsUtf8: () => true,
  },
  grammar: { name: "java", names: javaNames, narrowerIntegers: { long: "int", int: "short" } },
  tools: {
    commands: ["javac"],
    install: "a JDK (apt install default-jdk-headless)",
    probe,
    withPackages: (toolchain, installed) => ({
      ...toolchain,
      modulePath: installed.filter((path) => /\.jar$/i.test(path)),
    }),
    // Given a source, the JVM compiles it by itself.
    takesHarness: ({ compile, run = [] }) =>
      !compile && /(^|\/)java$/.test(run[0] ?? "") && !/\{(entry|files)\}/.test(run.join(" ")),
    packages: { javac: "default-jdk-headless" },
  },
  timeFactor: 1,
  program: {
    flags: [],
    selfTest: fileOf("Sum.java", SUM),
    typing: { byWord: true },
    compile,
    sharedByRuns: runtimeArchive,
    launch,
  },
  calls: javaCalls,
  unitFrameworks: javaFrameworks,
  crashes: { read: readCrash, outOfMemory: /java\.lang\.OutOfMemoryError(?!: unable to create)/ },
};

const RUNNING_JVM = [
  ...[...QUIET_JVM, "-XX:+ExitOnOutOfMemoryError", "-XX:ActiveProcessorCount=2"],
  // Otherwise a stack overflow makes the JVM walk the stack, in several times the stack's memory.
  "-XX:StackReservedPages=0",
  // The JDK's own start-up code is not worth compiling; a hot method gets there microseconds later.
  ...["-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000"],
  "-XX:Tier3CompileThreshold=12000",
  ...["-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US"],
  ...["-Djava.io.tmpdir=.", "-DONLINE_JUDGE=true"],
];
export const JVM_OWN_MIB = 64;
const LARGEST_STACK_MIB = 1024;
/** The JVM claims its first heap and its stacks as it starts, and the kernel refuses more than the machine has. */
const LARGEST_CLAIM_MIB = Math.floor(totalmem() / 2 / 2 ** 20);

async function compile(context: BuildContext): Promise<string | null> {
  const { folder, entry } = context;
  const output = await compileAll(context);
  if (output === null) return null;
  return (await compileUsedBy(context, entry, output)) && "name" in findMainClass(folder, entry)
    ? null
    : output;
}

function launch({ toolchain, folder, entry, start }: Built, archive: string | null): Launch | string {
  // A class path has no way to quote its separator.
  if (folder.includes(delimiter)) {
    throw new JudgeError(
      `Java cannot run from a path that holds "${delimiter}"; set VERDICT_CACHE_DIR to one without it`,
    );
  }
  const found = start ?? findMainClass(folder, entry);
  if ("error" in found) return found.error;
  const words = ("name" in found ? startingClass(folder, found.name) : found).map((word, at, all) =>
    all[at - 1] === "-cp" ? [word, ...(toolchain.modulePath ?? [])].join(delimiter) : word,
  );
  const main = words.slice(words.indexOf("-cp") + 2);
  const readable = archive ? [...toolchain.readable, archive] : toolchain.readable;
  return ({ memoryMiB }) => {
    const java = [join(dirname(toolchain.path), "java"), ...jvmFlags(memoryMiB), ...archiveFlags(archive)];
    const argv = [...java, ...words];
    const batch = {
      harness: () => batchHarness(toolchain, folder, main[0], start !== undefined),
      argv: (harness: string) => [...java, "-cp", harness, "Batch", folder, ...main],
    };
    return { argv, readable, extraMemoryMiB: JVM_OWN_MIB, batch };
  };
}

export function jvmFlags(memoryMiB: number): string[] {
  const heapMiB = Math.max(16, memoryMiB);
  const claimedMiB = Math.min(heapMiB, LARGEST_CLAIM_MIB);
  // A small young generation leaves room for one array of most of the limit.
  const heap = [`-Xmx${heapMiB}m`, `-Xms${claimedMiB}m`, `-Xmn${Math.ceil(claimedMiB / 8)}m`];
  const stack = `-Xss${Math.min(LARGEST_STACK_MIB, Math.ceil(claimedMiB * 0.75))}m`;
  return [...RUNNING_JVM, ...heap, stack];
}

async function probe(javac: string): Promise<Toolchain | null> {
  const output = await outputOf(
    join(dirname(realpathSync(javac)), "java"),
    "-XshowSettings:properties",
    "-version",
  );
  const property = (name: string): string | undefined =>
    output?.match(new RegExp(`^\\s*${name} = (.*)$`, "m"))?.[1];
  const home = property("java.home")?.replace(/\/jre$/, "");
  if (!home || !existsSync(join(home, "bin/javac"))) return null;
  // Distributions move the JDK's settings to /etc, and leave links behind.
  const settings = readdirSync("/etc").flatMap((name) =>
    /^(java|crypto-policies)/.test(name) ? `/etc/${name}` : [],
  );
  return {
    path: join(home, "bin/javac"),
    version: `Java ${property("java.version")}`,
    readable: beyondSystem([home, ...settings]),
  };
}

function readCrash(stderr: string): Crash | null {
  const head = /^(?:Exception in thread ".*?" |Caused by: )(?:[\w$]+\.)*(([\w$]+).*)$/gm;
  const root = [...stderr.matchAll(head)].at(-1);
  if (!root) return null;
  const frames = framesIn(
    stderr.slice(root.index),
    /^\s+at (?!java\.|jdk\.|kotlin\.)[^(\n]+\((.+\.(?:java|kt)):(\d+)\)$/gm,
  );
  return { error: root[2] ?? "", message: root[1] ?? "", frames };
}
