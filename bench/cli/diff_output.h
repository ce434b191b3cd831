/* What `gridlab diff` prints. */
#pragma once

#include "bench/cli/command.h"
#include "bench/plan/plan.h"

typedef struct {
    const Plan *plan;
    const Results *results; /* compared, with a case for each of the plan's */
    OutputFormat format;
    /* From the command line, to name the `explain` command. */
    GStrv words, recipes;
    const char *revision;
} DiffView;

/* The first word is the verdict. */
void diff_print(const DiffView *view);

/* Also draws a chart for each input, under the name `chart` or, if that is NULL, a new one. */
bool history_print(const DiffView *view, const char *chart, GError **error);
