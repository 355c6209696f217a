/* Mistake: sums are kept in 16 bits, which a few dozen large boxes overflow. */
#include <stdio.h>

short before[1001], best[1001];

int main(void) {
  int games, n;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
      scanf("%hd", &best[i]);
      before[i + 1] = before[i] + best[i];
    }
    for (int length = 2; length <= n; length++) {
      for (int l = 0; l + length <= n; l++) {
        best[l] = before[l + length] - before[l] - (best[l] < best[l + 1] ? best[l] : best[l + 1]);
      }
    }
    printf("%d\n", 2 * best[0] - before[n]);
  }
}
