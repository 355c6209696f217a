// The inputs of a search that starts again after each failure. None is made twice, nor tried again once it has passed.
import { cached } from "../../cached.js";
import { type Candidate, fixedInput } from "../../explain/search/inputs.js";

const LARGEST_KEPT = 4;
const PASSED = { kind: "passed" } as const;

export class SharedInputs {
  /** By number: the input, or null once it has passed. */
  private made = new Map<number, Promise<Buffer> | null>();
  private answered: { input: Buffer; origin: string }[] = [];
  private tooManyBytes = Infinity;

  /** Of those that the reference has answered, the largest first. */
  get largest(): Candidate[] {
    return this.answered.map(({ input, origin }) => fixedInput(origin, () => input));
  }

  /** From now on, inputs are made anew, and those of this size or more are skipped. */
  keepBelow(bytes: number): void {
    [this.tooManyBytes, this.made] = [bytes, new Map()];
  }

  /** Null if the input is skipped. */
  async tryOnce<Tried extends { kind: string }>(
    at: number,
    { make, origin }: Pick<Candidate, "make" | "origin">,
    test: (input: Buffer) => Promise<Tried | null>,
  ): Promise<Tried | typeof PASSED | null> {
    const { made } = this;
    const input = await cached(made, at, () => make());
    if (!input) return PASSED;
    if (input.length >= this.tooManyBytes) made.delete(at);
    const tried = made.has(at) ? await test(input) : null;
    if (tried?.kind === "passed") made.set(at, null);
    if (tried && tried.kind !== "unanswered")
      this.answered = [...this.answered, { input, origin }]
        .sort((a, b) => b.input.length - a.input.length)
        .slice(0, LARGEST_KEPT);
    return tried;
  }
}
