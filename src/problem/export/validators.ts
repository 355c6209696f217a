// The input and output validators of an exported package.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { UsageError } from "../../errors.js";
import { BUILT_IN } from "../../program/languages.js";
import { type NamedSource, textOf } from "../../program/source.js";
import type { Checking, CompareRules, Problem } from "../problem.js";
import { checkingPrograms } from "../programs.js";
import type { Expected, Test } from "../test.js";
import { bundleComparison, bundleSpec } from "./bundle.js";
import { asUnixText, filesIn, type PackageFile, scriptFiles, validName } from "./package-files.js";

export interface OutputValidator {
  files: PackageFile[];
  argsFor(expected: Expected): string[];
}

export const SPEC_VALIDATOR = "input_spec";

const HERE = '"$(dirname "$0")"';

export async function inputValidators({ spec, validators, folder }: Problem): Promise<PackageFile[]> {
  if (spec === null && validators.length === 0) {
    throw new UsageError(
      `${folder}: a package needs an input validator; add an input.ts, or a program in input_validators/`,
    );
  }
  const own = validators.flatMap((each): PackageFile[] => {
    const path = `input_validators/${validName(each.name)}`;
    if (each.kind === "program") return (each.zeroIsValid ? wrapZeroIsValid : portable)(path, each.source);
    return [[`${path}.ctd`, asUnixText(Buffer.from(each.text ?? readFileSync(each.path)))]];
  });
  const scripts = validators.flatMap((each) => (each.kind === "program" ? [] : resolve(each.path)));
  if (spec === null || scripts.includes(resolve(spec))) return own;
  if (/\.ctd$/i.test(spec))
    return [...own, [`input_validators/${SPEC_VALIDATOR}.ctd`, asUnixText(readFileSync(spec))]];
  return [...own, ...(await bundleSpec(`input_validators/${SPEC_VALIDATOR}`, spec))];
}

/** The format's default validator where it can do the job, else a program. */
export async function outputValidator(checking: Checking, tests: Test[]): Promise<OutputValidator> {
  if (checking.kind !== "compare") {
    const { style, source } = checking;
    const files = style === "kattis" ? portable("output_validator", source) : wrapTestlib(checking);
    return { files, argsFor: ({ checkerArgs }) => checkerArgs ?? [] };
  }
  const rulesOf = ({ compare }: Expected): CompareRules => compare ?? checking.rules;
  const all = tests.map(({ expected }) => rulesOf(expected));
  if (all.every(({ mode, pattern }) => pattern === null && (mode === "tokens" || mode === "exact")))
    return { files: [], argsFor: (each) => defaultValidatorArgs(rulesOf(each)) };
  const distinct = [...new Set(all.map((rules) => JSON.stringify(rules)))];
  return {
    files: await bundleComparison("output_validator", `[${distinct}]`),
    argsFor: (each) => (distinct.length > 1 ? [String(distinct.indexOf(JSON.stringify(rulesOf(each))))] : []),
  };
}

function defaultValidatorArgs(rules: CompareRules): string[] {
  if (rules.mode === "exact") return ["case_sensitive", "space_change_sensitive"];
  const { absoluteTolerance: absolute, relativeTolerance: relative } = rules;
  const tolerances =
    absolute === relative
      ? { float_tolerance: absolute }
      : { float_absolute_tolerance: absolute, float_relative_tolerance: relative };
  return [
    ...(rules.caseSensitive ? ["case_sensitive"] : []),
    ...(rules.spaceSensitive ? ["space_change_sensitive"] : []),
    ...Object.entries(tolerances).flatMap(([flag, value]) => (value === null ? [] : [flag, String(value)])),
  ];
}

/** A program that the format does not build by itself gets scripts. */
function portable(folder: string, source: NamedSource): PackageFile[] {
  const files = filesIn(folder, source.files);
  const builds = BUILT_IN[source.language]?.exported?.builds;
  if (builds === "any" || (builds && files.length === 1)) return files;
  const { build, command } = scriptsFor(source, "");
  return [...files, ...scriptFiles(folder, build, [`exec ${command} "$@"`])];
}

/** The format takes only 42 for valid. */
function wrapZeroIsValid(folder: string, source: NamedSource): PackageFile[] {
  const { build, command } = scriptsFor(source, "program/");
  const run = [`${command} "$@"`, "case $? in", "  0 | 42) exit 42 ;;", "  *) exit 43 ;;", "esac"];
  return [...filesIn(`${folder}/program`, source.files), ...scriptFiles(folder, build, run)];
}

/** Scripts that call testlib programs in their own way, and translate the exit code. */
function wrapTestlib(checking: Exclude<Checking, { kind: "compare" }>): PackageFile[] {
  const programs = checkingPrograms(checking).map((source, at) => {
    const own = source.files.filter(({ path }) => basename(path) !== "testlib.h");
    if (/\b(quitp|quitpi|_pc|_points)\b|["']points /.test(textOf(own))) {
      throw new UsageError(
        `${source.path}: a testlib ${at > 0 ? "checker" : checking.kind} that gives points cannot be exported; make it write score.txt and exit with 42`,
      );
    }
    const files = filesIn(`output_validator/${at === 0 ? "testlib" : "checker"}`, source.files);
    if (at === 0) return { ...scriptsFor(source, "testlib/"), files };
    // Built in its own folder, as both builds would write the same file.
    const { build, command } = scriptsFor(source, "", `${HERE}/checker`);
    return { build: `cd checker\n${build}`, command, files };
  });
  const calls = programs.map(({ command }) => `${command} "$input" "$output" "$answer" "$@" 2> "$message"`);
  // With no checker, an interactor's file is compared with the answer, if neither is empty.
  const compare = `{ a=$(words "$output") b=$(words "$answer"); [ -z "$a" ] || [ -z "$b" ] || [ "$a" = "$b" ]; }`;
  const compares = checking.kind === "interactor" && !checking.checker;
  const run = [
    "input=$1 answer=$2 output=$3/output.txt message=$3/judgemessage.txt",
    "shift 3",
    checking.kind === "checker" ? 'cat > "$output"' : ': > "$output"',
    ...(compares ? [`words() { tr -s '[:space:]' '\\n' < "$1" | grep .; }`] : []),
    [...calls, ...(compares ? [compare] : [])].join(" &&\n"),
    "code=$?",
    'rm -f "$output"',
    "# Python exits with 1 on an uncaught error, which is no wrong answer.",
    `head -n 1 "$message" | grep -q '^wrong ' || ! grep -q '^Traceback (most recent' "$message" || exit 1`,
    "case $code in",
    "  0) exit 42 ;;",
    "  1 | 2 | 4 | 8) exit 43 ;;",
    "  *) exit 1 ;;",
    "esac",
  ];
  const build = [...(checking.checker ? ["set -e"] : []), ...programs.map(({ build }) => build)].join("\n");
  return [...programs.flatMap(({ files }) => files), ...scriptFiles("output_validator", build, run)];
}

function scriptsFor(source: NamedSource, prefix: string, here = HERE): { build: string; command: string } {
  const scripts = BUILT_IN[source.language]?.exported?.scripts;
  if (scripts) return scripts(source, prefix, here);
  throw new UsageError(
    `${source.path}: a package cannot carry this ${source.language} program as a validator; write it in C, C++ or Python 3`,
  );
}
