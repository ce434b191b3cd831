/* Spreads into a second room, and moves the dust along each loop's four sides. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 50, PURIFIER = -1 };

static int32_t room[MOST][MOST];
static int32_t rows, columns;

static int32_t read_number(void) {
    char word[16] = "0";
    return scanf("%15s", word) == 1 ? (int32_t)strtol(word, NULL, 10) : 0;
}

static void spread(void) {
    static const int32_t moves[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    static int32_t before[MOST][MOST];
    memcpy(before, room, sizeof room);
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            const int32_t share = before[row][column] / 5;
            for (int32_t i = 0; i < 4 && share > 0; i++) {
                const int32_t r = row + moves[i][0];
                const int32_t c = column + moves[i][1];
                if (r >= 0 && r < rows && c >= 0 && c < columns && before[r][c] != PURIFIER) {
                    room[r][c] += share;
                    room[row][column] -= share;
                }
            }
        }
    }
}

/* The loop runs from the purifier's row `own` to the wall's row `wall`, which lies `away`. */
static void blow(int32_t own, int32_t wall, int32_t away) {
    for (int32_t row = own + away; row != wall; row += away) {
        room[row][0] = room[row + away][0];
    }
    memmove(&room[wall][0], &room[wall][1], (size_t)(columns - 1) * sizeof(int32_t));
    for (int32_t row = wall; row != own; row -= away) {
        room[row][columns - 1] = room[row - away][columns - 1];
    }
    memmove(&room[own][2], &room[own][1], (size_t)(columns - 2) * sizeof(int32_t));
    room[own][1] = 0;
}

int main(void) {
    rows = read_number();
    columns = read_number();
    const int32_t seconds = read_number();
    int32_t lower = 0;
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        room[cell / columns][cell % columns] = read_number();
        if (room[cell / columns][cell % columns] == PURIFIER) {
            lower = cell / columns;
        }
    }
    for (int32_t second = 0; second < seconds; second++) {
        spread();
        blow(lower - 1, 0, -1);
        blow(lower, rows - 1, 1);
    }
    int32_t dust = -2 * PURIFIER;
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        dust += room[cell / columns][cell % columns];
    }
    printf("%d\n", dust);
    return 0;
}
