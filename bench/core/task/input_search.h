/* Where a hunt for time gets its inputs. Each kind of task has its own way to change an input, and
 * keeps what it needs for that in a struct that starts with an InputSearch. The inputs come as
 * Tests without answers, and a test's `origin` says how it was made. */
#pragma once

#include "bench/core/task/test.h"

typedef struct InputSearch InputSearch;

struct InputSearch {
    /* Adds the inputs that a search starts from: at least one, and about `most` at most. */
    bool (*add_starts)(InputSearch *search, guint most, Random *random, GPtrArray *batch,
                       GError **error);

    /* Adds an input that is near the best, or now and then one that is not. It adds nothing if the
     * change gives no valid input. */
    bool (*add_change)(InputSearch *search, const Test *best, Random *random, GPtrArray *batch,
                       GError **error);

    void (*free)(InputSearch *search);

    /* These two may be NULL. `prepare` may run the subject, before the hunt's time starts.
     * `print_advice` follows the result, and says how to keep the best input. */
    bool (*prepare)(InputSearch *search, const Subject *subject, GError **error);
    void (*print_advice)(const Test *best, const Outcome *outcome);
};

/* Takes the input and the origin. False if the input is NULL, as it is after a failure. */
static inline bool search_add(GPtrArray *batch, Input *input, gpointer origin,
                              GDestroyNotify free_origin) {
    Test *test = test_new(input);
    test->origin = origin;
    test->free_origin = free_origin;
    g_ptr_array_add(batch, test);
    return input != NULL;
}
