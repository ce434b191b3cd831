/* firestorm's variants on bit planes against the reference: every count of every digit, every
 * borrow, and the sizes at which one kernel hands over to another. */
#include <inttypes.h>

#include "bench/judge/check/lockstep.h"
#include "engine/firestorm/firestorm.h"
#include "tests/support/test.h"
#include "variants/firestorm/bit_tiles.h"
#include "variants/registry.h"

static const char *const names[] = {"still-ice", "lazy-planes", "no-turns"};

static FirestormInstance *random_board(uint32_t order, uint32_t casts, uint32_t percent,
                                       uint32_t most_ice, Random *random) {
    FirestormInstance *board = firestorm_new(order, casts);
    assert_non_null(board);
    for (size_t cell = 0; cell < board->base.cells; cell++) {
        const uint32_t ice = random_between(random, 1, most_ice);
        board->ice[cell] = (uint8_t)(random_percent(random, percent) ? ice : 0);
    }
    for (uint32_t cast = 0; cast < casts; cast++) {
        board->levels[cast] = (uint8_t)random_between(random, 0, order);
    }
    return board;
}

static void match_jobs(const Job *jobs, size_t count, uint32_t stride) {
    const Instance *instance = jobs[0].instance;
    const Job reference = {instance, variant_reference(&firestorm_problem), ISA_SCALAR, 1};
    LockstepReport report;
    if (lockstep_compare(&reference, jobs, count, stride, &report) != LOCKSTEP_SAME) {
        fail_msg("N = %" PRIu32 ", Q = %" PRIu32 ": %s", instance->size, instance->steps,
                 report.cause.message);
    }
}

static Job job_of(const FirestormInstance *board, const char *name, Isa isa, uint32_t threads) {
    const Variant *variant = variant_find(&board->base, isa, name, NULL);
    assert_non_null(variant);
    return (Job){&board->base, variant, isa, threads};
}

/* Compares the states after every `stride` casts, on every instruction set. */
static void match(const FirestormInstance *board, uint32_t stride) {
    Job jobs[COUNT_OF(names) * ISA_COUNT];
    size_t count = 0;
    for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        for (size_t i = 0; i < COUNT_OF(names) && isa_supported(isa); i++) {
            jobs[count++] = job_of(board, names[i], isa, 1);
        }
    }
    match_jobs(jobs, count, stride);
}

static void match_and_free(FirestormInstance *board, uint32_t stride) {
    match(board, stride);
    gridlab_instance_free(&board->base);
}

/* N = 6 is the last in one tile, and from N = 8 the turned rows take turns. */
TEST(every_size_after_every_cast) {
    Random random = {1};
    for (uint32_t order = 1; order <= 8; order++) {
        match_and_free(random_board(order, order <= 6 ? 40 : 10, 90, 12, &random), 1);
    }
    match_and_free(random_board(9, 9, 90, 12, &random), 9);
}

static uint32_t counts_of_digits(Turns turns) {
    const Turns held = turns_holding_digit(turns, HELD_DIGIT, BIT_TILE_DIGITS);
    return held.odd << BIT_TILE_DIGITS | held.half;
}

/* The casts go through all 4^5 counts of the digits that are not held, on boards that have no time
 * to melt. A wrong neighbour leaves a wrong amount for good, so the last state is enough. */
TEST(every_count_of_every_digit) {
    enum { CASTS = 100 };
    Random random = {2};
    bool seen[1 << 2 * BIT_TILE_DIGITS] = {false};
    for (uint32_t unseen = 1024; unseen > 0;) {
        FirestormInstance *board = random_board(6, CASTS, 80, FIRESTORM_MAX_ICE, &random);
        Turns turns = {0};
        for (uint32_t cast = 0; cast < CASTS; cast++) {
            for (uint8_t level = 0; level <= 6; level++) {
                if (!seen[counts_of_digits(turns_after_cast(turns, level))]) {
                    board->levels[cast] = level;
                }
            }
            turns = turns_after_cast(turns, board->levels[cast]);
            if (!seen[counts_of_digits(turns)]) {
                seen[counts_of_digits(turns)] = true;
                unseen--;
            }
        }
        match_and_free(board, CASTS);
    }
}

