#include "bench/kattis/package_tests.h"

#include <unistd.h>

#include "bench/core/task/folder.h"
#include "bench/kattis/package_inputs.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/package_validators.h"

typedef struct {
    PackageTests *tests;
    const Task *task;
    bool compares;
    GPtrArray *helpers; /* of PackageSource */
} Making;

bool package_stage(guint count, PoolWork *work, void *context, const char *label, GError **error) {
    if (count > 0 && !isatty(STDERR_FILENO)) {
        say("%s (%u)", label, count);
    }
    return pool_run(count, work, context, label, error);
}

/* `source` may be NULL. */
static void add_helper(GPtrArray *helpers, const PackageSource *source) {
    if (source != NULL && source->skip_reason == NULL && !g_ptr_array_find(helpers, source, NULL)) {
        g_ptr_array_add(helpers, (gpointer)source);
    }
}

/* They are compiled first, or every thread would wait for the generator of the first few cases. */
static GPtrArray *list_helpers(const Package *package, bool compares) {
    GPtrArray *helpers = g_ptr_array_new();
    for (guint i = 0; i < package->checkers->len; i++) {
        add_helper(helpers, g_ptr_array_index(package->checkers, i));
    }
    for (guint i = 0; i < package->validators->len; i++) {
        add_helper(helpers, g_ptr_array_index(package->validators, i));
    }
    for (guint i = 0; i < package->cases->len; i++) {
        const TestCase *test_case = package_case(package, i);
        if (test_case->command != NULL && (compares || test_case->saved_input == NULL)) {
            add_helper(helpers, package_generator(package, test_case->command[0]));
        }
    }
    return helpers;
}

static bool compile_helper(void *context, guint index, GError **error) {
    const Making *making = context;
    const PackageSource *source = g_ptr_array_index(making->helpers, index);
    return folder_helper(folder_of(making->task), source->path, error) != NULL;
}

/* The input in data/ serves, so a rule that cannot be followed is only a small fault. */
static bool compare_with_rule(const Task *task, PackageTest *test, GError **error) {
    g_autoptr(GError) cause = NULL;
    test->was_compared = package_compare_saved(task, test->input, &test->differs, &cause);
    if (cause != NULL && failure_status(cause) != EXIT_USAGE) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause != NULL) {
        tree_warn(&package_of(task)->tree, "%s", cause->message);
    } else if (test->differs) {
        tree_warn(&package_of(task)->tree,
                  "data/%s.in is not what generators.yaml makes, and is used as it is",
                  test->input->name);
    }
    return true;
}

static bool find_answer(const Task *task, PackageTest *test, GError **error) {
    return task_solve_whole(task, test->input, RULES_BOJ, 0, &test->answer, error) &&
           (test->answer.bytes != NULL ||
            failure(error, EXIT_USAGE,
                    "%s has no answer to %s, and no accepted submission gives one here",
                    task->given, test->input->name));
}

static bool make_test(void *context, guint index, GError **error) {
    const Making *making = context;
    const Task *task = making->task;
    const TestCase *test_case = package_case(package_of(task), index);
    PackageTest *test = package_test(making->tests, index);
    test->input = package_case_input(task, test_case, error);
    if (test->input == NULL) {
        return false;
    }
    const bool has_both = test_case->saved_input != NULL && test_case_has_rule(test_case);
    if (making->compares && has_both && !compare_with_rule(task, test, error)) {
        return false;
    }
    if (!package_validate(task, test->input, &test->objection, error)) {
        return false;
    }
    return test->objection != NULL || find_answer(task, test, error);
}

/* Groups often share cases. */
static void list_valid(PackageTests *tests) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < tests->all->len; i++) {
        PackageTest *test = package_test(tests, i);
        if (test->objection != NULL) {
            continue;
        }
        g_autofree char *answer =
            g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, test->answer.bytes);
        g_autofree char *arguments = g_strjoinv("\n", input_case(test->input)->checker_arguments);
        if (g_hash_table_add(seen, g_strconcat(test->input->hash, answer, arguments, NULL))) {
            g_ptr_array_add(tests->valid, test);
        }
    }
}

bool package_tests_make(PackageTests *tests, const Task *task, bool compares, GError **error) {
    const guint count = package_of(task)->cases->len;
    tests->all = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(PackageTest)), count);
    tests->valid = g_ptr_array_new();
    g_autoptr(GPtrArray) helpers = list_helpers(package_of(task), compares);
    Making making = {tests, task, compares, helpers};
    if (!package_stage(helpers->len, compile_helper, &making, "compiling generators and validators",
                       error) ||
        !package_count_validators(task, &tests->validators, error) ||
        !package_stage(count, make_test, &making, "making and validating the cases", error)) {
        return false;
    }
    list_valid(tests);
    if (tests->valid->len == 0) {
        return failure(error, EXIT_USAGE, "no input of %s is valid. On %s, %s", task->given,
                       package_test(tests, 0)->input->name, package_test(tests, 0)->objection);
    }
    return true;
}

void package_tests_clear(PackageTests *tests) {
    for (guint i = 0; tests->all != NULL && i < tests->all->len; i++) {
        PackageTest *test = package_test(tests, i);
        g_clear_pointer(&test->input, input_free);
        answer_clear(&test->answer);
        g_free(test->objection);
    }
    g_clear_pointer(&tests->all, g_array_unref);
    g_clear_pointer(&tests->valid, g_ptr_array_unref);
}
