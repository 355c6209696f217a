// Class-data archives: the JDK's classes, already parsed, for the JVM to map at start-up. It ignores one that
// does not fit it, and an older JDK that cannot make one goes without.

import { dirname, join } from "node:path";
import type { SharedBuild, Toolchain } from "../../recipe.js";
import type { Source } from "../../source.js";

const ARCHIVE = "classes.jsa";

/** Uses what submissions and the call harness commonly do, so that those classes are loaded. */
const TYPICAL = `import java.io.*;
import java.util.*;

public class Typical {
  static Map<String, ? extends List<int[]>> called(List<Integer> values) {
    return new IdentityHashMap<>();
  }

  public static void main(String[] args) throws Exception {
    java.lang.reflect.Method method = Typical.class.getDeclaredMethod("called", List.class);
    method.invoke(null, new LinkedList<>(Arrays.asList(method.getGenericParameterTypes().length)));
    method.getGenericReturnType().getTypeName();
    new BufferedReader(new InputStreamReader(System.in)).readLine();
    Scanner in = new Scanner("2 1 0.5 word and the rest");
    List<Long> values = new ArrayList<>(Arrays.asList((long) in.nextInt(), in.nextLong()));
    values.sort((a, b) -> Long.compare(a, b));
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    out.printf("%d %.2f %s%n", values.get(0), in.nextDouble(), in.next());
    out.println(new StringTokenizer(in.nextLine()).nextToken() + new TreeMap<>().size());
    out.flush();
  }
}
`;

const files = { "Typical.java": TYPICAL };
const helps = ({ language }: Source): boolean => language === "java";

export function compilerArchive({ path }: Toolchain, jvmFlags: readonly string[]): SharedBuild {
  const flags = [...jvmFlags, `-XX:ArchiveClassesAtExit=${ARCHIVE}`].map((flag) => `-J${flag}`);
  return { files, argv: [path, ...flags, "-proc:none", "Typical.java"], worthFrom: { builds: 5, helps } };
}

export function runtimeArchive({ path }: Toolchain): SharedBuild {
  const java = '"$1" -XX:+UseSerialGC -XX:-UsePerfData -Xmx256m';
  const steps = [
    '"$0" -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData Typical.java',
    `${java} -Xshare:off -XX:DumpLoadedClassList=loaded Typical`,
    "grep -v Typical loaded > list",
    // With no class of its own on the class path, the archive fits every program.
    "rm Typical.class",
    `${java} -Xshare:dump -XX:SharedClassListFile=list -XX:SharedArchiveFile=${ARCHIVE}`,
  ];
  const argv = ["/bin/sh", "-c", steps.join(" && "), path, join(dirname(path), "java")];
  return { files, argv, worthFrom: { builds: 10, helps } };
}

export function archiveFlags(folder: string | null): string[] {
  return folder ? [`-XX:SharedArchiveFile=${join(folder, ARCHIVE)}`] : [];
}
