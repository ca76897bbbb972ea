"""Accepts queries that erase only what is there, and never ask about an empty set."""

import sys
from collections import Counter


def main() -> None:
    count, *queries = sys.stdin.read().splitlines()
    assert 1 <= int(count) == len(queries) <= 200_000
    held: Counter[int] = Counter()
    size = 0
    for query in queries:
        kind, *values = map(int, query.split(" "))
        if kind == 3:
            assert size > 0 and not values
            continue
        (value,) = values
        change = {1: 1, 2: -1}[kind]
        held[value] += change
        size += change
        assert 1 <= value <= 10**9 and held[value] >= 0


main()
