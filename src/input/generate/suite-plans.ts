// The sizes and styles of the tests in each generated group.
import { SPIKE_VARIANTS } from "./draw/patterns.js";
import { limitAtScale, type Plan } from "./draw/plan.js";
import type { Random } from "./draw/random.js";
import type { SpecFacts } from "./draw/spec-facts.js";
import { PLAIN, type Style, TREES } from "./draw/style.js";

export const GENERATED_GROUPS = ["small", "edge", "medium", "largest"] as const;
type GeneratedGroup = (typeof GENERATED_GROUPS)[number];

type Size = Plan["size"];

const MAX = Number.POSITIVE_INFINITY;
/** Above the minimum. With 8 items, even a factorial brute force finishes. */
const SMALL = 7;
const SMALL_VALUE_BITS = 4;
/** Sizes beyond these get no tests of their own. */
const SIZES_ALONE = 4;

const exactly =
  (above: number): Size =>
  () =>
    above;
const between =
  (low: number, high: number): Size =>
  (_, random) =>
    random.between(low, high);
const scaled =
  (scale: number): Size =>
  ({ span }, random) => {
    const limit = limitAtScale(span, scale);
    return random.between(Math.floor((limit * 3) / 4), limit);
  };
/** Long enough for a pattern to show, and for an exponential program to be seen as one. */
const modest = between(64, 96);

/** A subrange or a pattern does the most work at half the length of what it slides over. */
function halved(size: Size): Size {
  return (field, random) =>
    field.dependent ? Math.min(size(field, random), Math.ceil(field.span / 2)) : size(field, random);
}

const LEAST = { subrange: "min", positions: "min", choices: "min" } as const;
const GREATEST = { subrange: "max", positions: "max", choices: "max" } as const;

/** A group's tests, those that matter most first: a lower count keeps the first. */
export function standardPlans(group: GeneratedGroup, facts: SpecFacts): Plan[] {
  switch (group) {
    case "small":
      return smallPlans(facts);
    case "edge":
      return [...boundPlans(), ...patternPlans(), ...lonePlans(facts)];
    case "medium":
      return [
        plan(exactly(2), scaled(0.8), PLAIN),
        plan(between(8, 16), scaled(0.55), {}),
        plan(between(2, 6), scaled(0.7), { subrange: "small", pattern: "random", graph: "disconnected" }),
        plan(between(2, 6), scaled(0.7), { subrange: "landmark", graph: "dense" }),
        plan(between(0, 3), scaled(0.9), { echo: true }),
      ];
    case "largest":
      return largestPlans();
  }
}

/** For a group that is asked for more tests than it has plans. */
export function extraPlan(group: GeneratedGroup, facts: SpecFacts, random: Random): Plan {
  switch (group) {
    case "small":
      return small(facts, plan(between(0, SMALL), between(0, SMALL), {}));
    case "edge":
      return random.pick(patternPlans());
    case "medium":
      return plan(between(0, 6), scaled(0.5 + 0.4 * random.fraction()), {});
    case "largest":
      return plan(between(0, 2), exactly(MAX), {});
  }
}

function plan(outer: Size, inner: Size, style: Partial<Style> | Plan["style"]): Plan {
  return {
    size: (field, random) => (field.outer ? outer : inner)(field, random),
    style: typeof style === "function" ? style : () => style,
  };
}

function small(facts: SpecFacts, base: Plan): Plan {
  return facts.onlyNumbers ? { ...base, valueBits: SMALL_VALUE_BITS } : base;
}

function smallPlans(facts: SpecFacts): Plan[] {
  const cases = exactly(SMALL);
  return [
    plan(exactly(0), between(2, 4), { ...PLAIN, subrange: "small" }),
    plan(cases, between(3, SMALL), PLAIN),
    plan(cases, between(1, 4), { ...PLAIN, subrange: "tiny" }),
    plan(cases, between(3, SMALL), { ...PLAIN, subrange: "small" }),
    plan(cases, between(1, SMALL), { ...PLAIN, subrange: "negative" }),
    plan(cases, between(0, SMALL), {}),
    plan(between(1, SMALL), halved(exactly(SMALL)), { subrange: "small", pattern: "equal", echo: true }),
    plan(cases, exactly(SMALL), { pattern: "random" }),
  ].map((base) => small(facts, base));
}

