// Mistake: every game gets a new table, and none is ever freed.
#include <cstdio>

int a[1000];

int main() {
  int games, n;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    int *lead = new int[n * n]();
    for (int l = n - 1; l >= 0; l--) {
      lead[l * n + l] = a[l];
      for (int r = l + 1; r < n; r++) {
        int left = a[l] - lead[(l + 1) * n + r], right = a[r] - lead[l * n + r - 1];
        lead[l * n + r] = left > right ? left : right;
      }
    }
    printf("%d\n", lead[n - 1]);
  }
}
