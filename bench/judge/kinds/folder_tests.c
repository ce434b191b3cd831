/* The tests on which a folder's programs are checked. */
#include "bench/core/base/pool.h"
#include "bench/core/task/generator.h"
#include "bench/judge/kinds/folder_judge.h"
#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"

/* An input of more bytes than this is generated with one seed only. */
enum { SMALL_BYTES = 1 << 20 };

Test *folder_test_new(const InputOrder *order) {
    Test *test = test_new(NULL);
    test->origin = g_memdup2(order, sizeof *order);
    test->free_origin = g_free;
    return test;
}

/* `paths` may be NULL. */
static bool add_files(const Judging *judging, char *const *paths, GError **error) {
    for (; paths != NULL && *paths != NULL; paths++) {
        Input *input = task_take_file(judging->task, *paths, error);
        if (input == NULL) {
            return false;
        }
        g_ptr_array_add(judging->tests, test_new(input));
    }
    return true;
}

static bool generate_one(void *context, guint index, GError **error) {
    const Judging *judging = context;
    Test *test = tests_at(judging->tests, index);
    if (test->input == NULL) {
        test->input = task_generate(judging->task, folder_test_order(test), error);
    }
    return test->input != NULL;
}

static bool generate_missing(Judging *judging, GError **error) {
    return pool_run(judging->tests->len, generate_one, judging, "generating the inputs", error);
}

/* The further seeds are dealt out in turn to the points whose inputs are small. */
static void add_further_seeds(const Judging *judging) {
    g_autoptr(GPtrArray) small = g_ptr_array_new();
    for (guint i = 0; i < judging->tests->len; i++) {
        Test *test = tests_at(judging->tests, i);
        const InputOrder *order = folder_test_order(test);
        if (order != NULL && generator_takes(order->command, "seed") &&
            test->input->bytes <= SMALL_BYTES) {
            g_ptr_array_add(small, test);
        }
    }
    for (uint32_t i = 0; small->len > 0 && i < judging->cases; i++) {
        InputOrder order = *folder_test_order(tests_at(small, i % small->len));
        order.seed += 1 + i / small->len;
        g_ptr_array_add(judging->tests, folder_test_new(&order));
    }
}

static bool add_folders_own(Judging *judging, GError **error) {
    judging->suite = suite_of_folder_required(judging->task, error);
    if (judging->suite == NULL || !add_files(judging, judging->task->saved, error)) {
        return false;
    }
    for (guint i = 0; i < judging->suite->workloads->len; i++) {
        const Workload *workload = suite_workload(judging->suite, i);
        if (!add_files(judging, workload->files, error)) {
            return false;
        }
        for (guint p = 0; workload->generator != NULL && p < (guint)sweep_count(workload); p++) {
            const SweepPoint point = sweep_point(workload, p);
            const InputOrder order = sweep_order(workload, &point, judging->seed);
            g_ptr_array_add(judging->tests, folder_test_new(&order));
        }
    }
    if (!generate_missing(judging, error)) {
        return false;
    }
    add_further_seeds(judging);
    return generate_missing(judging, error);
}

/* Of equal inputs the first stays. The saved ones come first, so a saved answer is not lost. */
static void drop_repeats(GPtrArray *tests) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tests->len;) {
        char *hash = tests_at(tests, i)->input->hash;
        if (g_hash_table_contains(seen, hash)) {
            g_ptr_array_remove_index(tests, i);
        } else {
            g_hash_table_add(seen, hash);
            i++;
        }
    }
}

bool folder_test_answer(const Judging *judging, Test *test, GError **error) {
    const double seconds = judging->task->limits.seconds * judging->settings.time_factor;
    return task_solve(judging->task, test->input, RULES_BOJ, seconds, &test->answer, error);
}

static bool answer_one(void *context, guint index, GError **error) {
    const Judging *judging = context;
    return folder_test_answer(judging, tests_at(judging->tests, index), error);
}

/* `context` is where the smallest disputed test so far is kept. */
static bool is_disputed(void *context, const Test *candidate, GError **error G_GNUC_UNUSED) {
    Test **smallest = context;
    if (candidate->answer.dispute == NULL) {
        return false;
    }
    g_clear_pointer(smallest, test_unref);
    *smallest = test_ref(candidate);
    return true;
}

/* Each try runs every variant, so a dispute is shrunk once here, and not in each one's check. */
static bool add_smaller_dispute(const Judging *judging, GError **error) {
    const Test *disputed = judging_first_dispute(judging);
    g_autoptr(Test) smaller = NULL;
    if (disputed != NULL && !folder_shrink(judging, disputed, is_disputed, &smaller, error)) {
        return false;
    }
    if (smaller != NULL) {
        g_ptr_array_add(judging->tests, test_ref(smaller));
        tests_sort_by_size(judging->tests);
    }
    return true;
}

bool folder_make_tests(Judging *judging, GError **error) {
    judging->tests = tests_new();
    const bool added = judging->inputs != NULL ? add_files(judging, judging->inputs, error)
                                               : add_folders_own(judging, error);
    if (!added) {
        return false;
    }
    drop_repeats(judging->tests);
    tests_sort_by_size(judging->tests);
    return pool_run(judging->tests->len, answer_one, judging, "working out the answers", error) &&
           add_smaller_dispute(judging, error);
}
