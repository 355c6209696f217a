// Builds and runs C and C++ under the sanitizers or valgrind, or with unset memory filled.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findOnPath } from "../../../../sandbox/host.js";
import { assetText } from "../../../assets.js";
import type { FaultTool, Warning } from "../../../faults.js";
import type { Recipe } from "../../../recipe.js";
import { type BuildContext, PROGRAM } from "../../../recipe.js";
import type { Source } from "../../../source.js";
import { edited, type SourceFile } from "../../../source.js";
import { readFault } from "./reports.js";
import { WARNINGS_FILE, warningsIn } from "./warnings.js";

const FILL_HEADER = `${PROGRAM}-fill.h`;
// Without some optimisation GCC does not look for unset variables.
const WARNING = ["-Og", "-Wuninitialized"];
const SANITIZERS = [
  ...[...WARNING, "-g1", "-fno-inline", "-Wreturn-type", "-Wformat", "-D_GLIBCXX_ASSERTIONS"],
  "-fsanitize=address,bounds,signed-integer-overflow,shift-exponent,float-cast-overflow,null,return,vla-bound",
  ...["-fno-sanitize-recover=all", "-include", FILL_HEADER],
];
const FLAGS: Record<FaultTool, string[]> = {
  sanitizers: SANITIZERS,
  pattern: [...WARNING, "-ftrivial-auto-var-init=pattern"],
  zero: [...WARNING, "-ftrivial-auto-var-init=zero"],
  // Valgrind 3.19 cannot read Clang's DWARF 5.
  valgrind: ["-O0", "-gdwarf-4", "-g1", "-w"],
};
/** Before GCC 12 and Clang 16, only the stack that the program starts with can be filled. */
const OLDER_FLAGS = { ...FLAGS, pattern: [...WARNING, "-include", FILL_HEADER], zero: WARNING };
/** The C library fills each new block with the complement of this byte: "A", or zero. */
const HEAP_FILL: Partial<Record<FaultTool, string>> = { pattern: "190", zero: "255" };
const DROPPED = /^-(w|Werror.*|pedantic-errors|ftrivial-auto-var-init=.*|fsanitize.*)$/;
/** The sanitizers and valgrind replace parts of the C library, and read the program's symbols. */
const STATIC = /^-(static|s)$/;
/** "AAAA", so that it is large in a char or a short too. */
const LARGE_VALUE = 0x41414141;
const KEEP_WARNINGS = `"$@" 2>${PROGRAM}.log; code=$?; tee -a ${WARNINGS_FILE} <${PROGRAM}.log >&2; exit $code`;

const SANITIZER_OPTIONS = {
  ASAN_OPTIONS:
    "detect_leaks=0:handle_abort=1:print_legend=0:alloc_dealloc_mismatch=0:allocator_may_return_null=1:max_malloc_fill_size=1048576:malloc_fill_byte=65:detect_stack_use_after_return=0",
  UBSAN_OPTIONS: "print_stacktrace=1",
  // Binding a symbol on its first call would write zeros over the filled stack.
  LD_BIND_NOW: "1",
};
const VALGRIND_OPTIONS = [
  ...["-q", "--vgdb=no", "--read-inline-info=no", "--leak-check=no", "--show-mismatched-frees=no"],
  ...["--exit-on-first-error=yes", "--error-exitcode=97", "--fullpath-after=", "--num-callers=30"],
];

export type FaultFinder = typeof faultFinder;

export const faultFinder = {
  isInstalled: (tool: FaultTool) => tool !== "valgrind" || findOnPath("valgrind") !== null,
  /** The recipe, changed to build and run under the tool. */
  under: (tool: FaultTool, recipe: Recipe): Recipe => ({
    ...recipe,
    canSanitize: false,
    // They name the build in the cache.
    flags: [...recipe.flags, ...FLAGS[tool]],
    async compile(context) {
      writeFileSync(join(context.folder, FILL_HEADER), assetText("c/fill-stack.h"));
      const canFill = await context.shared({
        files: { "empty.c": "int main(void) { return 0; }\n" },
        argv: [context.toolchain.path, "-c", "empty.c", ...FLAGS.zero],
      });
      const run = runner((canFill ? FLAGS : OLDER_FLAGS)[tool], tool in HEAP_FILL, context);
      return recipe.compile({ ...context, flags: recipe.flags, run });
    },
    sharedByRuns: ({ path }) => ({ files: {}, argv: ["/bin/sh", "-c", assetText("c/copy-libc.sh"), path] }),
    launch({ folder, toolchain }, libc) {
      const valgrind = tool === "valgrind" ? findOnPath("valgrind") : null;
      return ({ memoryMiB }) => ({
        argv: [...(valgrind ? [valgrind, ...VALGRIND_OPTIONS] : []), join(folder, PROGRAM)],
        env: {
          ...SANITIZER_OPTIONS,
          MALLOC_PERTURB_: HEAP_FILL[tool] ?? "0",
          ...(libc && { LD_LIBRARY_PATH: libc }),
        },
        readable: [...toolchain.readable, ...(libc ? [libc] : [])],
        extraMemoryMiB: memoryMiB + 256,
        slowdown: 5,
      });
    },
  }),
  warningsIn,
  read: readFault,
  // A wrong format leaves scanf's variables unset, and C is quick to build.
  mayHoldUnset: async ({ language, files }: Source, hasFailed: boolean) =>
    (language === "c" && hasFailed) || (await import("./unset-candidates.js")).mayHoldUnset(files),
  withEachSet: async (source: Source) => (await import("./unset-candidates.js")).withEachSet(source),
  /** The source, where the variables of these warnings start as a large number. Null if none can. */
  withLargeValues(source: Source, warnings: Warning[]): Source | null {
    const files = source.files.map((given) =>
      warnings.reduce((changed, { file, variable = "", declaredOn }) => {
        if (file !== given.path || !declaredOn) return changed;
        // In braces, it also sets the first item of an array or a struct.
        const name = variable.split(/[.[]/)[0];
        const declared = new RegExp(`(?<=[\\w,]\\s+|,|^\\s*)${name}(\\[[\\dA-Z_]+\\])*(?=\\s*[,;])`);
        return replacedOnLine(changed, declaredOn, declared, `$& = {${LARGE_VALUE}}`);
      }, given),
    );
    return files.some((file, at) => file !== source.files[at]) ? { ...source, files } : null;
  },
  /** The file, where the function that ends on this line returns `value` if it gets there. */
  withReturn: (file: SourceFile, line: number, value: number) =>
    replacedOnLine(file, line, /}(?=[^}]*$)/, `return ${value}; }`),
};

function replacedOnLine(file: SourceFile, line: number, pattern: RegExp, replacement: string): SourceFile {
  const change = (text: string, at: number) => (at === line - 1 ? text.replace(pattern, replacement) : text);
  return edited(file, (text) => text.split("\n").map(change).join("\n"));
}

/** Runs each of the usual build's compiler commands with a tool's flags. */
function runner(
  flags: string[],
  mayBeStatic: boolean,
  { run, toolchain }: BuildContext,
): BuildContext["run"] {
  return (argv, readable) => {
    if (argv[0] !== toolchain.path) return run(argv, readable);
    const kept = argv.filter((word) => !DROPPED.test(word) && (mayBeStatic || !STATIC.test(word)));
    // GCC would take an unset variable to hold the one value that it is ever given, and not warn.
    const asWritten = /clang/i.test(toolchain.version) ? [] : ["-fno-tree-ccp"];
    return run(["/bin/sh", "-c", KEEP_WARNINGS, "sh", ...kept, ...flags, ...asWritten], readable);
  };
}
