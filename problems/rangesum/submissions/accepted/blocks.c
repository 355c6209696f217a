// Keeps the sum of each block of 256 values.
#include <stdio.h>

enum { BLOCK = 256 };
static long long a[100001], blocks[100001 / BLOCK + 1];

int main(void) {
  int n, q, l, r;
  char operation[4];
  if (scanf("%d %d", &n, &q) != 2) return 1;
  for (int i = 1; i <= n && scanf("%lld", &a[i]) == 1; i++) blocks[i / BLOCK] += a[i];
  while (q-- > 0 && scanf("%3s %d %d", operation, &l, &r) == 3) {
    if (operation[1] == 'e') {
      blocks[l / BLOCK] += r - a[l];
      a[l] = r;
      continue;
    }
    long long sum = 0;
    while (l <= r && l % BLOCK != 0) sum += a[l++];
    for (; l + BLOCK - 1 <= r; l += BLOCK) sum += blocks[l / BLOCK];
    while (l <= r) sum += a[l++];
    printf("%lld\n", sum);
  }
}
