/* Years of trees on the lists of lists.h: `cohort-lists`, and below it `sorted-lists`.
 *
 * Idea. Where rich cells lie among poor ones, a field holds dozens of different ages at once, and
 * `simd` visits each of them in every cell of a tile. Yet no cell has more than a few. So each lane
 * keeps a list of its own cohorts, and a vector visits only as many slots as its longest list has.
 *
 * Two facts make that fit vectors. Trees eat youngest first, so the dead are always the end of a
 * list, and no holes need closing. And only one cohort, the one at which the food runs out, can be
 * fed in part. So a cell needs one division a year, where cohorts.h has one for each cohort.
 *
 * A year walks the slots twice. In one lane, with 40 food and 6 seedlings, which leave 34:
 *
 *     slot                         0        1        2
 *     count x age                  5 x 4    3 x 6    1 x 9
 *     serve:  food before          34       14       0
 *             food after           14       0        0         it stops at 0
 *     divide                                14 / 6 = 2         the last slot with food before
 *     grow:   fed                  5        2        0         all, the quotient, none
 *             compost              0        1 * 3    1 * 4
 *             the new list         6 x 2    5 x 5    2 x 7     the seedlings push the others along
 *
 * A lane without seedlings keeps its cohorts in their slots; a mask chooses, lane by lane.
 *
 * Rich cells. Food is stored as two digits in base 8,192, and a spring is served the low digit and
 * up to 3 of the high one. A cell with more than that plays on in its lane, as long as its trees do
 * not finish what was served. If they do, or a list is full, the kernel stops before that year. The
 * first walk changes nothing, so the caller can play the year in another way.
 *
 * No lane overflows. At most 32,767 is served. A tree of age a >= 2 ate a - 1 last year, so a whole
 * list needs at most 65,534, and leaves at most 32,767 compost. There is compost only if less food
 * is left than some tree's age. That is below 25,000, since to get there a tree eats more than the
 * 3.1 * 10^8 of cohorts.h; which also keeps the high digit below 38,000. So the new food is at most
 * 32,767 + 25,000 + 1,000. Each parent ate 4 or more, so a cell has at most 8,191, and its eight
 * neighbours give it at most 65,528 seedlings. */
#include "variants/trees/lists.h"

#include "variants/trees/hash.h"
#include "variants/vector/lane_moves.h"

/* Those of the widest field. */
enum { LIST_VECTORS = (LISTS_MAX_SIDE * (LISTS_MAX_SIDE + 1) + U16_LANES - 1) / U16_LANES };

/* The lanes of one vector in a plane. */
#define LANES_OF(plane, vector) (((U16s *)(plane))[vector])

/* What the first walk tells the second, for one vector. */
typedef struct {
    U16s seedlings, sprouts; /* those that fell, and those that ate */
    U16s portion;            /* the trees fed in the slot where the food ran out */
    U16s food_left, unserved;
    U16s ran_out[LIST_SLOTS]; /* all ones from that slot on */
} Spring;

/* Vectors cannot divide integers, but floats divide numbers of this size exactly enough: a quotient
 * that is not whole is more than 2^-16 of itself from the next whole number, and a float errs by
 * 2^-24. The even and the odd lanes each make a vector of 32 bits. */
ALWAYS_INLINE U16s divide(U16s food, U16s age) {
    const I32s even_food = (I32s)((U32s)food & UINT16_MAX);
    const I32s even_age = (I32s)((U32s)age & UINT16_MAX);
    const I32s odd_food = (I32s)((U32s)food >> 16);
    const I32s odd_age = (I32s)((U32s)age >> 16);
    const F32s even =
        __builtin_convertvector(even_food, F32s) / __builtin_convertvector(even_age, F32s);
    const F32s odd =
        __builtin_convertvector(odd_food, F32s) / __builtin_convertvector(odd_age, F32s);
    return (U16s)(__builtin_convertvector(even, I32s) | __builtin_convertvector(odd, I32s) << 16);
}

/* 5 * 0xCCCD is 1 in 16 bits, so the product takes 0, 5, 10 ... to 0, 1, 2 ... and, being one to
 * one, takes every other age above those. */
