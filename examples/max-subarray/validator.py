"""Exits with 0 if standard input is n up to 200,000, then n integers within 10^9."""

import sys

first, second = sys.stdin.read().splitlines()
values = [int(word) for word in second.split(" ")]
if not 1 <= int(first) == len(values) <= 200_000 or max(map(abs, values)) > 10**9:
    sys.exit("the count or a value is out of range")
