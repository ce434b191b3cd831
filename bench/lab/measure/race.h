/* A race from its suite to its compared results, for `bench`, `diff` and `grade`. */
#pragma once

#include "bench/lab/measure/recorder.h"

/* Where the rows go. */
typedef struct {
    const char *command; /* for each row */
    RecordMode mode;
    const char *path; /* for a mode that has a file */
} Recording;

/* Start from `Race race = {0}`. */
typedef struct {
    Suite *suite;
    Plan *plan;
    Recorder *recorder;
    Results *results; /* the recorder's */
    bool faulty;      /* a contestant was wrong or crashed */
} Race;

/* Takes the suite. It makes the plan and finds its tools first, so that no file is made for a race
 * that cannot start. The choices must outlive the race. */
bool race_open(Race *race, Suite *suite, const Choices *choices, Recording recording,
               GError **error);

/* Plays the rounds. It compares whatever rows there are, also if it fails, as after Ctrl-C. Unless
 * `quiet`, it names each case and each failure. */
bool race_run(Race *race, bool quiet, GError **error);

void race_clear(Race *race);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Race, race_clear)
