# Right, in linear time. Whoever takes a neighbour of a peak loses the peak and gets the other neighbour, so
# the three act as one box. Once no peak is left, taking the larger end is best.
for _ in range(int(input())):
    input()
    row = []
    for box in map(int, input().split()):
        while len(row) >= 2 and row[-2] <= row[-1] >= box:
            box += row[-2] - row[-1]
            del row[-2:]
        row.append(box)
    row.sort(reverse=True)
    print(sum(row[0::2]) - sum(row[1::2]))
