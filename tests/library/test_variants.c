/* Every variant, on every instruction set here, against known answers and against the baseline. */
#include <glob.h>
#include <inttypes.h>

#include "bench/core/base/input_file.h"
#include "bench/judge/check/lockstep.h"
#include "engine/trees/trees.h"
#include "tests/support/test.h"
#include "variants/registry.h"

static Instance *generate(const char *problem, const char *family, int64_t size, int64_t steps) {
    Instance *instance = NULL;
    assert_int_equal(gridlab_generate(problem, family, size, steps, 7, &instance, NULL),
                     GRIDLAB_OK);
    return instance;
}

/* As lockstep_list_jobs, but without the variants that decline this size. */
static size_t list_accepting_jobs(const Instance *instance, Job jobs[LOCKSTEP_MAX_JOBS]) {
    size_t count = 0;
    for (size_t i = 0, listed = lockstep_list_jobs(instance, jobs); i < listed; i++) {
        const uint32_t most = jobs[i].variant->max_size;
        if (most == 0 || instance->size <= most) {
            jobs[count++] = jobs[i];
        }
    }
    return count;
}

static void expect_answer(const Job *job, const char *path, const char *expected) {
    gridlab_answer answer;
    assert_int_equal(job_solve(job, &answer, NULL), GRIDLAB_OK);
    char text[100] = "";
    for (uint32_t i = 0; i < answer.count; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%" PRIu64 "\n",
                 answer.values[i]);
    }
    if (strcmp(text, expected) != 0) {
        fail_msg("%s (%s) on %s: %s", job->variant->name, isa_name(job->isa), path, text);
    }
}

static void check_file(const Problem *problem, const char *path) {
    char name[4096];
    snprintf(name, sizeof name, "%.*s.out", (int)strlen(path) - 3, path);
    FILE *file = fopen(name, "r");
    assert_non_null(file);
    char expected[100] = "";
    for (char word[32]; fscanf(file, "%31s", word) == 1;) {
        snprintf(expected + strlen(expected), sizeof expected - strlen(expected), "%s\n", word);
    }
    fclose(file);

    Instance *instance = NULL;
    assert_int_equal(input_file_read(problem, path, &instance, NULL), GRIDLAB_OK);
    expect_answer(&(Job){instance, variant_reference(problem), ISA_SCALAR, 1}, path, expected);
    Job jobs[LOCKSTEP_MAX_JOBS];
    /* The baseline's code is too slow on these to emulate, and has a test of its own. */
    const bool slow =
        strstr(path, "food-past-16-bits") != NULL || strstr(path, "hardest/trees") != NULL;
    for (size_t i = list_accepting_jobs(instance, jobs); i-- > 0;) {
        if (!slow || jobs[i].variant->advance != variant_at(problem, 0)->advance) {
            expect_answer(&jobs[i], path, expected);
        }
    }
    gridlab_instance_free(instance);
}

static size_t check_folder(const char *folder) {
    size_t files = 0;
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern, "%s/%s/*.in", folder, problem_at(p)->name);
        glob_t found = {0};
        glob(pattern, 0, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc; i++, files++) {
            check_file(problem_at(p), found.gl_pathv[i]);
        }
        globfree(&found);
    }
    return files;
}

TEST(saved_cases) {
    assert_true(check_folder(CASES) >= 18);
    assert_true(check_folder(SOURCE_DIR "/data/hardest") >= 5);
}

TEST(official_samples) {
    if (check_folder(SAMPLES) == 0) {
        skip();
    }
}

static void expect_same(const Job *reference, const Job *jobs, size_t count, uint32_t stride) {
    LockstepReport report;
    if (lockstep_compare(reference, jobs, count, stride, &report) != LOCKSTEP_SAME) {
        fail_msg("N = %" PRIu32 ": %s", reference->instance->size, report.cause.message);
    }
}

static void match_baseline(Instance *instance) {
    Job jobs[LOCKSTEP_MAX_JOBS];
    const size_t count = list_accepting_jobs(instance, jobs);
    jobs[0].variant = variant_reference(instance->problem); /* in the baseline's place */
    expect_same(&(Job){instance, variant_at(instance->problem, 0), ISA_SCALAR, 1}, jobs, count, 1);
    gridlab_instance_free(instance);
}

