/* `gridlab run`: a race, and then its report, its findings and its charts, all in one folder. The
 * results are read and compared once, for all three. */
#pragma once

#include "bench/report/charts/bar_chart.h"
#include "bench/tools/bench.h"

typedef struct {
    Bench bench;         /* with the task, which may be NULL, and what the options choose */
    const char *command; /* for each row */
    bool resume;
    bool is_brief; /* it prints no line for each case, and small tables in place of the findings */
    ExitStatus status; /* for a result that is no error, such as a wrong contestant */

    /* The paths, while run_into lasts. */
    const char *folder, *results, *charts, *report;
} RunFolder;

/* The steps that a kind of task takes in its run. */
typedef bool RunSteps(RunFolder *run, GError **error);

/* Makes the folder, or a new one if that is NULL, and takes the steps unless a file is in the way.
 * After a failure it removes the folders that it made, if they are still empty. */
bool run_into(RunFolder *run, const char *folder, RunSteps *steps, GError **error);

/* The usual steps: run_measure, and then run_present. */
bool run_race_and_present(RunFolder *run, GError **error);

bool run_measure(RunFolder *run, GError **error);

/* `opening` is a chart that opens the report, or NULL. */
bool run_present(const RunFolder *run, const BarChart *opening, GError **error);

/* Fails if there is a file at the path that the run may not replace. Only a resumed run replaces
 * anything, and only a file that `is_own`, which is to say one of gridlab's. */
bool run_check_place(const RunFolder *run, const char *path, bool is_own, GError **error);
