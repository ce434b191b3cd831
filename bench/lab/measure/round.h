/* The order within a round, and the one figure that a round gives each of its members. */
#pragma once

#include "bench/lab/measure/meter.h"

/* Writes the order of one turn, as a permutation of 0 to count - 1. `turn` counts from 0 through
 * all rounds.
 *
 * An odd turn is the turn before it in reverse, so of any two contestants each goes first equally
 * often. Each pair of turns starts one place further on, so in 2 * count turns everyone has every
 * place twice. Then comes a fresh shuffle. */
void order_of_turn(uint64_t seed, uint64_t turn, uint32_t count, uint32_t *order);

/* Writes the members' indexes, in the order in which they run in that turn. */
void round_order(const Round *round, uint32_t turn, uint32_t *order);

/* Returns the seed for the addresses of the round's workers (lab/worker/addresses.h). It is never
 * 0. */
uint64_t round_addresses(const Round *round);

/* A round has one part for each layout. */
static inline uint32_t round_part(const Round *round, uint32_t turn) {
    return turn / (round->turns / round->state->layouts);
}

/* Each round starts one layout further on, so every layout meets every input that a part has. */
static inline uint32_t round_layout(const Round *round, uint32_t turn) {
    return (round_part(round, turn) + round->number) % round->state->layouts;
}

static inline Sample *round_slice(const Round *round, uint32_t turn, guint member) {
    return &round->slices[(size_t)turn * round->count + member];
}

/* Turns a member's slices into its figures for the round.
 *
 * The first member's time is the median of its slices. Another member's is that time, multiplied by
 * the median ratio of their slices turn by turn, so that drift within the round cancels. A twin is
 * compared with its original in the same way. With several layouts, a median is taken for each
 * layout, and the result is their geometric mean. Medians hide rare slow runs, so the sample also
 * has the plain mean of the member's slices, and the slowest of them. */
Sample round_summarize(const Round *round, guint member);
