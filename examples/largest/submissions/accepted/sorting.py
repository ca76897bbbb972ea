"""Prints the largest of n integers, by sorting them."""

input()
values = [int(word) for word in input().split()]
values.sort()
print(values[-1])
