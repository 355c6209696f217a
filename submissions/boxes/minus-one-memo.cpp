// Mistake: -1 marks "not yet computed", but it is also a possible score, and those are computed over and over.
#include <cstdio>
#include <cstring>

int before[1001], memo[1000][1000];

int best(int l, int r) {
  if (l > r) return 0;
  if (memo[l][r] != -1) return memo[l][r];
  int left = best(l + 1, r), right = best(l, r - 1);
  return memo[l][r] = before[r + 1] - before[l] - (left < right ? left : right);
}

int main() {
  int games, n, box;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
      scanf("%d", &box);
      before[i + 1] = before[i] + box;
      memset(memo[i] + i, -1, (n - i) * sizeof(int));
    }
    printf("%d\n", 2 * best(0, n - 1) - before[n]);
  }
}