TEST(random_inputs_match_the_baseline_at_every_step) {
    Random random = {1};
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        for (uint32_t i = 0; i < 60; i++) {
            const SampleScale scales[] = {SAMPLE_TINY, SAMPLE_SMALL, SAMPLE_LAB};
            match_baseline(problem_at(p)->sample(scales[i % 3], &random));
        }
    }
}

TEST(sizes_around_the_vector_widths) {
    for (int64_t side = 1; side <= 17; side++) {
        match_baseline(generate("trees", "random", side, 25));
    }
    for (int64_t order = 1; order <= 8; order++) {
        match_baseline(generate("firestorm", "random", order, order < 7 ? 120 : 18));
    }
    for (int64_t count = 4; count <= 140; count += 4) {
        match_baseline(generate("tanks", "extremes", count, 0));
    }
}

/* Too large for a baseline: the vector variants against the reference, on 1 to 3 threads. */
static void match_reference(Instance *instance, uint32_t stride) {
    Job all[LOCKSTEP_MAX_JOBS];
    Job jobs[LOCKSTEP_MAX_JOBS];
    size_t count = 0;
    for (size_t i = lockstep_list_jobs(instance, all); i-- > 0;) {
        const uint32_t most_threads = all[i].isa == isa_best() ? 3 : 1;
        const bool wanted = all[i].variant->vectorized && all[i].variant->max_size == 0;
        for (uint32_t threads = 1; wanted && threads <= most_threads; threads++) {
            jobs[count] = all[i];
            jobs[count++].threads = threads;
        }
    }
    assert_true(count >= 3);
    expect_same(&(Job){instance, variant_reference(instance->problem), ISA_SCALAR, 1}, jobs, count,
                stride);
    gridlab_instance_free(instance);
}

TEST(large_inputs_on_any_number_of_threads) {
    match_reference(generate("trees", "one-old", 320, 40), 27);
    match_reference(generate("trees", "sparse", 383, 30), 13);
    match_reference(generate("firestorm", "random", 10, 9), 9);
    match_reference(generate("firestorm", "random", 11, 1), 1);
    match_reference(generate("tanks", "random", 90004, 0), 9);
    match_reference(generate("tanks", "extremes", 272 * 273, 0), 20); /* whole squares, no tail */
}

TEST(cells_leave_their_lanes_and_come_back) {
    match_reference(generate("trees", "rich-late", 14, 1500), 1);
    match_reference(generate("trees", "old", 16, 2500), 7);
    match_reference(generate("trees", "old", 10, 1000), 1);
}

static uint32_t most_parents(const Instance *instance) {
    Run run;
    run_start(&run, &(Job){instance, variant_reference(&trees_problem), ISA_SCALAR, 1}, NULL);
    Snapshot snapshot = {0};
    uint32_t most = 0;
    while (run.played < instance->steps) {
        run_advance(&run, 1, NULL);
        run_snapshot(&run, &snapshot, NULL);
        for (const uint32_t *cell = snapshot.words; cell < snapshot.words + snapshot.count;
             cell += 2 + 2 * cell[1]) {
            for (uint32_t i = 1; i <= cell[1]; i++) {
                most = cell[2 * i] % TREES_SEEDING_AGE == 0 ? max_u32(most, cell[2 * i + 1]) : most;
            }
        }
    }
    snapshot_free(&snapshot);
    run_finish(&run);
    return most;
}

/* Old trees die in the first spring and leave millions of food, which a young one's offspring find.
 */
TEST(parents_past_sixteen_bits) {
    enum { OLD_TREES = 900000 };
    TreesInstance *field = trees_new(9, 60, OLD_TREES + 1);
    for (uint16_t i = 0; field->tree_count < OLD_TREES; i = (uint16_t)((i + 1) % 9)) {
        field->trees[field->tree_count++] =
            (Tree){(uint16_t)(5 + i / 3), (uint16_t)(1 + i % 3), TREES_MAX_AGE};
    }
    field->trees[field->tree_count++] = (Tree){6, 2, 4};
    for (uint32_t cell = 0; cell < field->base.cells; cell++) {
        field->feed[cell] = 50;
    }
    assert_true(most_parents(&field->base) > UINT16_MAX);
    match_reference(&field->base, 1);
}

