// Pairs a value with itself.
#include <stdio.h>

int main(void) {
  int n, target, a[1001];
  if (scanf("%d %d", &n, &target) != 2) return 1;
  for (int i = 1; i <= n; i++)
    if (scanf("%d", &a[i]) != 1) return 1;
  for (int i = 1; i <= n; i++)
    for (int j = i; j <= n; j++)
      if (a[i] + a[j] == target) {
        printf("%d %d\n", i, j);
        return 0;
      }
  puts("none");
  return 0;
}
