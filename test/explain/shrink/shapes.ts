// Problems of many shapes, each with a bug and the simplest input that shows it. `read` is a spec that also
// returns whether the bug shows. With `valuesVary`, several inputs of the least size are local minima.
const ABC = "abcdefghijklmnopqrstuvwxyz";
const sum = (values) => values.reduce((a, b) => a + b, 0);

function size(input, name = "n", min = 1, max = 200) {
  const value = input.int(name, min, max);
  input.endLine();
  return value;
}

function line(input, value) {
  input.endLine();
  return value;
}

function degrees(edges) {
  const counts = new Map();
  for (const end of edges.flat()) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts.values()];
}

function depths(edges, root = 1) {
  const depth = new Map([[root, 0]]);
  for (const [at, d] of depth) {
    for (const [u, v] of edges)
      if ((u === at || v === at) && !depth.has(u + v - at)) depth.set(u + v - at, d + 1);
  }
  return depth;
}

export const SHAPES = {
  "a product past 2^63": {
    valuesVary: true,
    minimum: "10 922337203685477581\n",
    read: (input) => input.bigint("a", 1n, 10n ** 18n) * input.bigint("b", 1n, 10n ** 18n) >= 2n ** 63n,
  },
  "two numbers that differ by one": {
    minimum: "10 9\n",
    read(input) {
      const [a, b] = [input.int("a", 1, 1000), input.int("b", 1, 1000)];
      return a >= 10 && Math.abs(a - b) === 1;
    },
  },
  "a multiple of seven": {
    minimum: "7\n",
    read: (input) => input.int("a", 1, 1e9) % 7 === 0,
  },
  "a sorted array with a repeat": {
    minimum: "3\n0 1 1\n",
    read(input) {
      const a = input.ints("a", size(input), 0, 1e9, { sorted: true });
      return a.some((value, i) => value === a[i + 1] && value > a[0]);
    },
  },
  "distinct values with a peak": {
    minimum: "3\n1 3 2\n",
    read(input) {
      const a = input.ints("a", size(input), 1, 1e9, { distinct: true });
      return a.some((value, i) => value > a[i - 1] && value > a[i + 1]);
    },
  },
  "parallel arrays": {
    minimum: "2\n1 2\n2 1\n",
    read(input) {
      const n = size(input);
      const [w, v] = ["w", "v"].map((name) => line(input, input.ints(name, n, 1, 1000)));
      return w.some((_, i) => i > 0 && w[i - 1] < w[i] && v[i - 1] > v[i]);
    },
  },
  "nested intervals": {
    minimum: "2\n0 3\n1 2\n",
    read(input) {
      const spans = input.repeat(size(input), () => {
        const l = input.int("l", 0, 1e9 - 1);
        return line(input, [l, input.int("r", l + 1, 1e9)]);
      });
      return spans.some(([l, r]) => spans.some(([x, y]) => l < x && y < r));
    },
  },
  "a pattern in a permutation": {
    minimum: "3\n2 3 1\n",
    read(input) {
      const p = input.permutation("p", size(input, "n", 1, 60));
      return p.some((a, i) => p.some((b, j) => j > i && b > a && p.slice(j).some((c) => c < a)));
    },
  },
  "a long cycle in a permutation": {
    valuesVary: true,
    minimum: "4\n2 3 4 1\n",
    read(input) {
      const p = input.permutation("p", size(input));
      const step = (v) => p[v - 1];
      return p.some((v) => ![step(v), step(step(v)), step(step(step(v)))].includes(v));
    },
  },
  "an even palindrome": {
    minimum: "abba\n",
    read: (input) => /(.)(?!\1)(.)\2\1/.test(input.string("s", { min: 1, max: 1000 }, ABC)),
  },
  "overlapping matches": {
    minimum: "aaa\naa\n",
    read(input) {
      const text = line(input, input.string("text", { min: 1, max: 300 }, ABC));
      const word = input.string("word", { min: 1, max: text.length }, ABC);
      return [...text].filter((_, i) => text.startsWith(word, i)).length > text.split(word).length - 1;
    },
  },
  "a word that starts another": {
    minimum: "2\na\naa\n",
    read(input) {
      const words = input.repeat(size(input), () =>
        line(input, input.string("word", { min: 1, max: 20 }, ABC)),
      );
      return words.some((a) => words.some((b) => b !== a && b.startsWith(a)));
    },
  },
  "two spaces in a sentence": {
    minimum: "a  a\n",
    read: (input) => /\S {2}\S/.test(input.string("line", { min: 1, max: 200 }, `${ABC} `)),
  },
  "balanced brackets": {
    minimum: "((()))\n",
    read(input) {
      let [depth, deepest] = [0, 0];
      for (const bracket of input.string("s", { min: 2, max: 16 }, "()")) {
        depth += bracket === "(" ? 1 : -1;
        input.require(depth >= 0, "a bracket closes nothing");
        deepest = Math.max(deepest, depth);
      }
      input.require(depth === 0, "a bracket is left open");
      return deepest >= 3;
    },
  },
  "a diagonal in a grid": {
    minimum: "2 2\n#.\n.#\n",
    read(input) {
      const [h, w] = line(input, [input.int("h", 1, 50), input.int("w", 1, 50)]);
      const rows = input.repeat(h, () => line(input, input.string("row", w, ".#")));
      return rows.some((row, y) =>
        [...row].some((_, x) => row.startsWith("#.", x) && rows[y + 1]?.startsWith(".#", x)),
      );
    },
  },
  "a square matrix that is not symmetric": {
    minimum: "2\n0 0\n1 0\n",
    read(input) {
      const n = size(input, "n", 1, 40);
      const a = input.repeat(n, () => line(input, input.ints("a", n, 0, 99)));
      return a.some((row, i) => row.some((value, j) => value > a[j][i] && i > j));
    },
  },
  "a matrix on one line": {
    minimum: "2 1\n50 0\n",
    read(input) {
      const [n, m] = line(input, [input.int("n", 1, 30), input.int("m", 1, 30)]);
      return input.ints("a", n * m, 0, 99).some((value, i, a) => value - a[i + m] >= 50);
    },
  },
  "a triangle of numbers": {
    minimum: "2\n0\n0 90\n",
    read(input) {
      const rows = input.repeat(size(input, "n", 1, 30), (i) => line(input, input.ints("a", i + 1, 0, 99)));
      return rows.slice(1).some((row) => row.at(-1) >= 90);
    },
  },
  "2^k values": {
    minimum: "0\n90\n",
    read: (input) => input.ints("a", 2 ** size(input, "k", 0, 8), 0, 99).some((value) => value >= 90),
  },
  "a deep tree": {
    minimum: "4\n1 2\n2 3\n3 4\n",
    read: (input) => Math.max(...depths(input.tree("edges", size(input))).values()) >= 3,
  },
  "a tree with two forks": {
    minimum: "6\n1 2\n1 3\n1 4\n2 5\n2 6\n",
    read: (input) => degrees(input.tree("edges", size(input))).filter((degree) => degree >= 3).length >= 2,
  },
  "parents with colours": {
    minimum: "3\n1 2\n0 1 0\n",
    read(input) {
      const n = size(input);
      const parents = line(input, input.parents("p", n));
      const colours = input.ints("colour", n, 0, 9);
      return parents.some(
        (p, i) => p > 1 && colours[p - 1] > colours[i + 1] && colours[p - 1] > colours[parents[p - 2] - 1],
      );
    },
  },
  "queries on a tree": {
    valuesVary: true,
    minimum: "3\n1 2\n1 3\n1\n2 3\n",
    read(input) {
      const n = size(input, "n", 1, 60);
      const edges = input.tree("edges", n);
      const pairs = input.repeat(size(input, "q", 1, 60), () =>
        line(input, [input.index("u", 1, n), input.index("v", 1, n)]),
      );
      return pairs.some(([u, v]) => depths(edges, u).get(v) >= 2);
    },
  },
  "a cycle in a graph": {
    minimum: "3 3\n1 2\n1 3\n2 3\n",
    read(input) {
      const n = input.int("n", 1, 100);
      const m = size(input, "m", n - 1, Math.min(300, (n * (n - 1)) / 2));
      return input.graph("edges", n, m, { connected: true }).length >= n;
    },
  },
  "a path in a DAG": {
    minimum: "3 2\n1 2\n2 3\n",
    read(input) {
      const n = input.int("n", 1, 100);
      const m = size(input, "m", 0, Math.min(300, (n * (n - 1)) / 2));
      const edges = input.graph("edges", n, m, { directed: true, acyclic: true });
      return edges.some(([, v]) => edges.some(([u]) => u === v));
    },
  },
  "parallel edges of unequal weight": {
    minimum: "2 2\n1 2 1\n1 2 2\n",
    read(input) {
      const n = input.int("n", 2, 1e9);
      const weights = [];
      const rest = () => weights.push(input.int("w", 1, 1e9));
      const edges = input.graph("edges", n, size(input, "m"), { directed: true, parallelEdges: true, rest });
      return edges.some((a, i) => edges.some((b, j) => `${a}` === `${b}` && weights[i] < weights[j]));
    },
  },
  "ranges given as plain integers, from 0": {
    minimum: "2\n1 0\n1\n0 1\n",
    read(input) {
      const n = size(input);
      const a = line(input, input.ints("a", n, 0, 1e9));
      const ranges = input.repeat(size(input, "q"), () => {
        const l = input.int("l", 0, n - 1);
        return line(input, [l, input.int("r", l, n - 1)]);
      });
      return ranges.some(([l, r]) => a[l] > a[r]);
    },
  },
  "a window's width": {
    minimum: "3 2\n0 0 1\n",
    read(input) {
      const n = input.int("n", 1, 200);
      const k = size(input, "k", 1, n);
      const a = input.ints("a", n, 0, 1000);
      return k > 1 && a.some((value, i) => value > a[i - k]);
    },
  },
  "a stack against a queue": {
    minimum: "3\npush 0\npush 1\npop\n",
    read(input) {
      const stack = [];
      const wrong = input.repeat(size(input), () => {
        const op = input.oneOf("op", stack.length > 0 ? ["push", "pop"] : ["push"]);
        if (op === "pop") return line(input, stack[0] !== stack.pop());
        stack.push(input.int("x", 0, 1e9));
        return line(input, false);
      });
      return wrong.includes(true);
    },
  },
  "operations that name earlier ones": {
    minimum: "2\n1 500\n2 1\n",
    read(input) {
      const added = [];
      const wrong = input.repeat(size(input), () => {
        if (input.int("type", 1, added.length > 0 ? 2 : 1) === 2) {
          return line(input, added[input.index("which", 1, added.length) - 1] >= 500);
        }
        added.push(input.int("x", 1, 1000));
        return line(input, false);
      });
      return wrong.includes(true);
    },
  },
  decimals: {
    minimum: "1\n2.500\n",
    read: (input) =>
      input.repeat(size(input), () => line(input, input.real("x", -10, 10, 3))).some((x) => x >= 2.5),
  },
  "cases with a bounded sum": {
    minimum: "2\n2\n0 0\n1\n0\n",
    read(input) {
      const t = size(input, "T", 1, 100);
      let left = 1000;
      const sizes = input.repeat(t, (i) => {
        const n = size(input, "n", 1, left - (t - 1 - i));
        left -= n;
        return line(input, input.ints("a", n, 0, 1e9)).length;
      });
      return sizes.some((n, i) => n > sizes[i + 1]);
    },
  },
  "lines to the end": {
    minimum: "0 1\n1 0\n",
    read(input) {
      const pairs = input.repeatToEnd(1, 500, () =>
        line(input, [input.int("a", 0, 1e9), input.int("b", 0, 1e9)]),
      );
      return pairs.some(([a, b]) => a < b) && pairs.some(([a, b]) => a > b);
    },
  },
  "plain for loops": {
    minimum: "1\n1\n900\n",
    read(input) {
      let fails = false;
      for (let t = size(input, "T", 1, 20); t > 0; t--) {
        for (let n = size(input); n > 0; n--) fails = input.int("a", 0, 1000) >= 900 || fails;
        input.endLine();
      }
      return fails;
    },
  },
  "a name for every value": {
    minimum: "1\n900\n",
    read: (input) =>
      input.repeat(size(input), (i) => input.int(`a[${i}]`, 0, 1000)).some((value) => value >= 900),
  },
  "an even size": {
    minimum: "2\n0 900\n",
    read(input) {
      const n = size(input, "n", 2);
      input.require(n % 2 === 0, "n is even");
      return input.ints("a", n, 0, 1000).some((value) => value >= 900);
    },
  },
  "a total": {
    valuesVary: true,
    minimum: "3\n500 1000 1000\n",
    read: (input) => sum(input.ints("a", size(input), 1, 1000)) >= 2500,
  },
  "lengths listed before their rows": {
    minimum: "1\n1\n900\n",
    read(input) {
      const lengths = line(input, input.ints("length", size(input, "n", 1, 20), 1, 50));
      const rows = input.repeat(lengths.length, (i) => line(input, input.ints("a", lengths[i], 0, 1000)));
      return rows.flat().some((value) => value >= 900);
    },
  },
  "cases until a zero": {
    minimum: "1\n900\n0\n",
    read(input) {
      let fails = false;
      for (let left = 20; ; left--) {
        const n = size(input, "n", 0, left > 0 ? 100 : 0);
        if (n === 0) return fails;
        fails = line(input, input.ints("a", n, 0, 1000)).some((value) => value >= 900) || fails;
      }
    },
  },
};
