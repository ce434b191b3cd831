/* Generators for firestorm. */
#include "engine/firestorm/firestorm.h"

enum { DENSITY, LEVEL };

static uint32_t most_density(uint32_t order) {
    (void)order;
    return 100;
}

static uint32_t most_level(uint32_t order) {
    return order;
}

static void describe_density(double percent, char *text, size_t size) {
    snprintf(text, size, "%g%%", percent);
}

static void describe_level(double level, char *text, size_t size) {
    const uint32_t side = level >= 0 && level < 32 ? 1U << (uint32_t)level : 0;
    snprintf(text, size, "%u×%u", side, side);
}

const FamilyParameter firestorm_parameters[] = {
    [DENSITY] = {"density", "the percent of cells with ice", true, most_density, "ice",
                 describe_density},
    [LEVEL] = {"level", "the level of every cast, up to the size", true, most_level, "blocks",
               describe_level},
    {0},
};

typedef struct {
    uint32_t percent; /* of the cells have ice */
    uint32_t least_ice, most_ice;
    uint32_t lowest_level, highest_level;
} Weather;

static Instance *scatter(uint32_t order, uint32_t casts, Weather weather, Random *random) {
    FirestormInstance *board = firestorm_new(order, casts);
    if (board == NULL) {
        return NULL;
    }
    for (uint32_t cell = 0; cell < board->base.cells; cell++) {
        const uint32_t ice = random_between(random, weather.least_ice, weather.most_ice);
        board->ice[cell] = (uint8_t)(random_percent(random, weather.percent) ? ice : 0);
    }
    for (uint32_t cast = 0; cast < casts; cast++) {
        board->levels[cast] =
            (uint8_t)random_between(random, weather.lowest_level, weather.highest_level);
    }
    return &board->base;
}

static Weather thick_ice(uint32_t percent, uint32_t lowest_level, uint32_t highest_level) {
    return (Weather){percent, FIRESTORM_JUDGE_ICE, FIRESTORM_JUDGE_ICE, lowest_level,
                     highest_level};
}

static Weather adjusted(Weather weather, const FamilySettings *settings) {
    weather.percent = (uint32_t)setting_or(settings, DENSITY, weather.percent);
    weather.lowest_level = (uint32_t)setting_or(settings, LEVEL, weather.lowest_level);
    weather.highest_level = (uint32_t)setting_or(settings, LEVEL, weather.highest_level);
    return weather;
}

static Instance *solid(uint32_t order, uint32_t casts, const FamilySettings *settings,
                       Random *random) {
    return scatter(order, casts, adjusted(thick_ice(100, 0, order), settings), random);
}

static Instance *holes(uint32_t order, uint32_t casts, const FamilySettings *settings,
                       Random *random) {
    return scatter(order, casts, adjusted(thick_ice(95, 0, order), settings), random);
}

static Instance *small_turns(uint32_t order, uint32_t casts, const FamilySettings *settings,
                             Random *random) {
    return scatter(order, casts, adjusted(thick_ice(95, 1, 1), settings), random);
}

static Instance *large_turns(uint32_t order, uint32_t casts, const FamilySettings *settings,
                             Random *random) {
    return scatter(order, casts, adjusted(thick_ice(95, order, order), settings), random);
}

static Instance *noise(uint32_t order, uint32_t casts, const FamilySettings *settings,
                       Random *random) {
    return scatter(order, casts, adjusted(thick_ice(60, 0, order), settings), random);
}

static Instance *thin_noise(uint32_t order, uint32_t casts, const FamilySettings *settings,
                            Random *random) {
    return scatter(order, casts, adjusted(thick_ice(30, 0, order), settings), random);
}

static Instance *random_board(uint32_t order, uint32_t casts, const FamilySettings *settings,
                              Random *random) {
    return scatter(order, casts,
                   adjusted((Weather){100, 0, FIRESTORM_JUDGE_ICE, 0, order}, settings), random);
}

