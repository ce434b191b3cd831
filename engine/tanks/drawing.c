/* A picture of tanks. A short row stands on the floor, where it rolls and folds move by move. A
 * long one is wrapped like text, and drawn only between rounds. */
#include "engine/picture.h"
#include "engine/tanks/tanks.h"

enum { MOST_ON_FLOOR = PICTURE_MOST_SIDE, FOLDED_HEIGHT = 4 };

static Scale fish_scale(const uint32_t *fish, size_t count) {
    Scale scale = {"fish", 0xc4ece4, 0x0b5c8a, UINT32_MAX, 0, false};
    for (size_t i = 0; i < count; i++) {
        if (fish[i] != TANKS_NO_TANK) {
            scale.low = min_u32(scale.low, fish[i]);
            scale.high = max_u32(scale.high, fish[i]);
        }
    }
    return scale;
}

/* The side of the smallest square that holds the tanks. No rolled pile is higher. */
static uint32_t square_side(uint32_t count) {
    uint32_t side = 1;
    while (side * side < count) {
        side++;
    }
    return side;
}

static Layout lay_out(const Instance *instance) {
    const uint32_t count = instance->size;
    const uint32_t side = square_side(count);
    Layout layout = {
        .columns = count,
        .rows = max_u32(side, FOLDED_HEIGHT),
        .shows_stages = true,
        .numbers_remark = "A tank shows its fish, and above that any change.",
        .ground = fish_scale(as_tanks(instance)->fish, count),
        .line_names = {"change", "fish"},
        .mark_names = {[MARK_GAIN] = "gained fish", [MARK_LOSS] = "lost fish"},
    };
    if (count > MOST_ON_FLOOR) {
        layout.columns = side;
        layout.rows = (count + side - 1) / side;
        layout.shows_stages = false;
        layout.remark = "The row of tanks is wrapped like lines of text, and each picture has its "
                        "own range of colours.";
    }
    return layout;
}

/* From the left end of the floor, and up from it. */
typedef struct {
    uint32_t column, height;
} Place;

static Tile *draw_tank(const Picture *picture, Place from, Place to, uint32_t before,
                       uint32_t fish) {
    Tile *tile = picture_tile(picture, picture->rows - 1 - to.height, to.column);
    *tile = (Tile){.kind = GROUND_SCALED,
                   .ground = fish,
                   .moved_right = (int32_t)to.column - (int32_t)from.column,
                   .moved_down = (int32_t)from.height - (int32_t)to.height};
    tile_write_value(tile, before, fish);
    return tile;
}

/* The part of a pile that the next move lifts. */
typedef struct {
    uint32_t left, width, height;
} Block;

/* A snapshot shows only where a roll or a fold ends, so their moves are worked out here. */
static Place after_move(Place place, Block block, bool folds) {
    const uint32_t right = block.left + block.width;
    if (place.column >= right) {
        return place;
    }
    return folds ? (Place){2 * right - 1 - place.column, 2 * block.height - 1 - place.height}
                 : (Place){right + place.height, right - place.column};
}

static Block next_block(Block block, bool folds) {
    const uint32_t right = block.left + block.width;
    return folds ? (Block){right, block.width / 2, 2 * block.height}
                 : (Block){right, block.height, block.width + 1};
}

static void draw_move(const Moment *moment, bool folds, Picture *picture) {
    const uint32_t count = moment->instance->size;
    Block next = {0};
    for (uint32_t tank = 0; tank < count; tank++) {
        Place from = {tank, 0};
        Place to = from;
        next = (Block){0, folds ? count / 2 : 1, 1};
        for (uint32_t move = 0; move <= moment->part; move++) {
            from = to;
            to = after_move(from, next, folds);
            next = next_block(next, folds);
        }
        const uint32_t fish = moment->before->words[1 + tank];
        draw_tank(picture, from, to, fish, fish);
    }
    picture->quarter_turns = folds ? 2 : 1;
    picture->continues = folds ? moment->part == 0 : next.left + next.width + next.height <= count;
    if (folds) {
        picture_say(picture, "%s left half turns upside down onto the right half.",
                    moment->part == 0 ? "The" : "Once more, the");
    } else if (moment->part == 0) {
        picture_say(picture, "The first tank goes on the second.");
    } else {
        picture_say(picture,
                    "The stacked tanks turn a quarter clockwise onto those on the floor.%s",
                    picture->continues ? "" : " Another turn would overhang, so the roll ends.");
    }
}

