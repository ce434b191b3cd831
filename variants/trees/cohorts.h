/* The trees of one cell as a count per age. The trees of one age are a cohort.
 *
 * Idea. Trees eat youngest first, and each eats its age. So of a cohort, food / age trees can eat,
 * and the rest starve: one division, however many trees there are. With 20 food:
 *
 *     cohort           fed                   food left   compost, age / 2 for each that starves
 *     6 seedlings      min(6, 20 / 1) = 6    14          0
 *     5 of age 4       min(5, 14 / 4) = 3    2           2 * 2
 *     1 of age 9       min(1,  2 / 9) = 0    2           1 * 4
 *
 * That leaves 6 trees of age 2, 3 of age 5, which are parents this autumn, and 2 + 8 food. The
 * compost is added last, because summer comes after every tree has had its turn.
 *
 * Only the ages that are alive take memory. 32 bits hold every value: a cell gains at most 10^8
 * food in all and 2.1 * 10^8 from its planted trees, and at most a quarter as many trees seed. */
#pragma once

#include "variants/trees/field.h"

typedef struct {
    uint32_t age, count;
} Cohort;

typedef struct {
    Cohort *list; /* youngest first; none is empty */
    uint16_t count, capacity;
    uint32_t food;
} Cohorts;

/* Makes room for one more cohort. Returns false when memory runs out, as cohorts_plant does. */
bool cohorts_grow(Cohorts *cohorts);
bool cohorts_plant(Cohorts *cohorts, uint32_t age, uint32_t count);

uint64_t cohorts_living(const Cohorts *cohorts);

/* `seedlings` are trees of age 1 that have not joined the cohorts yet. */
void cohorts_snapshot(const Cohorts *cohorts, uint32_t food, uint32_t seedlings,
                      Snapshot *snapshot);

/* Spring and summer. The seedlings join, and `*parents` becomes the number of trees that seed. */
static inline bool cohorts_feed(Cohorts *cohorts, uint32_t seedlings, uint32_t *parents) {
    if (seedlings > 0 && cohorts->count == cohorts->capacity && !cohorts_grow(cohorts)) {
        return false;
    }
    Cohort *list = cohorts->list;
    const uint32_t count = cohorts->count;
    uint32_t food = cohorts->food;
    uint32_t compost = 0;
    uint32_t kept = 0;
    uint32_t seeding = 0;
    /* The seedlings go in front, so every cohort moves up one slot. To do that in place, a cohort
     * waits in `grown` until the next has been read. It is always written, but `kept` moves on only
     * if some of it survived, so an empty cohort is overwritten and no branch is needed. */
    Cohort grown = {2, min_u32(seedlings, food)};
    food -= grown.count;
    for (uint32_t i = 0; i < count; i++) {
        const Cohort cohort = list[i];
        list[kept] = grown;
        kept += grown.count > 0;
        grown = (Cohort){cohort.age + 1, min_u32(cohort.count, food / cohort.age)};
        food -= grown.count * cohort.age;
        compost += (cohort.count - grown.count) * (cohort.age / 2);
        seeding += grown.age % TREES_SEEDING_AGE == 0 ? grown.count : 0;
    }
    if (grown.count > 0) {
        list[kept++] = grown;
    }
    cohorts->count = (uint16_t)kept;
    cohorts->food = food + compost;
    *parents = seeding;
    return true;
}
