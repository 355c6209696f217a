# Often finds another pair than the reference does, and prints the later position first.
n, target = map(int, input().split())
seen = {}
for position, value in enumerate(map(int, input().split()), 1):
    if target - value in seen:
        print(position, seen[target - value])
        break
    seen[value] = position
else:
    print("none")
