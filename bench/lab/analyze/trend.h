/* A trend follows the contestants of one case through several runs. It is a Series with a case for
 * each run, whose one parameter is that run's commit, its date, or else its name. Its crossings are
 * the places where the machine changes. */
#pragma once

#include "bench/lab/analyze/series.h"

/* Returns an array of Series: one for each case in which some contestant has a time in at least
 * three runs. The runs are in the order of their dates, or as they were given if one has no date.
 * The compared results must outlive it. */
GPtrArray *trend_list(const Results *results);

/* Whether the case is a ladder of commits, as `diff --history` makes it. */
bool case_is_history(const CaseResult *case_result);

/* A commit is named by its hash and then its subject. Returns the hash, as a new string. */
char *history_hash_of(const ContestantResult *commit);

/* The same kind of Series for such a case: one curve, with a case for each commit. Its crossings
 * are the commits that are shown to change the speed. */
Series *trend_of_history(const Results *results, const CaseResult *case_result);
