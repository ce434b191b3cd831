/* The tanks move the same way in every round. So work out once where each one goes and which
 * ones touch, and a round is two passes over those tables, with no map at all. */
#include <string.h>

#include "engine/tanks/tanks.h"
#include "variants/arena.h"
#include "variants/tanks/roll.h"
#include "variants/variant.h"

typedef struct {
    uint32_t a, b;
} Edge;

/* Places count in the order of flattening, so flattening moves nothing. */
typedef struct {
    uint32_t *order; /* the tank that goes to each place */
    Edge *edges;     /* the places that touch */
    uint32_t edge_count;
} Plan;

typedef struct {
    uint32_t count, tolerance;
    Plan roll, fold;
    int32_t *row, *pile;
} State;

static void list_edges(Plan *plan, uint32_t count, Pile pile) {
    Edge *edge = plan->edges;
    for (uint32_t column = 0, place = 0; column < pile.width; column++) {
        for (uint32_t y = 0; y < pile.height; y++, place++) {
            if (y + 1 < pile.height) {
                *edge++ = (Edge){place, place + 1};
            }
            if (column + 1 < pile.width) {
                *edge++ = (Edge){place, place + pile.height};
            }
        }
    }
    const uint32_t block = pile.width * pile.height;
    for (uint32_t place = block; place < count; place++) {
        *edge++ = (Edge){place == block ? place - pile.height : place - 1, place};
    }
    plan->edge_count = (uint32_t)(edge - plan->edges);
}

static void fold_order(uint32_t quarter, uint32_t *order) {
    for (uint32_t column = 0; column < quarter; column++) {
        *order++ = 3 * quarter + column;
        *order++ = quarter - 1 - column;
        *order++ = quarter + column;
        *order++ = 3 * quarter - 1 - column;
    }
}

static void *create(const Job *job) {
    const uint32_t count = job->instance->size;
    Arena arena = {0};
    arena_reserve(&arena, sizeof(State));
    const size_t fish = arena_reserve(&arena, 2 * sizeof(int32_t) * count);
    const size_t orders = arena_reserve(&arena, 2 * sizeof(uint32_t) * count);
    const size_t edges = arena_reserve(&arena, 4 * sizeof(Edge) * count);
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return NULL;
    }
    State *self = (State *)base;
    *self = (State){
        .count = count,
        .tolerance = job->instance->steps,
        .roll = {(uint32_t *)(base + orders), (Edge *)(base + edges), 0},
        .fold = {(uint32_t *)(base + orders) + count, (Edge *)(base + edges) + 2 * count, 0},
        .row = (int32_t *)(base + fish),
        .pile = (int32_t *)(base + fish) + count,
    };
    memcpy(self->row, as_tanks(job->instance)->fish, count * sizeof *self->row);
    const Pile rolled = roll_shape(count);
    roll_order(count, rolled, self->roll.order);
    list_edges(&self->roll, count, rolled);
    fold_order(count / 4, self->fold.order);
    list_edges(&self->fold, count, (Pile){count / 4, 4});
    return self;
}

/* Piles the row up, levels it and flattens it. */
static void follow(const Plan *plan, uint32_t count, int32_t *restrict row,
                   int32_t *restrict pile) {
    for (uint32_t place = 0; place < count; place++) {
        pile[place] = row[plan->order[place]];
    }
    memcpy(row, pile, count * sizeof *row);
    for (const Edge *edge = plan->edges; edge < plan->edges + plan->edge_count; edge++) {
        const int32_t flow = (pile[edge->a] - pile[edge->b]) / TANKS_FLOW_DIVISOR;
        row[edge->a] -= flow;
        row[edge->b] += flow;
    }
}

static gridlab_status advance(void *state, Steps *rounds) {
    State *self = state;
    uint32_t played = 0;
    const uint32_t count = self->count;
    for (; played < rounds->count; played++) {
        uint32_t least = UINT32_MAX;
        uint32_t most = 0;
        for (uint32_t tank = 0; tank < count; tank++) {
            least = min_u32(least, (uint32_t)self->row[tank]);
            most = max_u32(most, (uint32_t)self->row[tank]);
        }
        if (most - least <= self->tolerance) {
            break;
        }
        for (uint32_t tank = 0; tank < count; tank++) {
            self->row[tank] += (uint32_t)self->row[tank] == least;
        }
        follow(&self->roll, count, self->row, self->pile);
        follow(&self->fold, count, self->row, self->pile);
    }
    rounds->count = played;
    return GRIDLAB_OK;
}

static void snapshot(const void *state, Snapshot *out) {
    const State *self = state;
    snapshot_push(out, self->count);
    for (uint32_t tank = 0; tank < self->count; tank++) {
        snapshot_push(out, (uint32_t)self->row[tank]);
    }
}

const Variant tanks_plan = {
    .problem = &tanks_problem,
    .name = "plan",
    .summary = "works out both permutations and both edge lists once",
    .create = create,
    .advance = advance,
    .snapshot = snapshot,
    .destroy = arena_free,
};
