/* Misreadings of firestorm, on a board that is large enough for the judge. */
#include <stdlib.h>
#include <string.h>

#include "engine/firestorm/firestorm.h"
#include "variants/misreading.h"

enum {
    MOVES_QUADRANTS,
    TURNS_BACKWARDS,
    TRANSPOSES,
    TURNS_RIM,
    TURNS_FIRST_BLOCK,
    NEVER_TURNS,
    SKIPS_LEVEL_ZERO,
    MELTS_FIRST,
    MELTS_IN_PLACE,
    BELOW_ZERO,
    NEGATIVE_NEIGHBOURS, /* count as ice */
    NEGATIVE_BLOBS,
    NEEDS_TWO,
    NEEDS_FOUR,
    OUTSIDE_IS_ICE,
    MELTS_WHOLE,
    STARTS_ANYWHERE,
    EMPTY_START_NOT_COUNTED,
    EMPTY_START_SPREADS, /* only if it was not yet reached */
    AT_LEAST_ONE,
    AT_LEAST_MINUS_ONE,
    LONE_IS_ZERO,
    START_TWICE,
    START_NEVER,
    JOINS_CORNERS,
    BLOB_BY_ICE,
    LAST_BLOB,
    COUNTS_BLOBS,
    SWAPS_LINES,
};

#define TURN_RULE "A cast cuts the board into blocks of 2^L by 2^L, and turns each 90° clockwise."
#define MELT_RULE "A cell loses 1 if fewer than three of its four side neighbours have ice."
#define BLOB_RULE "The second number is how many cells the largest blob has."

static const Misreading misreadings[] = {
    {"turns the blocks anticlockwise", TURN_RULE, {CHANGE(TURNS_BACKWARDS)}},
    {"mirrors each block in its diagonal, which is only half of a turn",
     TURN_RULE,
     {CHANGE(TRANSPOSES)}},
    {"turns only the outer ring of each block", TURN_RULE, {CHANGE(TURNS_RIM)}},
    {"turns only the top left block", TURN_RULE, {CHANGE(TURNS_FIRST_BLOCK)}},
    {"never turns a block, or does not keep the result", TURN_RULE, {CHANGE(NEVER_TURNS)}},
    {"skips the melt when L is 0",
     "A cast of level 0 moves nothing, but the melt still follows.",
     {CHANGE(SKIPS_LEVEL_ZERO)}},
    {"melts before it turns",
     "A cast first turns the blocks, and then melts.",
     {CHANGE(MELTS_FIRST)}},
    {"melts cell by cell, so that later cells see ice that has already melted",
     "All cells melt at once, by the board as it was before the melt.",
     {CHANGE(MELTS_IN_PLACE)}},
    {"lets the ice go below zero",
     "Only a cell that has ice can lose any.",
     {CHANGE(BELOW_ZERO), CHANGE(BELOW_ZERO) | CHANGE(NEGATIVE_NEIGHBOURS),
      CHANGE(BELOW_ZERO) | CHANGE(NEGATIVE_BLOBS),
      CHANGE(BELOW_ZERO) | CHANGE(NEGATIVE_NEIGHBOURS) | CHANGE(NEGATIVE_BLOBS)}},
    {"keeps ice that has two icy neighbours", MELT_RULE, {CHANGE(NEEDS_TWO)}},
    {"melts ice that has three icy neighbours", MELT_RULE, {CHANGE(NEEDS_FOUR)}},
    {"counts the outside of the board as ice",
     "Outside the board there is no ice, so the corners always melt.",
     {CHANGE(OUTSIDE_IS_ICE)}},
    {"melts all of a cell's ice at once", MELT_RULE, {CHANGE(MELTS_WHOLE)}},
    {"starts a blob on a cell without ice",
     "A blob has only cells with ice, and with no ice the answer is 0.",
     {CHANGE(STARTS_ANYWHERE), CHANGE(STARTS_ANYWHERE) | CHANGE(EMPTY_START_SPREADS),
      CHANGE(STARTS_ANYWHERE) | CHANGE(EMPTY_START_SPREADS) | CHANGE(EMPTY_START_NOT_COUNTED)}},
    {"prints -1 for the largest blob when no ice is left",
     "With no ice the largest blob is 0.",
     {CHANGE(AT_LEAST_MINUS_ONE)}},
    {"counts a lone cell of ice as a blob of 0",
     "One cell with ice and no icy neighbour is a blob of 1.",
     {CHANGE(LONE_IS_ZERO)}},
    {"counts a blob's first cell twice, as if it were not marked as seen",
     BLOB_RULE,
     {CHANGE(START_TWICE), CHANGE(START_TWICE) | CHANGE(AT_LEAST_ONE)}},
    {"leaves out a blob's first cell", BLOB_RULE, {CHANGE(START_NEVER)}},
    {"joins cells that touch only at a corner",
     "The cells of a blob are joined side to side.",
     {CHANGE(JOINS_CORNERS)}},
    {"measures a blob by its ice", BLOB_RULE, {CHANGE(BLOB_BY_ICE)}},
    {"prints the last blob that it finds", BLOB_RULE, {CHANGE(LAST_BLOB)}},
    {"prints the number of blobs", BLOB_RULE, {CHANGE(COUNTS_BLOBS)}},
    {"prints its two numbers in the wrong order",
     "The total ice comes first, and the largest blob second.",
     {CHANGE(SWAPS_LINES)}},
    {0},
};

