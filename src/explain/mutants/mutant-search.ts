// Searches for inputs on which a mutant (a slightly changed reference) gives a wrong answer.
import { reasonOf } from "../../check/reason.js";
import { isValid } from "../../judge/validity/is-valid.js";
import { type Blob, type Hash, readAll } from "../../store/data.js";
import { type ExplainContext, validShrinkSpec } from "../context.js";
import { search } from "../search/search.js";
import { type FailingInput, hitLimit, type ProgramPair, tryAgainst } from "../search/try-input.js";
import { type ShrinkBudget, shrinkFailure } from "../shrink-failure.js";
import type { Mutant } from "./mutants.js";
import { type NewInputs, withIntegersSetTo } from "./new-inputs.js";

/** What one mutant may cost. */
const SEARCH = { inputs: 240, cpuMs: 5000 };
const SHRINK: ShrinkBudget = { runs: 200, cpuMs: 3000, ms: 20_000, smallInputs: 24, reruns: 2 };
/** The numbers of the inputs into which constants are put. */
const BASES = [4, 16];
const MAX_BASE_BYTES = 10_000;
/** A larger input makes a poor test to keep. */
const MAX_INPUT_BYTES = 4 << 20;

/** Finds inputs that tell mutants from the reference. The mutants share the inputs, and the reference's answers. */
export class MutantSearch {
  /** How many new inputs were valid and got an answer. */
  usable = 0;
  /** The first valid input on which the reference crashed. */
  referenceCrash: { input: Blob; reason: string } | null = null;
  private readonly found: FailingInput[] = [];
  private readonly drawn: Promise<Blob | null>[] = [];
  private readonly answers = new Map<Hash, Promise<Blob | null>>();

  constructor(
    private readonly context: ExplainContext,
    private readonly inputs: NewInputs,
  ) {}

  /** A valid input on which the mutant fails every time. One found for an earlier mutant is preferred. */
  async failureOf({ source, constants }: Mutant, ms: number): Promise<FailingInput | "none" | "out of time"> {
    const { judge, pairFor } = this.context;
    const pair = await pairFor(source);
    const again = await search(this.found, ({ input, answer }) => tryAgainst(pair, input, answer, true));
    if (again.found) return again.found;

    // Only a spec or a validator can tell whether an edited input is valid.
    const bases = this.inputs.validates ? await Promise.all(BASES.map((at) => this.inputAt(at))) : [];
    const small = bases.flatMap((input) => (input && input.size < MAX_BASE_BYTES ? readAll(input) : []));
    const seen = new Set<Hash>();
    const { found, outOfTime } = await search(
      [...withIntegersSetTo(small, constants), ...Array(SEARCH.inputs).keys()],
      async (item) => {
        const input = typeof item === "number" ? await this.inputAt(item) : judge.store.put(item);
        if (!input || seen.size === seen.add(input.hash).size) return null;
        const answer = this.answers.get(input.hash) ?? this.answerTo(pair, input);
        this.answers.set(input.hash, answer);
        const expected = await answer;
        return expected && tryAgainst(pair, readAll(input), expected);
      },
      { ms, cpuMs: SEARCH.cpuMs, lanes: () => judge.sandbox.jobs },
    );
    if (!found) return outOfTime ? "out of time" : "none";
    const target = await validShrinkSpec(this.context, found.input);
    const { failure, flaky } = await shrinkFailure(pair, target, found, SHRINK);
    if (!flaky) this.found.push(failure);
    return flaky ? "none" : failure;
  }

  /** Null if it is too large to keep. */
  private inputAt(index: number): Promise<Blob | null> {
    const kept = (text: Buffer) =>
      text.length > MAX_INPUT_BYTES ? null : this.context.judge.store.put(text);
    this.drawn[index] ??= this.inputs.input(index).then(kept);
    return this.drawn[index];
  }

  /** Null if the input is invalid, or the reference fails on it. */
  private async answerTo(pair: ProgramPair, input: Blob): Promise<Blob | null> {
    const { judge, problem } = this.context;
    if (!(await isValid(judge, problem, input))) return null;
    const answer = await pair.answer(readAll(input));
    if (answer.kind === "failed") {
      if (!hitLimit(answer)) this.referenceCrash ??= { input, reason: reasonOf(answer) };
      return null;
    }
    this.usable++;
    return judge.store.put(answer.answer);
  }
}
