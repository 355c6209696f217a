// Chooses the standard that a C or C++ program is built under, so that its verdict does not depend on the compiler's year.

import { firstError } from "../../build/compiler-output.js";
import type { Toolchain } from "../../recipe.js";

/** Builds with these flags before the given ones. `isUsual`: most programs of a class will have the same. */
type Build = (flags: string[], isUsual: boolean) => Promise<string | null>;
/** Whether another standard cannot help: the program compiled, or a limit was reached. */
type IsFinal = (output: string) => boolean;

/** What C++17 says of a program from before it: a name that it added to std, or a feature that it removed. */
const TOO_OLD = /is ambiguous|ISO C\+\+17|[‘']gets[’']|redeclared as different kind/;
/** GCC 14 and Clang 16 turned these warnings about old C into errors. */
const OLD_C = [
  "implicit-function-declaration",
  "implicit-int",
  "int-conversion",
  "incompatible-pointer-types",
  "return-type",
];

export function namesStandard(flags: readonly string[]): boolean {
  return flags.some((flag) => /^--?(std\b|ansi$)/.test(flag));
}

/** C17, since C23 takes names such as `bool` from older programs; then C23. */
export async function inAnyCStandard(build: Build, isFinal: IsFinal): Promise<string | null> {
  const output = await build(["-std=gnu17"], true);
  return output === null || isFinal(output) || (await build(["-std=gnu2x"], false)) !== null ? output : null;
}

/** C++17 builds soonest. Then comes the latest standard, or the one that the errors point to. */
export async function inAnyCppStandard(build: Build, isFinal: IsFinal): Promise<string | null> {
  const under = (year: string) => build([`-std=gnu++${year}`], year === "17");
  const output = await under("17");
  if (output === null || isFinal(output)) return output;
  if (TOO_OLD.test(output) && (await under("11")) === null) return null;
  const latest = await under("2b");
  if (latest === null || firstError(latest) === firstError(output)) return latest && output;
  const between = await under("2a");
  return between && (latest.includes("-std=gnu++2b") ? output : latest);
}

/** Keeps a new compiler from refusing C that older ones only warn about. `-Werror` still makes it an error. */
export function acceptingOldC({ version }: Toolchain, flags: readonly string[]): string[] {
  if (flags.some((flag) => /^-(Werror|pedantic-errors)$/.test(flag))) return [];
  if (/clang/i.test(version)) return OLD_C.map((warning) => `-Wno-error=${warning}`);
  return Number(/\) (\d+)\./.exec(version)?.[1]) >= 14 ? ["-fpermissive"] : [];
}
