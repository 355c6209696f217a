// Searches for inputs on which a mutant (a slightly changed reference) gives a wrong answer.

import { reasonOf } from "../../check/reason.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { buildSubmission } from "../../judge/build.js";
import type { Judge } from "../../judge/judge.js";
import { answerWith, buildReference } from "../../judge/suite/reference.js";
import { suiteSeed } from "../../judge/suite/seed.js";
import type { TestMaker } from "../../judge/suite/test-maker.js";
import { newTestMaker } from "../../judge/suite/test-maker.js";
import type { Rules, Suite } from "../../judge/types.js";
import { checkInput, isValid, searchSpecOf } from "../../judge/validity/is-valid.js";
import type { Problem } from "../../problem/problem.js";
import type { NamedSource } from "../../program/source.js";
import { type Blob, type Hash, readAll } from "../../store/data.js";
import { searchInOrder } from "../search/search-in-order.js";
import { type Failure, hitLimit, type ProgramPair, tryAgainst } from "../search/try-input.js";
import { type ShrinkBudget, shrinkFailure } from "../shrink-failure.js";
import { canRead, inferShrinkSpec, ownShrinkSpec } from "../shrink-spec.js";
import type { Mutant } from "./mutants.js";
import { type NewInputs, newInputsOf, withIntegersSetTo } from "./new-inputs.js";

/** What one mutant may cost. CPU time, so that a busy machine finds the same. */
const SEARCH = { inputs: 240, cpuMs: 5000 };
const SHRINK: ShrinkBudget = { runs: 200, cpuMs: 3000, ms: 20_000, smallInputs: 24, reruns: 2 };
const SAMPLES = 12;
/** The numbers of the inputs into which constants are put. */
const BASES = [4, 16];
const MAX_BASE_BYTES = 10_000;
/** A larger input makes a poor test to keep. */
const MAX_INPUT_BYTES = 4 << 20;

interface Setup {
  judge: Judge;
  problem: Problem;
  rules: Rules;
  maker: TestMaker;
  answer: ProgramPair["answer"];
  spec: NamedSpec | null;
  samples: Buffer[];
  inputs: NewInputs;
  /** A spec or a validator really checks inputs here. */
  validates: boolean;
}

/** Finds inputs that tell mutants from the reference. The mutants share the inputs, and the reference's answers. */
export class MutantSearch {
  /** How many new inputs were valid and got an answer. */
  usable = 0;
  /** The first valid input on which the reference crashed. */
  referenceCrash: { input: Blob; reason: string } | null = null;
  private readonly found: Failure[] = [];
  private readonly drawn = new Map<number, Promise<Blob | null>>();
  private readonly answers = new Map<Hash, Promise<Blob | null>>();

  /** Null if the problem has no way to make valid inputs. */
  static async open(
    judge: Judge,
    problem: Problem,
    suite: Suite,
    reference: NamedSource,
  ): Promise<MutantSearch | null> {
    const { rules } = suite;
    const spec = await searchSpecOf(problem);
    const samples = suite.tests
      .filter(({ origin }) => origin !== "written")
      .sort((a, b) => a.input.size - b.input.size)
      .slice(0, SAMPLES)
      .map(({ input }) => readAll(input));
    const { checked: validates } = await checkInput(judge, problem, samples[0] ?? Buffer.alloc(0));
    if (!validates && problem.generators.length === 0) return null;
    // Not the suite's seed, whose inputs the mutants have passed.
    const inputs = await newInputsOf(judge, problem, spec, samples, suiteSeed(problem) + 2);
    if (!inputs) return null;
    const maker = await newTestMaker(problem);
    const program = await buildReference(judge, rules, reference, maker.given);
    const answer: Setup["answer"] = (input) => answerWith(judge, rules, program, maker.on(input));
    return new MutantSearch({ judge, problem, rules, maker, answer, spec, samples, inputs, validates });
  }

  private constructor(private readonly setup: Setup) {}

  /** A valid input on which the mutant fails every time. One found for an earlier mutant is preferred. */
  async failureOf(mutant: Mutant, deadline: number): Promise<Failure | "none" | "out of time"> {
    const { judge, rules, maker, answer } = this.setup;
    const build = await buildSubmission(judge, rules, mutant.source, maker.given);
    if (build.kind !== "built") return "none";
    const pair: ProgramPair = { judge, rules, maker, answer, program: build.program };
    for (const known of this.found) {
      const tried = await tryAgainst(pair, known.input, known.answer, true);
      if (tried.kind === "failed") return tried;
    }

    // Only a spec or a validator can tell whether an edited input is valid.
    const bases = this.setup.validates ? await Promise.all(BASES.map((at) => this.inputAt(at))) : [];
    const small = bases.flatMap((input) => (input && input.size < MAX_BASE_BYTES ? readAll(input) : []));
    const edited = withIntegersSetTo(small, mutant.constants);
    const until = SEARCH.inputs + edited.length;
    const seen = new Set<Hash>();
    let cpuMs = 0;
    const plan = { from: 0, until, concurrencyAt: () => judge.sandbox.jobs, deadline };
    const { index, found } = await searchInOrder(plan, async (at) => {
      if (cpuMs > SEARCH.cpuMs) return null;
      const text = edited[at];
      const input = text ? judge.store.put(text) : await this.inputAt(at - edited.length);
      const expected = input && seen.size < seen.add(input.hash).size && (await this.answerTo(input));
      if (!expected) return null;
      const tried = await tryAgainst(pair, readAll(input), expected);
      cpuMs += tried.outcome.cpuMs ?? tried.outcome.wallMs;
      return tried.kind === "failed" ? tried : null;
    });
    if (!found) return index < until ? "out of time" : "none";
    const failure = await this.shrunk(pair, found);
    if (failure) this.found.push(failure);
    return failure ?? "none";
  }

  private async shrunk(pair: ProgramPair, failure: Failure): Promise<Failure | null> {
    const { judge, problem, spec, samples } = this.setup;
    const target =
      spec && canRead(spec, failure.input)
        ? ownShrinkSpec(judge, problem, spec, suiteSeed(problem))
        : await inferShrinkSpec(judge, problem, failure.input, samples);
    // With nothing to validate a smaller input, the generator's own is kept.
    const usable = target.validates ? target : { ...target, spec: null, smallInputs: () => [] };
    const shrunk = await shrinkFailure(pair, usable, failure, SHRINK);
    return shrunk.flaky ? null : shrunk.failure;
  }

  /** Null if it is too large to keep. */
  private inputAt(index: number): Promise<Blob | null> {
    const { judge, inputs } = this.setup;
    const input =
      this.drawn.get(index) ??
      inputs(index).then((text) => (text.length > MAX_INPUT_BYTES ? null : judge.store.put(text)));
    this.drawn.set(index, input);
    return input;
  }

  /** Null if the input is invalid, or the reference fails on it. */
  private answerTo(input: Blob): Promise<Blob | null> {
    const answer = this.answers.get(input.hash) ?? this.runReference(input);
    this.answers.set(input.hash, answer);
    return answer;
  }

  private async runReference(input: Blob): Promise<Blob | null> {
    const { judge, problem } = this.setup;
    if (!(await isValid(judge, problem, input))) return null;
    const answer = await this.setup.answer(readAll(input));
    if (answer.kind === "failed") {
      if (!hitLimit(answer)) this.referenceCrash ??= { input, reason: reasonOf(answer) };
      return null;
    }
    this.usable++;
    return judge.store.put(answer.answer);
  }
}
