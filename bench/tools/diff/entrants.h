/* From a command's words to its subjects. Each entrants_add_ function appends to an array of
 * Subject. */
#pragma once

#include "bench/tools/commands.h"

/* OLD and NEW, for `diff` and `explain`. */
typedef struct {
    const Task *task;
    GStrv given_words; /* one or two */
    GStrv words;       /* the same, but one command comes twice if two of its values race */
    /* With a revision there is one word. OLD is that file at the revision, and NEW is the file as
     * it is now. Otherwise this is NULL. */
    const char *revision;
    GStrv recipes;     /* each builds both sides; or NULL */
    Commands commands; /* it has `options`, one for each word, only where no problem is named */
} Sides;

static inline void sides_clear(Sides *sides) {
    commands_clear(&sides->commands);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sides, sides_clear)

/* Whether the sides are builds of the same code. That is so if there is no revision, and a file is
 * named alone, or is named twice with two recipes. */
bool sides_race_builds(const Sides *sides);

/* Returns the opening for one of the words, with that word's CommandOptions. */
Opening sides_opening(const Sides *sides, guint word, Opening opening);

/* Adds OLD and NEW, as one pair for each recipe. If sides_race_builds, it adds the file once for
 * each recipe instead. A single recipe would leave nothing to race against, so code that is to be
 * timed is then first added as it is usually built. */
bool entrants_add_sides(GPtrArray *subjects, const Sides *sides, Opening opening, GError **error);

/* For `bench`: adds each of `names`, and C or C++ once more for each recipe. Either list may be
 * NULL. Each solver goes through entrant_check. */
bool entrants_add_files(GPtrArray *subjects, const Task *task, GStrv names, GStrv recipes,
                        Opening opening, GError **error);

/* Tries a user's code on a few dozen small inputs, and marks it as unfit if it fails one.
 * Only a built-in problem has such inputs. */
bool entrant_check(Subject *subject, GError **error);
