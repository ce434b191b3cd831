/* The inputs on which a folder's programs are checked, with their answers, the smallest first. */
#pragma once

#include "bench/plan/sweep.h"

typedef struct {
    Input *input;
    Answer answer;
    InputOrder order; /* that made it; its command is NULL for a file */
} Example;

void example_free(Example *example);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Example, example_free)

typedef struct {
    const Task *task;
    double seconds; /* of CPU time, for one run */
    Suite *suite;   /* whose texts the orders borrow */
    GPtrArray *all; /* of Example */
} Examples;

/* The `files`, if that is not NULL. Otherwise the saved inputs, one input for each point of each
 * workload, and `more` with further seeds, spread over the points whose inputs are small. */
bool examples_make(Examples *examples, GStrv files, uint32_t more, uint64_t seed, GError **error);
void examples_clear(Examples *examples);

static inline const Example *example_at(const Examples *examples, guint index) {
    return g_ptr_array_index(examples->all, index);
}

/* The smallest on which the variants disagree; or NULL. */
const Example *examples_first_dispute(const Examples *examples);

/* Whether a candidate shows the fault. */
typedef bool ShowsFault(void *context, const Example *candidate, GError **error);

/* Generates inputs with a smaller size, and then with smaller whole numbers for the parameters, in
 * a fixed order. `*smallest` becomes the smallest that shows the fault, or stays NULL. The folder
 * has not promised to take those values, so one that its own programs fail on is passed over. */
bool examples_shrink(const Examples *examples, const Example *failing, ShowsFault *shows_fault,
                     void *context, Example **smallest, GError **error);
