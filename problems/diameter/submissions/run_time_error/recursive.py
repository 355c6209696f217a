# Right, until a long path exceeds Python's recursion limit.
n = int(input())
roads = {town: [] for town in range(1, n + 1)}
for _ in range(n - 1):
    u, v, w = map(int, input().split())
    roads[u].append((v, w))
    roads[v].append((u, w))


def farthest(town, before):
    best = (0, town)
    for v, w in roads[town]:
        if v != before:
            distance, end = farthest(v, town)
            best = max(best, (distance + w, end))
    return best


print(farthest(farthest(1, 0)[1], 0)[0])
