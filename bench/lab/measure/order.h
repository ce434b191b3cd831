/* The order of the contestants within each turn. */
#pragma once

#include "engine/random.h"

/* Writes a permutation of 0 to count - 1 for a turn, which counts from 0 through all rounds.
 *
 * An odd turn is the one before it backwards, so of any two contestants each goes first equally
 * often. Each pair of turns starts one place further on, so in 2 * count turns everyone has every
 * place twice. Then comes a fresh shuffle. */
static inline void order_of_turn(uint64_t seed, uint64_t turn, uint32_t count, uint32_t *order) {
    if (count == 0) {
        return;
    }
    Random random = {seed + (turn / (2 * count) << 32)};
    const uint32_t shift = (uint32_t)(turn / 2 % count);
    for (uint32_t i = 0; i < count; i++) {
        /* The new one takes a place at random, and whoever had that moves to the end. */
        const uint32_t end = (i + shift) % count;
        const uint32_t taken = (random_between(&random, 0, i) + shift) % count;
        if (taken != end) {
            order[end] = order[taken];
        }
        order[taken] = i;
    }
    for (uint32_t i = 0; turn % 2 == 1 && i < count / 2; i++) {
        const uint32_t moved = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = moved;
    }
}
