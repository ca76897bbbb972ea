"""Accepts a strictly convex polygon, given counter-clockwise."""

import sys


def main() -> None:
    count, *lines = sys.stdin.read().splitlines()
    corners = [tuple(map(int, line.split(" "))) for line in lines]
    assert 3 <= int(count) == len(corners) <= 100_000
    assert all(abs(x) <= 10**9 and abs(y) <= 10**9 for x, y in corners)
    ends = zip(corners, corners[1:] + corners[:1])
    sides = [(u - x, v - y) for (x, y), (u, v) in ends]
    turns = list(zip(sides, sides[1:] + sides[:1]))
    assert all(x * v - y * u > 0 for (x, y), (u, v) in turns)
    # A star turns left at every corner too, but goes round more than once.
    assert sum(before < (0, 0) < after for before, after in turns) == 1


main()
