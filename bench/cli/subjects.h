/* From a command's words to its subjects. */
#pragma once

#include "bench/subject/own_code.h"

/* For `diff` and `explain`. With a `revision`, the one word gives the file there and then the file
 * as it is. Each recipe builds all of them. A lone file with two recipes, or with one if
 * `opening.purpose` is to time it, is set beside itself instead. Returns Subjects, or NULL. */
GPtrArray *open_subjects(GStrv words, const char *revision, GStrv recipes, Opening opening,
                         GError **error);

/* Adds the subject, and for C or C++ one more for each recipe, under a name of its own. */
bool open_with_recipes(GPtrArray *subjects, const char *given, GStrv recipes, Opening opening,
                       GError **error);

/* Tries a user's code on a few dozen small inputs, and marks it as unfit if it fails one. */
bool check_quickly(Subject *subject, GError **error);
