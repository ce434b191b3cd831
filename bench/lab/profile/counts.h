/* The counts of one solve. Instructions and misses come from callgrind, whose caches and branch
 * predictor are models. Allocations, heap and stack come from a plain run with gridlab-usage.so. */
#pragma once

#include "bench/core/subject/subject.h"
#include "bench/lab/profile/profile.h"

/* Start from `Counts counts = {0}`. */
typedef struct {
    Outcome outcome;
    GString *output;
    double cpu_ns; /* of the plain run */
    Sample sample;

    /* From counts_simulate: the first two, or else the note. */
    Profile *profile;
    GString *callgrind_file; /* with a part for each process */
    char *note;              /* why valgrind cannot count it */
} Counts;

void counts_clear(Counts *counts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Counts, counts_clear)

/* valgrind has no AVX-512, so such a variant is counted with AVX2. */
Isa counts_isa(Isa wanted);

/* The plain run. It is as quick as the subject is. */
bool counts_run(const Subject *subject, Phase phase, const char *path, Counts *counts,
                GError **error);

/* After a plain run that went well. It takes 50 to 200 times as long. What valgrind cannot
 * count is no failure, and gets a note. */
bool counts_simulate(const Subject *subject, Phase phase, const char *path, Counts *counts,
                     GError **error);
