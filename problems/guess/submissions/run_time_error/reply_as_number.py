# Crashes on the first reply, while the judge is still waiting for it.
n = int(input())
print((n + 1) // 2, flush=True)
print(int(input()))
