"""Counts the numbers that repeat an earlier one, and not the pairs."""
n = int(input())
print(n - len(set(input().split())))
