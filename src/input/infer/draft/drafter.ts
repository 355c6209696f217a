// Drafts specs from a few samples. The layout is written twice: first to try every candidate promise on the
// samples, and then with those that are believed.
import { compileFunction } from "node:vm";
import { UsageError } from "../../../errors.js";
import { generateInput } from "../../generate/generate.js";
import { parseInput, tidyInput } from "../../parse/parse.js";
import type { Input, NamedSpec } from "../../spec/input.js";
import { findLayout, hasNoStructure } from "../text/find-layout.js";
import { type Part, splitLines } from "../text/layout.js";
import { writeLayout } from "../text/write-layout.js";
import { Writer } from "../writer.js";
import { FUNCTIONS } from "./candidates.js";
import { chancesOf, type Trials, tried } from "./evidence.js";
import { type Drafting, type Fact, isKeptByCall, type Reach } from "./fact.js";

export interface DraftSpec extends NamedSpec {
  /** The body of its function, one statement to a line, with comments. */
  statements: string[];
}

export interface Drafter {
  /** With single spaces and plain line ends. */
  samples: Buffer[];
  /** `learnt` are codes of facts to believe besides. Null if the result would not read the samples. */
  draft(reach: Reach, learnt?: ReadonlySet<string>): DraftSpec | null;
  /** The codes of the facts that all samples keep and this input does not. */
  brokenBy(input: Buffer): string[];
  /** The same layout, with this input as one more sample. */
  including(input: Buffer): Drafter | null;
}

/** From a fact's odds, the greatest chance at which it is believed. */
const DOUBT: Record<Reach, (odds: number) => number> = {
  examples: (odds) => 0.2 * odds * odds,
  close: (odds) => 8 * odds,
  near: (odds) => odds,
  far: (odds) => odds * Math.min(odds, 0.6),
  trial: () => 0,
};

const DRAWABLE = { scales: [0, 0.2, 0.4], attempts: 300 };

/** Null if the samples share no layout that a spec can describe. */
export function drafterFor(inputs: Buffer[], keepsOrder: boolean, known?: Part[]): Drafter | null {
  const texts = inputs.map((input) => splitLines(input.toString()));
  const layout = known ?? findLayout(texts);
  if (!layout) return null;
  const write = (drafting: Drafting, onTrial?: Trials["onTrial"]): DraftSpec => {
    const writer = new Writer("typed", drafting);
    writeLayout(texts, layout, writer);
    const statements = withoutUnused(writer.statements);
    // Only numbers, our own names and JSON strings reach this code.
    const body = compileFunction(statements.join("\n"), ["input", "trial"]);
    return { path: "the drafted spec", statements, run: (input: Input) => body(input, onTrial) };
  };

  const facts = new Map<string, Fact>();
  let asked: string[] = [];
  const trying: Drafting = {
    reach: "trial",
    keepsOrder,
    believes(fact) {
      facts.set(fact.code, fact);
      asked.push(`trial(${JSON.stringify(fact.code)}, () => ${fact.code});`);
      return false;
    },
    lengthsBy: () => [],
    counts: new Set(),
    trials() {
      const lines = asked;
      asked = [];
      return lines;
    },
  };
  const spec = write(trying, (code, holds) => trials.onTrial(code, holds));

  const trials: Trials = { spec, onTrial() {}, counts: trying.counts };
  const samples = tidied(spec, inputs);
  if (!samples) return null;
  const chances = chancesOf(trials, samples);
  const lengths = [...facts.values()].filter(({ code, length }) => length && chances.has(code));
  if (lengths.length === 0 && hasNoStructure(layout, texts)) return null;

  return {
    samples,
    draft(reach, learnt = new Set()) {
      const isLikely = ({ code, odds }: Fact): boolean =>
        chances.has(code) && (learnt.has(code) || (chances.get(code) ?? 1) <= DOUBT[reach](odds));
      const lengthsBy = (name: string): string[] =>
        lengths
          .filter(isLikely)
          .flatMap(({ length = "" }) => (length.split(/\W+/).includes(name) ? length : []));
      const writeBy = (believes: Drafting["believes"]) =>
        write({ ...trying, reach, believes, lengthsBy, trials: () => [] });
      const whole = writeBy(isLikely);
      // A teacher's tests are all drawn at random.
      const drafted =
        reach !== "examples" || isDrawable(whole, 1)
          ? whole
          : writeBy((fact) => isLikely(fact) && isKeptByCall(fact));
      return tidied(drafted, samples) && drafted;
    },
    brokenBy: (input) =>
      [...tried(trials, () => parseInput(spec, input), chances)].flatMap(([code, holds]) =>
        holds ? [] : code,
      ),
    including: (input) => drafterFor([...samples, input], keepsOrder, layout),
  };
}

/** False where a promise, such as the form of a code, is met by hardly any random draw. */
export function isDrawable(spec: NamedSpec, seed: number): boolean {
  try {
    for (const [index, scale] of DRAWABLE.scales.entries())
      generateInput(spec, { seed, index, scale }, DRAWABLE.attempts);
    return true;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** Null unless the spec reads them all. */
function tidied(spec: NamedSpec, inputs: Buffer[]): Buffer[] | null {
  try {
    const texts = inputs.flatMap((input) => {
      const read = tidyInput(spec, input);
      return read.ok ? read.text : [];
    });
    return texts.length === inputs.length ? texts : null;
  } catch (error) {
    // The texts hold something that no call of a spec can describe.
    if (error instanceof UsageError) return null;
    throw error;
  }
}

/** Without the lists of rows and the counters that no promise needs, and with the functions that one does. */
function withoutUnused(statements: string[]): string[] {
  const isKeeping = (line: string): boolean => /^\s*(const rows\d* = \[\];|rows\d*\[\w\] = )/.test(line);
  const codeOf = (lines: string[]): string =>
    lines.join("\n").replace(/"(\\.|[^"\\])*"|\/\/ .*|\(\w\) => \{/g, "");
  const uses = (code: string, word?: string): boolean => new RegExp(`\\b${word}\\b`).test(code);
  const rest = codeOf(statements.filter((line) => !isKeeping(line)));
  const kept = statements.filter((line) => !isKeeping(line) || uses(rest, /rows\d*/.exec(line)?.[0]));
  const code = codeOf(kept);
  return [
    ...Object.entries(FUNCTIONS).flatMap(([name, body]) =>
      code.includes(`${name}(`) ? `const ${name} = ${body};` : [],
    ),
    ...kept.map((line) =>
      line.replace(/\((\w)\) => \{/, (all, index) => (uses(code, index) ? all : "() => {")),
    ),
  ];
}
