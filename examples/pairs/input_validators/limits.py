"""Exits with 42 if the input is within the problem's limits."""
import sys

n, *values = map(int, sys.stdin.read().split())
is_valid = 1 <= n <= 200000 and len(values) == n and all(1 <= v <= 10**9 for v in values)
sys.exit(42 if is_valid else 43)
