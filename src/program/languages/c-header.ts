import type { Site } from "../language.js";
import type { Source, SourceFile } from "../source.js";

/** Making the header costs about as much as it saves in this many builds. */
const PAYS_FROM_BUILDS = 4;
const HEADER = "bits/stdc++.h";
const OPENING_BYTES = 8192;

/**
 * Offers GCC a precompiled bits/stdc++.h. Nothing is included for the program: GCC takes it only in place of
 * the program's own #include, and only under the same flags.
 */
export async function precompiledHeader(site: Site): Promise<{ flags: string[]; readable: string[] }> {
  const none = { flags: [], readable: [] };
  if (/clang/i.test(site.toolchain.version) || !site.files.some(opensWithHeader)) return none;
  const compiling = site.flags.filter((flag) => !/^-(l|L|Wl,|static|s$)/.test(flag));
  const folder = await site.aid({
    files: { "all.h": `#include <${HEADER}>\n`, "bits/empty": "" },
    argv: [site.toolchain.path, ...compiling, "-x", "c++-header", "all.h", "-o", `${HEADER}.gch`],
    paysFrom: { builds: PAYS_FROM_BUILDS, helps: ({ files }: Source) => files.some(opensWithHeader) },
  });
  return folder ? { flags: ["-I", folder], readable: [folder] } : none;
}

/** A macro or a pragma ahead of the header may change what it means, so only comments may come first. */
function opensWithHeader({ path, bytes }: SourceFile): boolean {
  const code = bytes.toString("utf8", 0, OPENING_BYTES).replace(/\/\/.*|\/\*[\s\S]*?(\*\/|$)/g, " ");
  return !path.endsWith(".c") && /^\s*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/.test(code);
}
