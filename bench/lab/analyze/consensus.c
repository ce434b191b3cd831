#include "bench/lab/analyze/consensus.h"

#include "bench/core/base/sorting.h"
#include "bench/lab/analyze/lead.h"
#include "bench/lab/analyze/speedup.h"

/* A lead of this much in every setup counts, however much larger it is in some. */
static const double WIDE_LEAD = 1.5;

static void free_consensus(gpointer item) {
    Consensus *consensus = item;
    g_ptr_array_unref(consensus->cases);
    g_array_unref(consensus->setups);
    g_free(consensus);
}

char *case_workload_without_build(const CaseResult *case_result) {
    g_autoptr(GString) in_name = g_string_new(NULL);
    setting_append_to_name((Setting){"compiler", case_result->build}, in_name);
    GString *name = g_string_new(case_result->workload);
    if (*case_result->build != '\0') {
        g_string_replace(name, in_name->str, "", 0);
    }
    return g_string_free(name, FALSE);
}

/* Returns a text that is the same for the cases that differ only in their builds. */
static char *key_without_build(const CaseResult *case_result, guint index) {
    if (*case_result->build == '\0') {
        return g_strdup_printf("%u", index);
    }
    g_autofree char *workload = case_workload_without_build(case_result);
    GString *key = g_string_new(workload);
    g_string_append_printf(key, "\n%s\n%s\n%s", case_result->problem,
                           timer_names[case_result->timer], case_result->phase.name);
    for (guint i = 0; i < case_result->settings.count; i++) {
        const Setting setting = case_result->settings.items[i];
        if (!case_setting_is_build(case_result, setting.name)) {
            setting_append_to_name(setting, key);
        }
    }
    return g_string_free(key, FALSE);
}

/* Two runs on one machine are usually of different code, as in a trend, and the later one is then
 * left out. They are both setups only if they had the same plan. */
static bool is_further_setup(const GPtrArray *runs, const RunInfo *run) {
    for (guint i = 0; i < runs->len; i++) {
        const RunInfo *taken = g_ptr_array_index(runs, i);
        if (taken == run ||
            (taken->cpu == run->cpu && (*run->plan == '\0' || taken->plan != run->plan))) {
            return false;
        }
    }
    return true;
}

static gint by_number(gconstpointer a, gconstpointer b) {
    return smaller_first((*(const RunInfo *const *)a)->number,
                         (*(const RunInfo *const *)b)->number);
}

static void add_setups(Consensus *consensus, const CaseResult *case_result) {
    const ContestantResult *first =
        case_result->baseline != NULL ? case_result->baseline : case_contestant(case_result, 0);
    const Setup own = {case_result, first->run, "", case_result->lead};
    g_array_append_val(consensus->setups, own);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; !first->timed_apart && i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (one == one->baseline && !one->timed_apart) {
            g_ptr_array_add(others, (gpointer)one->run);
        }
    }
    g_ptr_array_sort(others, by_number);
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    g_ptr_array_add(taken, (gpointer)first->run);
    for (guint i = 0; i < others->len; i++) {
        const RunInfo *run = g_ptr_array_index(others, i);
        const Setup setup = {case_result, run, "", lead_find_in_run(case_result, run)};
        if (setup.lead.runner_up != NULL && is_further_setup(taken, run)) {
            g_ptr_array_add(taken, (gpointer)run);
            g_array_append_val(consensus->setups, setup);
        }
    }
}

static void label_setups(Consensus *consensus, GStringChunk *texts) {
    const Setup *first = consensus_setup(consensus, 0);
    for (guint i = 1; i < consensus->setups->len; i++) {
        const Setup *setup = consensus_setup(consensus, i);
        consensus->has_builds |= setup->case_result->build != first->case_result->build;
        consensus->has_runs |= setup->run != first->run;
        consensus->has_machines |= setup->run->cpu != first->run->cpu;
    }
    for (guint i = 0; i < consensus->setups->len; i++) {
        Setup *setup = &g_array_index(consensus->setups, Setup, i);
        g_autoptr(GString) label =
            g_string_new(consensus->has_builds ? setup->case_result->build : "");
        if (consensus->has_runs) {
            g_string_append_printf(label, "%srun %u", label->len > 0 ? " in " : "",
                                   setup->run->number);
        }
        setup->label = g_string_chunk_insert_const(texts, label->str);
    }
}

