/* Which commits of a range to build. A short range is built whole. A long one is built at a few
 * commits, and wherever the speed differs between two of those, the commits between are halved. */
#pragma once

#include "bench/core/task/task.h"
#include "bench/lab/analyze/results.h"

typedef struct History History;

/* Builds and checks the first commits, or with `builds_all` every one, however long the range. The
 * arguments must outlive the history. NULL after a failure. */
History *history_open(const Task *task, const char *file, const char *range, Opening opening,
                      bool builds_all, GError **error);
void history_free(History *history);

/* Builds a further commit if that is worth it, and adds the Subjects to race next. It adds none
 * once there is no more to narrow. */
bool history_narrow(History *history, GPtrArray *subjects, GError **error);

/* Takes the results of that race, as a ladder. */
void history_learn(History *history, const Results *results);

/* Adds the Subjects of all commits that were built, oldest first, under the commits' titles. */
void history_add_built(const History *history, GPtrArray *subjects);

/* The number of commits that were never built, between the two whose subjects have these names. A
 * NULL name stands for that end of the range. */
guint history_count_skipped(const History *history, const char *older, const char *newer);
guint history_length(const History *history);

/* These take a commit's place in the range, from 0. The title starts with its short hash. */
const char *history_title(const History *history, guint index);

/* Whether a commit prints something else than the one that its step is measured from. */
bool history_output_changed(const ContestantResult *rung);

/* A few words on why the commit has no time in that case, or NULL if it has one. */
const char *history_why_not_raced(const History *history, guint index,
                                  const CaseResult *case_result);
