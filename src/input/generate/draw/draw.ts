// Generates one random input from a spec, and retries when the spec rejects it.
import { UsageError } from "../../../errors.js";
import { validateInput } from "../../parse/validate.js";
import type { NamedSpec } from "../../spec/input.js";
import { Printer } from "../../spec/printer.js";
import { runSpec } from "../../spec/run.js";
import { Rejection, TooLarge } from "../../spec/source.js";
import { specError } from "../../spec/spec-error.js";
import { DrawSource } from "./draw-source.js";
import { type Plan, planAtScale } from "./plan.js";
import type { Random } from "./random.js";
import { factsOf, type SpecFacts } from "./spec-facts.js";
import { PLAIN } from "./style.js";

export type Drawn = { ok: true; input: Buffer } | { ok: false; reason: string };

type Attempt =
  { kind: "input"; input: Buffer } | { kind: "rejected" | "too-large"; reason: string; source: DrawSource };

/** No draw met the spec's requirements. A problem with a `gen` program can do without draws. */
export class UnsatisfiedSpec extends UsageError {
  constructor({ path }: NamedSpec, reason: string) {
    super(
      `${path}: no random input meets the spec (${reason}); loosen that requirement, ` +
        "turn it into bounds, or add a gen program that keeps the promise",
    );
  }
}

/** Sizes this near their minimum are not cut further. */
const SMALL_SIZE = 6;

/**
 * An input as near to the plan as the spec allows: each rejection loosens the values, then cuts the sizes.
 * `onTooLarge` is called if only the size limit stands in the plan's way.
 */
export function drawInput(
  spec: NamedSpec,
  plan: Plan,
  random: Random,
  attempts: number,
  onTooLarge?: () => void,
): Drawn {
  const facts = factsOf(spec);
  const caps = new Map<string, number>();
  const failures = new Set<Attempt["kind"]>();
  let reason = "";
  for (let tried = 0; tried < attempts; tried++) {
    const asked = tried === 0 ? plan : loosened(plan, caps, tried);
    const attempt = attemptDraw(spec, asked, random, tried % 4 !== 3);
    if (attempt.kind === "input") {
      if (failures.has("too-large") && !failures.has("rejected")) onTooLarge?.();
      return { ok: true, input: attempt.input };
    }
    // With a `require`, the part that was not reached might have ruled this size out.
    if (attempt.kind === "too-large" && !facts.hasRequire) onTooLarge?.();
    failures.add(attempt.kind);
    reason = attempt.reason;
    if (attempt.kind === "too-large" || tried >= 3) cutSizes(caps, facts, attempt.source, random);
  }
  return { ok: false, reason };
}

/** Null if the spec rejects the draw. */
export function drawOnce(spec: NamedSpec, scale: number, random: Random): Buffer | null {
  const attempt = attemptDraw(spec, planAtScale(factsOf(spec), scale, random), random, false);
  return attempt.kind === "input" ? attempt.input : null;
}

function attemptDraw(spec: NamedSpec, plan: Plan, random: Random, mayRedraw: boolean): Attempt {
  const printer = new Printer();
  const source = new DrawSource(factsOf(spec), plan, random, printer, mayRedraw);
  try {
    runSpec(spec.run, source, { printer });
  } catch (error) {
    if (error instanceof TooLarge) return { kind: "too-large", reason: "every input is too large", source };
    if (error instanceof Rejection) return { kind: "rejected", reason: error.message, source };
    if (!source.redrew) throw specError(spec, error);
    return { kind: "rejected", reason: specError(spec, error).message, source };
  }
  const input = printer.text();
  const check = source.redrew ? validateInput(spec, input) : null;
  return check && !check.ok ? { kind: "rejected", reason: check.message, source } : { kind: "input", input };
}

function loosened(plan: Plan, caps: ReadonlyMap<string, number>, tried: number): Plan {
  const jitter = Math.min(tried, 3 + Math.floor(tried / 32));
  return {
    size(field, random) {
      const cap = caps.get(field.name);
      const wanted = Math.min(plan.size(field, random), field.span, cap ?? field.span);
      if (field.outer) return tried < 8 || cap !== undefined ? wanted : random.between(0, wanted);
      // A requirement may want a size to be even, say, or above what a tiny plan gives.
      if (wanted <= SMALL_SIZE) return random.between(0, wanted + jitter);
      return tried === 1 || random.oneIn(2) ? wanted : wanted - random.between(0, Math.min(jitter, 3));
    },
    style: (turn, field) => [PLAIN, {}, plan.style(turn, field)][(tried - 1) % 3] ?? {},
    ...(tried < 32 && plan.valueBits !== undefined && { valueBits: plan.valueBits }),
  };
}

/** Fewer cases first, so that one case may keep its full size; then the largest size is halved. */
function cutSizes(caps: Map<string, number>, facts: SpecFacts, source: DrawSource, random: Random): void {
  const drawn = [...source.sizes].sort(([, a], [, b]) => b - a);
  const outer = drawn.find(([name, above]) => facts.sizes.get(name) && above > 0);
  if (outer && (outer[1] > SMALL_SIZE || (drawn[0]?.[1] ?? 0) > SMALL_SIZE)) {
    const [name, above] = outer;
    const fitted = source.reached === null ? Math.floor(above / 4) : source.reached - 1;
    caps.set(name, Math.max(0, Math.min(fitted, Math.floor(above / 2))));
    return;
  }
  const [name, above] = drawn[0] ?? ["", 0];
  if (above > SMALL_SIZE) caps.set(name, Math.floor((above * random.between(45, 55)) / 100));
}
