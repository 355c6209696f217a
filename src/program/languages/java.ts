import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { withoutCommentsAndStrings } from "../code-text.js";
import type { Built, Language, Launch, Site, Toolchain } from "../language.js";
import { ask, beyondSystem } from "../toolchain.js";
import { findMainClass } from "./java-classes.js";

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
  main: /\bvoid\s+main\s*\(/,
  requiredName,
  needsUtf8: () => true,
  commands: ["javac"],
  install: "a JDK (apt install default-jdk-headless)",
  flags: [],
  timeFactor: 1,
  selfTest: { path: "Sum.java", text: SUM },
  outOfMemory: /java\.lang\.OutOfMemoryError(?!: unable to create)/,
  probe,
  compile,
  launch,
};

/** One collector thread, and nothing of the JVM's own on standard output or in /tmp. */
const QUIET_JVM = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr", "-Xshare:auto"];
const JVM_OWN_MIB = 64;
const LARGEST_STACK_MIB = 1024;

function compile({ toolchain, flags, sources, run }: Site): Promise<string | null> {
  const jvm = [...QUIET_JVM, "-XX:TieredStopAtLevel=1", "-Xmx1g", "-Xss64m", "-XX:ActiveProcessorCount=1"];
  return run([
    ...[toolchain.path, ...jvm.map((flag) => `-J${flag}`), "-encoding", "UTF-8", "-proc:none", "-d", "."],
    // Otherwise the first "a" + b of every run spends tens of milliseconds generating code.
    ...["-XDstringConcat=inline", ...flags, ...sources],
  ]);
}

function launch({ toolchain, folder, entry }: Built): Launch | string {
  const found = findMainClass(folder, entry);
  if ("error" in found) return found.error;
  const java = join(dirname(toolchain.path), "java");
  return ({ memoryMiB }) => {
    const heapMiB = Math.max(16, memoryMiB);
    const argv = [
      ...[java, ...QUIET_JVM, "-XX:+ExitOnOutOfMemoryError", "-XX:ActiveProcessorCount=2"],
      // A small young generation leaves room for one array of most of the limit.
      ...[`-Xmx${heapMiB}m`, `-Xms${heapMiB}m`, `-Xmn${Math.ceil(heapMiB / 8)}m`],
      `-Xss${Math.min(LARGEST_STACK_MIB, Math.ceil(heapMiB * 0.75))}m`,
      ...[
        "-Dfile.encoding=UTF-8",
        "-Duser.language=en",
        "-Duser.country=US",
        "-DONLINE_JUDGE=true",
        "-Djava.io.tmpdir=.",
      ],
      ...["-cp", folder, found.name],
    ];
    return { argv, env: { LC_ALL: "C.UTF-8" }, extraMemoryMiB: JVM_OWN_MIB };
  };
}

/** javac wants a public class in a file of its name. */
function requiredName(text: string): string | null {
  const parts = /[{}]|\bpublic\s+(?:[a-z-]+\s+){0,3}?(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
  let depth = 0;
  for (const [part, name] of withoutCommentsAndStrings(text).matchAll(parts)) {
    if (name === undefined) depth += part === "{" ? 1 : -1;
    else if (depth === 0) return `${name}.java`;
  }
  return null;
}

async function probe(javac: string): Promise<Toolchain | null> {
  const said = await ask(join(dirname(realpathSync(javac)), "java"), "-XshowSettings:properties", "-version");
  const property = (name: string): string | undefined =>
    said?.match(new RegExp(`^\\s*${name} = (.*)$`, "m"))?.[1];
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
