"""Keeps a multiset, and tells its least element."""

import heapq
import sys
from collections import Counter


def main() -> None:
    heap: list[int] = []
    erased: Counter[int] = Counter()
    for line in sys.stdin.read().splitlines()[1:]:
        kind, *values = map(int, line.split())
        if kind == 1:
            heapq.heappush(heap, values[0])
        elif kind == 2:
            erased[values[0]] += 1
        else:
            while erased[heap[0]] > 0:
                erased[heapq.heappop(heap)] -= 1
            print(heap[0])


main()
