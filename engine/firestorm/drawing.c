/* A picture of firestorm: ice on dark water, whiter where it is thicker. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/firestorm/firestorm.h"
#include "engine/picture.h"

static Layout lay_out(const Instance *instance) {
    uint32_t thickest = 1;
    for (size_t cell = 0; cell < instance->cells; cell++) {
        thickest = max_u32(thickest, as_firestorm(instance)->ice[cell]);
    }
    return (Layout){
        .columns = firestorm_side(instance),
        .rows = firestorm_side(instance),
        .shows_stages = true,
        .numbers_remark = "A tile shows its ice, and above that any change.",
        .ground = {"ice", 0x2f74b8, 0xcdecfb, 1, thickest, false},
        .bare_name = "no ice",
        .bare_colour = 0x10243e,
        .line_names = {"change", "ice"},
        .mark_names = {[MARK_LOSS] = "lost ice", [MARK_ANSWER] = "the largest blob"},
    };
}

/* The variants find only the largest blob's size. This search finds its cells. */
typedef struct {
    const uint32_t *ice;
    uint32_t order;
    uint8_t *seen;   /* a bit for each cell */
    uint32_t *queue; /* has room for every cell */
    uint32_t queued;
} Search;

static void visit(Search *search, uint32_t cell) {
    const uint8_t bit = (uint8_t)(1U << cell % 8);
    if ((search->seen[cell / 8] & bit) == 0 && search->ice[cell] > 0) {
        search->seen[cell / 8] |= bit;
        search->queue[search->queued++] = cell;
    }
}

/* Leaves the blob of `start` in the queue, or nothing if that cell is bare or was seen. */
static void fill(Search *search, uint32_t start) {
    const uint32_t side = 1U << search->order;
    search->queued = 0;
    visit(search, start);
    for (uint32_t next = 0; next < search->queued; next++) {
        const uint32_t cell = search->queue[next];
        const uint32_t row = cell >> search->order;
        const uint32_t column = cell & (side - 1);
        visit(search, column > 0 ? cell - 1 : cell);
        visit(search, column + 1 < side ? cell + 1 : cell);
        visit(search, row > 0 ? cell - side : cell);
        visit(search, row + 1 < side ? cell + side : cell);
    }
}

/* Of several blobs of that size, the first is marked. */
static bool mark_blob(const Moment *moment, uint64_t size, const Picture *picture) {
    const uint32_t order = moment->instance->size;
    const size_t cells = moment->instance->cells;
    Search search = {moment->now->words, order, calloc(cells / 8 + 1, 1),
                     malloc(cells * sizeof *search.queue), 0};
    const bool has_memory = search.seen != NULL && search.queue != NULL;
    for (uint32_t cell = 0; has_memory && cell < cells && search.queued != size; cell++) {
        fill(&search, cell);
    }
    for (uint32_t i = 0; i < search.queued; i++) {
        const uint32_t cell = search.queue[i];
        Tile *tile = picture_tile(picture, cell >> order, cell & ((1U << order) - 1));
        if (tile != NULL) {
            tile->mark = MARK_ANSWER;
        }
    }
    free(search.seen);
    free(search.queue);
    return has_memory;
}

static void draw_cell(const Moment *moment, const Picture *picture, uint32_t row, uint32_t column) {
    const size_t cell = (size_t)row * firestorm_side(moment->instance) + column;
    const uint32_t ice = moment->now->words[cell];
    Tile *tile = picture_tile(picture, row, column);
    *tile = (Tile){.kind = ice > 0 ? GROUND_SCALED : GROUND_BARE, .ground = ice};
    if (picture->numbered) {
        tile_write_value(tile, moment_is_stage(moment, "melt") ? moment->before->words[cell] : ice,
                         ice);
    }
    if (picture->block > 0) {
        /* Within a block, (y, x) comes from (last - x, y). */
        const int32_t last = (int32_t)picture->block - 1;
        const int32_t y = (int32_t)row & last;
        const int32_t x = (int32_t)column & last;
        tile->moved_down = y - (last - x);
        tile->moved_right = x - y;
    }
}

static uint64_t total_ice(const Snapshot *snapshot) {
    uint64_t total = 0;
    for (size_t cell = 0; cell < snapshot->count; cell++) {
        total += snapshot->words[cell];
    }
    return total;
}

static void draw_rotation(const Moment *moment, Picture *picture) {
    const uint32_t level = as_firestorm(moment->instance)->levels[moment->step - 1];
    if (level == 0) {
        picture_say(picture, "The level is 0, so each block is one cell, and nothing moves.");
        return;
    }
    picture->block = 1U << level;
    picture->quarter_turns = 1;
    picture_say(picture,
                "The level is %" PRIu32 ", so every block of %" PRIu32 " × %" PRIu32
                " cells turns a quarter clockwise.",
                level, picture->block, picture->block);
}

static bool draw(const Moment *moment, Picture *picture) {
    const uint64_t total = total_ice(moment->now);
    if (moment_is_stage(moment, "rotate")) {
        draw_rotation(moment, picture);
    } else if (moment_is_stage(moment, "melt")) {
        picture_say(picture,
                    "All at once, each cell with ice loses 1 if fewer than three of its four "
                    "neighbours have ice: %s melted. The board has %s left.",
                    counted(total_ice(moment->before) - total, "unit").text,
                    counted(total, "unit").text);
    } else {
        picture_say(picture, "The board has %s of ice.", counted(total, "unit").text);
    }
    const uint32_t side = firestorm_side(moment->instance);
    for (uint32_t row = 0; row < side; row += picture->stride) {
        for (uint32_t column = 0; column < side; column += picture->stride) {
            draw_cell(moment, picture, row, column);
        }
    }
    if (moment->answer == NULL) {
        return true;
    }
    picture_say(picture, " The largest blob, which is ice joined side to side, has %s.",
                counted(moment->answer->values[1], "cell").text);
    return mark_blob(moment, moment->answer->values[1], picture);
}

const Drawing firestorm_drawing = {lay_out, draw};