TEST(every_family_keeps_its_blobs_in_every_search) {
    for (size_t i = 0; gridlab_family_name("firestorm", i) != NULL; i++) {
        match_baseline(generate("firestorm", gridlab_family_name("firestorm", i), 8, 1));
    }
}

TEST(the_recursion_goes_a_million_calls_deep) {
    Instance *instance = generate("firestorm", "solid", 10, 0);
    gridlab_answer answer;
    assert_int_equal(
        gridlab_solve(instance, &(gridlab_options){.variant = "copy+dfs"}, &answer, NULL),
        GRIDLAB_OK);
    assert_int_equal(answer.values[1], 1024 * 1024);
    gridlab_instance_free(instance);
}

TEST(large_inputs_are_declined_with_a_reason) {
    const char *const cases[][3] = {{"firestorm", "snake", "copy+dfs"},
                                    {"tanks", "random", "grid"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Instance *instance = generate(cases[i][0], cases[i][1], i == 0 ? 11 : 1028, 0);
        gridlab_answer answer;
        gridlab_error error;
        assert_int_equal(
            gridlab_solve(instance, &(gridlab_options){.variant = cases[i][2]}, &answer, &error),
            GRIDLAB_DECLINED);
        assert_contains(error.message, "declines an N above");
        assert_int_equal(gridlab_solve(instance, NULL, &answer, &error), GRIDLAB_OK);
        gridlab_instance_free(instance);
    }
}

static void raise_from_snapshot(const Snapshot *snapshot, uint64_t peaks[2]) {
    for (const uint32_t *cell = snapshot->words; cell < snapshot->words + snapshot->count;
         cell += 2 + 2 * cell[1]) {
        if (cell[1] > 0) {
            peaks[TREES_GAUGE_FOOD] = max_u32((uint32_t)peaks[TREES_GAUGE_FOOD], cell[0]);
            peaks[TREES_GAUGE_OLDEST] =
                max_u32((uint32_t)peaks[TREES_GAUGE_OLDEST], cell[2 * cell[1]]);
        }
    }
}

static void check_gauges(const char *variant) {
    Instance *instance = NULL;
    input_file_read(&trees_problem, CASES "/trees/old-tree.in", &instance, NULL);
    Run run;
    Job job;
    job_from_options(&job, instance, &(gridlab_options){.variant = variant}, NULL);
    run_start(&run, &job, NULL);
    Snapshot snapshot = {0};
    uint64_t expected[2] = {0};
    uint64_t actual[2] = {0};
    for (uint32_t year = 0; year < instance->steps; year++) {
        run_advance(&run, 1, NULL);
        run_snapshot(&run, &snapshot, NULL);
        raise_from_snapshot(&snapshot, expected);
        for (uint32_t gauge = 0; gauge < 2; gauge++) {
            job.variant->raise_peak(run.state, gauge, &actual[gauge]);
            assert_int_equal(actual[gauge], expected[gauge]);
        }
    }
    assert_true(actual[TREES_GAUGE_OLDEST] > 256 && actual[TREES_GAUGE_FOOD] > INT16_MAX);
    snapshot_free(&snapshot);
    run_finish(&run);
    gridlab_instance_free(instance);
}

TEST(gauges_agree_with_snapshots) {
    const Variant *variant = NULL;
    for (size_t i = 0; (variant = variant_at(&trees_problem, i)) != NULL; i++) {
        if (variant->raise_peak != NULL) {
            check_gauges(variant->name);
        }
    }
    check_gauges("fastest");
}

/* An argument such as 'large*' runs only the tests that match it. */
int main(int argc, char **argv) {
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_cases),
        cmocka_unit_test(official_samples),
        cmocka_unit_test(random_inputs_match_the_baseline_at_every_step),
        cmocka_unit_test(sizes_around_the_vector_widths),
        cmocka_unit_test(large_inputs_on_any_number_of_threads),
        cmocka_unit_test(cells_leave_their_lanes_and_come_back),
        cmocka_unit_test(parents_past_sixteen_bits),
        cmocka_unit_test(every_family_keeps_its_blobs_in_every_search),
        cmocka_unit_test(the_recursion_goes_a_million_calls_deep),
        cmocka_unit_test(large_inputs_are_declined_with_a_reason),
        cmocka_unit_test(gauges_agree_with_snapshots),
    };
    print_message("best instruction set: %s\n", isa_name(isa_best()));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
