// Class-data archives: the JDK's classes, already parsed, for the JVM to map at start-up. It ignores one that
// does not fit it, and an older JDK that cannot make one goes without.

import { dirname, join } from "node:path";
import { assetText } from "../../assets.js";
import type { SharedBuild, Toolchain } from "../../recipe.js";
import type { Source } from "../../source.js";

export const ARCHIVE = "classes.jsa";

const typical = () => ({ "Typical.java": assetText("Typical.java") });
const helps = ({ language }: Source): boolean => language === "java";

export function compilerArchive({ path }: Toolchain, jvmFlags: readonly string[]): SharedBuild {
  const flags = [...jvmFlags, `-XX:ArchiveClassesAtExit=${ARCHIVE}`].map((flag) => `-J${flag}`);
  return {
    files: typical(),
    argv: [path, ...flags, "-proc:none", "Typical.java"],
    worthFrom: { builds: 5, helps },
  };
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
  return { files: typical(), argv, worthFrom: { builds: 10, helps } };
}

export function archiveFlags(folder: string | null): string[] {
  return folder ? [`-XX:SharedArchiveFile=${join(folder, ARCHIVE)}`] : [];
}
