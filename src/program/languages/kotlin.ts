// The definition of Kotlin, on the JVM.

import { existsSync, realpathSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { findOnPath } from "../../sandbox/host.js";
import { beyondSystem, outputOf } from "../build/toolchain.js";
import type { Language } from "../language.js";
import { C_STYLE } from "../lexer.js";
import type { BuildContext, Built, Launch, Toolchain } from "../recipe.js";
import { fileOf } from "../source.js";
import { ARCHIVE, archiveFlags } from "./java/class-archives.js";
import { COMPILER_JVM } from "./java/compile.js";
import { JVM_OWN_MIB, java, jvmFlags } from "./java/java.js";
import { findMainClass } from "./java/main-class.js";

const SUM = 'fun main() {\n  println(readLine()!!.trim().split(" ").map { it.toInt() }.sum())\n}\n';
/** From kotlinc to its jars: in the official archive, and as conda-forge, Homebrew and Debian lay it out. */
const LIBRARIES = [
  "../../lib",
  "../../libexec/kotlin/lib",
  "../../libexec/lib",
  "/usr/share/kotlin/kotlinc/lib",
];

export const kotlin: Language = {
  name: "Kotlin",
  aliases: [],
  extensions: [".kt"],
  syntax: {
    lexicon: C_STYLE,
    main: /\bfun\s+main\s*\(/,
    readsInput: /\b(readln|readlnOrNull|readLine)\b|\bSystem\s*\.\s*`in`/,
    testFramework: /^\s*import\s+(kotlin\.test|org\.junit)\b/m,
    needsUtf8: () => true,
  },
  tools: { commands: ["kotlinc"], install: "Kotlin (kotlinlang.org or conda-forge) and a JDK", probe },
  isOptional: true,
  timeFactor: 1,
  program: { flags: [], selfTest: fileOf("sum.kt", SUM), typing: { byWord: true }, compile, launch },
  crashes: java.crashes,
};

/** kotlinc is a script that needs a shell's tools and variables, so its jar is started directly. */
async function probe(command: string): Promise<Toolchain | null> {
  const path = realpathSync(command);
  const library = LIBRARIES.map((each) => resolve(path, each)).find((each) =>
    existsSync(join(each, "kotlin-compiler.jar")),
  );
  const javac = findOnPath("javac");
  const jdk = library && javac && (await java.tools.probe(javac));
  if (!library || !jdk) return null;
  const env = { JAVA_HOME: join(jdk.path, "../.."), KOTLIN_HOME: join(library, "..") };
  const readable = [...jdk.readable, javaOf({ env }), ...beyondSystem([path, env.KOTLIN_HOME])];
  const number = /kotlinc-jvm (\S+)/.exec((await outputOf(...compiler({ env }, []), "-version")) ?? "")?.[1];
  return number ? { path, version: `Kotlin ${number}, ${jdk.version}`, readable, env } : null;
}

async function compile({ toolchain, flags, sources, run, shared }: BuildContext): Promise<string | null> {
  const usual = ["-nowarn", "-no-reflect", "-d", "."];
  const archive = await shared({
    files: { "sum.kt": SUM },
    argv: [...compiler(toolchain, [`-XX:ArchiveClassesAtExit=${ARCHIVE}`]), ...usual, "sum.kt"],
    worthFrom: { builds: 4, helps: ({ language }) => language === "kotlin" },
  });
  const argv = [...compiler(toolchain, archiveFlags(archive)), ...usual, ...flags, ...sources];
  return run(argv, archive ? [archive] : []);
}

function launch({ toolchain, folder, entry }: Built): Launch | string {
  const found = findMainClass(folder, entry);
  if ("error" in found) return "error: there must be one fun main(), outside any class";
  const classPath = [folder, jarOf(toolchain, "stdlib")].join(delimiter);
  return ({ memoryMiB }) => ({
    argv: [javaOf(toolchain), ...jvmFlags(memoryMiB), "-cp", classPath, found.name],
    extraMemoryMiB: JVM_OWN_MIB,
  });
}

type Homes = Pick<Toolchain, "env">;

function compiler(homes: Homes, flags: string[]): string[] {
  const properties = [`-Dkotlin.home=${homes.env?.KOTLIN_HOME}`, "-Dkotlin.colors.enabled=false"];
  return [
    ...[javaOf(homes), ...COMPILER_JVM, ...flags, ...properties, "-Djava.io.tmpdir=."],
    ...["-cp", jarOf(homes, "compiler"), "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"],
  ];
}

function javaOf({ env }: Homes): string {
  return `${env?.JAVA_HOME}/bin/java`;
}

function jarOf({ env }: Homes, name: string): string {
  return `${env?.KOTLIN_HOME}/lib/kotlin-${name}.jar`;
}
