// The same problems in other spellings: how it differs, the spec, and the changes to how the programs read.
const LETTERS = '"abcdefghijklmnopqrstuvwxyz"';
const SIZES_SWAPPED = ["n = in(), m = in()", "m = in(), n = in()"];
const M_THEN_N = (most, fewest) =>
  `const m = input.int("m", 1, ${most}), n = input.int("n", Math.ceil(0.5 + Math.sqrt(2 * m + 0.25)), ${fewest});`;
const TO_END = 'for (ll x; scanf("%lld", &x) == 1;)';

export const RESPELLED = {
  "shortest paths": [
    [
      "m before n",
      `${M_THEN_N(99999, "m + 1")} input.graph("e", n, m, { connected: true, rest: () => input.int("w", 1, 1e9) });`,
      SIZES_SWAPPED,
    ],
    [
      "rows of int, the weight first",
      `const n = input.int("n", 2, 100000), m = input.int("m", n - 1, 200000); input.endLine();
      input.repeat(m, (i) => { input.int("w", 1, 1e9); input.int("u", 1, Math.min(n, i + 1));
        i < n - 1 ? input.int("v", i + 2, i + 2) : input.int("v", 1, n); input.endLine(); });`,
      ["u = in(), v = in(), w = in()", "w = in(), u = in(), v = in()"],
    ],
  ],
  "component sizes": [
    [
      "int, m before n",
      `const m = input.int("m", 1, 100000), n = input.int("n", 2, 100000); input.endLine();
      input.repeat(m, () => { input.int("a", 1, n); input.int("b", 1, n); input.endLine(); });`,
      ["in(); int m = in();", "int m = in(); in();"],
    ],
    [
      "two lists",
      `const n = input.int("n", 2, 100000), m = input.int("m", 1, 100000);
      for (const name of ["a", "b"]) { input.endLine(); input.ints(name, m, 1, n); }`,
      ["F(i, m) { int a = root(in())", "vector<int> x(m); F(i, m) x[i] = in(); F(i, m) { int a = root(x[i])"],
    ],
    [
      "no sizes",
      `input.repeatToEnd(1, 100000, () => { input.int("a", 1, 100000); input.int("b", 1, 100000); input.endLine(); });`,
      ["in(); int m = in(); F(i, m) { int a = root(in())", `${TO_END} { int a = root(x)`],
    ],
  ],
  "lowest common ancestor": [
    [
      "int, the child first",
      `const q = input.int("q", 1, 100000), n = input.int("n", 2, 100000); input.endLine();
      input.repeat(n - 1, (i) => { input.int("v", i + 1, i + 1); input.int("p", 0, i); input.endLine(); });
      input.repeat(q, () => { input.int("a", 0, n - 1); input.int("b", 0, n - 1); input.endLine(); });`,
      ["n = in(), q = in()", "q = in(), n = in()"],
      ["p = in(), v = in()", "v = in(), p = in()"],
    ],
    [
      "parents, and queries as lists",
      `const n = input.int("n", 2, 100000), q = input.int("q", 1, 100000); input.endLine(); input.parents("p", n); input.endLine();
      input.repeat(q, () => { input.ints("ab", 2, 0, n - 1); input.endLine(); });`,
      ["p = in(), v = in()", "p = in() - 1, v = i + 1"],
    ],
  ],
  maze: [
    [
      "c before r, cells as numbers",
      `const c = input.int("c", 2, 500), r = input.int("r", 2, 500); input.endLine();
      input.repeat(r, () => { input.ints("free", c, 0, 1); input.endLine(); });`,
      ["r = in(), c = in()", "c = in(), r = in()"],
      ['scanf("%s", g[i + 1] + 1)', 'F(j, c) g[i + 1][j + 1] = "#."[in()]'],
    ],
  ],
  "longest path in a DAG": [
    [
      "m before n",
      `${M_THEN_N(100000, 100000)} input.graph("e", n, m, { directed: true, acyclic: true });`,
      SIZES_SWAPPED,
    ],
  ],
  "count occurrences": [
    [
      "each length stated",
      `for (const name of ["text", "pattern"]) { input.string(name, input.int(name + " length", 1, 100000), ${LETTERS}); input.endLine(); }`,
      ['"%s %s"', '"%*d %s %*d %s"'],
    ],
    [
      "both lengths first, then the pattern",
      `const n = input.int("n", 1, 100000), m = input.int("m", 1, n); input.endLine();
      input.string("pattern", m, ${LETTERS}); input.endLine(); input.string("text", n, ${LETTERS});`,
      ['"%s %s", t, p', '"%*d %*d %s %s", p, t'],
    ],
  ],
  "longest border": [
    [
      "its length stated",
      `const n = input.int("n", 2, 100000); input.endLine(); input.string("s", n, ${LETTERS});`,
      ['"%s"', '"%*d %s"'],
    ],
  ],
  "squares in a range": [
    [
      "b before a",
      `input.bigint("a", 1n, input.bigint("b", 1n, 10n ** 18n));`,
      ["a = in(), b = in()", "b = in(), a = in()"],
    ],
  ],
  primality: [
    ["a list", `const t = input.int("t", 1, 10); input.endLine(); input.ints("n", t, 2, 1e12);`],
    [
      "no count",
      `input.repeatToEnd(1, 10, () => { input.bigint("n", 2n, 10n ** 12n); input.endLine(); });`,
      ["int t = in(); F(i, t) puts(prime(in())", `${TO_END} puts(prime(x)`],
    ],
  ],
  "integer logarithm": [
    [
      "b before n",
      `input.int("b", 2, 1e9); input.bigint("n", 1n, 10n ** 18n);`,
      ["n = in(), b = in()", "b = in(), n = in()"],
    ],
  ],
  knapsack: [
    [
      "index, the value first",
      `const c = input.int("c", 1, 100000), n = input.int("n", 1, 100); input.endLine();
      input.repeat(n, () => { input.int("v", 1, 1e9); input.index("w", 1, c); input.endLine(); });`,
      ["n = in(), c = in()", "c = in(), n = in()"],
      ["w = in(), v = in()", "v = in(), w = in()"],
    ],
  ],
  "longest increasing subsequence": [
    [
      "a value a line, in a loop",
      `for (let n = input.int("n", 1, 200000); n > 0; n--) { input.endLine(); input.int("a", 1, 1e9); }`,
    ],
  ],
  "fewest coins": [
    [
      "the sum last",
      `const n = input.int("n", 1, 100); input.endLine(); input.ints("c", n, 1, 100000, { distinct: true, sorted: true }); input.endLine(); input.int("x", 1, 100000);`,
      ["x = in(), inf", "x, inf"],
      [
        "c(n), d(x + 1, inf); for (int &v : c) v = in();",
        "c(n); for (int &v : c) v = in(); vector<int> d((x = in()) + 1, inf);",
      ],
    ],
  ],
  "range sums": [
    [
      "int, words, r before l",
      `const n = input.int("n", 1, 200000); input.endLine(); input.ints("a", n, 1, 1e9); input.endLine(); const q = input.int("q", 1, 200000); input.endLine();
      input.repeat(q, () => { if (input.oneOf("type", ["2", "1"]) === "1") { input.int("x", 1, 1e9); input.int("i", 1, n); }
        else input.int("l", 1, input.int("r", 1, n)); input.endLine(); });`,
      [
        "int q = in(); F(i, n) add(i + 1, a[i + 1] = in());",
        "F(i, n) add(i + 1, a[i + 1] = in()); int q = in();",
      ],
      ["i = in(), x = in()", "x = in(), i = in()"],
    ],
  ],
  "distinct values": [
    [
      "no count",
      `input.repeatToEnd(1, 200000, () => input.int("a", 1, 1e9));`,
      ["int n = in(); F(i, n) a[i] = in();", `int n = 0; ${TO_END} a[n++] = x;`],
    ],
  ],
};
