# The input is n, and then n numbers from 1 to a billion. Print how many pairs of them are equal.
problem_format_version: 2025-09
name: Equal pairs
limits:
  time_limit: 0.5
