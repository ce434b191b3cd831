/* The reference of trees: the rules, season by season. It judges the variants, so it shares no
 * function or constant with them. Trees of one age in one cell are a group, oldest first. */
#include <stdlib.h>

#include "engine/trees/trees.h"
#include "variants/variant.h"

typedef struct {
    uint32_t age, trees;
} Group;

typedef struct {
    Group *groups;
    uint32_t count, room, food, parents;
} Plot;

typedef struct {
    const TreesInstance *input;
    Plot plots[];
} Land;

static bool add_trees(Plot *plot, uint32_t age, uint32_t trees) {
    uint32_t place = plot->count;
    while (place > 0 && plot->groups[place - 1].age < age) {
        place--;
    }
    if (place > 0 && plot->groups[place - 1].age == age) {
        plot->groups[place - 1].trees += trees;
        return true;
    }
    if (plot->count == plot->room) {
        Group *grown = realloc(plot->groups, (plot->room + 2) * sizeof *grown);
        if (grown == NULL) {
            return false;
        }
        plot->groups = grown;
        plot->room += 2;
    }
    for (uint32_t i = plot->count++; i > place; i--) {
        plot->groups[i] = plot->groups[i - 1];
    }
    plot->groups[place] = (Group){age, trees};
    return true;
}

static void destroy(void *state) {
    Land *land = state;
    for (size_t cell = 0; cell < land->input->base.cells; cell++) {
        free(land->plots[cell].groups);
    }
    free(land);
}

static void *create(const Job *job) {
    const TreesInstance *input = as_trees(job->instance);
    Land *land = calloc(1, sizeof *land + input->base.cells * sizeof(Plot));
    if (land == NULL) {
        return NULL;
    }
    land->input = input;
    for (size_t cell = 0; cell < input->base.cells; cell++) {
        land->plots[cell].food = 5;
    }
    for (uint32_t i = 0; i < input->tree_count; i++) {
        const Tree tree = input->trees[i];
        if (!add_trees(&land->plots[tree.row * input->base.size + tree.column], tree.age, 1)) {
            destroy(land);
            return NULL;
        }
    }
    return land;
}

static void spring_and_summer(Plot *plot) {
    uint32_t from_the_dead = 0;
    plot->parents = 0;
    for (uint32_t i = plot->count; i-- > 0;) {
        Group *group = &plot->groups[i];
        const bool enough = (uint64_t)group->trees * group->age <= plot->food;
        const uint32_t fed = enough ? group->trees : plot->food / group->age;
        plot->food -= fed * group->age;
        from_the_dead += (group->trees - fed) * (group->age / 2);
        *group = (Group){group->age + 1, fed};
        plot->parents += group->age % 5 == 0 ? fed : 0;
    }
    plot->food += from_the_dead;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plot->count; i++) {
        if (plot->groups[i].trees > 0) {
            plot->groups[kept++] = plot->groups[i];
        }
    }
    plot->count = kept;
}

static uint32_t parents_around(const Land *land, int32_t row, int32_t column) {
    const int32_t side = (int32_t)land->input->base.size;
    uint32_t parents = 0;
    for (int32_t r = row - 1; r <= row + 1; r++) {
        for (int32_t c = column - 1; c <= column + 1; c++) {
            if (r >= 0 && r < side && c >= 0 && c < side && (r != row || c != column)) {
                parents += land->plots[r * side + c].parents;
            }
        }
    }
    return parents;
}

static gridlab_status advance(void *state, Steps *years) {
    Land *land = state;
    const int32_t side = (int32_t)land->input->base.size;
    for (uint32_t year = 0; year < years->count; year++) {
        for (int32_t cell = 0; cell < side * side; cell++) {
            spring_and_summer(&land->plots[cell]);
        }
        for (int32_t cell = 0; cell < side * side; cell++) {
            const uint32_t born = parents_around(land, cell / side, cell % side);
            if (born > 0 && !add_trees(&land->plots[cell], 1, born)) {
                return GRIDLAB_NO_MEMORY;
            }
            land->plots[cell].food += land->input->feed[cell];
        }
    }
    return GRIDLAB_OK;
}

static bool answer(const void *state, gridlab_answer *result) {
    const Land *land = state;
    *result = (gridlab_answer){1, {0}};
    for (const Plot *plot = land->plots; plot < land->plots + land->input->base.cells; plot++) {
        for (uint32_t i = 0; i < plot->count; i++) {
            result->values[0] += plot->groups[i].trees;
        }
    }
    return true;
}

static void snapshot(const void *state, Snapshot *out) {
    const Land *land = state;
    for (const Plot *plot = land->plots; plot < land->plots + land->input->base.cells; plot++) {
        snapshot_push(out, plot->food);
        snapshot_push(out, plot->count);
        for (uint32_t i = plot->count; i-- > 0;) {
            snapshot_push(out, plot->groups[i].age);
            snapshot_push(out, plot->groups[i].trees);
        }
    }
}

const Variant trees_reference = {
    .problem = &trees_problem,
    .name = "reference",
    .create = create,
    .advance = advance,
    .answer = answer,
    .snapshot = snapshot,
    .destroy = destroy,
};