ALWAYS_INLINE U16s is_seeding(U16s age) {
    return (U16s)(age * 0xCCCD <= UINT16_MAX / TREES_SEEDING_AGE);
}

/* The first walk. Returns the lanes whose trees want food that could not be served. */
ALWAYS_INLINE U16s serve(const Lists *lists, size_t vector, uint32_t depth, U16s seedlings,
                         Spring *spring) {
    const U16s high = LANES_OF(lists->cells[CELL_FOOD_HIGH], vector);
    const U16s served_high = u16_min(high, (U16s){0} + MOST_SERVED / FOOD_BASE);
    const U16s served = LANES_OF(lists->cells[CELL_FOOD_LOW], vector) + served_high * FOOD_BASE;
    spring->unserved = high - served_high;
    spring->seedlings = seedlings;
    spring->sprouts = u16_min(seedlings, served);

    U16s food = served - spring->sprouts;
    U16s ran_out = (U16s)(food == 0);
    U16s last_food = {0};
    U16s last_age = (U16s){0} + 1;
    for (uint32_t k = 0; k < depth; k++) {
        const U16s age = LANES_OF(lists->slots[k].ages, vector);
        last_food = u16_select(ran_out, last_food, food);
        last_age = u16_select(ran_out, last_age, age);
        food = u16_subtract_saturated(food, LANES_OF(lists->slots[k].counts, vector) * age);
        ran_out = (U16s)(food == 0);
        spring->ran_out[k] = ran_out;
    }
    /* Where the food lasts, the division is by an age too great to get any of it. */
    last_food = u16_select(ran_out, last_food, food);
    last_age |= ~ran_out;
    spring->portion = divide(last_food, last_age);
    spring->food_left = last_food - spring->portion * last_age;
    return ran_out & spring->unserved;
}

/* The second walk, which is the rest of the year. Raises `*depth`, and returns the parents.
 * An empty slot's age goes on rising, and may wrap, but it is only ever multiplied by 0. */
ALWAYS_INLINE U16s grow(Lists *lists, size_t vector, uint32_t *depth, const Spring *spring) {
    const U16s stays = (U16s)(spring->sprouts == 0);
    U16s portion = spring->portion;
    U16s food = spring->food_left + LANES_OF(lists->cells[CELL_FEED], vector);
    U16s parents = {0};
    U16s younger_age = (U16s){0} + 2;
    U16s younger_count = spring->sprouts;
    const uint32_t end = *depth;
    for (uint32_t k = 0; k < end; k++) {
        Slot *slot = &lists->slots[k];
        const U16s age = LANES_OF(slot->ages, vector);
        const U16s count = LANES_OF(slot->counts, vector);
        const U16s ran_out = spring->ran_out[k];
        const U16s fed = u16_select(ran_out, portion, count);
        portion &= ~ran_out;
        food += (count - fed) * (age / 2);
        parents += fed & is_seeding(age + 1);
        LANES_OF(slot->ages, vector) = u16_select(stays, age + 1, younger_age);
        LANES_OF(slot->counts, vector) = u16_select(stays, fed, younger_count);
        younger_age = age + 1;
        younger_count = fed;
    }
    const U16s pushed_out = younger_count & ~stays;
    LANES_OF(lists->slots[end].ages, vector) = younger_age;
    LANES_OF(lists->slots[end].counts, vector) = pushed_out;
    const uint32_t slots_gained = u16_any(pushed_out); /* a branch would be hard to guess */
    *depth = end + slots_gained;

    LANES_OF(lists->cells[CELL_FOOD_LOW], vector) = food % FOOD_BASE;
    LANES_OF(lists->cells[CELL_FOOD_HIGH], vector) = food / FOOD_BASE + spring->unserved;
    LANES_OF(lists->cells[CELL_SEEDED], vector) |= spring->seedlings;
    return parents;
}

ALWAYS_INLINE U16s seedlings_of(const Lists *lists, size_t vector) {
    const U16s *here = (const U16s *)(lists->padded_parents + LIST_MARGIN) + vector;
    const uint16_t distances[] = {1, (uint16_t)(lists->stride - 1), (uint16_t)lists->stride,
                                  (uint16_t)(lists->stride + 1)};
    U16s seedlings = {0};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        seedlings += u16_before(here, distances[i]) + u16_after(here, distances[i]);
    }
    return seedlings;
}

