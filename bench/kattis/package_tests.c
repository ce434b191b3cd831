#include "bench/kattis/package_tests.h"

#include <unistd.h>

#include "bench/core/task/folder.h"
#include "bench/kattis/package_inputs.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/package_validators.h"

/* What one thread has made of one case. */
typedef struct {
    Test *test;
    char *objection;            /* a validator's; or NULL */
    bool was_compared, differs; /* its input in data/, with what its rule makes */
} MadeCase;

typedef struct {
    GArray *made; /* of MadeCase, one for each of the package's cases */
    const Task *task;
    bool compares;
    GPtrArray *helpers; /* of PackageSource */
} CaseMaking;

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

/* Lists the checkers, validators and generators that the cases need. They are compiled before any
 * case is made, or every thread would wait for the generator of the first few cases. */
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
    const CaseMaking *making = context;
    const PackageSource *source = g_ptr_array_index(making->helpers, index);
    return folder_helper(folder_of(making->task), source->path, error) != NULL;
}

/* Warns if a case's input in data/ is not what its rule makes. The saved input is used either way,
 * so a rule that cannot be followed gets only a warning too. */
static bool compare_with_rule(const Task *task, MadeCase *made, GError **error) {
    const Test *test = made->test;
    g_autoptr(GError) cause = NULL;
    made->was_compared = package_compare_saved(task, test->input, &made->differs, &cause);
    if (cause != NULL && failure_status(cause) != EXIT_USAGE) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause != NULL) {
        tree_warn(&package_of(task)->tree, "%s", cause->message);
    } else if (made->differs) {
        tree_warn(&package_of(task)->tree,
                  "data/%s.in is not what generators.yaml makes, and is used as it is",
                  test->input->name);
    }
    return true;
}

static bool find_answer(const Task *task, Test *test, GError **error) {
    return task_solve_whole(task, test->input, RULES_BOJ, 0, &test->answer, error) &&
           (test->answer.bytes != NULL ||
            failure(error, EXIT_USAGE,
                    "%s has no answer to %s, and no accepted submission gives one here",
                    task->given, test->input->name));
}

static bool make_test(void *context, guint index, GError **error) {
    const CaseMaking *making = context;
    const Task *task = making->task;
    const TestCase *test_case = package_case(package_of(task), index);
    MadeCase *made = &g_array_index(making->made, MadeCase, index);
    Test *test = made->test = test_new(package_case_input(task, test_case, error));
    if (test->input == NULL) {
        return false;
    }
    const bool has_both = test_case->saved_input != NULL && test_case_has_rule(test_case);
    if (making->compares && has_both && !compare_with_rule(task, made, error)) {
        return false;
    }
    if (!package_validate(task, test->input, &made->objection, error)) {
        return false;
    }
    return made->objection != NULL || find_answer(task, test, error);
}

static void sort_out(const GArray *all, PackageTests *tests) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < all->len; i++) {
        const MadeCase *made = &g_array_index(all, MadeCase, i);
        const Test *test = made->test;
        tests->compared += made->was_compared ? 1 : 0;
        tests->equal += made->was_compared && !made->differs ? 1 : 0;
        if (made->objection != NULL) {
            const InvalidCase invalid = {g_strdup(test->input->name), g_strdup(made->objection)};
            g_array_append_val(tests->invalid, invalid);
            continue;
        }
        g_autofree char *answer =
            g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, test->answer.bytes);
        g_autofree char *arguments = g_strjoinv("\n", input_case(test->input)->checker_arguments);
        if (g_hash_table_add(seen, g_strconcat(test->input->hash, answer, arguments, NULL))) {
            g_ptr_array_add(tests->valid, test_ref(test));
        }
    }
}

static void clear_made(gpointer item) {
    MadeCase *made = item;
    g_clear_pointer(&made->test, test_unref);
    g_free(made->objection);
}

static void clear_invalid(gpointer item) {
    InvalidCase *invalid = item;
    g_free(invalid->name);
    g_free(invalid->objection);
}

bool package_tests_make(PackageTests *tests, const Task *task, bool compares, GError **error) {
    const guint count = package_of(task)->cases->len;
    tests->valid = tests_new();
    tests->invalid = g_array_new(FALSE, FALSE, sizeof(InvalidCase));
    g_array_set_clear_func(tests->invalid, clear_invalid);
    g_autoptr(GArray) made = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(MadeCase)), count);
    g_array_set_clear_func(made, clear_made);
    g_autoptr(GPtrArray) helpers = list_helpers(package_of(task), compares);
    CaseMaking making = {made, task, compares, helpers};
    if (!package_stage(helpers->len, compile_helper, &making, "compiling generators and validators",
                       error) ||
        !package_count_validators(task, &tests->validators, error) ||
        !package_stage(count, make_test, &making, "making and validating the cases", error)) {
        return false;
    }
    sort_out(made, tests);
    if (tests->valid->len == 0) {
        const InvalidCase *first = package_invalid_case(tests, 0);
        return failure(error, EXIT_USAGE, "no input of %s is valid. On %s, %s", task->given,
                       first->name, first->objection);
    }
    return true;
}

void package_tests_clear(PackageTests *tests) {
    g_clear_pointer(&tests->valid, g_ptr_array_unref);
    g_clear_pointer(&tests->invalid, g_array_unref);
}
