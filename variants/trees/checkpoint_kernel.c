/* Hashes, saves and compares a Forest for skip_repeats.c.
 *
 * Layout. Most of a plane is zeros, because a cell holds few ages at a time. Leaving them out makes
 * the copy a fraction of the forest's size. It is two lists of 16-bit words, tile after tile:
 *
 *     food    1 if the tile has ever been played, else 0 and nothing more in either list;
 *             the years that it has slept, its outliers as a mask, and the food of its 64 lanes;
 *             then the food of each outlier
 *     trees   its mask of ages; for each of those, a mask of the lanes that have such trees, and
 *             their counts; a mask of the outliers with trees, and the cohorts of each
 *
 * Seedlings need no copy: their parents are the trees whose age is a multiple of 5.
 *
 * Two forests match only if they also have the same outliers among the cells that matter. That
 * can only delay a match: which cells are outliers follows from the years before, so it comes to
 * repeat when they do. */
#include "variants/trees/checkpoint.h"
#include "variants/trees/hash.h"
#include "variants/trees/sweep.h"
#include "variants/trees/tile_vectors.h"

/* Any large odd number would do. This is 2^16 over the golden ratio. */
enum { MIX_16 = 0x9E37, MASK_WORDS = 4, NUMBER_WORDS = 2 };

typedef struct {
    const Lanes *lanes;
    uint64_t of_part[PARALLEL_MAX_PARTS];
} Hashes;

static void hash_part(void *context, Part part) {
    Hashes *hashes = context;
    const Lanes *lanes = hashes->lanes;
    const Range tiles = part_range(part, lanes->tile_count);
    U16s sums[VECTORS] = {{0}};
    uint64_t result = 1;
    for (uint32_t index = tiles.begin; index < tiles.end; index++) {
        const Tile *tile = &lanes->tiles[index];
        result = result * MIX_64 + tile->ages;
        for (uint64_t ages = tile->ages; ages != 0; ages &= ages - 1) {
            const uint32_t age = lowest_bit(ages);
            const U16s *plane = (const U16s *)lanes_trees(lanes, age, (size_t)index * TILE_LANES);
            for (size_t v = 0; v < VECTORS; v++) {
                sums[v] = sums[v] * MIX_16 + plane[v];
            }
        }
        for (uint64_t left = tile->awake; left != 0; left &= left - 1) {
            const Cohorts *cohorts = &tile->outliers[lowest_bit(left)].cohorts;
            const Cohort oldest = cohorts->list[cohorts->count - 1];
            result = result * MIX_64 + ((uint64_t)oldest.age << 32 | oldest.count);
        }
    }
    hashes->of_part[part.index] = hash_lanes(result, sums, TILE_LANES);
}

static uint32_t hash(const Forest *forest) {
    const uint32_t parts = sweep_parts(&forest->lanes, forest->job.threads);
    Hashes hashes;
    hashes.lanes = &forest->lanes;
    parallel_run(parts, hash_part, &hashes);
    uint64_t result = hashes.of_part[0];
    for (uint32_t part = 1; part < parts; part++) {
        result = hash_mix(result, hashes.of_part[part]);
    }
    return (uint32_t)result;
}

/* A tile that has never been played is as the input left it, and bare. */
static bool was_played(const Tile *tile) {
    return tile->food_year > 0 || tile->outside != 0;
}

/* Makes room for `more` words. Returns false when memory runs out. */
static bool reserve(Words *words, size_t more) {
    if (words->count + more <= words->capacity) {
        return true;
    }
    const size_t capacity = 2 * (words->count + more);
    uint16_t *items = realloc(words->items, capacity * sizeof *items);
    if (items == NULL) {
        return false;
    }
    *words = (Words){items, words->count, capacity};
    return true;
}

ALWAYS_INLINE void put(Words *words, const void *from, size_t bytes) {
    memcpy(words->items + words->count, from, bytes);
    words->count += bytes / sizeof *words->items;
}

ALWAYS_INLINE void take(const uint16_t **cursor, void *to, size_t bytes) {
    memcpy(to, *cursor, bytes);
    *cursor += bytes / sizeof **cursor;
}

/* Whether the next words are these. It moves the cursor past them either way. */
ALWAYS_INLINE bool take_same(const uint16_t **cursor, const void *expected, size_t bytes) {
    const bool same = memcmp(*cursor, expected, bytes) == 0;
    *cursor += bytes / sizeof **cursor;
    return same;
}

static bool save_food(Words *words, const Forest *forest, uint32_t index) {
    const Lanes *lanes = &forest->lanes;
    const Tile *tile = &lanes->tiles[index];
    const size_t first = (size_t)index * TILE_LANES;
    if (!reserve(words, 1 + NUMBER_WORDS + MASK_WORDS + TILE_LANES * (1 + NUMBER_WORDS))) {
        return false;
    }
    words->items[words->count++] = was_played(tile);
    if (!was_played(tile)) {
        return true;
    }
    const uint32_t slept = forest->year - tile->food_year;
    put(words, &slept, sizeof slept);
    put(words, &tile->outside, sizeof tile->outside);
    put(words, lanes->food + first, TILE_LANES * sizeof *lanes->food);
    for (uint64_t left = tile->outside; left != 0; left &= left - 1) {
        const uint32_t food = lanes_food(lanes, forest->year, first + lowest_bit(left));
        put(words, &food, sizeof food);
    }
    return true;
}

