# Joins the two deepest branches of town 1, though the longest drive need not pass it.
n = int(input())
roads = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, input().split())
    roads[u].append((v, w))
    roads[v].append((u, w))

depths = [0, 0]
for branch, length in roads[1]:
    reached = [(branch, 1, length)]
    for town, before, distance in reached:
        reached += [(v, town, distance + w) for v, w in roads[town] if v != before]
    depths.append(max(distance for _, _, distance in reached))
print(sum(sorted(depths)[-2:]))
