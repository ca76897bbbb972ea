"""Exits with 0 if standard input is up to 1000 trips, with two speeds for each."""

import sys

first, *trips = sys.stdin.read().splitlines()
if not 1 <= int(first) == len(trips) <= 1000:
    sys.exit("the number of trips is wrong")
for trip in trips:
    there, back = map(int, trip.split(" "))
    if not (1 <= there <= 200 and 1 <= back <= 200):
        sys.exit(f"a speed is out of range: {trip}")