static size_t vector_count(const Lists *lists) {
    return (lists->lane_count + U16_LANES - 1) / U16_LANES;
}

static uint32_t depth_of(const Lists *lists, size_t vector, uint32_t at_most) {
    uint32_t depth = at_most;
    while (depth > 0 && !u16_any(LANES_OF(lists->slots[depth - 1].counts, vector))) {
        depth--;
    }
    return depth;
}

/* Between the field's order of the cells and the sorted one. */
typedef struct {
    Permutation to_sorted, to_field;
} Order;

/* `from` and `to` may be the same plane. */
ALWAYS_INLINE void permute(const Permutation *permutation, const void *from, void *to) {
    U16s moved[ARRAY_VECTORS];
    permutation_apply(permutation, from, LIST_VECTORS, moved, LIST_VECTORS);
    for (size_t v = 0; v < LIST_VECTORS; v++) {
        LANES_OF(to, v) = moved[v];
    }
}

/* `order` is NULL if the cells are in the field's order. The parents are always kept in that.
 *
 * Within one call a vector's depth never falls. To follow it down would save some empty slots, but
 * costs more in loops whose ends the processor cannot guess. */
ALWAYS_INLINE uint32_t play_in_order(Lists *lists, uint32_t years, const Order *order) {
    const size_t vectors = vector_count(lists);
    U16s *field_parents = (U16s *)(lists->padded_parents + LIST_MARGIN);
    U16s sorted_parents[ARRAY_VECTORS] = {{0}};
    U16s *parents = order != NULL ? sorted_parents : field_parents;
    U16s sorted_seedlings[ARRAY_VECTORS] = {{0}};
    uint32_t depths[LIST_VECTORS];
    for (size_t v = 0; v < vectors; v++) {
        depths[v] = depth_of(lists, v, lists->depth);
    }
    uint32_t deepest = lists->depth; /* in any of these years */
    uint32_t played = 0;
    for (; played < years && deepest < LIST_SLOTS; played++) {
        if (order != NULL) {
            for (size_t v = 0; v < vectors; v++) {
                sorted_seedlings[v] = seedlings_of(lists, v);
            }
            permute(&order->to_sorted, sorted_seedlings, sorted_seedlings);
        }
        Spring springs[LIST_VECTORS];
        U16s unserved = {0};
        for (size_t v = 0; v < vectors; v++) {
            const U16s seedlings = order != NULL ? sorted_seedlings[v] : seedlings_of(lists, v);
            unserved |= serve(lists, v, depths[v], seedlings, &springs[v]);
        }
        if (u16_any(unserved)) {
            break;
        }
        for (size_t v = 0; v < vectors; v++) {
            parents[v] = grow(lists, v, &depths[v], &springs[v]);
            deepest = max_u32(deepest, depths[v]);
        }
        if (order != NULL) {
            permute(&order->to_field, sorted_parents, field_parents);
        }
    }
    /* Clear the ages of empty slots, so that the same trees always have the same bytes. */
    lists->depth = 0;
    for (uint32_t k = 0; k <= deepest && k < LIST_SLOTS; k++) {
        U16s any = {0};
        for (size_t v = 0; v < vectors; v++) {
            const U16s count = LANES_OF(lists->slots[k].counts, v);
            LANES_OF(lists->slots[k].ages, v) &= (U16s)(count != 0);
            any |= count;
        }
        lists->depth += u16_any(any);
    }
    return played;
}

static uint32_t play(Lists *lists, uint32_t years) {
    return play_in_order(lists, years, NULL);
}

/* `sorted-lists`. A vector is as deep as its longest list, and in the field's order nearly every
 * vector has a long one. So put the cells with long lists together. With vectors of 4 lanes:
 *
 *     lengths, by cell    7 1 0 2 | 1 6 1 0 | 2 1 7 1      7 + 6 + 7 = 20 slots a year
 *     sorted              7 7 6 2 | 2 1 1 1 | 1 1 0 0      7 + 2 + 1 = 10
 *
 * The price is that neighbours are no longer at a fixed distance. Each year the parents go back to
 * the field's order to be summed, and the seedlings come from it. AVX-512 does such a permutation
 * in 8 shuffles. AVX2 needs 98, and there the sort costs a little more than it saves.
 *
 * The order holds for one call. Lists grow and shrink within a few years, so a cell's rank is the
 * longest that its list has been at any sort, less one for each sort since. */