/* No cell has a neighbour, so each loses 1 in every cast, and every amount from 255 down borrows in
 * every phase of the eight casts. */
TEST(every_amount_melts_away) {
    FirestormInstance *board = firestorm_new(5, FIRESTORM_MAX_ICE + 10);
    assert_non_null(board);
    for (uint32_t cell = 0; cell < board->base.cells; cell++) {
        board->ice[cell] = (uint8_t)((cell / 32 + cell) % 2 == 0 ? cell / 2 : 0);
    }
    match_and_free(board, 1);
}

/* The answer must count the borrows that are still owed. The sums in lanes are largest on a board
 * that is full. */
TEST(answers_after_any_number_of_casts) {
    Random random = {3};
    for (uint32_t casts = 0; casts <= 17; casts++) {
        match_and_free(random_board(6, casts, 85, 9, &random), 17);
        FirestormInstance *full = random_board(6 + casts % 2, casts, 100, 1, &random);
        memset(full->ice, FIRESTORM_MAX_ICE, full->base.cells);
        match_and_free(full, 17);
    }
}

TEST(any_pieces_give_the_same_state) {
    Random random = {4};
    FirestormInstance *board = random_board(6, 70, 90, 40, &random);
    for (uint32_t stride = 2; stride <= 9; stride++) {
        match(board, stride);
    }
    gridlab_instance_free(&board->base);
}

/* The last cell of the last tile has 17, and so outlasts the looks after 8 and 16 casts. */
TEST(only_a_bare_board_is_skipped) {
    for (uint32_t order = 6; order <= 7; order++) {
        FirestormInstance *board = firestorm_new(order, 100);
        assert_non_null(board);
        board->ice[board->base.cells - 1] = 17;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const Job job = job_of(board, names[i], isa_best(), 1);
            Run run;
            gridlab_answer answer;
            assert_int_equal(run_solve(&run, &job, &answer, NULL), GRIDLAB_OK);
            assert_int_equal(answer.values[0], 0);
            assert_int_equal(run.skipped, 100 - 24);
        }
        gridlab_instance_free(&board->base);
    }
}

/* N = 10 is the first that is shared, and each part reads a turned row of the other. */
TEST(threads_meet_at_a_row_of_tiles) {
    Random random = {5};
    FirestormInstance *board = random_board(10, 3, 80, 3, &random);
    const Job job = job_of(board, "lazy-planes", isa_best(), 2);
    match_jobs(&job, 1, 3);
    gridlab_instance_free(&board->base);
}

static void expect_fastest(uint32_t order, uint32_t casts, Isa isa, const char *name) {
    FirestormInstance *board = firestorm_new(order, casts);
    assert_non_null(board);
    assert_string_equal(job_of(board, "fastest", isa, 1).variant->name, name);
    gridlab_instance_free(&board->base);
}

TEST(fastest_turns_nothing_only_with_avx512) {
    expect_fastest(6, 1000, ISA_AVX512, "no-turns");
    expect_fastest(7, 1000, ISA_AVX512, "lazy-planes");
    expect_fastest(6, 1000, ISA_AVX2, "lazy-planes");
    expect_fastest(7, 1, ISA_AVX2, "still-ice");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_after_every_cast),
        cmocka_unit_test(every_count_of_every_digit),
        cmocka_unit_test(every_amount_melts_away),
        cmocka_unit_test(answers_after_any_number_of_casts),
        cmocka_unit_test(any_pieces_give_the_same_state),
        cmocka_unit_test(only_a_bare_board_is_skipped),
        cmocka_unit_test(threads_meet_at_a_row_of_tiles),
        cmocka_unit_test(fastest_turns_nothing_only_with_avx512),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
