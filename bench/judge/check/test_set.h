/* The inputs that `check` tries: saved cases, random inputs and each family, the smallest first. */
#pragma once

#include "bench/core/base/instances.h"
#include "variants/misreading.h"

typedef enum {
    TEST_RANDOM,
    TEST_HARD,      /* of a family, or the hardest for some variant */
    TEST_ESSENTIAL, /* a saved case, or the hardest for a metric */
} TestKind;

typedef struct {
    Instance *instance;
    char *name;
    TestKind kind;
    gridlab_answer expected; /* it has no numbers until test_set_answer */
    const char *before;      /* text that a program gets before the input; or NULL */
} Test;

/* With `within_judge`, no input is outside the judge's limits. Returns an array of Test, or
 * NULL after a failure. */
GPtrArray *test_set_make(const Problem *problem, uint32_t random_inputs, uint64_t seed,
                         bool within_judge, GError **error);

/* Those files, which must be inside the judge's limits. */
GPtrArray *test_set_of_files(const Problem *problem, char *const *paths, GError **error);

/* A few dozen inputs inside the judge's limits, all of them small. It may have none. */
GPtrArray *test_set_quick(const Problem *problem, GError **error);

/* Works out the answers once, for tests inside the judge's limits. */
bool test_set_answer(const GPtrArray *tests, Rules rules, GError **error);

uint64_t test_set_largest_work(const GPtrArray *tests);

/* Cells times steps, as far as the steps are known beforehand. */
static inline uint64_t instance_work(const Instance *instance) {
    return instance->cells * (instance->problem->ends_by_itself ? 1 : instance->steps);
}

/* No program that ends needs a noticeable time for an input of this much work. */
enum { SMALL_WORK = 20000 };

static inline bool instance_is_large(const Instance *instance) {
    return instance_work(instance) > SMALL_WORK;
}

/* Whether the test has a tenth of its steps in a run that is made only to learn more. */
static inline bool test_can_be_cut(const Test *test) {
    return test->kind != TEST_ESSENTIAL && !test->instance->problem->ends_by_itself &&
           instance_is_large(test->instance);
}