/* Draws each tank of the pile that the stage began with: where it was, or in its turn on the floor
 * if the stage flattens. Returns how many of them changed. */
static uint32_t draw_pile(const Moment *moment, bool flattens, const Picture *picture) {
    const Snapshot *pile = moment->before != NULL ? moment->before : moment->now;
    const uint32_t width = pile->words[0];
    const uint32_t top = (uint32_t)(pile->count - 1) / width;
    uint32_t tank = 0;
    uint32_t changed = 0;
    for (uint32_t x = 0; x < width; x++) {
        for (uint32_t height = 0; height < top; height++) {
            const size_t word = 1 + (size_t)(top - 1 - height) * width + x;
            if (pile->words[word] == TANKS_NO_TANK) {
                break;
            }
            const Place from = {moment->instance->size - width + x, height};
            const Tile *tile =
                draw_tank(picture, from, flattens ? (Place){tank, 0} : from, pile->words[word],
                          moment->now->words[flattens ? 1 + tank : word]);
            changed += tile->mark != MARK_NONE;
            tank++;
        }
    }
    return changed;
}

static void draw_on_floor(const Moment *moment, Picture *picture) {
    if (moment_is_stage(moment, "roll") || moment_is_stage(moment, "fold")) {
        draw_move(moment, moment_is_stage(moment, "fold"), picture);
        return;
    }
    const bool flattens = moment_is_stage(moment, "flatten");
    const Formatted changed = counted(draw_pile(moment, flattens, picture), "tank");
    if (flattens) {
        picture_say(picture,
                    "The columns, left to right and each from the bottom up, become a row. ");
    } else if (moment_is_stage(moment, "add")) {
        picture_say(picture, "Every tank with the fewest fish gets one more: %s. ", changed.text);
    } else if (moment_is_stage(moment, "level")) {
        picture_say(picture,
                    "All at once, wherever two tanks touch, a fifth of their difference, rounded "
                    "down, moves to the emptier: %s changed. ",
                    changed.text);
    }
}

static void draw_wrapped(const Moment *moment, const Picture *picture) {
    const uint32_t count = moment->instance->size;
    const uint32_t side = square_side(count);
    for (uint32_t tank = 0; tank < count; tank++) {
        Tile *tile = picture_tile(picture, tank / side, tank % side);
        if (tile != NULL) {
            *tile = (Tile){.kind = GROUND_SCALED, .ground = moment->now->words[1 + tank]};
            if (picture->numbered) {
                tile_write_value(tile, tile->ground, tile->ground);
            }
        }
    }
}

static bool draw(const Moment *moment, Picture *picture) {
    const Scale range = fish_scale(moment->now->words + 1, moment->now->count - 1);
    if (moment->instance->size <= MOST_ON_FLOOR) {
        draw_on_floor(moment, picture);
    } else {
        picture->ground = range;
        draw_wrapped(moment, picture);
    }
    if (moment->stage == NULL || moment_is_stage(moment, "flatten")) {
        picture_say(picture, "The fullest and the emptiest tank differ by %s, and K is %s.",
                    format_count(range.high - range.low).text,
                    format_count(moment->instance->steps).text);
    }
    if (moment->answer != NULL) {
        picture_say(picture, " Getting within K took %s.", counted(moment->step, "round").text);
    }
    return true;
}

const Drawing tanks_drawing = {lay_out, draw};
