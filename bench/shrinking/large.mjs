// Failing inputs of 100,000 values, in which the failure hangs on a few values far apart.

/** A fixed stream of whole numbers from 1 to `max`. */
function draws() {
  let state = 1;
  return (max) => {
    state = (state * 48271) % 2147483647;
    return 1 + (state % max);
  };
}

const lines = (rows) => Buffer.from(`${rows.map((row) => row.join(" ")).join("\n")}\n`);

/** Each `read` is a spec that also returns whether the program fails; `start(n)` has n values, or a few more. */
export const LARGE = {
  "an array with queries": {
    minimum: "2 1\n999999 1000000\n1 2\n",
    read(input) {
      const n = input.int("n", 1, 100_000);
      const q = input.int("q", 1, 100_000);
      input.endLine();
      const a = input.ints("a", n, 1, 1_000_000);
      input.endLine();
      const [first, second] = [a.indexOf(999_999), a.indexOf(1_000_000)];
      const covers = input.repeat(q, () => {
        const l = input.index("l", 1, n);
        const r = input.index("r", l, n);
        input.endLine();
        return l <= first + 1 && first < second && second < r;
      });
      return covers.includes(true);
    },
    start(values) {
      const [n, draw] = [values / 2, draws()];
      const a = Array.from({ length: n }, () => draw(900_000));
      a[Math.floor(n * 0.31)] = 999_999;
      a[Math.floor(n * 0.77)] = 1_000_000;
      const queries = Array.from({ length: n / 2 }, () => draw(n / 2)).map((l) => [l, l + draw(n / 5)]);
      queries[Math.floor(n * 0.29)] = [n / 10, n - n / 10];
      return lines([[n, queries.length], a, ...queries]);
    },
  },
  "a tree": {
    minimum: "4\n1 2 1\n1 3 999999\n1 4 1000000\n",
    read(input) {
      const n = input.int("n", 1, 100_000);
      input.endLine();
      const weights = [];
      const edges = input.tree("edges", n, { rest: () => weights.push(input.int("w", 1, 1_000_000)) });
      const [a, b] = [edges[weights.indexOf(999_999)], edges[weights.indexOf(1_000_000)]];
      const shared = a?.find((end) => b?.includes(end));
      return shared !== undefined && edges.filter((edge) => edge.includes(shared)).length >= 3;
    },
    start(values) {
      const [n, draw] = [Math.ceil(values / 3) + 1, draws()];
      const label = (vertex) => 1 + ((vertex * 7919) % n);
      const hub = Math.floor(n / 7);
      const edges = Array.from({ length: n - 1 }, (_, i) => [draw(i + 1), i + 2, draw(900_000)]);
      for (const [share, weight] of [
        [0.4, 999_999],
        [0.9, 1_000_000],
      ]) {
        const i = Math.floor(n * share);
        edges[i] = [hub, i + 2, weight];
      }
      return lines([[n], ...edges.map(([u, v, w]) => [label(u), label(v), w])]);
    },
  },
  "a connected graph": {
    minimum: "3 3\n1 2 1\n1 3 999999\n2 3 1000000\n",
    read(input) {
      const n = input.int("n", 1, 100_000);
      const m = input.int("m", n - 1, Math.min(100_000, (n * (n - 1)) / 2));
      input.endLine();
      const weights = [];
      const rest = () => weights.push(input.int("w", 1, 1_000_000));
      const edges = input.graph("edges", n, m, { connected: true, rest });
      const ends = [999_999, 1_000_000].flatMap((weight) => edges[weights.indexOf(weight)] ?? []);
      const [u, v] = ends.filter((end) => ends.indexOf(end) === ends.lastIndexOf(end));
      return (
        ends.length === 4 &&
        new Set(ends).size === 3 &&
        edges.some((edge) => edge.includes(u) && edge.includes(v))
      );
    },
    start(values) {
      const [m, draw] = [Math.ceil(values / 3), draws()];
      const n = Math.floor(m / 2);
      const [a, b, c] = [0.2, 0.55, 0.8].map((share) => Math.floor(n * share));
      const edges = new Map();
      const add = (u, v, w = draw(900_000)) =>
        u !== v && edges.set(Math.min(u, v) * (n + 1) + Math.max(u, v), [u, v, w]);
      for (let v = 2; v <= n; v++) {
        add(draw(v - 1), v);
        if (v === a) add(a, b, 999_999);
      }
      add(b, c, 1_000_000);
      while (edges.size < m - 1) add(draw(n), draw(n));
      add(a, c);
      return lines([[n, edges.size], ...edges.values()]);
    },
  },
};
