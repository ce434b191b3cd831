/* `gridlab hunt`: searching for the input that maximizes a time or a count. */
#pragma once

#include "bench/core/task/input_search.h"

#define TIME_METRIC "time"

typedef struct Hunt Hunt;

struct Hunt {
    /* What is asked for. Each text may be NULL, and its meaning depends on the kind of task. */
    const Task *task;
    const char *metric, *size, *steps, *family;
    uint64_t seed, most_tries;
    double seconds;
    const char *output; /* or NULL, for a new file */
    bool may_replace;

    /* In a hunt for time, one of these three names the subject. */
    const char *variant, *solver, *program;
    Opening opening;
    Phase phase;

    /* The kind's `plan_hunt` sets these. `maximize_count` is NULL in a hunt for time. Otherwise it
     * does the whole search, and fills in what was found. */
    InputSearch *search;
    bool (*maximize_count)(Hunt *hunt, GError **error);

    /* What was found. A time is in nanoseconds. */
    Test *best;
    uint64_t best_value, best_try, tries;
};

static inline bool hunt_is_for_time(const Hunt *hunt) {
    return hunt->maximize_count == NULL;
}

/* Whether the user asked to maximize a count. A kind that has no counts refuses that. */
static inline bool hunt_names_count(const Hunt *hunt) {
    return hunt->metric != NULL && strcmp(hunt->metric, TIME_METRIC) != 0;
}

/* Searches, saves the best input and prints it. The search ends after `seconds` or `most_tries`, or
 * on Ctrl-C. Neither that nor a subject that fails is a failure here: they set `*status`. */
bool hunt_run(Hunt *hunt, ExitStatus *status, GError **error);

void hunt_clear(Hunt *hunt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hunt, hunt_clear)
