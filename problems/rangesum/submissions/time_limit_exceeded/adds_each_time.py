# Adds each range up anew: n × q steps.
n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    operation, first, second = input().split()
    if operation == "set":
        a[int(first) - 1] = int(second)
    else:
        print(sum(a[int(first) - 1 : int(second)]))
