// Mistake: the tables hold 100 boxes, and a row may have 1000.
#include <array>
#include <cstdio>

std::array<int, 100> a, lead;

int main() {
  int games, n;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a.at(i));
    lead = a;
    for (int length = 2; length <= n; length++) {
      for (int l = 0; l + length <= n; l++) {
        int left = a[l] - lead[l + 1], right = a[l + length - 1] - lead[l];
        lead[l] = left > right ? left : right;
      }
    }
    printf("%d\n", lead[0]);
  }
}
