/* A picture of trees: the soil darkens with its food, and a cell's trees are one disc on it. */
#include <inttypes.h>

#include "engine/picture.h"
#include "engine/trees/trees.h"

static Layout lay_out(const Instance *instance) {
    return (Layout){
        .columns = instance->size,
        .rows = instance->size,
        .shows_stages = true,
        .numbers_remark = "A tile shows its food, its number of trees and their ages, where 2×5 "
                          "means five trees of age 2.",
        .ground = {"food", 0xf7f0dc, 0xbf8f55, 0, 1000, true},
        .disc = {"age of the oldest tree", 0xb9e769, 0x07503c, 1, 20, true},
        .disc_size_name = "a larger disc is more trees",
        .line_names = {"food", "trees", "ages"},
        .mark_names = {[MARK_GAIN] = "gained trees or food", [MARK_LOSS] = "lost trees"},
    };
}

/* One cell of a snapshot. */
typedef struct {
    uint32_t food, trees, oldest;
    const uint32_t *pairs, *end; /* of an age and a count */
} Cell;

static Cell cell_at(const uint32_t *words) {
    Cell cell = {.food = words[0], .pairs = words + 2, .end = words + 2 + 2 * (size_t)words[1]};
    for (const uint32_t *pair = cell.pairs; pair < cell.end; pair += 2) {
        cell.oldest = pair[0];
        cell.trees += pair[1];
    }
    return cell;
}

static void write_numbers(Tile *tile, Cell before, Cell now) {
    if (now.trees < before.trees) {
        tile->mark = MARK_LOSS;
    } else if (now.trees > before.trees || now.food > before.food) {
        tile->mark = MARK_GAIN;
    }
    tile_write(tile, LINE_TOP, "%" PRIu32, now.food);
    if (now.trees > 0) {
        tile_write(tile, LINE_MIDDLE, "%" PRIu32, now.trees);
    }
    for (const uint32_t *pair = now.pairs; pair < now.end; pair += 2) {
        tile_write(tile, LINE_BOTTOM, "%s%" PRIu32, pair == now.pairs ? "" : ", ", pair[0]);
        if (pair[1] > 1) {
            tile_write(tile, LINE_BOTTOM, "×%" PRIu32, pair[1]);
        }
    }
}

typedef struct {
    uint64_t food, trees;
    uint32_t oldest;
} Totals;

static void add_cell(Totals *totals, Cell cell) {
    totals->food += cell.food;
    totals->trees += cell.trees;
    totals->oldest = max_u32(totals->oldest, cell.oldest);
}

static void write_caption(const Moment *moment, Totals before, Totals now, Picture *picture) {
    if (moment_is_stage(moment, "spring")) {
        picture_say(picture,
                    "Each tree eats as much as its age, youngest first, and turns a year older. "
                    "One that cannot eat in full dies: %s died. ",
                    counted(before.trees - now.trees, "tree").text);
    } else if (moment_is_stage(moment, "summer")) {
        picture_say(picture, "Each dead tree becomes half its age in food, rounded down: %s. ",
                    counted(now.food - before.food, "unit").text);
    } else if (moment_is_stage(moment, "autumn")) {
        picture_say(picture,
                    "Each tree whose age divides by 5 plants a tree in every cell around it: %s. ",
                    counted(now.trees - before.trees, "new tree").text);
    } else if (moment_is_stage(moment, "winter")) {
        picture_say(picture, "Each cell gets its yearly food: %s in all. ",
                    counted(now.food - before.food, "unit").text);
    } else if (moment->step == 0) {
        picture_say(picture, "Every cell starts with %d food. ", TREES_FIRST_FOOD);
    }
    picture_say(picture, "The field has %s", counted(now.trees, "tree").text);
    if (now.trees > 0 && moment->answer == NULL) {
        picture_say(picture, ", and the highest age is %" PRIu32, now.oldest);
    }
    picture_say(picture, moment->answer != NULL ? " at the end." : ".");
}

static bool draw(const Moment *moment, Picture *picture) {
    const uint32_t side = moment->instance->size;
    Cell now = {.end = moment->now->words};
    Cell before = {.end = moment->before != NULL ? moment->before->words : NULL};
    Totals totals_now = {0};
    Totals totals_before = {0};
    for (uint32_t cell = 0; cell < side * side; cell++) {
        now = cell_at(now.end);
        before = moment->before != NULL ? cell_at(before.end) : now;
        add_cell(&totals_now, now);
        add_cell(&totals_before, before);
        Tile *tile = picture_tile(picture, cell / side, cell % side);
        if (tile == NULL) {
            continue;
        }
        *tile = (Tile){
            .kind = GROUND_SCALED, .ground = now.food, .disc = now.oldest, .disc_size = now.trees};
        if (picture->numbered) {
            write_numbers(tile, before, now);
        }
    }
    write_caption(moment, totals_before, totals_now, picture);
    return true;
}

const Drawing trees_drawing = {lay_out, draw};
