/* From a failed trial to the lines of the source that are to blame. */
#pragma once

#include "bench/judge/diagnose/hot_lines.h"

/* Start from `Diagnosis diagnosis = {0}`. Any of the lines may stay unknown. */
typedef struct {
    SourceLine fault;                /* where it goes wrong */
    SourceLine warning;              /* undefined behaviour that need not be the cause */
    SourceLine hot_lines[HOT_LINES]; /* where it spends its time, if it is slow or stuck */
    char *no_sanitizers;             /* why the sanitizers cannot run here; or NULL */
} Diagnosis;

/* It runs the subject on the failing test again, under the sanitizers or a sampler, as the kind of
 * failure needs. */
bool diagnosis_make(const Task *task, const Subject *subject, const Trial *failure,
                    Diagnosis *diagnosis, GError **error);

void diagnosis_clear(Diagnosis *diagnosis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnosis, diagnosis_clear)
