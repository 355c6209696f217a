// The town farthest from any town is one end of a longest drive.
#include <stdio.h>

enum { MAX = 100001 };
static int first[MAX], next[2 * MAX], to[2 * MAX], length[2 * MAX], arcs;
static int queue[MAX];
static long long distance[MAX];

static void add_arc(int u, int v, int w) {
  next[++arcs] = first[u];
  first[u] = arcs;
  to[arcs] = v;
  length[arcs] = w;
}

// Fills distance[] and returns the farthest town.
static int sweep(int n, int start) {
  static int from[MAX];
  int end = 0, farthest = start;
  queue[end++] = start;
  distance[start] = from[start] = 0;
  for (int i = 0; i < n; i++) {
    int u = queue[i];
    if (distance[u] > distance[farthest]) farthest = u;
    for (int arc = first[u]; arc; arc = next[arc]) {
      if (to[arc] == from[u]) continue;
      from[to[arc]] = u;
      distance[to[arc]] = distance[u] + length[arc];
      queue[end++] = to[arc];
    }
  }
  return farthest;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 1, u, v, w; i < n && scanf("%d %d %d", &u, &v, &w) == 3; i++) {
    add_arc(u, v, w);
    add_arc(v, u, w);
  }
  printf("%lld\n", distance[sweep(n, sweep(n, 1))]);
}
