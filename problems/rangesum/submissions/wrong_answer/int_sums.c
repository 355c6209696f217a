// A segment tree whose sums have 32 bits.
#include <stdio.h>

static unsigned tree[200002];

int main(void) {
  int n, q, l, r;
  char operation[4];
  if (scanf("%d %d", &n, &q) != 2) return 1;
  for (int i = 0; i < n && scanf("%d", &l) == 1; i++) tree[n + i] = l;
  for (int i = n - 1; i > 0; i--) tree[i] = tree[2 * i] + tree[2 * i + 1];
  while (q-- > 0 && scanf("%3s %d %d", operation, &l, &r) == 3) {
    l += n - 1;
    if (operation[1] == 'e') {
      for (tree[l] = r; l > 1; l /= 2) tree[l / 2] = tree[l] + tree[l ^ 1];
      continue;
    }
    unsigned sum = 0;
    for (r += n; l < r; l /= 2, r /= 2) {
      if (l % 2) sum += tree[l++];
      if (r % 2) sum += tree[--r];
    }
    printf("%d\n", (int)sum);
  }
}
