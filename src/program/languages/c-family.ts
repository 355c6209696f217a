import { join, posix } from "node:path";
import { asArgument, type Built, type Language, type Launch, PROGRAM, type Site } from "../language.js";
import { isSourceOf } from "../source.js";
import { probeVersion } from "../toolchain.js";
import { precompiledHeader } from "./c-header.js";
import { linkings } from "./c-linking.js";

const shared = {
  main: /\bmain\s*\(/,
  linksEveryFile: true,
  timeFactor: 1,
  variant: "sanitize",
  outOfMemory: /std::bad_alloc/,
  probe: (path) => probeVersion(path, ["bin", "include"]),
  compile,
  launch,
} satisfies Partial<Language>;

const HEADERS = [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tpp"];

const SUM = `#include <stdio.h>
int main(void) {
  int a, b;
  if (scanf("%d %d", &a, &b) != 2) return 1;
  printf("%d\\n", a + b);
  return 0;
}
`;

export const c: Language = {
  ...shared,
  name: "C",
  aliases: [],
  extensions: [".c"],
  companions: HEADERS,
  commands: ["gcc", "clang", "cc"],
  install: "GCC (apt install gcc)",
  flags: ["-O2", "-std=gnu17", "-DONLINE_JUDGE"],
  selfTest: { path: "sum.c", text: SUM },
};

export const cpp: Language = {
  ...shared,
  name: "C++",
  aliases: ["c++", "cxx"],
  extensions: [".cpp", ".cc", ".cxx", ".c++"],
  companions: [...HEADERS, ".c"],
  commands: ["g++", "clang++", "c++"],
  install: "GCC (apt install g++)",
  flags: ["-O2", "-std=gnu++20", "-DONLINE_JUDGE"],
  selfTest: { path: "sum.cpp", text: SUM.replace("stdio.h", "cstdio") },
};

// Overflow and odd shifts are left out: programs survive them, so they would hide the fault that crashed.
const SANITIZE = [
  ...["-O0", "-g1", "-w", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"],
  ...["-fsanitize=address,bounds,integer-divide-by-zero,null,return,vla-bound", "-fno-sanitize-recover=all"],
];

async function compile(site: Site): Promise<string | null> {
  const { toolchain, flags, folder } = site;
  const headerFolders = site.files.filter(({ path }) => isSourceOf({ extensions: HEADERS }, path));
  const quoted = [...new Set(headerFolders.map(({ path }) => posix.dirname(path)))].flatMap((path) => [
    "-iquote",
    asArgument(path),
  ]);
  // Flags follow the sources, since a library serves only what comes before it.
  const command = (own: readonly string[]): string[] => [
    ...[toolchain.path, "-pipe", "-o", PROGRAM, ...quoted, ...unitsOf(site)],
    ...[...own, "-lm", "-lpthread"],
  ];
  if (site.variant) {
    const dynamic = flags.filter((flag) => flag !== "-static" && flag !== "-s");
    return site.run(command([...dynamic, ...SANITIZE, `-fdebug-prefix-map=${folder}=.`]));
  }

  const header = await precompiledHeader(site);
  let said: string | null = null;
  for (const linking of await linkings(site)) {
    said = await site.run(command([...flags, ...header.flags, ...linking]), { readable: header.readable });
    if (said === null || !/ld returned \d+ exit|linker command failed/.test(said)) break;
  }
  return said;
}

/** The sources, but for those that another file includes. */
function unitsOf({ files, sources }: Site): string[] {
  const included = new Set(
    files.flatMap(({ bytes }) =>
      [...bytes.toString().matchAll(/^[ \t]*#[ \t]*include[ \t]*"(.+?)"/gm)].map(([, path = ""]) =>
        posix.basename(path),
      ),
    ),
  );
  const inC = files.flatMap(({ path }) => (path.endsWith(".c") ? asArgument(path) : []));
  const all = [...new Set([...sources, ...inC])];
  const units = all.filter((path) => !included.has(posix.basename(path)));
  return units.length > 0 ? units : all;
}

function launch({ folder, variant }: Built): Launch {
  const argv = [join(folder, PROGRAM)];
  if (!variant) return () => ({ argv });
  const env = {
    ASAN_OPTIONS: "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:alloc_dealloc_mismatch=0",
    UBSAN_OPTIONS: "print_stacktrace=1",
  };
  return ({ memoryMiB }) => ({ argv, env, extraMemoryMiB: memoryMiB + 256, slowdown: 5 });
}
