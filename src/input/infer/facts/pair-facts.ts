// What a problem may promise about two fields together: k <= n, l <= r, edges without repeats.
import { Components, joinsAmong } from "../../graph/components.js";
import { hasCycle } from "../../graph/edge-rules.js";
import type { Edge } from "../../spec/input.js";
import type { Facts, FieldValues } from "./list-facts.js";

/** It is called for both orders of the two. `singles` are the single values in scope, such as n. */
export function pairFacts(a: FieldValues, b: FieldValues, singles: FieldValues[], facts: Facts): void {
  const { same } = facts;
  if (a.values.length === 0 || b.values.length === 0) return;
  if (a.first.call === "string" || b.first.call === "string") {
    const lengthOf = ({ isText, values, max }: FieldValues): number => (isText ? values.length : max);
    same("no longer", () => lengthOf(a) <= lengthOf(b));
    same("shorter", () => lengthOf(a) < lengthOf(b));
    return;
  }
  if (a.isText || b.isText) return;
  same("all at most", () => a.max <= b.min);
  same("all below", () => a.max < b.min);
  same("largest at most", () => a.max <= b.max);
  same("sum at most", () => a.sum <= b.sum);
  const inB = (): Set<number> => new Set(b.values);
  same("all among", () => a.values.every(Set.prototype.has, inB()));
  same("none among", () => !a.values.some(Set.prototype.has, inB()));
  if (a.isSingle && !b.isSingle) same("sum of two", () => isSumOfTwo(a.max, b.values));
  if (a.isSingle && b.isSingle) same("at most half", () => 2 * a.max <= b.max);
  if (a.block !== b.block) return;
  if (a.values.length === b.values.length && a.rows[0] === b.rows[0]) rowFacts(a, b, singles, facts);
  else if (a.block && a.rows[0] !== b.rows[0]) {
    same("added before", () => comesAfter(a, b, 0));
    same("added and not yet removed", () => comesAfter(a, b, 1));
  }
}

function rowFacts(a: FieldValues, b: FieldValues, singles: FieldValues[], { same, among }: Facts): void {
  const pairs = (): Edge[] => a.values.map((value, i) => [value, b.values[i] ?? 0]);
  const all = (name: string, holds: (u: number, v: number, i: number) => boolean): void =>
    same(name, () => a.values.every((value, i) => holds(value, b.values[i] ?? 0, i)));
  all("at most", (u, v) => u <= v);
  all("differs", (u, v) => u !== v);
  all("divides", (u, v) => v % u === 0);
  all("coprime", (u, v) => gcd(u, v) === 1);
  for (const { name, max } of singles) {
    all(`sum within ${name}`, (u, v) => u + v <= max);
    all(`end within ${name}`, (u, v) => u + v - 1 <= max);
    all(`product covers ${name}`, (u, v) => u * v >= max);
    if (a.isSingle) all(`pairs cover ${name}`, (u, v) => (u * (v - 1)) / 2 >= max);
    else same(`touches ${name}`, () => new Set([...a.values, ...b.values]).size === max);
  }
  if (a.isSingle) return;

  all("ends before the next", (_, v, i) => v <= (a.values[i + 1] ?? v));
  all("does not touch the next", (_, v, i) => v !== a.values[i + 1]);
  const isDistinct = (keys: string[]): boolean => new Set(keys).size === keys.length;
  same("distinct pairs", () => isDistinct(pairs().map(String)));
  same("distinct edges", () => isDistinct(pairs().map(([u, v]) => `${Math.min(u, v)} ${Math.max(u, v)}`)));
  among("convex", 1, () => (a.values.length < 3 ? [] : turnsOf(pairs())));
  if (a.first.call !== "index" || b.first.call !== "index") return;

  same("connected", () => joinsAmong(pairs()) === new Set([...a.values, ...b.values]).size - 1);
  same("forest", () => joinsAmong(pairs()) === a.values.length);
  same("no directed cycle", () => !hasCycle(pairs()));
  same("bipartite", () => {
    const sides = new Components();
    for (const [u, v] of pairs()) for (const side of [0, 1]) sides.join(2 * u + side, 2 * v + 1 - side);
    return a.values.every((u) => sides.find(2 * u) !== sides.find(2 * u + 1));
  });
}

/** Whether each value of `a` stands in an earlier row of `b`. With `uses` 1, each of those serves once. */
function comesAfter(a: FieldValues, b: FieldValues, uses: 0 | 1): boolean {
  const added = new Map<number, number>();
  const change = (value: number, by: number): number => {
    const before = added.get(value) ?? 0;
    added.set(value, before + by);
    return before;
  };
  let next = 0;
  return a.values.every((value, i) => {
    while (next < b.rows.length && (b.rows[next] ?? 0) < (a.rows[i] ?? 0)) change(b.values[next++] ?? 0, 1);
    return change(value, -uses) > 0;
  });
}

function isSumOfTwo(target: number, values: number[]): boolean {
  const earlier = new Set<number>();
  return values.some((value) => earlier.has(target - value) || !earlier.add(value));
}

/** Left or right, at each corner of a polygon. */
function turnsOf(points: Edge[]): number[] {
  return points.map(([x, y], i) => {
    const [[px, py], [qx, qy]] = [points.at(i - 2), points.at(i - 1)] as [Edge, Edge];
    return Math.sign((qx - px) * (y - qy) - (qy - py) * (x - qx));
  });
}

function gcd(a: number, b: number): number {
  return b === 0 || !Number.isFinite(a + b) ? Math.abs(a) : gcd(b, a % b);
}
