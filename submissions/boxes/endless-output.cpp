// Mistake: the loop that prints the answers never moves on to the next.
#include <cstdio>

int a[1000], lead[1000], answers[500];

int main() {
  int games, n;
  scanf("%d", &games);
  for (int game = 0; game < games; game++) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
      scanf("%d", &a[i]);
      lead[i] = a[i];
    }
    for (int length = 2; length <= n; length++) {
      for (int l = 0; l + length <= n; l++) {
        int left = a[l] - lead[l + 1], right = a[l + length - 1] - lead[l];
        lead[l] = left > right ? left : right;
      }
    }
    answers[game] = lead[0];
  }
  int game = 0;
  while (game < games) printf("%d\n", answers[game]);
}
