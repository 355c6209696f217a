// Names the tests that a `unit` or `run` entry turns out to hold, and shares the entry's points among them.

/** Each name after the entry's own, and with a number where it is not the first of its kind. */
export function distinctNames(names: readonly string[], prefix: string | undefined): string[] {
  const taken = new Map<string, number>();
  return names.map((name) => {
    const nth = (taken.get(name) ?? 0) + 1;
    taken.set(name, nth);
    return `${prefix === undefined ? "" : `${prefix}/`}${name}${nth > 1 ? ` (${nth})` : ""}`;
  });
}

/** In proportion to the weights; evenly if all are 0. */
export function sharesOf(points: number, weights: readonly number[]): number[] {
  const sum = weights.reduce((total, weight) => total + weight, 0);
  return weights.map((weight) => points * (sum > 0 ? weight / sum : 1 / weights.length));
}