static void sort_cells(Lists *lists, Order *order) {
    uint16_t *ranks = lists->cells[CELL_LONGEST];
    for (size_t v = 0; v < LIST_VECTORS; v++) {
        U16s length = {0};
        for (uint32_t k = 0; k < lists->depth; k++) {
            length += u16_min(LANES_OF(lists->slots[k].counts, v), (U16s){0} + 1);
        }
        const U16s faded = u16_subtract_saturated(LANES_OF(ranks, v), (U16s){0} + 1);
        LANES_OF(ranks, v) = u16_max(length, faded);
    }
    /* A counting sort. It is stable, so the empty lanes at the end stay there. */
    uint16_t next_lane[LIST_SLOTS + 1] = {0};
    for (size_t home = 0; home < LIST_LANES; home++) {
        next_lane[ranks[home]]++;
    }
    uint16_t first = LIST_LANES;
    for (size_t rank = 0; rank <= LIST_SLOTS; rank++) {
        first = (uint16_t)(first - next_lane[rank]);
        next_lane[rank] = first;
    }
    uint16_t home_of_lane[LIST_LANES];
    uint16_t lane_of_home[LIST_LANES];
    for (size_t home = 0; home < LIST_LANES; home++) {
        const uint16_t lane = next_lane[ranks[home]]++;
        home_of_lane[lane] = (uint16_t)home;
        lane_of_home[home] = lane;
    }
    permutation_prepare(&order->to_sorted, (U16s *)home_of_lane, LIST_VECTORS, LIST_VECTORS);
    permutation_prepare(&order->to_field, (U16s *)lane_of_home, LIST_VECTORS, LIST_VECTORS);
}

static void move_cells(Lists *lists, const Permutation *permutation) {
    for (size_t plane = 0; plane < CELL_PLANES; plane++) {
        permute(permutation, lists->cells[plane], lists->cells[plane]);
    }
    for (Slot *slot = lists->slots; slot < lists->slots + lists->depth; slot++) {
        permute(permutation, slot->ages, slot->ages);
        permute(permutation, slot->counts, slot->counts);
    }
}

static uint32_t play_sorted(Lists *lists, uint32_t years) {
    Order order;
    sort_cells(lists, &order);
    move_cells(lists, &order.to_sorted);
    const uint32_t played = play_in_order(lists, years, &order);
    move_cells(lists, &order.to_field);
    return played;
}

/* Of what each cell's trees will want to eat, which changes with any age or count. */
static uint32_t hash(const Lists *lists) {
    U16s needs[LIST_VECTORS] = {{0}};
    for (uint32_t k = 0; k < lists->depth; k++) {
        for (size_t v = 0; v < LIST_VECTORS; v++) {
            needs[v] += LANES_OF(lists->slots[k].counts, v) * LANES_OF(lists->slots[k].ages, v);
        }
    }
    return (uint32_t)hash_lanes(lists->depth + 1, needs, (size_t)LIST_VECTORS * U16_LANES);
}

static bool matches(const Lists *checkpoint, const Lists *lists) {
    U16s changed = {0};
    for (size_t v = 0; v < LIST_VECTORS; v++) {
        const U16s seeded = (U16s)(LANES_OF(lists->cells[CELL_SEEDED], v) != 0);
        for (size_t digit = CELL_FOOD_LOW; digit <= CELL_FOOD_HIGH; digit++) {
            changed |=
                seeded & (LANES_OF(lists->cells[digit], v) ^ LANES_OF(checkpoint->cells[digit], v));
        }
    }
    return !u16_any(changed) && lists->depth == checkpoint->depth &&
           memcmp(lists->slots, checkpoint->slots, lists->depth * sizeof(Slot)) == 0;
}

const ListsKernel ISA_NAME(lists_kernel) = {play, play_sorted, hash, matches};