/* A lead is slight if the setups differ from each other by a larger factor than the least of them
 * differs from a tie. One more setup could then well have another winner. */
static bool is_slight(Span lead) {
    return lead.least < WIDE_LEAD && lead.least < lead.most / lead.least;
}

static Agreement find_agreement(Consensus *consensus) {
    guint wins = 0;
    bool has_other_winner = false;
    for (guint i = 0; i < consensus->setups->len; i++) {
        const Setup *setup = consensus_setup(consensus, i);
        const ContestantResult *winner = setup_winner(setup);
        consensus->weakest = MAX(consensus->weakest, setup->lead.kind);
        consensus->winner = consensus->winner != NULL ? consensus->winner : winner;
        if (winner != NULL && winner->name == consensus->winner->name) {
            consensus->lead = span_with(consensus->lead, setup->lead.margin.ratio.middle);
            wins++;
        } else {
            has_other_winner |= winner != NULL;
        }
    }
    if (wins == 0 || has_other_winner) {
        return wins == 0 ? AGREEMENT_NONE : AGREEMENT_DEPENDS;
    }
    if (wins < consensus->setups->len) {
        return AGREEMENT_PARTLY;
    }
    return wins > 1 && is_slight(consensus->lead) ? AGREEMENT_SLIGHT : AGREEMENT_HOLDS;
}

void consensus_find_all(Results *results) {
    g_ptr_array_unref(results->consensuses);
    results->consensuses = g_ptr_array_new_with_free_func(free_consensus);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < results->cases->len; c++) {
        CaseResult *case_result = results_case(results, c);
        g_autofree char *key = key_without_build(case_result, c);
        Consensus *consensus = g_hash_table_lookup(by_key, key);
        if (consensus == NULL) {
            consensus = g_new(Consensus, 1);
            *consensus = (Consensus){.cases = g_ptr_array_new(),
                                     .setups = g_array_new(FALSE, FALSE, sizeof(Setup)),
                                     .lead = SPAN_EMPTY};
            g_ptr_array_add(results->consensuses, consensus);
            g_hash_table_insert(by_key, g_steal_pointer(&key), consensus);
        }
        g_ptr_array_add(consensus->cases, case_result);
        add_setups(consensus, case_result);
        case_result->consensus = consensus;
    }
    for (guint i = 0; i < results->consensuses->len; i++) {
        Consensus *consensus = g_ptr_array_index(results->consensuses, i);
        label_setups(consensus, results->texts);
        consensus->agreement = find_agreement(consensus);
    }
}

const ContestantResult *setup_contestant(const Setup *setup, const char *name) {
    for (guint i = 0; i < setup->case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(setup->case_result, i);
        if (one->name == name && one->run == setup->run) {
            return one;
        }
    }
    return NULL;
}

Speedup setup_speedup(const Setup *setup, const char *name, const char *rival) {
    const ContestantResult *one = setup_contestant(setup, name);
    const ContestantResult *other = setup_contestant(setup, rival);
    const bool have_times = one != NULL && one->timed && other != NULL && other->timed;
    return have_times ? speedup_over(one, other) : speedup_none;
}

Span consensus_span(const Consensus *consensus, const char *name, const char *rival) {
    Span span = SPAN_EMPTY;
    for (guint i = 0; i < consensus->setups->len; i++) {
        span =
            span_with(span, setup_speedup(consensus_setup(consensus, i), name, rival).ratio.middle);
    }
    return span;
}

Verdict consensus_verdict(const Consensus *consensus, const char *name, const char *rival) {
    Verdict shared = VERDICT_NONE;
    guint count = 0;
    for (guint i = 0; i < consensus->setups->len; i++) {
        const Verdict verdict = setup_speedup(consensus_setup(consensus, i), name, rival).verdict;
        count += verdict != VERDICT_NONE;
        shared = i == 0 || verdict == shared ? verdict : VERDICT_INCONCLUSIVE;
    }
    return count > 1 ? shared : VERDICT_NONE;
}
