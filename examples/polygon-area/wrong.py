"""Adds up in floating point, which has 53 bits."""

corners = [tuple(map(float, input().split())) for _ in range(int(input()))]
sides = zip(corners, corners[1:] + corners[:1])
print(round(sum(x * v - y * u for (x, y), (u, v) in sides)))
