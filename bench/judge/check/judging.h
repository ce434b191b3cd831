/* What the commands that judge a user's code share. */
#pragma once

#include "bench/judge/check/check_subject.h"
#include "bench/judge/check/examples.h"
#include "bench/judge/check/judgement.h"

typedef struct {
    const Task *task;
    Opening opening;
    CheckSettings settings;
    uint32_t cases; /* the number of random inputs */
    uint64_t seed;
    GStrv inputs; /* files to try in place of the usual inputs; or NULL */

    /* From judging_prepare: the first for a built-in problem, and the second for a folder. */
    GPtrArray *tests;
    Examples examples;
} Judging;

/* With no task yet. What the options leave open depends on that. */
Judging judging_new(Opening opening);
void judging_set_task(Judging *judging, const Task *task);

/* Makes the inputs and their answers. */
bool judging_prepare(Judging *judging, GError **error);

/* Opens and checks what a user has named. Several threads may call it. */
bool judging_check(const Judging *judging, const char *given, Judgement *judgement, GError **error);

/* No stage of a trace takes more than a line for each cell, and its heading. `right` is the
 * input's answer, as far as it is known. */
bool has_short_trace(const Instance *instance, const gridlab_answer *right);

void judging_clear(Judging *judging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judging, judging_clear)
