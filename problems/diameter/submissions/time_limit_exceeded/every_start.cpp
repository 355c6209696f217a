// Searches from every town: n² steps.
#include <algorithm>
#include <cstdio>
#include <vector>

std::vector<std::pair<int, int>> roads[100001];

long long deepest(int town, int before) {
  long long best = 0;
  for (auto [next, length] : roads[town])
    if (next != before) best = std::max(best, length + deepest(next, town));
  return best;
}

int main() {
  int n, u, v, w;
  if (std::scanf("%d", &n) != 1) return 1;
  while (std::scanf("%d %d %d", &u, &v, &w) == 3) {
    roads[u].push_back({v, w});
    roads[v].push_back({u, w});
  }
  long long best = 0;
  for (int start = 1; start <= n; start++) best = std::max(best, deepest(start, 0));
  std::printf("%lld\n", best);
}
