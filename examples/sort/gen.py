"""gen.py SIZE REACH SEED: numbers that each lie within REACH places of their sorted one."""

import random
import sys


def main(size: int, reach: int, seed: int) -> None:
    chance = random.Random(seed)
    print(size)
    print(*(place + chance.randrange(reach) for place in range(size)))


main(*map(int, sys.argv[1:]))
