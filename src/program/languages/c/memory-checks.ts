// Builds and runs C and C++ so that a leak or a memory error aborts the program, with a report.

import { join } from "node:path";
import { JudgeError } from "../../../errors.js";
import { assetText } from "../../assets.js";
import type { Recipe } from "../../recipe.js";
import { type BuildContext, PROGRAM } from "../../recipe.js";

// An optimiser would remove a leak whose block is never read, and a global pointer that is only written.
const FLAGS = [
  ...["-O0", "-g1", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS", "-DVERDICT_LEAKS"],
  ...["-fsanitize=address,null", "-fno-sanitize-recover=all"],
];
const WRAP_MAIN = "-Wl,--wrap=main";
const COMPILERS = "cc gcc clang c++ g++ clang++";
const ENV = {
  ASAN_OPTIONS:
    "detect_leaks=0:abort_on_error=1:handle_abort=1:allocator_may_return_null=1:detect_stack_use_after_return=0:quarantine_size_mb=64:verify_asan_link_order=0",
  UBSAN_OPTIONS: "abort_on_error=1:print_stacktrace=1",
  VERDICT_LEAKS: "1",
};

export const memoryChecks = {
  around: (recipe: Recipe): Recipe => ({
    ...recipe,
    flags: [...recipe.flags, ...FLAGS],
    canSanitize: false,
    async compile(context) {
      const folder = await toolsFor(context);
      return recipe.compile({
        ...context,
        run(argv, readable = []) {
          const kept = argv.filter((word) => word !== "-static" && word !== "-s");
          const added = argv.includes(PROGRAM) ? [WRAP_MAIN, join(folder, "leaks.o")] : [];
          return context.run([...kept, ...added], [...readable, folder]);
        },
      });
    },
    launch(built, shared) {
      const launch = recipe.launch(built, shared);
      if (typeof launch === "string") return launch;
      return (limits) => ({
        ...launch(limits),
        env: ENV,
        extraMemoryMiB: 2 * limits.memoryMiB + 256,
        slowdown: 10,
      });
    },
  }),
  compilers: toolsFor,
  isIn: (program: Buffer) => program.includes("VERDICT_LEAKS"),
};

/** A folder with the leak checker, and a wrapper for each compiler that a Makefile may name. */
async function toolsFor({ shared, toolchain }: BuildContext): Promise<string> {
  const steps = [
    '"$0" -O2 -fPIC -w -x c -c leaks.c',
    `"$0" -x c empty.c -x none leaks.o ${FLAGS.join(" ")} ${WRAP_MAIN}`,
    `for name in ${COMPILERS}; do cp wrapper $name; chmod 755 $name; done`,
  ];
  const folder = await shared({
    files: {
      "leaks.c": assetText("memory/leaks.c"),
      "empty.c": "int main(void) { return 0; }\n",
      wrapper: assetText("memory/compiler.sh"),
      flags: FLAGS.join(" "),
    },
    argv: ["/bin/sh", "-ec", steps.join("\n"), toolchain.path],
  });
  if (folder) return folder;
  throw new JudgeError(
    `"memory-errors: fail" needs Linux and AddressSanitizer, which ${toolchain.path} lacks; install GCC's (apt install g++)`,
  );
}
