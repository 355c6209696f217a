// Bugs that no shape was made for. Add none for them: they show how the search does on new bugs.
export const UNSEEN = {
  "two colours": {
    bugs: ["colours only the part with vertex 1", "clears every mark for each part"],
    spec: `const n = input.int("n", 2, 200000), m = input.int("m", 0, 200000); input.endLine();
      input.repeat(m, () => { input.require(input.int("u", 1, n) !== input.int("v", 1, n)); input.endLine(); });`,
    code: `vector<int> g[200001]; int side[200001]; bool seen[200001];
      bool paint(int u, int s) { if (side[u]) return side[u] == s; side[u] = s; seen[u] = true; for (int v : g[u]) if (!paint(v, -s)) return false; return true; }
      int main() { int n = in(), m = in(); F(i, m) { int u = in(), v = in(); g[u].push_back(v); g[v].push_back(u); }
        F(i, BUG == 1 ? 1 : n) if (!seen[i + 1]) { if (BUG == 2) memset(side, 0, sizeof side); if (!paint(i + 1, 1)) return puts("No"), 0; } puts("Yes"); }`,
  },
  "window maxima": {
    bugs: ["scans the window again when its maximum leaves", "drops equal values from its queue"],
    spec: `const n = input.int("n", 1, 200000); input.int("k", 1, n); input.endLine(); input.ints("a", n, -1e9, 1e9);`,
    code: `int a[200000], q[200000];
      int main() { int n = in(), k = in(), s = 0, e = 0, best = 0; ll sum = 0; F(i, n) { a[i] = in();
        if (i >= k && q[s] == a[i - k]) s++; while (e > s && q[e - 1] < a[i] + (BUG == 2)) e--; q[e++] = a[i];
        if (BUG == 1) best = best <= i - k ? max_element(a + i - k + 1, a + i + 1) - a : a[i] >= a[best] ? i : best;
        if (i >= k - 1) sum += BUG == 1 ? a[best] : q[s]; } out(sum); }`,
  },
  rotation: {
    bugs: ["tries every shift, letter by letter", "compares only the pairs of neighbours"],
    spec: `const n = input.int("n", 1, 200000); for (const name of ["s", "t"]) { input.endLine(); input.string(name, n, "abcdefghijklmnopqrstuvwxyz"); }`,
    code: `char s[400001], t[200001]; int pairs[1 << 14];
      int main() { int n = in(); scanf("%s %s", s, t); memcpy(s + n, s, n); bool is = BUG == 0 && memmem(s, 2 * n, t, n);
        if (BUG == 1) F(i, n) { int k = 0; while (k < n && s[i + k] == t[k]) k++; if ((is = k == n)) break; }
        if (BUG == 2) { F(i, n) pairs[s[i] << 7 | s[i + 1]]++, pairs[t[i] << 7 | t[(i + 1) % n]]--; is = !*max_element(pairs, pairs + (1 << 14)); }
        puts(is ? "Yes" : "No"); }`,
  },
  "a product up to 10^18": {
    bugs: ["compares a product of doubles", "gives up before it has seen a zero"],
    spec: `const n = input.int("n", 2, 100000); input.endLine(); input.repeat(n, () => input.bigint("a", 0n, 10n ** 18n));`,
    code: `int main() { vector<ll> a(in()); for (ll &x : a) x = in(); if (BUG != 2 && count(a.begin(), a.end(), 0)) return out(0), 0;
      ll p = 1; for (ll x : a) { if (BUG == 1 ? (double)p * x > 1e18 : (__int128)p * x > (ll)1e18) return out(-1), 0; p *= x; } out(p); }`,
  },
  "points on a line": {
    bugs: ["compares slopes within 10^-9", "multiplies in 32 bits"],
    spec: `const n = input.int("n", 3, 100); input.endLine(); const seen = new Set();
      input.repeat(n, () => { const point = input.ints("p", 2, -1e9, 1e9).join(); input.require(!seen.has(point)); seen.add(point); input.endLine(); });`,
    code: `ll x[100], y[100];
      int main() { int n = in(), count = 0; F(i, n) x[i] = in(), y[i] = in();
        F(i, n) F(j, i) F(k, j) { ll a = x[j] - x[i], b = y[j] - y[i], c = x[k] - x[i], d = y[k] - y[i];
          count += BUG == 1 && a && c ? __builtin_fabs(1. * b / a - 1. * d / c) < 1e-9 : BUG == 2 ? (int)(a * d) == (int)(b * c) : a * d == b * c; } out(count); }`,
  },
  "is a path": {
    bugs: ["checks the degrees, but not that it is connected", "forgets that no degree may pass two"],
    spec: `const n = input.int("n", 2, 200000); input.graph("e", n, input.int("m", 0, Math.min(200000, n * (n - 1) / 2)));`,
    code: `int up[200001], degree[200001]; int root(int v) { return up[v] ? up[v] = root(up[v]) : v; }
      int main() { int n = in(), m = in(), parts = n; F(i, m) { int u = in(), v = in(); degree[u]++, degree[v]++; if (root(u) != root(v)) up[root(u)] = root(v), parts--; }
        int ones = count(degree + 1, degree + n + 1, 1), twos = count(degree + 1, degree + n + 1, 2);
        puts(m == n - 1 && (BUG == 1 || parts == 1) && (BUG == 2 || (ones == 2 && twos == n - 2)) ? "Yes" : "No"); }`,
  },
};
