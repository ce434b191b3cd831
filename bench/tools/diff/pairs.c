#include "bench/tools/diff/pairs.h"

#include <math.h>

#include "bench/lab/analyze/gate.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/tables.h"
#include "bench/report/text/verdict_text.h"

static bool is_slower_by_timeout(const ContestantResult *after, const ContestantResult *before) {
    return after->status == STATUS_TIMEOUT && before->timed &&
           gate_timeout_ratio(after, before) > 1;
}

static Pair pair_of(const Diff *diff, const CaseResult *case_result) {
    const ContestantResult *first = case_contestant(case_result, 0);
    const ContestantResult *second = case_contestant(case_result, 1);
    const bool old_is_first = first->name == case_result->named_baseline;
    const bool has_no_input =
        diff->inputs == NULL && strcmp(case_result->workload, COMMANDS_NAME) == 0;
    Pair pair = {.workload = has_no_input ? "" : case_result->workload,
                 .old = old_is_first ? first : second,
                 .new = old_is_first ? second : first};
    pair.speedup = pair.old->timed && pair.new->timed ? pair.new->speedup : speedup_none;
    pair.new_timed_out = is_slower_by_timeout(pair.new, pair.old);
    const Stopping *stopping = &diff->choices.stopping;
    const bool fails_gate =
        stopping->gated && speedup_slower_by(&pair.speedup, stopping->gate_percent);
    pair.verdict = fails_gate || pair.new_timed_out ? VERDICT_SLOWER : pair.speedup.verdict;
    return pair;
}

GArray *pairs_list(const Diff *diff) {
    const Results *results = diff->race.results;
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < results->cases->len; i++) {
        const Pair pair = pair_of(diff, results_case(results, i));
        g_array_append_val(pairs, pair);
    }
    return pairs;
}

VerdictCounts pairs_tally(const GArray *pairs) {
    VerdictCounts tally = {.inputs = pairs->len};
    for (guint i = 0; i < pairs->len; i++) {
        const Verdict verdict = pair_at(pairs, i)->verdict;
        const double ratio = pair_at(pairs, i)->speedup.ratio.middle;
        tally.count[verdict]++;
        if (pair_at(pairs, i)->new_timed_out) {
            tally.timeouts++;
            continue;
        }
        tally.least[verdict] = tally.least[verdict] > 0 ? fmin(tally.least[verdict], ratio) : ratio;
        tally.most[verdict] = fmax(tally.most[verdict], ratio);
    }
    return tally;
}

static void add_time(TextTable *table, const ContestantResult *side) {
    text_table_add(table, "%s",
                   side->timed ? format_time(side->time.middle).text : status_names[side->status]);
}

void pairs_append_table(const GArray *pairs, const char *heading, TextStyle style, GString *out) {
    TextTable table =
        text_table_with_header("lrrrrll", (const char *const[]){heading, "old", "new", "speed-up",
                                                                "95% interval", "verdict", "note"});
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = pair_at(pairs, i);
        const ContestantResult *failed = pair->new->timed ? pair->old : pair->new;
        text_table_add(&table, "%s", pair->workload);
        add_time(&table, pair->old);
        add_time(&table, pair->new);
        tables_add_speedup(&table, &pair->speedup);
        text_table_add(&table, "%s", verdict_name(pair->speedup.verdict));
        g_autofree char *note = g_strdup_printf("%s: %s", failed->name, failed->note);
        text_table_add(&table, "%s", failed->timed ? "" : note);
    }
    g_string_append_c(out, '\n');
    text_table_finish(&table, style, out);
}
