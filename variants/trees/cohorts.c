#include "variants/trees/cohorts.h"

#include <stdlib.h>
#include <string.h>

/* n different ages eat at least n * n / 2, so the food bounds n far below 2^15. */
bool cohorts_grow(Cohorts *cohorts) {
    const uint16_t capacity = (uint16_t)max_u32(3, 2U * cohorts->capacity + 1);
    Cohort *list = realloc(cohorts->list, capacity * sizeof *list);
    if (list == NULL) {
        return false;
    }
    cohorts->list = list;
    cohorts->capacity = capacity;
    return true;
}

bool cohorts_plant(Cohorts *cohorts, uint32_t age, uint32_t count) {
    uint32_t slot = cohorts->count;
    while (slot > 0 && cohorts->list[slot - 1].age >= age) {
        slot--;
    }
    if (slot < cohorts->count && cohorts->list[slot].age == age) {
        cohorts->list[slot].count += count;
        return true;
    }
    if (cohorts->count == cohorts->capacity && !cohorts_grow(cohorts)) {
        return false;
    }
    Cohort *cohort = cohorts->list + slot;
    memmove(cohort + 1, cohort, (cohorts->count++ - slot) * sizeof *cohort);
    *cohort = (Cohort){age, count};
    return true;
}

uint64_t cohorts_living(const Cohorts *cohorts) {
    uint64_t living = 0;
    for (uint32_t i = 0; i < cohorts->count; i++) {
        living += cohorts->list[i].count;
    }
    return living;
}

void cohorts_snapshot(const Cohorts *cohorts, uint32_t food, uint32_t seedlings,
                      Snapshot *snapshot) {
    const size_t mark = snapshot_start_cell(snapshot, food);
    snapshot_add_trees(snapshot, mark, 1, seedlings);
    for (uint32_t i = 0; i < cohorts->count; i++) {
        snapshot_add_trees(snapshot, mark, cohorts->list[i].age, cohorts->list[i].count);
    }
}
