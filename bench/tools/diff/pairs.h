/* OLD and NEW in one case of a diff, and the table of such pairs. */
#pragma once

#include "bench/report/text/text_style.h"
#include "bench/tools/diff/diff.h"

typedef struct {
    const char *workload; /* empty for commands without an input */
    const ContestantResult *old, *new;
    Speedup speedup;    /* of NEW over OLD, if both have a time */
    bool new_timed_out; /* where OLD did not, so it is slower although it has no speed-up */
    /* That of the speed-up, or slower where NEW timed out or fails a gate that is finer than the
     * margin. */
    Verdict verdict;
} Pair;

/* Of Pair: one for each case of the finished race. */
GArray *pairs_list(const Diff *diff);

static inline const Pair *pair_at(const GArray *pairs, guint index) {
    return &g_array_index(pairs, Pair, index);
}

/* The pairs by their verdicts. */
typedef struct {
    guint inputs;
    guint count[VERDICT_INCONCLUSIVE + 1];
    double least[VERDICT_INCONCLUSIVE + 1], most[VERDICT_INCONCLUSIVE + 1]; /* of the speed-ups */
    guint timeouts; /* of NEW alone. These count as slower, but have no speed-up. */
} VerdictCounts;

VerdictCounts pairs_tally(const GArray *pairs);

/* `heading` is that of the column with the workloads. */
void pairs_append_table(const GArray *pairs, const char *heading, TextStyle style, GString *out);
