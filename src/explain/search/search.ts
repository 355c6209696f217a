// The one search over inputs. Many may be tried at once, but the result is that of a plain loop.
import { CachedOutcomes } from "../../judge/cached-outcomes.js";
import type { Judge } from "../../judge/judge.js";
import type { Outcome, Rules, Test } from "../../judge/types.js";
import type { Source } from "../../program/source.js";

/** What a search goes through: an array, or a source that may have no end. */
export interface Numbered<Item> {
  length: number;
  at(index: number): Item | undefined;
}

/** What is left out has no limit. */
export interface Budget<Item> {
  /** Items that were not skipped. */
  runs?: number;
  ms?: number;
  /** Of the runs that passed. Unlike `ms`, it does not run out sooner on a busy machine. */
  cpuMs?: number;
  /** In a row. */
  skips?: number;
  /** So many are tried even when the time is over. Default: 1. */
  leastTries?: number;
  /** How many tries may be under way when this one starts. Default: 1. */
  lanes?(item: Item, index: number): number;
}

type Try = { kind: "passed" | "failed" | "unanswered"; outcome?: Outcome };
type Ending<Tried> = Exclude<Tried, { kind: "passed" }>;

interface Searched<Item, Tried> {
  /** Items that passed. */
  passed: number;
  /** Items that passed or were skipped; so also the number of the one that was found. */
  index: number;
  found: (Ending<Tried> & { item: Item }) | null;
  outOfTime: boolean;
}

/**
 * Tries items in order until one neither passes nor is skipped (null), or throws. It does not wait for later
 * tries: `isNeeded` tells those to give up.
 */
export async function search<Item, Tried extends Try>(
  items: Numbered<Item>,
  test: (item: Item, isNeeded: () => boolean) => Promise<Tried | null>,
  budget: Budget<Item> = {},
): Promise<Searched<Item, Tried>> {
  const { runs = Infinity, ms = Infinity, cpuMs = Infinity, skips = Infinity, leastTries = 1 } = budget;
  const deadline = performance.now() + ms;
  const isLate = (at: number): boolean => at >= leastTries && performance.now() >= deadline;
  const uncounted: { item: Item; trying: ReturnType<typeof test> }[] = [];
  let [index, passed, skipped, spentMs, running] = [0, 0, 0, 0, 0];
  // The lowest number so far at which the search will end.
  let last = Infinity;

  const startMore = (): void => {
    for (let at = index + uncounted.length; at < Math.min(last, items.length) && !isLate(at); at++) {
      const item = items.at(at) as Item;
      if (uncounted.length >= Math.min(runs - passed, skips)) return;
      if (running >= (budget.lanes?.(item, at) ?? 1)) return;
      running++;
      const trying = test(item, () => at <= last);
      uncounted.push({ item, trying });
      const settle = (ends: boolean): void => {
        running--;
        if (ends) last = Math.min(last, at);
        startMore();
      };
      trying.then(
        (tried) => settle(tried !== null && tried.kind !== "passed"),
        () => settle(true),
      );
    }
  };

  try {
    for (startMore(); uncounted[0]; startMore()) {
      // The oldest try is waited for also past the deadline, since it may be one that hangs.
      const { item, trying } = uncounted[0];
      const tried = await trying;
      if (tried && tried.kind !== "passed")
        return { passed, index, found: { ...(tried as Ending<Tried>), item }, outOfTime: false };
      uncounted.shift();
      index++;
      [passed, skipped] = tried ? [passed + 1, 0] : [passed, skipped + 1];
      spentMs += tried?.outcome?.cpuMs ?? tried?.outcome?.wallMs ?? 0;
      if (skipped >= skips || spentMs > cpuMs || (isLate(index) && last === Infinity)) break;
    }
    return { passed, index, found: null, outOfTime: index < items.length && passed < runs && isLate(index) };
  } finally {
    last = -1;
  }
}

/** A search through tests that have their answers, with outcomes from the cache where it has them. */
export async function searchTests(
  { judge, rules, source }: { judge: Judge; rules: Rules; source: Source },
  tests: Test[],
  isWanted: (outcome: Outcome, test: Test) => boolean | Promise<boolean>,
  budget?: Budget<Test>,
) {
  const outcomes = await CachedOutcomes.open(judge, rules, source);
  const tryTest = async (test: Test) => {
    const outcome = await outcomes.outcomeOn(test);
    return (await isWanted(outcome, test)) ? { kind: "failed" as const, outcome } : null;
  };
  return search(tests, tryTest, budget).finally(() => outcomes.save());
}

/** The items from `from` on. */
export function rest<Item>(items: Numbered<Item>, from: number): Numbered<Item> {
  return { length: items.length - from, at: (index) => items.at(from + index) };
}

export function joined<Item>(first: Item[], then: Numbered<Item>): Numbered<Item> {
  return { length: first.length + then.length, at: (index) => first[index] ?? then.at(index - first.length) };
}
