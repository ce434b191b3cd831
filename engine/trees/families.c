/* Generators for trees. A field wider than the judge allows also takes the lab's range of soil,
 * from barren (0) to 1,000. */
#include "engine/trees/trees.h"

enum { DENSITY };

static uint32_t most_density(uint32_t side) {
    return TREES_MAX_PLANTED / (side * side);
}

const FamilyParameter trees_parameters[] = {
    [DENSITY] = {"density", "the trees planted per cell, such as 0.01 or 20", false, most_density,
                 "trees per cell", NULL},
    {0},
};

typedef struct {
    uint32_t poorest, richest;
} Soil;

static Soil soil_for(uint32_t side) {
    return side <= trees_problem.size.judge_max ? (Soil){1, TREES_JUDGE_FEED}
                                                : (Soil){0, TREES_MAX_FEED};
}

static void plant(TreesInstance *field, uint32_t row, uint32_t column, uint32_t age) {
    field->trees[field->tree_count++] = (Tree){(uint16_t)row, (uint16_t)column, (uint16_t)age};
}

static TreesInstance *new_field(uint32_t side, uint32_t years, uint32_t tree_room, Soil soil,
                                Random *random) {
    TreesInstance *field = trees_new(side, years, tree_room);
    for (uint32_t cell = 0; field != NULL && cell < side * side; cell++) {
        field->feed[cell] = (uint16_t)random_between(random, soil.poorest, soil.richest);
    }
    return field;
}

/* Sets the soil of the square of cells within `reach` of one. */
static void spread(TreesInstance *field, uint32_t row, uint32_t column, uint32_t reach,
                   uint32_t feed) {
    const uint32_t side = field->base.size;
    for (uint32_t r = row - min_u32(row, reach); r <= row + reach && r < side; r++) {
        for (uint32_t c = column - min_u32(column, reach); c <= column + reach && c < side; c++) {
            field->feed[r * side + c] = (uint16_t)feed;
        }
    }
}

/* A tree older than the first food would starve in the first spring. */
static uint32_t viable_age(Random *random) {
    return random_between(random, 1, TREES_FIRST_FOOD);
}

/* The whole part of `density`, and by chance one more. */
static uint32_t trees_for_cell(double density, Random *random) {
    const uint32_t whole = (uint32_t)density;
    const double chance = (double)(random_next(random) >> 32) * 0x1p-32;
    return chance < density - whole ? whole + 1 : whole;
}

/* A cell gets at most the density rounded up, or the one tree that a field must have. */
static uint32_t room_for(uint32_t side, double density) {
    const uint32_t whole = (uint32_t)density;
    return side * side * max_u32(1, density > whole ? whole + 1 : whole);
}

/* A forest on good soil, but for a barren clearing of the given reach in its middle. */
static TreesInstance *forest(uint32_t side, uint32_t years, uint32_t clearing, double density,
                             Random *random) {
    TreesInstance *field = new_field(side, years, room_for(side, density), (Soil){90, 100}, random);
    if (field == NULL) {
        return NULL;
    }
    if (clearing > 0) {
        spread(field, side / 2, side / 2, clearing, soil_for(side).poorest);
        spread(field, side / 2, side / 2, 0, soil_for(side).richest);
    }
    for (uint32_t cell = 0; cell < side * side; cell++) {
        if (field->feed[cell] == soil_for(side).poorest) {
            continue;
        }
        /* One tree a cell takes no draw: the bytes of the usual forest are fixed. */
        const uint32_t count = density == 1 ? 1 : trees_for_cell(density, random);
        for (uint32_t i = 0; i < count; i++) {
            plant(field, cell / side, cell % side, viable_age(random));
        }
    }
    if (field->tree_count == 0) {
        plant(field, side / 2, side / 2, viable_age(random));
    }
    return field;
}

static Instance *dense(uint32_t side, uint32_t years, const FamilySettings *settings,
                       Random *random) {
    return (Instance *)forest(side, years, 0, setting_or(settings, DENSITY, 1), random);
}

static Instance *one_old(uint32_t side, uint32_t years, Random *random) {
    return (Instance *)forest(side, years, 2, 1, random);
}

/* Poor soil, with one planted island somewhere in each `spacing` square. */
static Instance *islands(uint32_t side, uint32_t years, uint32_t spacing, uint32_t reach,
                         uint32_t feed, Random *random) {
    const uint32_t across = (side + spacing - 1) / spacing;
    const Soil poor = {soil_for(side).poorest, soil_for(side).poorest};
    TreesInstance *field = new_field(side, years, across * across, poor, random);
    for (uint32_t i = 0; field != NULL && i < across * across; i++) {
        const uint32_t row = i / across * spacing + random_between(random, 0, spacing - 3);
        const uint32_t column = i % across * spacing + random_between(random, 0, spacing - 3);
        spread(field, min_u32(row, side - 1), min_u32(column, side - 1), reach, feed);
        plant(field, min_u32(row, side - 1), min_u32(column, side - 1), viable_age(random));
    }
    return (Instance *)field;
}