/* Each cast turns nothing or the whole board, so the pattern lasts until it has melted. */
static Instance *pattern(uint32_t order, uint32_t casts,
                         bool (*has_ice)(uint32_t, uint32_t, uint32_t), Random *random) {
    FirestormInstance *board = firestorm_new(order, casts);
    if (board == NULL) {
        return NULL;
    }
    const uint32_t side = firestorm_side(&board->base);
    for (uint32_t cell = 0; cell < board->base.cells; cell++) {
        board->ice[cell] =
            has_ice(cell >> order, cell & (side - 1), side) ? FIRESTORM_JUDGE_ICE : 0;
    }
    for (uint32_t cast = 0; cast < casts; cast++) {
        board->levels[cast] = (uint8_t)(random_percent(random, 50) ? order : 0);
    }
    return &board->base;
}

static bool on_snake(uint32_t row, uint32_t column, uint32_t side) {
    return row % 2 == 0 || column == (row % 4 == 1 ? side - 1 : 0);
}

static bool on_dark_square(uint32_t row, uint32_t column, uint32_t side) {
    return (row + column + side) % 2 == 0;
}

static Instance *snake(uint32_t order, uint32_t casts, Random *random) {
    return pattern(order, casts, on_snake, random);
}

static Instance *checkerboard(uint32_t order, uint32_t casts, Random *random) {
    return pattern(order, casts, on_dark_square, random);
}

/* Thin patterns lose one unit at every cast, so 99 casts are the most that they outlast. */
const Family firestorm_families[] = {
    {"solid", "ice everywhere: one huge blob, and every cell is tested", 1000,
     .description = "solid ice", .generate_with = solid, .takes = {[LEVEL] = true}},
    {"holes", "5% holes, any level: melting that no branch can predict", 1000,
     .description = "ice with holes", .generate_with = holes,
     .takes = {[DENSITY] = true, [LEVEL] = true}},
    {"small-turns", "level 1 only: the most blocks in a cast", 1000, .description = "2×2 blocks",
     .generate_with = small_turns, .takes = {[DENSITY] = true}},
    {"large-turns", "the whole board turns: long strides through memory", 1000,
     .description = "whole-board turns", .generate_with = large_turns, .takes = {[DENSITY] = true}},
    {"snake", "a path one cell wide: the depth of a recursive search", 99, snake,
     .description = "a winding path"},
    {"checkerboard", "no two cells touch: the most blobs", 99, checkerboard,
     .description = "a checkerboard"},
    {"noise", "60% ice, where blobs just join up: ragged searches", 99, .description = "ragged ice",
     .generate_with = noise, .takes = {[DENSITY] = true, [LEVEL] = true}},
    {"thin-noise", "30% ice: many small blobs", 99, .description = "scattered ice",
     .generate_with = thin_noise, .takes = {[DENSITY] = true, [LEVEL] = true}},
    {"random", "any ice and any level", 1000, .description = "random ice",
     .generate_with = random_board, .takes = {[DENSITY] = true, [LEVEL] = true}},
    {0},
};

Instance *firestorm_sample(SampleScale scale, Random *random) {
    static const struct {
        uint32_t least_order, order, casts, ice;
    } most[] = {
        [SAMPLE_TINY] = {2, 2, 3, 4},
        [SAMPLE_SMALL] = {2, 4, 12, 20},
        [SAMPLE_JUDGE] = {2, 6, 1000, FIRESTORM_JUDGE_ICE},
        [SAMPLE_LAB] = {1, 8, 300, FIRESTORM_MAX_ICE},
    };
    const uint32_t order = random_between(random, most[scale].least_order, most[scale].order);
    const uint32_t most_casts = order > 6 ? 40 : most[scale].casts;
    const uint32_t casts = random_between(random, scale == SAMPLE_LAB ? 0 : 1, most_casts);
    const uint32_t percent = 100 - random_skewed(random, 0, 90);
    const uint32_t ice = random_between(random, 1, most[scale].ice);
    return scatter(order, casts, (Weather){percent, 1, ice, 0, order}, random);
}
