/* The times and counts of one or two subjects on one input, for `gridlab explain`. */
#pragma once

#include "bench/core/task/task.h"
#include "bench/lab/profile/counts.h"
#include "bench/lab/profile/times.h"

typedef struct {
    const Subject *subjects[2];
    Counts counts[2];
    Times times[2];
    guint count;

    /* What is asked for. */
    const Task *task;
    Phase phase;
    bool with_loops;
    bool keeps_callgrind; /* so even a long command is counted */
    /* For --only-run. If this is above 0, each subject is run for so long, and nothing is
     * measured. */
    double only_run_seconds;

    char *input;             /* its name; NULL if there is none */
    double steps, all_steps; /* the steps that were counted, and the input's; or NAN */
} Explanation;

/* Times and counts one or two Subjects in the explanation's phase. They must outlive the
 * explanation. Without an `input` it takes the usual one, which for a built-in problem is cut to as
 * many steps as valgrind can afford. Commands then have none. */
bool explanation_make(Explanation *explanation, const GPtrArray *subjects, const char *input,
                      GError **error);

/* Writes callgrind's files into the working folder under unused names, and says which. */
bool explanation_keep_callgrind(const Explanation *explanation, GError **error);

/* Writes the sampled stacks into a new file, as callers.h says. With two subjects, each stack
 * starts with its subject's name. */
bool explanation_write_folded(const Explanation *explanation, const char *path, GError **error);

void explanation_clear(Explanation *explanation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explanation, explanation_clear)
