# Mistake: it does not read T, and so takes it for n.
n = int(input())
a = list(map(int, input().split()))
lead = a
for length in range(2, len(a) + 1):
    lead = [max(a[l] - lead[l + 1], a[l + length - 1] - lead[l]) for l in range(len(lead) - 1)]
print(lead[0])
