/* What the commands that judge a user's code share. */
#pragma once

#include "bench/judge/check_subject.h"
#include "bench/subject/own_code.h"

typedef struct {
    Opening opening;
    CheckSettings settings;
    uint32_t cases; /* the number of random inputs */
    uint64_t seed;
    GPtrArray *tests;
} Judging;

/* With the usual settings, and no tests yet. */
Judging judging_new(Opening opening);

/* Makes the tests, once the opening has its problem. */
bool judging_prepare(Judging *judging, GError **error);

/* Opens and checks what a user has named. NULL after a failure. Several threads may call it. */
Subject *judging_check(const Judging *judging, const char *given, SubjectCheck *check,
                       GError **error);

void judging_clear(Judging *judging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judging, judging_clear)
