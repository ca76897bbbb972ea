"""Remembers that a value was erased, but not how often."""

import heapq
import sys

heap, erased = [], set()
for line in sys.stdin.read().splitlines()[1:]:
    kind, *values = map(int, line.split())
    if kind == 1:
        heapq.heappush(heap, values[0])
    elif kind == 2:
        erased.add(values[0])
    else:
        while heap[0] in erased:
            erased.remove(heapq.heappop(heap))
        print(heap[0])