enum { MOST_SIDE = 64 };

typedef struct {
    int32_t row, column;
} Place;

/* The four sides, and then the corners. */
static const Place ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

typedef struct {
    Changes changes;
    int32_t side;
    int32_t ice[MOST_SIDE][MOST_SIDE], before[MOST_SIDE][MOST_SIDE];
    bool seen[MOST_SIDE][MOST_SIDE];
    Place waiting[MOST_SIDE * MOST_SIDE];
} Board;

static bool is_inside(const Board *board, Place place) {
    return place.row >= 0 && place.row < board->side && place.column >= 0 &&
           place.column < board->side;
}

/* Within a block of `size`. Quadrants that keep their cells' order are a turn of the top bit. */
static Place turned(Place place, int32_t size, Changes changes) {
    const int32_t moved = changes_have(changes, MOVES_QUADRANTS) ? size / 2 : size - 1;
    const bool on_rim =
        place.row == 0 || place.column == 0 || place.row == size - 1 || place.column == size - 1;
    if (changes_have(changes, NEVER_TURNS) || (changes_have(changes, TURNS_RIM) && !on_rim)) {
        return place;
    }
    const bool backwards = changes_have(changes, TURNS_BACKWARDS);
    const int32_t row = backwards ? ~place.column : place.column;
    const int32_t column = backwards || changes_have(changes, TRANSPOSES) ? place.row : ~place.row;
    return (Place){(row & moved) | (place.row & ~moved),
                   (column & moved) | (place.column & ~moved)};
}

static void rotate(Board *board, int32_t size) {
    const int32_t end = changes_have(board->changes, TURNS_FIRST_BLOCK) ? size : board->side;
    memcpy(board->before, board->ice, sizeof board->ice);
    for (int32_t row = 0; row < end; row++) {
        for (int32_t column = 0; column < end; column++) {
            const Place from = {row & (size - 1), column & (size - 1)};
            const Place to = turned(from, size, board->changes);
            board->ice[row - from.row + to.row][column - from.column + to.column] =
                board->before[row][column];
        }
    }
}

static int32_t icy_neighbours(const Board *board, int32_t row, int32_t column) {
    const Changes changes = board->changes;
    int32_t icy = 0;
    for (const Place *way = ways; way < ways + 4; way++) {
        const Place near = {row + way->row, column + way->column};
        int32_t ice = changes_have(changes, OUTSIDE_IS_ICE);
        if (is_inside(board, near)) {
            ice = (changes_have(changes, MELTS_IN_PLACE) ? board->ice
                                                         : board->before)[near.row][near.column];
        }
        icy += ice > 0 || (ice < 0 && changes_have(changes, NEGATIVE_NEIGHBOURS));
    }
    return icy;
}

static void melt(Board *board) {
    const Changes changes = board->changes;
    const int32_t needed = 3 - changes_have(changes, NEEDS_TWO) + changes_have(changes, NEEDS_FOUR);
    memcpy(board->before, board->ice, sizeof board->ice);
    for (int32_t row = 0; row < board->side; row++) {
        for (int32_t column = 0; column < board->side; column++) {
            int32_t *ice = &board->ice[row][column];
            if ((*ice > 0 || changes_have(changes, BELOW_ZERO)) &&
                icy_neighbours(board, row, column) < needed) {
                *ice = changes_have(changes, MELTS_WHOLE) ? 0 : *ice - 1;
            }
        }
    }
}

