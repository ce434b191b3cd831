/* The race of `gridlab diff`: OLD against NEW, or the commits of a history. */
#pragma once

#include "bench/lab/measure/race.h"
#include "bench/tools/diff/entrants.h"
#include "bench/tools/diff/history.h"

typedef struct {
    Sides sides;
    const char *range; /* of commits, for a history; or NULL */
    GStrv inputs;      /* or NULL, for the usual ones */
    Opening opening;
    Choices choices; /* as far as the options set them */
    Race race;
    History *history; /* of that range */
} Diff;

/* Opens and checks the sides, and races them until it can decide. */
bool diff_run(Diff *diff, Recording recording, GError **error);

/* The exit status, once diff_run has succeeded. */
ExitStatus diff_status(const Diff *diff);

void diff_clear(Diff *diff);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_clear)
