"""Prints twice the area of a convex polygon."""


def main() -> None:
    corners = [tuple(map(int, input().split())) for _ in range(int(input()))]
    sides = zip(corners, corners[1:] + corners[:1])
    print(sum(x * v - y * u for (x, y), (u, v) in sides))


main()
