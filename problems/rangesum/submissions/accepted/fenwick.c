// A Fenwick tree of prefix sums.
#include <stdio.h>

static int n;
static long long values[100001], tree[100001];

static void set(int i, long long x) {
  for (int at = i; at <= n; at += at & -at) tree[at] += x - values[i];
  values[i] = x;
}

static long long prefix(int end) { return end == 0 ? 0 : tree[end] + prefix(end & (end - 1)); }

int main(void) {
  int q, a, b;
  char operation[4];
  if (scanf("%d %d", &n, &q) != 2) return 1;
  for (int i = 1; i <= n && scanf("%d", &a) == 1; i++) set(i, a);
  while (q-- > 0 && scanf("%3s %d %d", operation, &a, &b) == 3) {
    if (operation[1] == 'e') set(a, b);
    else printf("%lld\n", prefix(b) - prefix(a - 1));
  }
}
