// best(l, r) is the most that the player to move can collect from boxes l..r:
//   best(l, r) = sum(l, r) - min(best(l + 1, r), best(l, r - 1))
// Ranges are solved by increasing length, so one row of the table is enough.
#include <cstdio>

const int MAX_N = 1000;
int before[MAX_N + 1], best[MAX_N + 1];

int main() {
  int games;
  if (std::scanf("%d", &games) != 1) return 1;
  while (games--) {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
      if (std::scanf("%d", &best[i]) != 1) return 1;
      before[i + 1] = before[i] + best[i];
    }
    for (int length = 2; length <= n; length++) {
      for (int l = 0; l + length <= n; l++) {
        int opponent = best[l + 1] < best[l] ? best[l + 1] : best[l];
        best[l] = before[l + length] - before[l] - opponent;
      }
    }
    std::printf("%d\n", 2 * best[0] - before[n]);
  }
}
