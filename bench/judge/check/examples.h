/* The inputs on which a folder's programs are checked, with their answers, the smallest first. */
#pragma once

#include "bench/lab/plan/sweep.h"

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

/* Works out the answer to one input. */
bool examples_answer(const Examples *examples, Example *example, GError **error);

/* The smallest on which the variants disagree; or NULL. */
const Example *examples_first_dispute(const Examples *examples);
