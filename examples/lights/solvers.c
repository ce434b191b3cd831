/* Two variants of lights. Two ticks give each light the XOR of the lights two places away, because
 * the middle terms cancel. So do four ticks with those four places away, and so on. */
#include <stdlib.h>
#include <string.h>

#include "lights.h"
#include "variants/solvers.h"

typedef struct {
    uint32_t count;
    uint8_t on[]; /* the lights, and as much room again */
} Ring;

static void *create(const Job *job) {
    const uint32_t count = job->instance->size;
    Ring *ring = malloc(sizeof *ring + 2 * (size_t)count);
    if (ring != NULL) {
        ring->count = count;
        memcpy(ring->on, ((const LightsInstance *)job->instance)->on, count);
    }
    return ring;
}

static void mix(Ring *ring, uint32_t distance) {
    const uint32_t count = ring->count;
    const uint8_t *before = memcpy(ring->on + count, ring->on, count);
    for (uint32_t i = 0; i < count; i++) {
        ring->on[i] =
            before[(i + distance) % count] ^ before[(i + count - distance % count) % count];
    }
}

static gridlab_status tick_by_tick(void *state, Steps *ticks) {
    for (uint32_t tick = 0; tick < ticks->count; tick++) {
        mix(state, 1);
    }
    return GRIDLAB_OK;
}

static gridlab_status by_doubling(void *state, Steps *ticks) {
    for (uint32_t distance = 1; distance <= ticks->count; distance *= 2) {
        if ((ticks->count & distance) != 0) {
            mix(state, distance);
        }
    }
    return GRIDLAB_OK;
}

static bool answer(const void *state, gridlab_answer *result) {
    const Ring *ring = state;
    *result = (gridlab_answer){1, {0}};
    for (uint32_t i = 0; i < ring->count; i++) {
        result->values[0] += ring->on[i];
    }
    return true;
}

static const Variant plain = {.problem = &lights_problem,
                              .name = "plain",
                              .summary = "plays every tick",
                              .create = create,
                              .advance = tick_by_tick,
                              .answer = answer,
                              .destroy = free};

static const Variant doubling = {.problem = &lights_problem,
                                 .name = "doubling",
                                 .summary = "plays a power of two of ticks in one pass",
                                 .create = create,
                                 .advance = by_doubling,
                                 .answer = answer,
                                 .destroy = free};

const Solvers lights_solvers = {.variants = (const Variant *const[]){&plain, &doubling, NULL}};