function boundPlans(): Plan[] {
  const largeThenSmall: Size = ({ turn }, random) => (turn % 3 === 0 ? MAX : random.between(0, 4));
  return [
    plan(exactly(0), exactly(0), LEAST),
    plan(exactly(0), exactly(0), GREATEST),
    plan(exactly(MAX), between(0, 5), {}),
    plan(exactly(2), largeThenSmall, PLAIN),
  ];
}

/** Where the spec has several cases, each test goes through several forms of its pattern. */
function patternPlans(): Plan[] {
  const spike = { subrange: "full", pattern: "spike" } as const;
  const spikes = (first: number): Plan =>
    plan(exactly(SPIKE_VARIANTS - 1), modest, (turn) => ({ ...spike, variant: first + turn }));
  const opposed: Plan["style"] = (turn, field) => ({ subrange: (turn + field) % 2 === 0 ? "min" : "max" });
  const styles: (Partial<Style> | Plan["style"])[] = [
    { subrange: "zero" },
    { subrange: "one" },
    { subrange: "minusOne" },
    LEAST,
    GREATEST,
    opposed,
    { subrange: "full", pattern: "few", positions: "ends" },
    { subrange: "negative", pattern: "random", positions: "narrow" },
    { subrange: "full", pattern: "ascending" },
    { subrange: "full", pattern: "descending" },
    { subrange: "full", pattern: "alternating" },
    { subrange: "tiny", pattern: "palindrome" },
  ];
  const shaped = styles.map((style, i) =>
    plan(exactly(3), modest, (turn, field) => ({
      tree: TREES[(i + turn) % TREES.length] as Style["tree"],
      ...(typeof style === "function" ? style(turn, field) : style),
    })),
  );
  return [spikes(1), ...shaped, spikes(SPIKE_VARIANTS + 3)];
}

/** Where there are several sizes, each at either bound while the others are not. */
function lonePlans({ sizes }: SpecFacts): Plan[] {
  const inner = [...sizes].filter(([, outer]) => !outer).map(([name]) => name);
  if (inner.length < 2) return [];
  const alone = (name: string, above: number, others: Size): Plan =>
    plan(exactly(0), (field, random) => (field.name === name ? above : others(field, random)), PLAIN);
  return inner
    .slice(0, SIZES_ALONE)
    .flatMap((name) => [alone(name, MAX, modest), alone(name, 0, exactly(MAX))]);
}

/** Only the first two have every case as well, since each of those costs a program the most. */
function largestPlans(): Plan[] {
  const every = exactly(MAX);
  const halves = halved(every);
  const one = exactly(0);
  const long = { subrange: "full", positions: "wide", choices: "any" } as const;
  const path = { ...long, tree: "path", graph: "backbone" } as const;
  return [
    plan(every, every, { ...PLAIN, tree: "random", graph: "random", shuffled: true }),
    plan(every, every, { ...path, subrange: "max", shuffled: false }),
    plan(one, halves, { ...long, subrange: "min", tree: "star", graph: "backbone", shuffled: false }),
    plan(one, every, { ...path, pattern: "ascending", shuffled: true }),
    plan(one, every, { ...PLAIN, pattern: "descending", tree: "caterpillar", graph: "dense" }),
    plan(one, halves, {
      ...long,
      subrange: "tiny",
      pattern: "periodic",
      tree: "broom",
      graph: "disconnected",
    }),
    plan(one, every, { ...long, pattern: "spike", variant: 3, tree: "star", shuffled: true }),
  ];
}
