#include "bench/judge/check/test_set.h"

#include <inttypes.h>

#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pool.h"
#include "bench/core/base/sorting.h"
#include "bench/core/subject/reference.h"

static void free_test(gpointer item) {
    Test *test = item;
    gridlab_instance_free(test->instance);
    g_free(test->name);
    g_free(test);
}

/* Takes the instance and the name. */
static void add(GPtrArray *tests, bool within_judge, Instance *instance, char *name,
                TestKind kind) {
    Test *test = g_new(Test, 1);
    *test = (Test){.instance = instance_required(instance), .kind = kind};
    test->name = name;
    if (!within_judge || instance_within_judge(instance)) {
        g_ptr_array_add(tests, test);
    } else {
        free_test(test);
    }
}

static SampleScale scale_of(uint32_t index, uint32_t count, bool within_judge) {
    const uint64_t percent = (uint64_t)index * 100 / count;
    if (percent < 70) {
        return percent < 35 ? SAMPLE_TINY : SAMPLE_SMALL;
    }
    if (within_judge) {
        return percent < 95 ? SAMPLE_SMALL : SAMPLE_JUDGE;
    }
    return SAMPLE_LAB;
}

static void add_families(GPtrArray *tests, const Problem *problem, uint64_t seed,
                         bool within_judge) {
    const Limits limits = problem->size;
    const uint32_t middle = (uint32_t)round_up((limits.judge_min + limits.judge_max) / 2,
                                               MAX(problem->size_multiple, 1));
    const uint32_t sizes[] = {limits.judge_min, middle, limits.judge_max};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        for (const Family *family = problem->families; family != NULL && family->name != NULL;
             family++) {
            add(tests, within_judge,
                family_generate(family, sizes[s], family->default_steps, &(Random){seed}),
                g_strdup_printf("gridlab gen %s --family %s --size %u --seed %" PRIu64,
                                problem->name, family->name, sizes[s], seed),
                TEST_HARD);
        }
    }
}

static TestKind kind_of_saved(const Problem *problem, const char *path, const char *cases) {
    g_autofree char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    return g_str_has_prefix(path, cases) || problem_metric(problem, name, NULL) != NULL
               ? TEST_ESSENTIAL
               : TEST_HARD;
}

static bool add_saved(GPtrArray *tests, const Problem *problem, bool within_judge, bool with_large,
                      GError **error) {
    g_autofree char *saved = paths_data("cases");
    if (!g_file_test(saved, G_FILE_TEST_IS_DIR)) {
        return failure(error, EXIT_SYSTEM,
                       "the saved cases are missing from this installation's share/gridlab");
    }
    g_autoptr(GPtrArray) paths = instance_saved_paths(problem, error);
    if (paths == NULL) {
        return false;
    }
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(Instance) instance = instance_load(problem, g_ptr_array_index(paths, i), error);
        if (instance == NULL) {
            return false;
        }
        g_autofree char *file = g_path_get_basename(g_ptr_array_index(paths, i));
        if (with_large || !instance_is_large(instance)) {
            add(tests, within_judge, g_steal_pointer(&instance),
                g_strdup_printf("the saved case %s", file),
                kind_of_saved(problem, g_ptr_array_index(paths, i), saved));
        }
    }
    return true;
}

static void add_random(GPtrArray *tests, const Problem *problem, uint32_t count, uint32_t out_of,
                       uint64_t seed, bool within_judge) {
    Random random = {seed};
    for (uint32_t i = 0; problem->sample != NULL && i < count; i++) {
        add(tests, within_judge, problem->sample(scale_of(i, out_of, within_judge), &random),
            g_strdup_printf("random input %u of seed %" PRIu64, i + 1, seed), TEST_RANDOM);
    }
}

static gint least_work_first(gconstpointer a, gconstpointer b) {
    return smaller_first((double)instance_work((*(Test *const *)a)->instance),
                         (double)instance_work((*(Test *const *)b)->instance));
}

GPtrArray *test_set_make(const Problem *problem, uint32_t random_inputs, uint64_t seed,
                         bool within_judge, GError **error) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(free_test);
    if (!add_saved(tests, problem, within_judge, true, error)) {
        return NULL;
    }
    add_random(tests, problem, random_inputs, random_inputs, seed, within_judge);
    add_families(tests, problem, seed, within_judge);
    if (tests->len == 0) {
        failure(error, EXIT_USAGE, "%s has no saved cases, families or `sample` to be checked on",
                problem->name);
        return NULL;
    }
    g_ptr_array_sort(tests, least_work_first);
    return g_steal_pointer(&tests);
}

GPtrArray *test_set_of_files(const Problem *problem, char *const *paths, GError **error) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(free_test);
    for (; *paths != NULL; paths++) {
        g_autoptr(Instance) instance = instance_load(problem, *paths, error);
        if (instance == NULL) {
            return NULL;
        }
        if (!instance_within_judge(instance)) {
            failure(error, EXIT_USAGE,
                    "%s is beyond the judge's limits; 'gridlab bench --input' takes it", *paths);
            return NULL;
        }
        add(tests, true, g_steal_pointer(&instance), format_printable(*paths, false),
            TEST_ESSENTIAL);
    }
    g_ptr_array_sort(tests, least_work_first);
    return g_steal_pointer(&tests);
}

/* The first nine tenths of the random inputs are the small ones. */
GPtrArray *test_set_quick(const Problem *problem, GError **error) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(free_test);
    if (!add_saved(tests, problem, true, false, error)) {
        return NULL;
    }
    add_random(tests, problem, 27, 30, 1, true);
    return g_steal_pointer(&tests);
}

uint64_t test_set_largest_work(const GPtrArray *tests) {
    uint64_t largest = 1;
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = g_ptr_array_index(tests, i);
        largest = MAX(largest, instance_work(test->instance));
    }
    return largest;
}

typedef struct {
    const GPtrArray *tests;
    Rules rules;
} Answering;

static bool answer_one(void *context, guint index, GError **error) {
    const Answering *answering = context;
    Test *test = g_ptr_array_index(answering->tests, index);
    return reference_solve_here(test->instance, answering->rules, &test->expected, error);
}

bool test_set_answer(const GPtrArray *tests, Rules rules, GError **error) {
    return pool_run(tests->len, answer_one, &(Answering){tests, rules}, "working out the answers",
                    error);
}
