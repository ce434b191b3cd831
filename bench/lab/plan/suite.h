/* A suite: the workloads to time, from a key file. docs/formats.md describes its keys. */
#pragma once

#include "bench/core/base/failure.h"
#include "bench/core/base/range.h"
#include "bench/core/subject/protocol.h"
#include "bench/core/task/task.h"

enum { SUITE_FORMAT = 1 };

/* The limits of the keys that are also options. */
static const WholeRange ROUNDS_RANGE = {1, 100000};
static const NumberRange MARGIN_RANGE = {0.01, 100};   /* percent */
static const NumberRange SECONDS_RANGE = {0.001, 1e6}; /* of a budget, and of deciding */

/* What a parameter's value is for. A setting goes to a generator or into a command. */
typedef enum {
    PARAMETER_SETTING,
    PARAMETER_STEPS,
    PARAMETER_COMPILER,
    PARAMETER_THREADS
} ParameterUse;

/* A name with one value, or several to sweep. */
typedef struct {
    char *name;
    GStrv values;
    ParameterUse use;
} Parameter;

/* When a case's rounds end. */
typedef struct {
    uint32_t rounds;    /* unless it decides; in a workload, 0 stands for the usual number */
    bool decide;        /* go on until each comparison has a verdict */
    double margin;      /* in percent; 0 if nothing may be called the same */
    double max_seconds; /* for narrowing the intervals, once each comparison has one */

    /* Under --fail-if-slower, a comparison also goes on while its interval includes the limit. */
    bool gated;
    double gate_percent; /* the limit, in percent more time */
    double gate_seconds; /* after which a comparison that is still in doubt is given up */
} Stopping;

/* One group of the file, or one of its `files`. With a list it is a sweep: see sweep.h. */
typedef struct {
    char *name, *question, *family, *baseline;
    const Task *task;
    GStrv generator;       /* the words of `generate`; or NULL */
    GArray *sizes;         /* of int64_t; one GRIDLAB_DEFAULT if none is given */
    GPtrArray *parameters; /* of Parameter: its generator's, then `steps`, `compiler` and `threads`
                              if given */
    GArray *compilers;     /* of ListedCompiler, one for each value of that parameter; or NULL */
    GStrv files; /* that take turns, or none for no input; NULL generates `inputs` inputs */
    uint32_t inputs;
    GStrv variants, peers, phases;
    GStrv side_names, drawbacks; /* in plain words, one for each of `variants`; or NULL */
    GStrv timers;                /* or NULL, to choose one by the contestants */
    char *description;           /* of its inputs; or NULL */
    bool is_given_file;          /* from --input */
    bool is_ladder;              /* each variant is also compared with the one before */
    bool counts_all;
    GArray *counted_sizes;  /* of int64_t: where to take counts, if not at all sizes */
    GStrv solvers, recipes; /* or NULL */
    GPtrArray *user_code;   /* those solvers as Subjects, once a command has opened them */
    /* For Google Benchmark programs: the names of the benchmarks to time, and the sweep that this
     * workload is a point of, if any. Otherwise both are NULL. */
    GPtrArray *benchmarks;
    const char *series;
    double budget_seconds, sample_seconds, slice_seconds;
    /* The first contestant's first run has no budget, and the budget then grows to ten times what
     * that run took. */
    bool scales_budget;
    Stopping stopping;
} Workload;

typedef struct {
    char *summary;
    GPtrArray *workloads;
    /* Its cases make one verdict together. They share one chance of a false alarm, and the time
     * that one of them does not need goes to those that are in doubt. */
    bool is_joint;
} Suite;

/* It has no workloads yet. */
Suite *suite_new(void);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

static inline bool sizes_contain(const GArray *sizes, int64_t size) {
    for (guint i = 0; i < sizes->len; i++) {
        if (g_array_index(sizes, int64_t, i) == size) {
            return true;
        }
    }
    return false;
}

/* Adds a workload with every default, and returns it. */
Workload *suite_add(Suite *suite, const char *name, const Task *task);

static inline Workload *suite_workload(const Suite *suite, guint index) {
    return g_ptr_array_index(suite->workloads, index);
}

/* Takes the values. */
Parameter *workload_add_parameter(Workload *workload, const char *name, GStrv values);

/* Takes an array of ListedCompiler, and makes it the parameter `compiler`. An empty one leaves the
 * workload without that parameter. */
void workload_set_compilers(Workload *workload, GArray *compilers);

/* Removes the workloads of the other tasks. */
void suite_keep_task(Suite *suite, const Task *task);

/* A workload for each file, under the name that was given. If `paths` is NULL, the one workload has
 * no input, and the task's name. */
Suite *suite_of_files(const Task *task, GStrv paths);
