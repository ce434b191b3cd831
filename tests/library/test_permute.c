/* The `permute` variant of tanks against the reference, on every instruction set here: at each
 * length, at the limits of its lanes, and where it takes a row over from `simd`. */
#include <inttypes.h>

#include "bench/judge/check/lockstep.h"
#include "engine/tanks/tanks.h"
#include "tests/support/test.h"
#include "variants/registry.h"
#include "variants/tanks/permute.h"

/* Compares after every round, after every third, and at the end alone. Frees the row. */
static void match_reference(TanksInstance *row) {
    Instance *instance = &row->base;
    Job jobs[ISA_COUNT];
    size_t count = 0;
    for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        if (isa_supported(isa)) {
            jobs[count++] = (Job){instance, variant_find(instance, isa, "permute", NULL), isa, 1};
        }
    }
    const Job reference = {instance, variant_reference(&tanks_problem), ISA_SCALAR, 1};
    const uint32_t strides[] = {1, 3, 1000};
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        LockstepReport report;
        if (lockstep_compare(&reference, jobs, count, strides[i], &report) != LOCKSTEP_SAME) {
            fail_msg("N = %" PRIu32 ", K = %" PRIu32 ": %s", instance->size, instance->steps,
                     report.cause.message);
        }
    }
    gridlab_instance_free(instance);
}

/* One tank has `least` fish and one has `spread` more. Half of the others are as one of those. */
static TanksInstance *row_of(uint32_t count, uint32_t tolerance, uint32_t least, uint32_t spread,
                             Random *random) {
    TanksInstance *row = tanks_new(count, tolerance);
    assert_non_null(row);
    for (uint32_t tank = 0; tank < count; tank++) {
        const uint32_t extreme = random_percent(random, 50) ? 0 : spread;
        const uint32_t any = random_between(random, 0, spread);
        row->fish[tank] = least + (random_percent(random, 50) ? extreme : any);
    }
    const uint32_t emptiest = random_between(random, 0, count - 1);
    row->fish[emptiest] = least;
    row->fish[(emptiest + random_between(random, 1, count - 1)) % count] = least + spread;
    return row;
}

TEST(every_length_on_either_side_of_the_widest_spread) {
    Random random = {1};
    const uint32_t spreads[] = {9, PERMUTE_MOST_SPREAD, PERMUTE_MOST_SPREAD + 1, UINT16_MAX + 1};
    for (uint32_t count = 4; count <= PERMUTE_MOST_TANKS; count += 4) {
        for (size_t i = 0; i < COUNT_OF(spreads); i++) {
            match_reference(row_of(count, 0, 0, spreads[i], &random));
            match_reference(row_of(count, 2, TANKS_MAX_FISH - spreads[i], spreads[i], &random));
        }
        match_reference(row_of(count, 0, 0, TANKS_MAX_FISH, &random));
    }
}

/* The rounds end before the row changes hands, as it does, or after. */
TEST(tolerances_around_the_widest_spread) {
    Random random = {2};
    const uint32_t edges[] = {PERMUTE_MOST_SPREAD - 1, PERMUTE_MOST_SPREAD,
                              PERMUTE_MOST_SPREAD + 1, 20000,
                              UINT16_MAX + 1,          TANKS_MAX_FISH};
    for (size_t tolerance = 0; tolerance < COUNT_OF(edges); tolerance++) {
        for (size_t spread = 0; spread < COUNT_OF(edges); spread++) {
            match_reference(row_of(8, edges[tolerance], 0, edges[spread], &random));
            match_reference(row_of(100, edges[tolerance], 0, edges[spread], &random));
        }
    }
}

/* No tank's lane is left out of the extremes, and no other lane counts. */
TEST(one_tank_apart_in_each_place) {
    const uint32_t counts[] = {4, 60, 64, 68, PERMUTE_MOST_TANKS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (uint32_t apart = 0; apart < counts[i]; apart++) {
            TanksInstance *full = tanks_new(counts[i], 1);
            TanksInstance *empty = tanks_new(counts[i], 1);
            full->fish[apart] = 40;
            for (uint32_t tank = 0; tank < counts[i]; tank++) {
                empty->fish[tank] = 40 - full->fish[tank];
            }
            match_reference(full);
            match_reference(empty);
        }
    }
}

TEST(a_longer_row_is_declined_and_fastest_takes_it) {
    Random random = {3};
    Instance *instance = &row_of(PERMUTE_MOST_TANKS + 4, 0, 0, 99, &random)->base;
    gridlab_answer answer;
    gridlab_error error;
    assert_int_equal(
        gridlab_solve(instance, &(gridlab_options){.variant = "permute"}, &answer, &error),
        GRIDLAB_DECLINED);
    assert_contains(error.message, "declines an N above 128");
    assert_int_equal(gridlab_solve(instance, NULL, &answer, &error), GRIDLAB_OK);
    gridlab_instance_free(instance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_on_either_side_of_the_widest_spread),
        cmocka_unit_test(tolerances_around_the_widest_spread),
        cmocka_unit_test(one_tank_apart_in_each_place),
        cmocka_unit_test(a_longer_row_is_declined_and_fastest_takes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
