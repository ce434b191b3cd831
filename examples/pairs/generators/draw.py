"""Prints n random numbers."""
import argparse
import random

parser = argparse.ArgumentParser()
parser.add_argument("--n", type=int, required=True)
parser.add_argument("--most", type=int, default=10**9)
parser.add_argument("--seed", type=int, default=1)
given = parser.parse_args()

random.seed(given.seed)
print(given.n)
print(" ".join(str(random.randint(1, given.most)) for _ in range(given.n)))
