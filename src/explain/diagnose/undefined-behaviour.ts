// Looks for undefined behaviour as the cause of a wrong answer.
import type { Fault, Warning } from "../../program/faults.js";
import { BUILT_IN } from "../../program/languages.js";
import type { FailingInput, Solution } from "../search/try-input.js";
import { dependsOnUnset, MAX_VALGRIND_MS, resultOf, toolRunner } from "./tool-runs.js";

const MOST_FUNCTIONS_TRIED = 2;

/**
 * The undefined behaviour behind a wrong answer, if any. One cheap build gives the sanitizers' report, the
 * compiler's warnings, and an output with other bytes in unset memory. Valgrind runs only if one of those
 * points to an unset value. A warning counts only if it is certain, or a run confirms it.
 */
export async function findUndefinedBehaviour(
  solution: Solution,
  failure: FailingInput,
): Promise<Fault | null> {
  const { judge, rules, source, maker } = solution;
  const finder = BUILT_IN[source.language]?.native?.faultFinder;
  // Another build than the Makefile's, or than the unit tests', may be another program.
  if (!finder || rules.project?.make || maker.given.kind === "unit") return null;
  const { input, answer, outcome } = failure;
  const test = { ...maker.on(input), answer };
  const runUnder = toolRunner(judge, rules, source, test, outcome.cpuMs ?? outcome.wallMs);
  const sanitized = await runUnder("sanitizers");
  if (!sanitized) return null;
  const warnings = finder.warningsIn(sanitized.folder, source.files);
  const reported = finder.read(sanitized.outcome.stderr, source.files, warnings);
  const wrongFormat = warnings.find((warning) => isWrongFormat(warning, failure));
  if (wrongFormat) return wrongFormat;

  const unset = warnings.filter(({ variable }) => variable);
  const differs = resultOf(sanitized) !== resultOf(failure);
  if (unset.length > 0 || (reported ? reported.mayBeUnset : differs)) {
    const isAffordable = finder.isInstalled("valgrind") && (failure.outcome.cpuMs ?? 0) <= MAX_VALGRIND_MS;
    const checked = isAffordable ? await runUnder("valgrind") : null;
    const found = checked && finder.read(checked.outcome.stderr, source.files, warnings);
    if (found) return found;
    const isCleared = checked?.outcome.verdict === failure.outcome.verdict;
    if (!isCleared && unset[0] && (await dependsOnUnset(runUnder)))
      return unset.find(({ kind }) => kind === "unset") ?? unset[0];
  }
  if (reported) return reported;

  // A function that can end without a return is at fault only if what it would return there changes the output.
  for (const warning of warnings.filter(({ kind }) => kind === "no-return").slice(0, MOST_FUNCTIONS_TRIED)) {
    const resultWith = async (value: number): Promise<string | null> => {
      const files = source.files.map((file) =>
        file.path === warning.file ? finder.withReturn(file, warning.line, value) : file,
      );
      return resultOf(await runUnder("sanitizers", { ...source, files }));
    };
    const [zero, one] = [await resultWith(0), await resultWith(1)];
    if (zero && one && zero !== one && zero === (await resultWith(0))) return warning;
  }
  return null;
}

/** A wrong width shows only in a number that needs more than 32 bits. */
function isWrongFormat({ kind }: Warning, { outcome: { difference } }: FailingInput): boolean {
  if (kind !== "width" || !difference) return kind === "format";
  return [difference.expected, difference.actual].some(
    ({ text, at }) => Math.abs(Number.parseInt(text.slice(at), 10)) >= 2 ** 31,
  );
}
