/* `gridlab check`: what it is asked for, and the ways to answer that the kinds of task choose from.
 */
#pragma once

#include "bench/judge/check/failing_file.h"
#include "bench/judge/check/judging.h"
#include "bench/report/text/output.h"

typedef struct {
    const Task *task;    /* or NULL, for every built-in problem */
    const char *subject; /* as the user named it; or NULL, for the task's own programs */
    Judging *judging;    /* as far as the options set it; it has no task yet */
    OutputFormat format;
    FailingFile file;
    GHashTable *options; /* has the name of each option that was given */
    ExitStatus status;   /* becomes EXIT_WRONG if a check fails, which is no error */
} CheckRequest;

static inline bool check_has_option(const CheckRequest *request, const char *name) {
    return g_hash_table_contains(request->options, name);
}

/* Runs the subject, or else each of the task's variants, on the task's tests. */
bool check_programs(CheckRequest *request, GError **error);

/* Plays gridlab's own variants beside their reference, in this process. */
bool check_builtin_variants(CheckRequest *request, GError **error);
