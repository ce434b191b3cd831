"""Looks at every pair."""
n = int(input())
values = input().split()
print(sum(values[i] == values[j] for i in range(n) for j in range(i)))
