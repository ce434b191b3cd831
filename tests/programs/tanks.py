"""A right solution of tanks. A pile is a list of columns, each from the bottom up."""


def level_and_flatten(pile: list[list[int]]) -> list[int]:
    tanks = {(x, y): fish for x, column in enumerate(pile) for y, fish in enumerate(column)}
    return [
        fish + sum(int((tanks.get(near, fish) - fish) / 5)
                   for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        for (x, y), fish in tanks.items()
    ]


def roll(row: list[int]) -> list[list[int]]:
    block, floor = [row[:1]], row[1:]
    while len(block[0]) <= len(floor):
        height = len(block[0])
        block = [[floor[y]] + [column[y] for column in reversed(block)] for y in range(height)]
        floor = floor[height:]
    return block + [[fish] for fish in floor]


def fold(pile: list[list[int]]) -> list[list[int]]:
    return [pile[x] + pile[-1 - x][::-1] for x in range(len(pile) // 2, len(pile))]


def main() -> None:
    tolerance = int(input().split()[1])
    row = [int(word) for word in input().split()]
    rounds = 0
    while max(row) - min(row) > tolerance:
        least = min(row)
        row = level_and_flatten(roll([fish + (fish == least) for fish in row]))
        row = level_and_flatten(fold(fold([[fish] for fish in row])))
        rounds += 1
    # The tests put a mistake here.
    print(rounds)


main()
