# Prints 6.4142136e+00: other digits and another spelling, but within the tolerance.
import math

points = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(f"{sum(map(math.dist, points, points[1:])):.7e}")
