#include "bench/tools/diff/benchmarks_text.h"

#include <math.h>

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/verdict_text.h"

static const char *is_or_are(guint count) {
    return count == 1 ? "is" : "are";
}

static void append_verdict(const GArray *pairs, GString *text) {
    const VerdictCounts tally = pairs_tally(pairs);
    const guint compared = pairs->len - tally.count[VERDICT_NONE];
    const guint slower = tally.count[VERDICT_SLOWER];
    const guint faster = tally.count[VERDICT_FASTER];
    const Formatted all = counted(compared, "benchmark");
    const char *old = pair_at(pairs, 0)->old->name;
    const char *new = pair_at(pairs, 0)->new->name;
    if (compared == 0) {
        g_string_printf(text, "no verdict: no benchmark has a time in both %s and %s.", old, new);
    } else if (slower > 0 && faster > 0) {
        g_string_printf(text, "mixed: %s is slower than %s on %u of %s, and faster on %u.", new,
                        old, slower, all.text, faster);
    } else if (slower + faster > 0) {
        const char *word = verdict_name(slower > 0 ? VERDICT_SLOWER : VERDICT_FASTER);
        g_string_printf(text, "%s: %s is %s than %s on %u of %s.", word, new, word, old,
                        slower + faster, all.text);
    } else if (tally.count[VERDICT_SAME] == compared) {
        g_string_printf(text, "same: %s is within %g%% of %s on every benchmark.", new,
                        pair_at(pairs, 0)->new->margin, old);
    } else {
        g_string_printf(text, "inconclusive: %s is not shown to differ from %s on any benchmark.",
                        new, old);
    }
}

/* A time-out has no ratio, and counts as the worst. */
static gint worst_first(gconstpointer a, gconstpointer b) {
    return smaller_first(fmax(((const Pair *)a)->speedup.ratio.middle, 0),
                         fmax(((const Pair *)b)->speedup.ratio.middle, 0));
}

static void append_changed(const GArray *pairs, TextStyle style, GString *out) {
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < pairs->len; i++) {
        if (verdict_differs(pair_at(pairs, i)->verdict)) {
            g_array_append_vals(changed, pair_at(pairs, i), 1);
        }
    }
    g_array_sort(changed, worst_first);
    if (changed->len > 0) {
        pairs_append_table(changed, "benchmark", style, out);
    }
}

/* All the benchmarks' intervals hold together, with a chance of 95%. Whenever they do, the mean of
 * the true ratios lies between the means of their ends. */
static void append_mean(const GArray *pairs, TextStyle style, GString *out) {
    Estimate sums = {0};
    guint count = 0;
    for (guint i = 0; i < pairs->len; i++) {
        const Speedup *speedup = &pair_at(pairs, i)->speedup;
        if (speedup_has_interval(speedup)) {
            sums.middle += log(speedup->ratio.middle);
            sums.low += log(speedup->ratio.low);
            sums.high += log(speedup->ratio.high);
            count++;
        }
    }
    if (count < 2) {
        return;
    }
    const Speedup mean = speedup_from_logs(estimate_scaled(sums, 1.0 / count), NAN);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The geometric mean of the %u speed-ups is %s", count,
                    speedup_describe(&mean).text);
    append_interval(&mean, text);
    text_paragraph(g_string_append_c(text, '.')->str, style, out);
}

static void append_unchanged(const GArray *pairs, GString *text) {
    const VerdictCounts tally = pairs_tally(pairs);
    const guint same = tally.count[VERDICT_SAME];
    const guint in_doubt = tally.count[VERDICT_INCONCLUSIVE];
    if (same > 0) {
        g_string_append_printf(text, "%u %s the same within %g%%%s", same, is_or_are(same),
                               pair_at(pairs, 0)->new->margin, in_doubt > 0 ? ", and " : ".");
    }
    double lowest = 1;
    double highest = 1;
    for (guint i = 0; i < pairs->len; i++) {
        if (pair_at(pairs, i)->verdict == VERDICT_INCONCLUSIVE) {
            lowest = fmin(lowest, pair_at(pairs, i)->speedup.ratio.low);
            highest = fmax(highest, pair_at(pairs, i)->speedup.ratio.high);
        }
    }
    if (in_doubt > 0) {
        g_string_append_printf(text, "%u %s still in doubt, between %s× and %s×.", in_doubt,
                               is_or_are(in_doubt), format_ratio(lowest).text,
                               format_ratio(highest).text);
    }
}

/* Why a benchmark has no verdict, in the order in which they are listed. */
typedef enum { FATE_FAILED, FATE_SKIPPED, FATE_REMOVED, FATE_ADDED, FATE_UNLISTED } Fate;

static bool has_failed(const ContestantResult *side) {
    return side->status != STATUS_OK && side->status != STATUS_DECLINED;
}

/* A name that neither side has was only a line that the program printed among its list. */
static Fate fate_of(const Pair *pair) {
    const bool old_lacks_it = contestant_is_absent(pair->old);
    const bool new_lacks_it = contestant_is_absent(pair->new);
    if (pair->verdict != VERDICT_NONE || (old_lacks_it && new_lacks_it)) {
        return FATE_UNLISTED;
    }
    if (has_failed(pair->new) || has_failed(pair->old)) {
        return FATE_FAILED;
    }
    if (old_lacks_it || new_lacks_it) {
        return old_lacks_it ? FATE_ADDED : FATE_REMOVED;
    }
    return FATE_SKIPPED;
}

/* Appends " (in NEW: the cause)". */
static void append_cause(const Pair *pair, Fate fate, GString *text) {
    const bool in_new = fate == FATE_FAILED ? has_failed(pair->new) : !pair->new->timed;
    const bool in_old = fate == FATE_FAILED ? has_failed(pair->old) : !pair->old->timed;
    const ContestantResult *side = in_new ? pair->new : pair->old;
    g_string_append_printf(text, " (in %s: %s)", in_new && in_old ? "both" : side->name,
                           side->note);
}

static void list_fate(const GArray *pairs, Fate fate, GString *text) {
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = pair_at(pairs, i);
        if (fate_of(pair) != fate) {
            continue;
        }
        g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", pair->workload);
        if (fate == FATE_FAILED || fate == FATE_SKIPPED) {
            append_cause(pair, fate, text);
        }
    }
}

void benchmarks_append_text(const GArray *pairs, TextStyle style, GString *out) {
    static const char *const headings[FATE_UNLISTED] = {
        "Failed:", "Skipped:", "Removed:", "Added:"};
    g_autoptr(GString) text = g_string_new(NULL);
    append_verdict(pairs, text);
    text_paragraph(text->str, style, out);
    append_changed(pairs, style, out);
    append_mean(pairs, style, out);
    g_string_append_c(out, '\n');
    append_unchanged(pairs, g_string_truncate(text, 0));
    if (text->len > 0) {
        text_finding("No change shown:", text->str, style, out);
    }
    for (Fate fate = 0; fate < FATE_UNLISTED; fate++) {
        list_fate(pairs, fate, g_string_truncate(text, 0));
        if (text->len > 0) {
            text_finding(headings[fate], text->str, style, out);
        }
    }
    if (g_str_has_suffix(out->str, "\n\n")) {
        g_string_truncate(out, out->len - 1);
    }
}
