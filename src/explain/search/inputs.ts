// The numbered inputs that a search tries: from the spec, generators or stored tests.

import { UsageError } from "../../errors.js";
import { UnsatisfiedSpec } from "../../input/generate/draw/draw.js";
import { factsOf } from "../../input/generate/draw/spec-facts.js";
import { generateInput, searchInput } from "../../input/generate/generate.js";
import { hardInput, largestInputs } from "../../input/generate/hard/hard-inputs.js";
import { tidyInput } from "../../input/parse/parse.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { runGenerator } from "../../judge/problem-programs.js";
import type { Preparing } from "../../judge/suite/preparing.js";
import { isValid } from "../../judge/validity/is-valid.js";
import type { Problem } from "../../problem/problem.js";
import type { NamedSource } from "../../program/source.js";
import { readAll } from "../../store/data.js";
import { drawingAhead } from "./draw-ahead.js";
import { hardScaleAt, isFirstRound, largestTurnAt, scaleAt } from "./scales.js";
import type { Numbered } from "./search.js";

/** What a search's inputs are made from. The same seed gives the same inputs. */
export interface SearchSpace extends Preparing {
  spec: NamedSpec | null;
  seed: number;
}

/** An input that has not been made yet. */
export interface Candidate {
  /** For messages. */
  origin: string;
  /** From 0 to 1. Absent when its size is not ours to choose. */
  scale?: number;
  /** It is larger than all before it, and so may be too much for a brute force. */
  isLargestYet?: boolean;
  /** At its own scale, times `cap`. */
  make(cap?: number): Promise<Buffer>;
  largest(): Promise<Buffer>;
}

/** One of the things that take turns to make inputs. */
interface Maker {
  scale?(turn: number): number;
  input(turn: number, index: number, scale: number): Buffer | Promise<Buffer>;
  origin(turn: number): string;
}

/** Generators commonly read their seed as a 32-bit int. */
const SEEDS = 2 ** 31 - 1;
const SEED_STRIDE = 1_000_003;
const LARGE_SCALE = 0.3;
const AHEAD_SCALE = 0.5;
const REDRAWS = 5;

/** The spec and each generator in turn; with neither, the stored tests. `hard` adds the spec's hard shapes. */
export function inputsOf(space: SearchSpace, { hard = false } = {}): Numbered<Candidate> {
  const { problem, seed } = space;
  const spec = drawingSpec(space);
  const drawers = spec ? [plainMaker(spec, seed), ...(hard ? [hardMaker(spec, seed)] : [])] : [];
  const makers = [
    ...drawers.map((maker) => (spec && problem.spec === null ? keepingValid(space, spec, maker) : maker)),
    ...problem.generators.map((generator) => generatorMaker(space, generator)),
  ];
  if (makers.length === 0) return storedInputs(problem);
  const placeOf = (index: number) => {
    const [maker, turn] = [makers[index % makers.length] as Maker, Math.floor(index / makers.length)];
    return { maker, turn, scale: maker.scale?.(turn) };
  };
  const draw = async (index: number, cap: number): Promise<Buffer> => {
    const { maker, turn, scale = 0 } = placeOf(index);
    return maker.input(turn, index, scale * cap);
  };
  const startsNoProcess = spec && problem.spec !== null && problem.generators.length === 0;
  const isCostly = (index: number): boolean => (placeOf(index).scale ?? 0) > AHEAD_SCALE;
  const make = startsNoProcess ? drawingAhead(spec, draw, isCostly) : draw;
  return {
    length: Infinity,
    at(index) {
      const { maker, turn, scale } = placeOf(index);
      return {
        origin: maker.origin(turn),
        scale,
        isLargestYet: isFirstRound(turn) && (scale ?? 0) > LARGE_SCALE,
        make: (cap = 1) => make(index, cap),
        largest: async () => maker.input(turn, index, 1),
      };
    },
  };
}

/** Null if it makes a promise that only a generator keeps. */
export function drawingSpec({ problem, spec, seed }: SearchSpace): NamedSpec | null {
  if (problem.onlyGenerated) return null;
  return spec && (problem.generators.length === 0 || drawn(spec, seed, 0, 0)) ? spec : null;
}

/** From the smallest up. */
export function storedInputs({ tests }: Problem): Candidate[] {
  return tests
    .toSorted((a, b) => a.input.size - b.input.size)
    .map(({ name, input }) => fixedInput(`the test ${name}`, () => readAll(input)));
}

export function fixedInput(origin: string, read: () => Buffer): Candidate {
  const make = async (): Promise<Buffer> => read();
  return { origin, isLargestYet: true, make, largest: make };
}

/** Null if the spec makes a promise that random draws do not keep, so that it can only validate. */
export function drawn(spec: NamedSpec, seed: number, index: number, scale: number): Buffer | null {
  try {
    return generateInput(spec, { seed, index, scale });
  } catch (error) {
    if (error instanceof UnsatisfiedSpec) return null;
    throw error;
  }
}

export function generatorSeed(seed: number, turn: number): number {
  return (((seed % SEEDS) * SEED_STRIDE + turn) % SEEDS) + 1;
}

function plainMaker(spec: NamedSpec, seed: number): Maker {
  const input: Maker["input"] = (_, index, scale) => searchInput(spec, { seed, index, scale });
  return { scale: scaleAt, input, origin: () => spec.path };
}

function hardMaker(spec: NamedSpec, seed: number): Maker {
  const largest = largestInputs(spec, seed);
  const { onlyNumbers } = factsOf(spec);
  return {
    scale: (turn) => (largestTurnAt(turn) === null ? hardScaleAt(turn, onlyNumbers) : 1),
    input(turn, index, scale) {
      const largestTurn = largestTurnAt(turn);
      return largestTurn === null ? hardInput(spec, { seed, index, scale }) : largest(largestTurn, scale);
    },
    origin: () => spec.path,
  };
}

function generatorMaker({ judge, spec, seed }: SearchSpace, generator: NamedSource): Maker {
  return {
    async input(turn) {
      const input = await runGenerator(judge, generator, generatorSeed(seed, turn));
      const tidied = spec && tidyInput(spec, input);
      if (!tidied || tidied.ok) return tidied?.text ?? input;
      throw new UsageError(
        `${generator.path}: given the seed ${generatorSeed(seed, turn)}, the generator printed an invalid input: ${tidied.message}. Fix the generator or the bounds in ${spec?.path}`,
      );
    },
    origin: (turn) => `${generator.path} with the seed ${generatorSeed(seed, turn)}`,
  };
}

/** A .ctd script often checks only the layout, and leaves a promise to another validator. */
function keepingValid({ judge, problem }: SearchSpace, spec: NamedSpec, maker: Maker): Maker {
  const validators = problem.validators.filter((each) => each.kind === "program" || each.path !== spec.path);
  const others = { ...problem, validators };
  const stored = storedInputs(problem);
  return {
    ...maker,
    async input(turn, index, scale) {
      let input: Buffer | undefined;
      for (let tries = 0; tries <= REDRAWS; tries++) {
        try {
          input = await maker.input(turn, index + tries * SEED_STRIDE, scale / 2 ** tries);
          if (await isValid(judge, others, input)) return input;
        } catch (error) {
          if (!(error instanceof UnsatisfiedSpec)) throw error;
        }
      }
      const instead = stored[turn % stored.length]?.make() ?? input;
      return instead ?? generateInput(spec, { seed: 0, index: 0, scale: 0 });
    },
  };
}
