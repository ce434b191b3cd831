/* The variants that skip steps: they do skip, and their state is that of one that plays them all.
 */
#include "bench/core/base/input_file.h"
#include "engine/firestorm/firestorm.h"
#include "engine/trees/trees.h"
#include "tests/support/test.h"
#include "variants/registry.h"
#include "variants/run.h"

static Instance *generate(const char *problem, const char *family, int64_t size, int64_t steps,
                          uint64_t seed) {
    Instance *instance = NULL;
    assert_int_equal(gridlab_generate(problem, family, size, steps, seed, &instance, NULL),
                     GRIDLAB_OK);
    return instance;
}

static Run start(const Instance *instance, const char *name, Isa isa, uint32_t threads) {
    Run run;
    const Job job = {instance, variant_find(instance, isa, name, NULL), isa, threads};
    assert_non_null(job.variant);
    assert_int_equal(run_start(&run, &job, NULL), GRIDLAB_OK);
    return run;
}

static void advance(Run *run, uint64_t steps) {
    assert_int_equal(run_advance(run, steps, NULL), GRIDLAB_OK);
}

static void expect_same_state(const Run *expected, const Run *actual) {
    const Run *runs[] = {expected, actual};
    Snapshot snapshots[2] = {{0}};
    gridlab_answer answers[2] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(run_snapshot(runs[i], &snapshots[i], NULL), GRIDLAB_OK);
        assert_int_equal(run_answer(runs[i], &answers[i], NULL), GRIDLAB_OK);
    }
    assert_int_equal(actual->played, expected->played);
    if (snapshots[0].count != snapshots[1].count ||
        memcmp(snapshots[0].words, snapshots[1].words, snapshots[0].count * sizeof(uint32_t)) !=
            0) {
        fail_msg("%s (%s) differs after %u steps, of which it skipped %u",
                 actual->job.variant->name, isa_name(actual->job.isa), actual->played,
                 actual->skipped);
    }
    assert_memory_equal(answers[1].values, answers[0].values, answers[0].count * sizeof(uint64_t));
    snapshot_free(&snapshots[0]);
    snapshot_free(&snapshots[1]);
}

/* Advances both by `stride` to the end, and returns how many steps `name` skipped. */
static uint32_t compare_in_pieces(const Instance *instance, const char *plain, const char *name,
                                  Isa isa, uint32_t stride) {
    Run expected = start(instance, plain, isa, 1);
    Run actual = start(instance, name, isa, 2);
    while (expected.played < instance->steps) {
        advance(&expected, stride);
        advance(&actual, stride);
        expect_same_state(&expected, &actual);
    }
    assert_int_equal(expected.skipped, 0);
    const uint32_t skipped = actual.skipped;
    run_finish(&expected);
    run_finish(&actual);
    return skipped;
}

/* The baseline plays each year once. Beside it, one run goes year by year, and a new one jumps from
 * the start to an input's end in that year: before the first repeat, at it, and at every point of
 * the periods after it. */
static void compare_every_last_year(Instance *instance) {
    Instance *shorter = trees_copy(instance);
    Run baseline = start(instance, "baseline", ISA_SCALAR, 1);
    Run stepping = start(instance, "skip-repeats", isa_best(), 1);
    uint32_t years_that_skip = 0;
    for (shorter->steps = 1; shorter->steps <= instance->steps; shorter->steps++) {
        advance(&baseline, 1);
        advance(&stepping, 1);
        expect_same_state(&baseline, &stepping);
        Run jumping = start(shorter, "skip-repeats", isa_best(), 1);
        advance(&jumping, UINT64_MAX);
        expect_same_state(&baseline, &jumping);
        years_that_skip += jumping.skipped > 0;
        run_finish(&jumping);
    }
    assert_in_range(years_that_skip, 48, instance->steps - 48);
    run_finish(&baseline);
    run_finish(&stepping);
    gridlab_instance_free(shorter);
    gridlab_instance_free(instance);
}

TEST(forests_match_the_baseline_whatever_their_last_year) {
    compare_every_last_year(generate("trees", "dense", 3, 300, 1));
    compare_every_last_year(generate("trees", "dense", 4, 300, 2));
    compare_every_last_year(generate("trees", "sparse", 12, 240, 3));
}

