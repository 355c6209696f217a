# Removes leaves one by one; each passes its longest way down to its neighbour.
import sys

data = list(map(int, sys.stdin.buffer.read().split()))
n = data[0]
degree, neighbours, lengths, down = ([0] * (n + 1) for _ in range(4))
for u, v, w in zip(data[1::3], data[2::3], data[3::3]):
    for a, b in ((u, v), (v, u)):
        degree[a] += 1
        neighbours[a] ^= b
        lengths[a] ^= w

best = 0
leaves = [v for v in range(1, n + 1) if degree[v] == 1]
for leaf in leaves:
    if degree[leaf] == 0:
        break
    parent, w = neighbours[leaf], lengths[leaf]
    best = max(best, down[parent] + down[leaf] + w)
    down[parent] = max(down[parent], down[leaf] + w)
    neighbours[parent] ^= leaf
    lengths[parent] ^= w
    degree[parent] -= 1
    if degree[parent] == 1:
        leaves.append(parent)
print(best)
