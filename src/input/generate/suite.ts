// Generates the inputs of a whole suite from a spec and a seed.
import { UsageError } from "../../errors.js";
import { hashData } from "../../store/data.js";
import { guarded } from "../spec/guard.js";
import type { NamedSpec } from "../spec/input.js";
import { MAX_INPUT_MIB } from "../spec/source.js";
import { drawInput, UnsatisfiedSpec } from "./draw/draw.js";
import { Random } from "./draw/random.js";
import { factsOf } from "./draw/spec-facts.js";
import { extraPlan, GENERATED_GROUPS, standardPlans } from "./suite-plans.js";

export interface GeneratedTest {
  name: string;
  group: string;
  input: Buffer;
}

const ATTEMPTS = 1000;
/** A spec with few possible inputs may have fewer than were asked for. */
const MISSES_IN_A_ROW = 20;

/**
 * The tests of a spec, the same for one seed on any machine, with no input twice. `counts` overrides how many
 * a group has. UnsatisfiedSpec if not one could be drawn.
 */
export function* generateSuite(
  spec: NamedSpec,
  seed: number,
  counts: Readonly<Record<string, number | undefined>>,
): Iterable<GeneratedTest> {
  const facts = factsOf(spec);
  const seen = new Set<string>();
  let unmet: string | null = null;
  for (const [groupNumber, group] of GENERATED_GROUPS.entries()) {
    const plans = standardPlans(group, facts);
    const count = counts[group];
    const digits = Math.max(2, String(count ?? 0).length);
    let made = 0;
    for (let i = 0, misses = 0; count === undefined ? i < plans.length : made < count; i++) {
      if (misses++ >= MISSES_IN_A_ROW && i >= plans.length) break;
      const drawn = guarded(spec.guard, () => {
        const random = new Random(seed, groupNumber, i);
        const plan = plans[i] ?? extraPlan(group, facts, random);
        return drawInput(spec, plan, random, ATTEMPTS, () => refuseSize(spec));
      });
      if (!drawn.ok) {
        unmet = drawn.reason;
        continue;
      }
      const hash = hashData(drawn.input);
      if (seen.has(hash)) continue;
      seen.add(hash);
      misses = 0;
      yield { name: `${group}/${String(++made).padStart(digits, "0")}`, group, input: drawn.input };
    }
  }
  if (seen.size === 0 && unmet !== null) throw new UnsatisfiedSpec(spec, unmet);
}

function refuseSize({ path }: NamedSpec): never {
  throw new UsageError(
    `${path}: its bounds allow an input of over ${MAX_INPUT_MIB} MiB, the limit for one test; lower them, ` +
      "or bound the sum or product of the sizes as docs/input-spec.md shows",
  );
}
