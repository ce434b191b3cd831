/* A case's inputs as files, with their right answers.
 *
 * The reference settles an answer if it can within a bound. If it cannot, a contestant must match
 * it on the input cut short where it stopped, and match the other contestants on the whole input.
 * When two of them differ, the reference gets far more time.
 *
 * A history may have no answers at all, and a commit may change the output on purpose. Each commit
 * is then held to its own first output, and gets a note if that differs from the one before. */
#pragma once

#include "bench/core/task/test.h"
#include "bench/lab/plan/case.h"

#define NOTE_OUTPUT_CHANGED "its output differs from that of the commit before"

typedef struct Inputs {
    const Workload *workload;
    SweepPoint point;
    guint asked; /* the count that it was made with */
    double making_seconds;
    GPtrArray *paths;
    GPtrArray *tests; /* one for each path */
    /* By Test, in a history without answers: a table of the GBytes that each Subject is held to.
     * The test's own answer is then the latest commit's. */
    GHashTable *own_outputs;
    struct Inputs *shortened; /* those that the reference did not finish; it may have none */
    double dispute_seconds;
    bool overruled; /* the reference has replaced an answer that contestants had agreed on */

    char *hash;
    char *checked;                    /* how far the answers are known, in words */
    double size, bytes, cells, steps; /* summed over the inputs */
    double largest_answer;            /* in bytes */
    double load_seconds;              /* a generous allowance for a process to start and read all */
    const char *fastest[ISA_COUNT];   /* what that name stands for here */
} Inputs;

/* A workload's files, or `count` generated inputs. No two of those are equal, so a family that
 * hardly varies gives fewer. NULL after a failure. */
Inputs *inputs_make(const Case *bench_case, uint32_t seed, guint count, GError **error);

/* The count to ask for that is nearest to `wanted` and could be made in a moment. It is the present
 * one if `wanted` is 0, or if no others are to be had. */
guint inputs_affordable(const Inputs *inputs, guint wanted);
void inputs_free(Inputs *inputs);

/* task_judge for a subject's output on one of them. A dispute among a folder's variants is a
 * failure, since none of them may be timed. */
bool inputs_judge(Inputs *inputs, guint index, const Subject *subject, const GString *output,
                  Outcome *outcome, const char **note, GError **error);

/* For a problem that ends by itself, the steps played. NAN while those are not known. */
double inputs_mean_steps(const Inputs *inputs);

static inline const char *inputs_path(const Inputs *inputs, guint index) {
    return g_ptr_array_index(inputs->paths, index);
}
