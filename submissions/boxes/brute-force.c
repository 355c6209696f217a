/* Right but too slow: it plays out every game, which takes 2^n steps. */
#include <stdio.h>

int a[1000];

int lead(int l, int r) {
  if (l == r) return a[l];
  int left = a[l] - lead(l + 1, r), right = a[r] - lead(l, r - 1);
  return left > right ? left : right;
}

int main(void) {
  int games, n;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    printf("%d\n", lead(0, n - 1));
  }
}
