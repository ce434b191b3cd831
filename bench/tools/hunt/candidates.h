/* The inputs that a hunt for time tries: changes to a built-in problem's instance, or other seeds
 * and parameters for a folder's generator or a package's. */
#pragma once

#include "bench/tools/hunt/hunt.h"

/* Shared by counting references. */
typedef struct {
    Input *input;
    Instance *instance; /* of a built-in problem; or NULL */
    InputOrder order;   /* in a folder */

    /* In a package, unless it is one of the cases: its command, without its seed and with it. */
    GStrv pattern;
    char *command;
} Candidate;

void candidate_unref(Candidate *candidate);

/* Takes the candidate's parts. False if it has no input. */
bool candidates_add(GPtrArray *batch, Candidate candidate);

/* Adds those that a search starts from: at least one, and about `most` at most. */
bool candidates_add_starts(const Hunt *hunt, guint most, Random *random, GPtrArray *batch,
                           GError **error);

/* Adds one that is near the best, or now and then one that is not. In a package it may add
 * none. */
bool candidates_add_change(const Hunt *hunt, const Candidate *best, Random *random,
                           GPtrArray *batch, GError **error);
