// Mistake: each range is added up afresh, which makes the time cubic.
#include <cstdio>

int a[1000], best[1000];

int sum(int l, int r) {
  int total = 0;
  for (int i = l; i <= r; i++) total += a[i];
  return total;
}

int main() {
  int games, n;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
      scanf("%d", &a[i]);
      best[i] = a[i];
    }
    for (int length = 2; length <= n; length++) {
      for (int l = 0; l + length <= n; l++) {
        best[l] = sum(l, l + length - 1) - (best[l] < best[l + 1] ? best[l] : best[l + 1]);
      }
    }
    printf("%d\n", 2 * best[0] - sum(0, n - 1));
  }
}
