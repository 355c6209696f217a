// Finds the case that fails, in an input that starts with its number of cases.
import { reasonOf } from "../../check/reason.js";
import { inferSpec } from "../../input/infer/infer.js";
import { parseInput, tidyInput } from "../../input/parse/parse.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { replayText } from "../../input/spec/replay.js";
import type { Outcome } from "../../judge/types.js";
import { type Data, readAll, sizeOf } from "../../store/data.js";
import { type FailingInput, type Solution, tryAgainst } from "../search/try-input.js";

export interface FailingCase {
  /** From 1. */
  number: number;
  cases: number;
  /** The line of the input on which it starts. */
  line: number;
}

const MAX_BYTES = 2 ** 18;

/**
 * The solution is run on only the first cases. The failing one is the first with which it fails just as on the whole,
 * if without it the output is right as far as it goes. With no `spec`, `others` help to infer where a case ends.
 */
export async function failingCase(
  solution: Solution,
  { input, answer, outcome }: FailingInput,
  spec: NamedSpec | null,
  others: Data[] = [],
): Promise<FailingCase | null> {
  const { given, expected } = solution.maker.on(input);
  const isPlain = given.kind === "run" && given.stdin === undefined && expected.kind === "output";
  if (!isPlain || solution.rules.checking.kind !== "compare" || input.length > MAX_BYTES) return null;
  if (outcome.verdict !== "WA" && outcome.verdict !== "RTE") return null;
  const lines = input.toString().split("\n");
  const cases = /^\s*\d+\s*$/.test(lines[0] ?? "") ? Number(lines[0]) : 0;
  if (cases < 2 || answer.toString().trim().split("\n").length < cases) return null;
  const linesUpTo = caseEnds(input, cases, spec, others);
  if (!linesUpTo) return null;

  const outcomeUpTo = async (count: number): Promise<Outcome> => {
    const first = [count, ...lines.slice(1, linesUpTo(count)), ""].join("\n");
    return (await tryAgainst(solution, Buffer.from(first), answer)).outcome;
  };
  let [right, wrong] = [0, cases];
  while (wrong - right > 1) {
    const middle = Math.floor((right + wrong) / 2);
    const tried = await outcomeUpTo(middle);
    const [isSame, stopsShort] = [
      reasonOf(tried) === reasonOf(outcome),
      tried.difference?.kind === "missing",
    ];
    // Where the whole output stops short, this case or the next may be to blame.
    if (isSame === stopsShort) return null;
    [right, wrong] = isSame ? [right, middle] : [middle, wrong];
  }
  return { number: wrong, cases, line: (right === 0 ? 1 : linesUpTo(right)) + 1 };
}

/** How many lines the input has with only its first cases. Null if it is not a count and as many repeats. */
function caseEnds(input: Buffer, cases: number, own: NamedSpec | null, others: Data[]) {
  const small = others.flatMap((other) => (sizeOf(other) <= MAX_BYTES ? [readAll(other)] : []));
  const inferred = own ? null : (inferSpec([input, ...small], "simpler") ?? inferSpec([input], "simpler"));
  const spec = own ?? inferred;
  const tidied = spec && tidyInput(spec, inferred?.toSpec(input) ?? input);
  const record = spec && tidied?.ok ? parseInput(spec, tidied.text) : null;
  const [count, body, more] = record ?? [];
  if (!spec || !record || more || count?.kind !== "scalar" || body?.kind !== "block") return null;
  if (body.call === "edges" || body.items.length !== cases) return null;
  const upTo = (value: number): string[] =>
    replayText(spec, record, new Map([[count, { ...count, value }]]))
      ?.toString()
      .trimEnd()
      .split("\n") ?? [];
  // Blank lines that the spec does not know would shift every case.
  const isAlike = upTo(cases).length === input.toString().trimEnd().split("\n").length;
  return isAlike && upTo(1)[0] === "1" ? (value: number) => upTo(value).length : null;
}