static Instance *sparse(uint32_t side, uint32_t years, Random *random) {
    return islands(side, years, 48, 1, 40, random);
}

static Instance *old(uint32_t side, uint32_t years, Random *random) {
    return islands(side, years, 5, 0, soil_for(side).richest, random);
}

static Instance *rich_late(uint32_t side, uint32_t years, Random *random) {
    const uint32_t richest = soil_for(side).richest;
    TreesInstance *field = new_field(side, years, 1, (Soil){richest * 9 / 10, richest}, random);
    if (field != NULL) {
        spread(field, 0, 0, side / 2, 4);
        plant(field, 0, 0, 1);
    }
    return (Instance *)field;
}

static Instance *scatter(uint32_t side, uint32_t years, Soil soil, double density, uint32_t oldest,
                         Random *random) {
    TreesInstance *field = new_field(side, years, room_for(side, density), soil, random);
    if (field == NULL) {
        return NULL;
    }
    const uint32_t certain = random_between(random, 0, side * side - 1);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const uint32_t count =
            cell == certain ? max_u32(1, (uint32_t)density) : trees_for_cell(density, random);
        for (uint32_t i = 0; i < count; i++) {
            plant(field, cell / side, cell % side, random_between(random, 1, oldest));
        }
    }
    for (uint32_t left = field->tree_count; left > 1; left--) {
        Tree *picked = &field->trees[random_between(random, 0, left - 1)];
        const Tree last = field->trees[left - 1];
        field->trees[left - 1] = *picked;
        *picked = last;
    }
    return &field->base;
}

static Instance *random_field(uint32_t side, uint32_t years, const FamilySettings *settings,
                              Random *random) {
    return scatter(side, years, (Soil){1, TREES_JUDGE_FEED}, setting_or(settings, DENSITY, 0.5),
                   TREES_JUDGE_AGE, random);
}

const Family trees_families[] = {
    {"dense", "a tree in every cell, on good soil: insertion and sorting", 1000,
     .description = "a dense forest", .generate_with = dense, .takes = {[DENSITY] = true}},
    {"sparse", "a few groves on poor soil: the cost of empty cells", 1000, sparse,
     .description = "a few groves"},
    {"old", "lone trees on rich islands: very high ages", 1000, old,
     .description = "lone old trees"},
    {"one-old", "a dense forest around one lone tree: what a single old tree costs", 1000, one_old,
     .description = "a forest with one old tree"},
    {"rich-late", "rich soil beyond a poor corner: food piles up before trees come", 1000,
     rich_late, .description = "rich, empty soil"},
    {"random", "any soil, and trees of any age in half of the cells", 1000,
     .description = "a random field", .generate_with = random_field, .takes = {[DENSITY] = true}},
    {0},
};

/* Cells share trees, ages go to 100, and soil is very uneven: cohorts leave the vector lanes and
 * come back. The years shrink as the field grows, to keep a baseline quick. */
static Instance *lab_sample(Random *random) {
    const uint32_t side =
        random_percent(random, 70) ? random_between(random, 1, 13) : random_between(random, 14, 36);
    const uint32_t years = random_between(random, 0, side <= 13 ? 120 : 60);
    const uint32_t planted = random_skewed(random, 0, 2 * side * side);
    const uint32_t ceiling = random_skewed(random, 1, 100);
    const uint32_t rich_percent = random_between(random, 0, 6);
    TreesInstance *field = new_field(side, years, planted, (Soil){0, ceiling}, random);
    for (uint32_t cell = 0; field != NULL && cell < side * side; cell++) {
        if (random_percent(random, rich_percent)) {
            field->feed[cell] = (uint16_t)random_between(random, 500, TREES_MAX_FEED);
        }
    }
    for (uint32_t i = 0; field != NULL && i < planted; i++) {
        const uint32_t cell = random_between(random, 0, side * side - 1);
        plant(field, cell / side, cell % side, random_skewed(random, 1, TREES_MAX_AGE));
    }
    return (Instance *)field;
}

Instance *trees_sample(SampleScale scale, Random *random) {
    static const struct {
        uint32_t side, years, feed;
    } most[] = {[SAMPLE_TINY] = {3, 12, 10}, [SAMPLE_SMALL] = {5, 60, 100}, {10, 1000, 100}};
    if (scale == SAMPLE_LAB) {
        return lab_sample(random);
    }
    const uint32_t side = random_between(random, 1, most[scale].side);
    const uint32_t years = random_between(random, 1, most[scale].years);
    const Soil soil = {1, random_skewed(random, 2, most[scale].feed)};
    const uint32_t percent = random_skewed(random, 0, 100);
    const uint32_t oldest = random_between(random, 3, TREES_JUDGE_AGE);
    return scatter(side, years, soil, percent / 100.0, oldest, random);
}