/* Only the seeded lanes count. Those that had trees but no seedlings are left to same_trees. */
static bool same_food(const uint16_t **cursor, const Forest *forest, uint32_t index) {
    const Lanes *lanes = &forest->lanes;
    const Tile *tile = &lanes->tiles[index];
    const size_t first = (size_t)index * TILE_LANES;
    if (*(*cursor)++ != was_played(tile)) {
        return false;
    }
    if (!was_played(tile)) {
        return true;
    }
    uint32_t slept = 0;
    uint64_t outside = 0;
    U16s changes[VECTORS];
    take(cursor, &slept, sizeof slept);
    take(cursor, &outside, sizeof outside);
    take(cursor, changes, sizeof changes);
    for (size_t v = 0; v < VECTORS; v++) {
        changes[v] ^= ((const U16s *)(lanes->food + first))[v];
    }
    const uint64_t changed = slept != forest->year - tile->food_year
                                 ? UINT64_MAX
                                 : nonzero_lanes(changes) | (outside ^ tile->outside);
    bool same = (changed & tile->seeded) == 0;
    for (; same && outside != 0; outside &= outside - 1) {
        uint32_t food = 0;
        take(cursor, &food, sizeof food);
        same = (tile->seeded >> lowest_bit(outside) & 1) == 0 ||
               food == lanes_food(lanes, forest->year, first + lowest_bit(outside));
    }
    return same;
}

static bool save_trees(Words *words, const Lanes *lanes, uint32_t index) {
    const Tile *tile = &lanes->tiles[index];
    if (!reserve(words, 2 * MASK_WORDS + count_bits(tile->ages) * (MASK_WORDS + TILE_LANES))) {
        return false;
    }
    put(words, &tile->ages, sizeof tile->ages);
    for (uint64_t ages = tile->ages; ages != 0; ages &= ages - 1) {
        const uint32_t age = lowest_bit(ages);
        const uint16_t *plane = lanes_trees(lanes, age, (size_t)index * TILE_LANES);
        uint64_t left = nonzero_lanes((const U16s *)plane);
        put(words, &left, sizeof left);
        for (; left != 0; left &= left - 1) {
            words->items[words->count++] = plane[lowest_bit(left)];
        }
    }
    put(words, &tile->awake, sizeof tile->awake);
    for (uint64_t left = tile->awake; left != 0; left &= left - 1) {
        const Cohorts *cohorts = &tile->outliers[lowest_bit(left)].cohorts;
        if (!reserve(words, 1 + 2 * NUMBER_WORDS * (size_t)cohorts->count)) {
            return false;
        }
        words->items[words->count++] = cohorts->count;
        put(words, cohorts->list, cohorts->count * sizeof(Cohort));
    }
    return true;
}

/* Each length or mask is compared before what it counts, so the cursor stays within the list. */
static bool same_trees(const uint16_t **cursor, const Lanes *lanes, uint32_t index) {
    const Tile *tile = &lanes->tiles[index];
    bool same = take_same(cursor, &tile->ages, sizeof tile->ages);
    for (uint64_t ages = tile->ages; same && ages != 0; ages &= ages - 1) {
        const uint32_t age = lowest_bit(ages);
        const uint16_t *plane = lanes_trees(lanes, age, (size_t)index * TILE_LANES);
        uint64_t left = nonzero_lanes((const U16s *)plane);
        same = take_same(cursor, &left, sizeof left);
        for (; same && left != 0; left &= left - 1) {
            same = *(*cursor)++ == plane[lowest_bit(left)];
        }
    }
    same = same && take_same(cursor, &tile->awake, sizeof tile->awake);
    for (uint64_t left = tile->awake; same && left != 0; left &= left - 1) {
        const Cohorts *cohorts = &tile->outliers[lowest_bit(left)].cohorts;
        same = *(*cursor)++ == cohorts->count &&
               take_same(cursor, cohorts->list, cohorts->count * sizeof(Cohort));
    }
    return same;
}

static bool save(Checkpoint *checkpoint, Forest *forest) {
    Lanes *lanes = &forest->lanes;
    checkpoint->food.count = checkpoint->trees.count = 0;
    for (uint32_t index = 0; index < lanes->tile_count; index++) {
        Tile *tile = &lanes->tiles[index];
        if (!save_food(&checkpoint->food, forest, index) ||
            (was_played(tile) && !save_trees(&checkpoint->trees, lanes, index))) {
            return false;
        }
        if (tile->seeded != 0) { /* a write would claim the pages of tiles never played */
            tile->seeded = 0;
        }
    }
    return true;
}

/* The food goes first. The hash has not seen it, so that is where a difference is likely. */
static bool matches(const Checkpoint *checkpoint, const Forest *forest) {
    const Lanes *lanes = &forest->lanes;
    const uint16_t *food = checkpoint->food.items;
    const uint16_t *trees = checkpoint->trees.items;
    bool same = true;
    for (uint32_t index = 0; same && index < lanes->tile_count; index++) {
        same = same_food(&food, forest, index);
    }
    for (uint32_t index = 0; same && index < lanes->tile_count; index++) {
        same = !was_played(&lanes->tiles[index]) || same_trees(&trees, lanes, index);
    }
    return same;
}

const CheckpointKernel ISA_NAME(checkpoint_kernel) = {hash, save, matches};
