/* The tests of a built-in problem: its saved cases, random inputs, and inputs of each family. Each
 * keeps its input as an Instance too, so that it can be shrunk, cut short or simulated in this
 * process. */
#pragma once

#include "bench/core/base/instances.h"
#include "bench/core/task/test.h"

/* Each returns an array of Test without answers, or NULL after a failure. */

/* All three sorts of input, the least work first. With `within_judge`, none is outside the judge's
 * limits. */
GPtrArray *builtin_tests_make(const Problem *problem, uint32_t random_inputs, uint64_t seed,
                              bool within_judge, GError **error);

/* Those files, the least work first. They must be inside the judge's limits. */
GPtrArray *builtin_tests_of_files(const Problem *problem, char *const *paths, GError **error);

/* A few dozen inputs inside the judge's limits, all of them small. There may be none. */
GPtrArray *builtin_tests_quick(const Problem *problem, GError **error);

/* Works out the answers, for tests that are inside the judge's limits. */
bool builtin_tests_answer(const GPtrArray *tests, Rules rules, GError **error);

/* A new array of the tests without most of the random ones, of which one in `stride` stays. */
GPtrArray *builtin_tests_thin_out(const GPtrArray *tests, guint stride);

/* A test of a copy of the instance. If the model has an answer, it gets one by the same rules. NULL
 * after a failure. */
Test *builtin_test_like(const Test *model, const Instance *instance, GError **error);

/* The same with the model's own input, which is cut to that many steps. */
Test *builtin_test_cut(const Test *model, uint32_t steps, GError **error);

/* Whether a run that is made only to learn more may take a tenth of the test's steps. That holds
 * for the large inputs, except for those that were saved for what they show. */
bool builtin_test_may_be_cut(const Test *test);

const Instance *builtin_test_instance(const Test *test);
bool builtin_test_is_random(const Test *test);

/* The numbers of its answer. There are none if it has no answer. */
gridlab_answer builtin_test_numbers(const Test *test);

/* Its cells times its steps, as far as the steps are known beforehand. */
uint64_t builtin_test_work(const Test *test);

/* Whether a program that ends may need a noticeable time for it. */
bool builtin_test_is_large(const Test *test);

/* For tests that have the least work first. */
static inline uint64_t builtin_tests_largest_work(const GPtrArray *tests) {
    return MAX(builtin_test_work(tests_at(tests, tests->len - 1)), 1);
}
