"""gen.py SIZE SECONDS SEED: a square room, half of whose cells are dusty."""

import random
import sys


def main(size: int, seconds: int, seed: int) -> None:
    chance = random.Random(seed)
    side = max(size, 6)  # the purifier is at least two cells from the top and the bottom
    room = [
        [chance.choice((0, chance.randint(1, 1000))) for _ in range(side)]
        for _ in range(side)
    ]
    upper = chance.randint(2, side - 4)
    room[upper][0] = room[upper + 1][0] = -1
    print(side, side, seconds)
    for row in room:
        print(*row)


main(*map(int, sys.argv[1:]))
