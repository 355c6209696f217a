// Five tasks of github.com/jlink/shrinking-challenge, as stdin problems. `best` is the lowest mean number of
// evaluations that it reports for a library which always reaches the minimum.
const INT = [-(2 ** 31), 2 ** 31 - 1];

function list(input, fewest, bounds) {
  const n = input.int("n", fewest, 100);
  input.endLine();
  const values = input.ints("a", n, ...bounds(n));
  input.endLine();
  return values;
}

/** Each `read` is a spec that also returns whether the property is broken. */
export const CHALLENGES = {
  lengthlist: {
    best: 85,
    minima: ["1\n900\n"],
    read: (input) => list(input, 1, () => [0, 1000]).some((value) => value >= 900),
  },
  reverse: {
    best: 18,
    minima: ["2\n0 1\n"],
    read: (input) => list(input, 0, () => INT).some((value, i, all) => value !== all.at(-1 - i)),
  },
  coupling: {
    best: 140,
    minima: ["2\n1 0\n"],
    read: (input) =>
      list(input, 0, (n) => [0, Math.min(10, n - 1)]).some((j, i, all) => i !== j && all[j] === i),
  },
  deletion: {
    best: 133,
    minima: ["2\n0 0\n0\n"],
    read(input) {
      const values = list(input, 1, () => INT);
      const i = input.index("i", 0, Math.min(10, values.length - 1));
      return values.toSpliced(i, 1).includes(values[i]);
    },
  },
  distinct: {
    best: 24,
    minima: ["3\n0 1 -1\n", "3\n0 1 2\n"],
    read: (input) => new Set(list(input, 0, () => INT)).size >= 3,
  },
};
