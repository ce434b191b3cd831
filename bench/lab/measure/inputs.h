/* A case's inputs as files, with their right answers.
 *
 * The reference gives an input's answer if it can do so within its time. If it cannot, the input is
 * also cut short at the step that the reference reached. A contestant must then match the reference
 * on the shortened input, and match the other contestants on the whole one. If two of them differ,
 * the reference gets far more time to settle it.
 *
 * Where the task has no answer at all, the first contestant's output stands in for one. What
 * happens to another output depends on the race. In a pair, NEW is wrong. In a history, a commit
 * may change the output on purpose, so each is held to its own first output, and gets a note if
 * that differs from the one before. Among commands that only race each other, it is merely noted.
 */
#pragma once

#include "bench/core/task/test.h"
#include "bench/lab/plan/case.h"

#define NOTE_OUTPUT_CHANGED "its output differs from that of the commit before"

typedef struct Inputs {
    const Workload *workload;
    SweepPoint point;
    guint asked;        /* the count that inputs_make was asked for */
    uint64_t next_seed; /* which no input has had */
    Input *warm_up;     /* from inputs_find_warm_up; or NULL */
    double making_seconds;
    Matching matching;
    GPtrArray *paths; /* NULL stands in it for a test without an input */
    GPtrArray *tests; /* one for each path */
    /* By each Test that the task has no answer to: a table of the GBytes that each Subject is held
     * to in a history. The test's own answer is then the latest commit's. */
    GHashTable *own_outputs;
    /* Shortened copies of the inputs that the reference did not finish. The set may be empty. */
    struct Inputs *shortened;
    /* The time that the reference gets when two contestants differ. */
    double dispute_seconds;
    bool overruled; /* the reference has replaced an answer that contestants had agreed on */

    char *hash;
    char *checked;                    /* how far the answers are known, in words */
    bool checks_every_run;            /* and not only each contestant's first */
    double size, bytes, cells, steps; /* summed over the inputs */
    double largest_answer;            /* in bytes */
    /* A generous allowance for a process to start and to read all of the inputs. */
    double load_seconds;
    const char *fastest[ISA_COUNT]; /* the variant that `fastest` picks, by instruction set */
} Inputs;

/* Takes a workload's files, or generates `count` inputs. No two generated inputs are equal, so a
 * family that hardly varies gives fewer. NULL after a failure. */
Inputs *inputs_make(const Case *bench_case, uint32_t seed, guint count, GError **error);

/* About how long inputs_make would take for that many. INFINITY if no further inputs can be had. */
double inputs_seconds_to_make(const Inputs *inputs, guint count);

/* Sets `*path` to an input that is none of these, or to NULL if there is none. It is a further one
 * from their generator, or else the task's (task_other_input). It has no answer. */
bool inputs_find_warm_up(Inputs *inputs, const char **path, GError **error);

void inputs_free(Inputs *inputs);

/* Judges a subject's output on one of the inputs, as task_judge does. A dispute among a folder's
 * variants is a failure, since none of them may be timed. */
bool inputs_judge(Inputs *inputs, guint index, const Subject *subject, const GString *output,
                  Outcome *outcome, const char **note, GError **error);

/* From now on only each contestant's first run is checked, and the outputs of the timed runs are
 * thrown away. */
void inputs_check_only_first_runs(Inputs *inputs);

/* For a problem that ends by itself, the steps played. NAN while those are not known. */
double inputs_mean_steps(const Inputs *inputs);

static inline const char *inputs_path(const Inputs *inputs, guint index) {
    return g_ptr_array_index(inputs->paths, index);
}
