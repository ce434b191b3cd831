/* The reference of firestorm: the rules, cell by cell. It judges the variants, so it shares no
 * function or constant with them. Both boards have a border without ice. */
#include <stdlib.h>
#include <string.h>

#include "engine/firestorm/firestorm.h"
#include "variants/variant.h"

typedef struct {
    const uint8_t *levels;
    size_t side, width; /* without and with the border */
    uint8_t *ice, *turned;
    bool keeps_quadrants;
} Glacier;

static size_t place_of(const Glacier *glacier, size_t row, size_t column) {
    return (row + 1) * glacier->width + column + 1;
}

static void *create(const Job *job) {
    const FirestormInstance *input = as_firestorm(job->instance);
    const size_t side = (size_t)1 << input->base.size;
    const size_t width = side + 2;
    Glacier *glacier = calloc(1, sizeof *glacier + 2 * width * width);
    if (glacier == NULL) {
        return NULL;
    }
    uint8_t *boards = (uint8_t *)(glacier + 1);
    *glacier = (Glacier){
        input->levels, side, width, boards, boards + width * width, job->variant->parts != NULL};
    for (size_t row = 0; row < side; row++) {
        memcpy(glacier->ice + place_of(glacier, row, 0), input->ice + row * side, side);
    }
    return glacier;
}

/* A clockwise turn takes a block's row r and column c to row c and column `last` - r. On
 * CodeTree only the quadrants move, so r and c are just the top bits. */
static void cast(const Glacier glacier, size_t level) {
    const size_t block = (size_t)1 << level;
    const size_t last = glacier.keeps_quadrants ? block / 2 : block - 1;
    for (size_t row = 0; row < glacier.side; row++) {
        for (size_t column = 0; column < glacier.side; column++) {
            const size_t r = row & last;
            const size_t c = column & last;
            glacier.turned[place_of(&glacier, row - r + c, column - c + last - r)] =
                glacier.ice[place_of(&glacier, row, column)];
        }
    }
    const uint8_t *turned = glacier.turned;
    const size_t width = glacier.width;
    for (size_t at = width; at < (width - 1) * width; at++) {
        const int32_t icy = (turned[at - 1] > 0) + (turned[at + 1] > 0) + (turned[at - width] > 0) +
                            (turned[at + width] > 0);
        glacier.ice[at] = (uint8_t)(turned[at] - ((turned[at] > 0) & (icy < 3)));
    }
}

static gridlab_status advance(void *state, Steps *casts) {
    const Glacier *glacier = state;
    for (uint32_t i = 0; i < casts->count; i++) {
        cast(*glacier, glacier->levels[casts->first + i]);
    }
    return GRIDLAB_OK;
}

/* Clears the blob at `start` from `board`, and returns its cells. */
static uint64_t clear_blob(uint8_t *board, size_t width, size_t start, uint32_t *waiting) {
    uint64_t cells = 0;
    size_t count = 0;
    waiting[count++] = (uint32_t)start;
    board[start] = 0;
    for (; count > 0; cells++) {
        const size_t at = waiting[--count];
        const size_t around[] = {at - width, at + width, at - 1, at + 1};
        for (size_t i = 0; i < 4; i++) {
            if (board[around[i]] > 0) {
                board[around[i]] = 0;
                waiting[count++] = (uint32_t)around[i];
            }
        }
    }
    return cells;
}

static bool answer(const void *state, gridlab_answer *result) {
    const Glacier *glacier = state;
    const size_t places = glacier->width * glacier->width;
    uint32_t *waiting = malloc(places * sizeof *waiting);
    if (waiting == NULL) {
        return false;
    }
    uint8_t *unseen = memcpy(glacier->turned, glacier->ice, places);
    *result = (gridlab_answer){2, {0}};
    for (size_t at = 0; at < places; at++) {
        result->values[0] += glacier->ice[at];
        const uint64_t cells = unseen[at] > 0 ? clear_blob(unseen, glacier->width, at, waiting) : 0;
        result->values[1] = cells > result->values[1] ? cells : result->values[1];
    }
    free(waiting);
    return true;
}

static void snapshot(const void *state, Snapshot *out) {
    const Glacier *glacier = state;
    for (size_t row = 0; row < glacier->side; row++) {
        for (size_t column = 0; column < glacier->side; column++) {
            snapshot_push(out, glacier->ice[place_of(glacier, row, column)]);
        }
    }
}

const Variant firestorm_reference = {
    .problem = &firestorm_problem,
    .name = "reference",
    .create = create,
    .advance = advance,
    .answer = answer,
    .snapshot = snapshot,
    .destroy = free,
};

const Variant firestorm_codetree_reference = {
    .problem = &firestorm_problem,
    .name = "reference",
    .create = create,
    .advance = advance,
    .answer = answer,
    .snapshot = snapshot,
    .destroy = free,
    .parts = &(const bool){true}, /* it keeps the quadrants */
};
