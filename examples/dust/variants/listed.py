"""Lists each cell's neighbours and the two loops once, and then only follows the lists."""

import sys


def loop(own: int, wall: int, columns: int) -> list[int]:
    """The cells that the air passes, from the purifier's row to the wall's row and back."""
    away = 1 if wall > own else -1
    places = [(own, column) for column in range(1, columns - 1)]
    places += [(row, columns - 1) for row in range(own, wall, away)]
    places += [(wall, column) for column in range(columns - 1, 0, -1)]
    places += [(row, 0) for row in range(wall, own, -away)]
    return [row * columns + column for row, column in places]


def main() -> None:
    rows, columns, seconds, *room = map(int, sys.stdin.read().split())
    upper = room.index(-1) // columns
    loops = [loop(upper, 0, columns), loop(upper + 1, rows - 1, columns)]
    pairs = [(cell, cell + columns) for cell in range(len(room) - columns)]
    pairs += [(cell, cell + 1) for cell in range(len(room)) if (cell + 1) % columns]
    pairs = [(one, other) for one, other in pairs if room[one] != -1 != room[other]]
    for _ in range(seconds):
        shares = [dust // 5 for dust in room]
        for one, other in pairs:
            flow = shares[one] - shares[other]
            room[one] -= flow
            room[other] += flow
        for cells in loops:
            carried = 0
            for cell in cells:
                room[cell], carried = carried, room[cell]
    print(sum(room) + 2)


main()