static bool joins_blobs(const Board *board, Place place) {
    const int32_t ice = board->ice[place.row][place.column];
    return ice > 0 || (ice < 0 && changes_have(board->changes, NEGATIVE_BLOBS));
}

static int32_t measure_blob(Board *board, Place start) {
    const Changes changes = board->changes;
    const bool is_empty = !joins_blobs(board, start);
    if (is_empty && !changes_have(changes, EMPTY_START_SPREADS)) {
        return 1;
    }
    const Place *ways_end = ways + (changes_have(changes, JOINS_CORNERS) ? 8 : 4);
    int32_t cells = 1;
    int32_t ice = 0;
    board->waiting[0] = start;
    board->seen[start.row][start.column] = true;
    for (const Place *at = board->waiting; at < board->waiting + cells; at++) {
        ice += board->ice[at->row][at->column];
        for (const Place *way = ways; way < ways_end; way++) {
            const Place near = {at->row + way->row, at->column + way->column};
            if (is_inside(board, near) && !board->seen[near.row][near.column] &&
                joins_blobs(board, near)) {
                board->seen[near.row][near.column] = true;
                board->waiting[cells++] = near;
            }
        }
    }
    const bool one_short = changes_have(changes, START_NEVER) ||
                           (cells == 1 && changes_have(changes, LONE_IS_ZERO)) ||
                           (is_empty && changes_have(changes, EMPTY_START_NOT_COUNTED));
    return changes_have(changes, BLOB_BY_ICE)
               ? ice
               : cells - one_short + (cells > 1 && changes_have(changes, START_TWICE));
}

static gridlab_answer read_off(Board *board) {
    const Changes changes = board->changes;
    int64_t total = 0;
    int32_t largest =
        changes_have(changes, AT_LEAST_ONE) - changes_have(changes, AT_LEAST_MINUS_ONE);
    for (int32_t cell = 0; cell < board->side * board->side; cell++) {
        const Place start = {cell / board->side, cell % board->side};
        total += board->ice[start.row][start.column];
        if (!board->seen[start.row][start.column] &&
            (joins_blobs(board, start) || changes_have(changes, STARTS_ANYWHERE))) {
            const int32_t size = measure_blob(board, start);
            const int32_t kept =
                size > largest || changes_have(changes, LAST_BLOB) ? size : largest;
            largest = changes_have(changes, COUNTS_BLOBS) ? largest + 1 : kept;
        }
    }
    gridlab_answer answer = {2, {0}};
    answer.values[changes_have(changes, SWAPS_LINES)] = (uint64_t)total;
    answer.values[!changes_have(changes, SWAPS_LINES)] = (uint64_t)(int64_t)largest;
    return answer;
}

static Played play(const Instance *instance, Changes changes, gridlab_answer *answer) {
    const FirestormInstance *input = as_firestorm(instance);
    Board *board = calloc(1, sizeof *board);
    if (board == NULL) {
        return PLAYED_NO_MEMORY;
    }
    board->changes = changes;
    board->side = (int32_t)firestorm_side(instance);
    for (int32_t cell = 0; cell < board->side * board->side; cell++) {
        board->ice[cell / board->side][cell % board->side] = input->ice[cell];
    }
    for (const uint8_t *level = input->levels; level < input->levels + instance->steps; level++) {
        if (changes_have(changes, MELTS_FIRST)) {
            melt(board);
            rotate(board, 1 << *level);
        } else if (*level > 0 || !changes_have(changes, SKIPS_LEVEL_ZERO)) {
            rotate(board, 1 << *level);
            melt(board);
        }
    }
    *answer = read_off(board);
    free(board);
    return PLAYED_TO_THE_END;
}

const Catalogue firestorm_catalogue = {
    misreadings,
    {CHANGE(MOVES_QUADRANTS),
     {[RULES_BOJ] = "On BOJ each block turns 90° clockwise as a whole, cell by cell.",
      [RULES_CODETREE] = "On CodeTree a block's four quadrants move clockwise without turning."}},
    play,
};
