/* The baseline's blob search: one call for each cell. A blob can be as deep as the board is
 * large, so the list of variants limits the board, and a large one gets a stack of its own. */
#include <stdlib.h>

#include "variants/firestorm/deep_stack.h"
#include "variants/firestorm/plain.h"

enum {
    SHALLOW_CELLS = 64 * 64,
    STACK_BYTES_PER_CALL = 512, /* several times the need, which sanitizers raise */
};

typedef struct {
    Board board;
    bool *seen;
    uint32_t largest;
} Search;

// NOLINTNEXTLINE(misc-no-recursion): recursion is what this variant shows
__attribute__((noinline)) static uint32_t visit(const Search *search, uint32_t row,
                                                uint32_t column) {
    const uint32_t side = search->board.side;
    search->seen[row * side + column] = true;
    uint32_t cells = 1;
    for (size_t way = 0; way < 4; way++) {
        const uint32_t r = row + ROW_STEPS[way];
        const uint32_t c = column + COLUMN_STEPS[way];
        if (r < side && c < side && !search->seen[r * side + c] &&
            search->board.ice[r * side + c] > 0) {
            cells += visit(search, r, c);
        }
    }
    return cells;
}

static void *visit_all(void *context) {
    Search *search = context;
    const uint32_t side = search->board.side;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        if (search->board.ice[cell] > 0 && !search->seen[cell]) {
            search->largest = max_u32(search->largest, visit(search, cell / side, cell % side));
        }
    }
    return NULL;
}

static bool largest(Board board, Isa isa, uint64_t *result) {
    (void)isa;
    const size_t cells = (size_t)board.side * board.side;
    Search search = {board, calloc(cells, sizeof(bool)), 0};
    bool done = search.seen != NULL;
    if (done && cells <= SHALLOW_CELLS) {
        visit_all(&search);
    } else if (done) {
        done = deep_stack_call(cells * STACK_BYTES_PER_CALL, visit_all, &search);
    }
    free(search.seen);
    *result = search.largest;
    return done;
}

const BlobSearch blob_dfs = {largest};
