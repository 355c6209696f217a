/* Mistake: the best score starts at 0, though every choice may be negative. */
#include <stdio.h>

int before[1001], best[1001];

int main(void) {
  int games, n, box;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
      scanf("%d", &box);
      before[i + 1] = before[i] + box;
      best[i] = box;
    }
    for (int length = 2; length <= n; length++) {
      for (int l = 0; l + length <= n; l++) {
        int sum = before[l + length] - before[l], score = 0;
        if (sum - best[l + 1] > score) score = sum - best[l + 1];
        if (sum - best[l] > score) score = sum - best[l];
        best[l] = score;
      }
    }
    printf("%d\n", 2 * best[0] - before[n]);
  }
}
