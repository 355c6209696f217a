// Mistake: -1 marks "not yet computed", but it is also a possible score, and those are computed over and over.
#include <cstdio>
#include <cstring>

int before[1001], memo[1000][1000];

int compute(int l, int r);

inline int best(int l, int r) {
  return memo[l][r] != -1 ? memo[l][r] : compute(l, r);
}

inline int compute(int l, int r) {
  int sum = before[r + 1] - before[l];
  if (l == r) return memo[l][r] = sum;
  int left = best(l + 1, r), right = best(l, r - 1);
  return memo[l][r] = sum - (left < right ? left : right);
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
    // Short ranges first, to keep the recursion shallow.
    for (int l = n - 1; l >= 0; l--) {
      for (int r = l; r < n; r++) compute(l, r);
    }
    printf("%d\n", 2 * best(0, n - 1) - before[n]);
  }
}
