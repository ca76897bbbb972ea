"""Prints the largest of n integers."""

input()
print(max(map(int, input().split())))
