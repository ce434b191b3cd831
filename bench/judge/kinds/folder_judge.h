/* What the files of the judge's adapter for folders share. A test that was generated has the
 * InputOrder that made it as its origin. A test of a saved file has no origin. */
#pragma once

#include "bench/judge/check/kind.h"

/* NULL for a saved file. Its texts last as long as the judging's suite. */
static inline const InputOrder *folder_test_order(const Test *test) {
    return test->origin;
}

/* A test that remembers its order, and has no input yet. */
Test *folder_test_new(const InputOrder *order);

/* Works out the answer to a test's input. */
bool folder_test_answer(const Judging *judging, Test *test, GError **error);

/* The tests are the judging's `inputs`, if it has any. Otherwise they are the saved inputs, one
 * input for each point of each workload, and `cases` more with further seeds. */
bool folder_make_tests(Judging *judging, GError **error);

/* Generates inputs with a smaller size, and then with smaller whole numbers for the parameters, in
 * a fixed order. No value is below the least that the suite lists for the same generator, since the
 * problem may forbid such an input. A value between two listed ones is not promised to work either,
 * so an input on which the folder's own programs fail is passed over. */
bool folder_shrink(const Judging *judging, const Test *failing, StillFails *still_fails,
                   void *context, GError **error);
