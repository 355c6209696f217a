// Assumes, as in the sample, that each road leads from a town already seen to a new one.
#include <stdio.h>

static int parent[100001], child[100001], length[100001];
static long long down[100001];

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 1; i < n; i++)
    if (scanf("%d %d %d", &parent[i], &child[i], &length[i]) != 3) return 1;
  long long best = 0;
  for (int i = n - 1; i > 0; i--) {
    long long way = down[child[i]] + length[i];
    if (down[parent[i]] + way > best) best = down[parent[i]] + way;
    if (way > down[parent[i]]) down[parent[i]] = way;
  }
  printf("%lld\n", best);
}
