"""Exits with 0 if standard input is n and a target, then n positive values."""

import sys

first, second = sys.stdin.read().splitlines()
n, target = map(int, first.split(" "))
values = [int(word) for word in second.split(" ")]
if not 2 <= n == len(values) <= 1000 or not 2 <= target <= 2 * 10**6:
    sys.exit("the count or the target is out of range")
if not 1 <= min(values) <= max(values) <= 10**6:
    sys.exit("a value is out of range")
