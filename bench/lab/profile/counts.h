/* The counts of one solve. Instructions and misses come from callgrind, whose caches and branch
 * predictor are models. Allocations, heap and stack come from a plain run with gridlab-usage.so. */
#pragma once

#include "bench/core/subject/subject.h"
#include "bench/lab/profile/profile.h"

/* Start from `Counts counts = {0}`. */
typedef struct {
    Outcome outcome;
    GString *output;
    bool has_threads;
    double cpu_ns; /* of the plain run */
    Sample sample;

    /* counts_simulate sets either the first two of these or the note. */
    Profile *profile;
    GString *callgrind_file; /* with a part for each process */
    char *note;              /* why valgrind cannot count it */
} Counts;

void counts_clear(Counts *counts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Counts, counts_clear)

/* Returns the instruction set that a variant is counted with. valgrind has no AVX-512, so AVX2
 * stands in for that. */
Isa counts_isa(Isa wanted);

/* Solves the input without valgrind, for the output and the counts of memory. */
bool counts_run(const Subject *subject, Phase phase, const char *path, Counts *counts,
                GError **error);

/* Solves the input under callgrind, which takes 50 to 200 times as long. Call it after a counts_run
 * that went well. If valgrind cannot count the subject, that is no failure, and `note` says why. */
bool counts_simulate(const Subject *subject, Phase phase, const char *path, Counts *counts,
                     GError **error);
