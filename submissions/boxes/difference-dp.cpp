// Right: lead[l] is how far the player to move ends up ahead, on the boxes from l on of the current length.
#include <cstdio>

int a[1000], lead[1000];

int main() {
  int games, n;
  scanf("%d", &games);
  while (games--) {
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
    printf("%d\n", lead[0]);
  }
}
