/* The order within a round, and the one figure that a round gives each of its members. */
#pragma once

#include "bench/lab/measure/meter.h"

/* Writes a permutation of 0 to count - 1 for a turn, which counts from 0 through all rounds.
 *
 * An odd turn is the one before it backwards, so of any two contestants each goes first equally
 * often. Each pair of turns starts one place further on, so in 2 * count turns everyone has every
 * place twice. Then comes a fresh shuffle. */
void order_of_turn(uint64_t seed, uint64_t turn, uint32_t count, uint32_t *order);

/* Writes the members' indexes, in the order in which they run in that turn. */
void round_order(const Round *round, uint32_t turn, uint32_t *order);

/* The seed of its workers' addresses. It is never 0. */
uint64_t round_addresses(const Round *round);

static inline uint32_t round_layout(const Round *round, uint32_t turn) {
    return turn / (round->state->turns / round->state->layouts);
}

static inline Sample *round_slice(const Round *round, uint32_t turn, guint member) {
    return &round->slices[(size_t)turn * round->count + member];
}

/* The first member's time is the median of its slices. Another's is that time, multiplied by the
 * median ratio of their slices turn by turn, so that drift within the round cancels. A twin is
 * held against its original in the same way. With several layouts, each median is taken for one
 * layout, and their logarithms are averaged. Medians hide rare slow runs, so the sample also has
 * the plain mean of the member's slices, and the slowest of them. */
Sample round_summarize(const Round *round, guint member);
