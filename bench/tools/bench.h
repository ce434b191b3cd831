/* `gridlab bench`: the race of a suite's variants, of other builds and of a user's code, or else
 * the race of some commands. */
#pragma once

#include "bench/lab/measure/race.h"
#include "bench/tools/commands.h"

typedef struct {
    const char *suite;                         /* or NULL, for the task's usual one */
    GStrv inputs;                              /* files to race on, in place of a suite; or NULL */
    GStrv programs, solvers, recipes, against; /* as the options give them; each may be NULL */
    Commands commands;                         /* it has `words` only in a race of commands */
    Opening opening;
    Choices choices; /* as far as the options set them */
    Race race;
} Bench;

static inline bool bench_has_user_code(const Bench *bench) {
    return bench->programs != NULL || bench->solvers != NULL;
}

/* Chooses the suite, opens the contestants and opens the race, which race_run then plays. */
bool bench_open(Bench *bench, Recording recording, GError **error);

void bench_clear(Bench *bench);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)
