/* Which of the user's functions the samples belong to, by the calls that were under way. A profile
 * alone may name only malloc and memcpy, and not the code that keeps them busy. */
#pragma once

#include "bench/lab/profile/samples.h"

/* The name under which the time of waiting is shown. */
#define WAITING_NAME "(waiting)"

typedef struct {
    /* Each of the user's functions, with the samples in it and in all that it calls. */
    Profile *with_calls;
    /* The same with only its calls into libraries. So each sample counts for one function here. */
    Profile *with_libraries;
    GTree *folded; /* the cost of each stack, by its functions from the outermost on */
} Callers;

/* Each sample costs 1, and the waiting has `waiting_cost`. */
Callers *callers_new(const Samples *samples, uint64_t waiting_cost);
void callers_free(Callers *callers);

/* Appends a line for each stack, as flame graph tools read them: its functions with semicolons
 * between, a space, and its nanoseconds. Each line starts with `root`, unless that is NULL. */
void callers_append_folded(const Callers *callers, const char *root, double ns_for_each_cost,
                           GString *out);
