# A Fenwick tree that forgets to store a new value, so a second change of one position goes wrong.
import sys

n, q = map(int, input().split())
a = [0, *map(int, input().split())]
tree = a[:]
for i in range(1, n + 1):
    if i + (i & -i) <= n:
        tree[i + (i & -i)] += tree[i]


def prefix(end):
    total = 0
    while end:
        total += tree[end]
        end &= end - 1
    return total


for line in sys.stdin:
    operation, first, second = line.split()
    i, j = int(first), int(second)
    if operation == "sum":
        print(prefix(j) - prefix(i - 1))
        continue
    change = j - a[i]
    while i <= n:
        tree[i] += change
        i += i & -i