TEST(long_jumps_on_every_instruction_set) {
    Instance *instance = NULL;
    assert_int_equal(
        input_file_read(&trees_problem, CASES "/trees/judge-worst.in", &instance, NULL),
        GRIDLAB_OK);
    for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        if (isa_supported(isa)) {
            assert_true(compare_in_pieces(instance, "age-buckets", "skip-repeats", isa, 1000) >
                        800);
            assert_true(compare_in_pieces(instance, "simd", "fastest", isa, 77) > 600);
        }
    }
    gridlab_instance_free(instance);
}

/* Poor soil fills slowly, so these forests often have the same trees long before the same food. */
TEST(random_forests_in_pieces) {
    Random random = {5};
    uint32_t skipping = 0;
    for (uint32_t i = 0; i < 150; i++) {
        Instance *instance = trees_sample(i % 10 == 0 ? SAMPLE_LAB : SAMPLE_SMALL, &random);
        instance->steps = random_between(&random, 300, 900);
        const uint32_t stride = random_between(&random, 30, 400);
        skipping +=
            compare_in_pieces(instance, "age-buckets", "skip-repeats", isa_best(), stride) > 0;
        gridlab_instance_free(instance);
    }
    assert_in_range(skipping, 50, 149);
}

/* A grove in one corner, behind barren cells that it cannot cross. Beyond them the cells gain food
 * for ever: in the grove's tile, where they outgrow their lanes, and in tiles that never wake. */
TEST(idle_cells_go_on_gaining_food) {
    enum { SIDE = 14 };
    TreesInstance *field = trees_new(SIDE, 5000, 1);
    field->trees[field->tree_count++] = (Tree){0, 0, 1};
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
        const uint32_t distance = max_u32(cell / SIDE, cell % SIDE);
        field->feed[cell] = (uint16_t)(distance < 2   ? 40
                                       : distance < 4 ? 0
                                                      : 1 + cell * 37 % TREES_MAX_FEED);
    }
    assert_true(compare_in_pieces(&field->base, "age-buckets", "skip-repeats", isa_best(), 1201) >
                4000);
    field->base.steps = trees_problem.steps.lab_max;
    assert_true(compare_in_pieces(&field->base, "active-cells", "skip-repeats", isa_best(),
                                  UINT32_MAX) > 99000);
    gridlab_instance_free(&field->base);
}

TEST(a_forest_that_dies_out) {
    TreesInstance *field = trees_new(4, 1000, 1);
    field->trees[field->tree_count++] = (Tree){1, 1, TREES_JUDGE_AGE};
    field->feed[5] = field->feed[6] = TREES_MAX_FEED;
    assert_true(compare_in_pieces(&field->base, "baseline", "skip-repeats", isa_best(), 500) > 850);
    gridlab_instance_free(&field->base);
}

TEST(a_bare_board_ends_the_work) {
    for (uint32_t order = 1; order <= 7; order++) {
        Instance *instance = generate("firestorm", "random", order, 150, order);
        const FirestormInstance *board = as_firestorm(instance);
        for (size_t cell = 0; cell < instance->cells; cell++) {
            board->ice[cell] = cell % 3 == 0 ? 0 : board->ice[cell] % 20;
        }
        for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
            if (isa_supported(isa)) {
                assert_true(compare_in_pieces(instance, "simd+runs", "still-ice", isa, 150) > 0);
            }
        }
        assert_true(compare_in_pieces(instance, "baseline", "still-ice", isa_best(), 3) > 0);
        gridlab_instance_free(instance);
    }
}

/* Two threads share this board, and only one of them has the last ice. */
TEST(one_cell_of_ice_keeps_a_large_board_going) {
    Instance *instance = generate("firestorm", "random", 10, 32, 1);
    const FirestormInstance *board = as_firestorm(instance);
    memset(board->ice, 0, instance->cells);
    board->ice[instance->cells - 1] = 20;
    assert_int_equal(compare_in_pieces(instance, "simd+runs", "still-ice", isa_best(), 18), 8);
    gridlab_instance_free(instance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forests_match_the_baseline_whatever_their_last_year),
        cmocka_unit_test(long_jumps_on_every_instruction_set),
        cmocka_unit_test(random_forests_in_pieces),
        cmocka_unit_test(idle_cells_go_on_gaining_food),
        cmocka_unit_test(a_forest_that_dies_out),
        cmocka_unit_test(a_bare_board_ends_the_work),
        cmocka_unit_test(one_cell_of_ice_keeps_a_large_board_going),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
