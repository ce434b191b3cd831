/* From a command's words to its subjects. Each function adds them to an array of Subjects. */
#pragma once

#include "bench/core/task/task.h"

/* OLD and NEW, for `diff` and `explain`. */
typedef struct {
    const Task *task;
    GStrv words;          /* one or two */
    const char *revision; /* the one word is the file there, and then the file as it is; or NULL */
    GStrv recipes;        /* each builds both; or NULL */
} Sides;

/* Whether the recipes are what differs: one file, or one named twice with two recipes. */
bool sides_race_builds(const Sides *sides);

/* A pair for each recipe. Where the builds race, the file comes once for each recipe instead, and
 * if that leaves it alone and `opening.purpose` is to time it, first as it is usually built. */
bool entrants_add_sides(GPtrArray *subjects, const Sides *sides, Opening opening, GError **error);

/* For `bench`: each of `names`, and for C or C++ one more for each recipe. Either list may be NULL.
 * Solvers are checked. */
bool entrants_add_files(GPtrArray *subjects, const Task *task, GStrv names, GStrv recipes,
                        Opening opening, GError **error);

/* Tries a user's code on a few dozen small inputs, and marks it as unfit if it fails one.
 * Only a built-in problem has such inputs. */
bool entrant_check(Subject *subject, GError **error);

/* Where the task has no answers of its own, the first subject that is fit gives them. */
void entrants_trust_first(const GPtrArray *subjects, const Task *task, const char *role);
