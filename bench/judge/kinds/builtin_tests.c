#include "bench/judge/kinds/builtin_tests.h"

#include <inttypes.h>

#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pool.h"
#include "bench/core/base/sorting.h"
#include "bench/core/subject/reference.h"
#include "bench/core/task/builtin.h"

/* No program that ends needs a noticeable time for an input of this much work. */
enum { SMALL_WORK = 20000 };

typedef enum {
    TEST_RANDOM,
    TEST_HARD,      /* of a family, or the hardest input found for some variant */
    TEST_ESSENTIAL, /* a saved case, a user's file, or the hardest input found for a metric */
} TestKind;

/* The `origin` of each of these tests. */
typedef struct {
    Instance *instance;
    TestKind kind;
    Rules rules;            /* of its answer */
    gridlab_answer numbers; /* that answer */
} InstanceOrigin;

static InstanceOrigin *origin_of(const Test *test) {
    return test->origin;
}

static void free_origin(gpointer item) {
    InstanceOrigin *origin = item;
    gridlab_instance_free(origin->instance);
    g_free(origin);
}

/* Takes the instance. */
static Test *new_test(Instance *instance, const char *name, TestKind kind) {
    Test *test = test_new(input_new(name));
    test->text = g_string_free_to_bytes(instance_text(instance));
    test->input->bytes = (double)g_bytes_get_size(test->text);
    test->origin =
        g_memdup2(&(InstanceOrigin){.instance = instance, .kind = kind}, sizeof(InstanceOrigin));
    test->free_origin = free_origin;
    return test;
}

const Instance *builtin_test_instance(const Test *test) {
    return origin_of(test)->instance;
}

bool builtin_test_is_random(const Test *test) {
    return origin_of(test)->kind == TEST_RANDOM;
}

gridlab_answer builtin_test_numbers(const Test *test) {
    return origin_of(test)->numbers;
}

static uint64_t instance_work(const Instance *instance) {
    return instance->cells * (instance->problem->ends_by_itself ? 1 : instance->steps);
}

uint64_t builtin_test_work(const Test *test) {
    return instance_work(builtin_test_instance(test));
}

bool builtin_test_is_large(const Test *test) {
    return builtin_test_work(test) > SMALL_WORK;
}

bool builtin_test_may_be_cut(const Test *test) {
    return origin_of(test)->kind != TEST_ESSENTIAL &&
           !builtin_test_instance(test)->problem->ends_by_itself && builtin_test_is_large(test);
}

static bool find_answer(Test *test, Rules rules, GError **error) {
    InstanceOrigin *origin = origin_of(test);
    origin->rules = rules;
    if (!reference_solve_here(origin->instance, rules, &origin->numbers, error)) {
        return false;
    }
    test->answer.bytes = builtin_answer(&origin->numbers);
    return true;
}

Test *builtin_test_like(const Test *model, const Instance *instance, GError **error) {
    const InstanceOrigin *origin = origin_of(model);
    g_autoptr(Test) test = new_test(instance_copy(instance), model->input->name, origin->kind);
    return model->answer.bytes == NULL || find_answer(test, origin->rules, error)
               ? g_steal_pointer(&test)
               : NULL;
}

Test *builtin_test_cut(const Test *model, uint32_t steps, GError **error) {
    g_autoptr(Instance) instance = instance_copy(builtin_test_instance(model));
    instance->steps = steps;
    return builtin_test_like(model, instance, error);
}

/* Takes the instance and the name. */
static void add(GPtrArray *tests, bool within_judge, Instance *instance, char *name,
                TestKind kind) {
    if (!within_judge || instance_within_judge(instance_required(instance))) {
        g_ptr_array_add(tests, new_test(instance_required(instance), name, kind));
    } else {
        gridlab_instance_free(instance);
    }
    g_free(name);
}

/* The random inputs grow from the first to the last. */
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
        if (with_large || instance_work(instance) <= SMALL_WORK) {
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
    return smaller_first((double)builtin_test_work(*(Test *const *)a),
                         (double)builtin_test_work(*(Test *const *)b));
}

GPtrArray *builtin_tests_make(const Problem *problem, uint32_t random_inputs, uint64_t seed,
                              bool within_judge, GError **error) {
    g_autoptr(GPtrArray) tests = tests_new();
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

GPtrArray *builtin_tests_of_files(const Problem *problem, char *const *paths, GError **error) {
    g_autoptr(GPtrArray) tests = tests_new();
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

/* The first nine tenths of any series of random inputs are the small ones, so this takes the first
 * 27 of a series of 30. */
GPtrArray *builtin_tests_quick(const Problem *problem, GError **error) {
    g_autoptr(GPtrArray) tests = tests_new();
    if (!add_saved(tests, problem, true, false, error)) {
        return NULL;
    }
    add_random(tests, problem, 27, 30, 1, true);
    return g_steal_pointer(&tests);
}

GPtrArray *builtin_tests_thin_out(const GPtrArray *tests, guint stride) {
    GPtrArray *kept = tests_new();
    for (guint i = 0; i < tests->len; i++) {
        if (!builtin_test_is_random(tests_at(tests, i)) || i % stride == 0) {
            g_ptr_array_add(kept, test_ref(tests_at(tests, i)));
        }
    }
    return kept;
}

typedef struct {
    const GPtrArray *tests;
    Rules rules;
} Answering;

static bool answer_one(void *context, guint index, GError **error) {
    const Answering *answering = context;
    return find_answer(tests_at(answering->tests, index), answering->rules, error);
}

bool builtin_tests_answer(const GPtrArray *tests, Rules rules, GError **error) {
    return pool_run(tests->len, answer_one, &(Answering){tests, rules}, "working out the answers",
                    error);
}
