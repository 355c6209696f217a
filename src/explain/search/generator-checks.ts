// Samples a generator's inputs, and notices one that repeats itself or ignores its seed.
import { mapConcurrently } from "../../judge/concurrency.js";
import { runGenerator } from "../../judge/problem-programs.js";
import type { NamedSource } from "../../program/source.js";
import { hashData } from "../../store/data.js";
import { generatorSeed, type SearchSpace } from "./inputs.js";

const TRIED_SEEDS = 8;
const SAMPLE_BYTES = 16 << 20;

/** What is wrong with a generator that runs well: it repeats itself, or does not go by its seed. */
export async function generatorFault(space: SearchSpace, generator: NamedSource): Promise<string | null> {
  const [first, again, second] = (await printed(space, generator, [0, 0, 1])).map(hashData);
  const remedy = "it should seed its random numbers from its first argument";
  if (first !== again) {
    return `${generator.path}: the generator ignores its seed, so this search cannot be repeated; ${remedy}`;
  }
  if (first !== second) return null;
  const others = await printed(space, generator, [...Array(TRIED_SEEDS + 2).keys()].slice(2));
  return new Set([first, ...others.map(hashData)]).size > 2
    ? null
    : `${generator.path}: the generator keeps printing the same input, whatever the seed; ${remedy}`;
}

/** Up to `count` of each generator's inputs, to learn what it prints. */
export async function sampleGenerators(space: SearchSpace, count: number): Promise<Buffer[]> {
  const samples: Buffer[] = [];
  for (const generator of space.problem.generators) {
    const [first = Buffer.alloc(0)] = await printed(space, generator, [0]);
    const turns = Array(Math.min(count, 1 + Math.floor(SAMPLE_BYTES / (first.length + 1)))).keys();
    samples.push(first, ...(await printed(space, generator, [...turns].slice(1))));
  }
  return samples;
}

function printed({ judge, seed }: SearchSpace, generator: NamedSource, turns: number[]): Promise<Buffer[]> {
  return mapConcurrently(judge, turns, (turn) => runGenerator(judge, generator, generatorSeed(seed, turn)));
}
