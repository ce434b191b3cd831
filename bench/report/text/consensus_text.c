#include "bench/report/text/consensus_text.h"

#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/verdict_text.h"

enum { MOST_IN_TABLE = 8, MOST_NAMED = 4 };

typedef struct {
    const char *everywhere, *factor, *preposition;
} Scope;

static Scope scope_of(const Consensus *consensus) {
    if (consensus->has_builds && consensus->has_runs) {
        return consensus->has_machines ? (Scope){" under every build and on every machine",
                                                 "the build and the machine", "under"}
                                       : (Scope){" under every build and in every run",
                                                 "the build and the run", "under"};
    }
    if (consensus->has_runs) {
        return consensus->has_machines ? (Scope){" on every machine", "the machine", "in"}
                                       : (Scope){" in every run", "the run", "in"};
    }
    return (Scope){consensus->has_builds ? " under every build" : "", "the build", "under"};
}

const char *consensus_everywhere(const Consensus *consensus) {
    return scope_of(consensus).everywhere;
}

static const char *winner_name(const Setup *setup) {
    return setup_winner(setup) != NULL ? setup_winner(setup)->name : NULL;
}

/* If the winners change only with the build, or only with the run, then that is the factor. */
const char *consensus_factor(const Consensus *consensus) {
    Consensus deciding = {.has_machines = consensus->has_machines};
    for (guint i = 0; i < consensus->setups->len; i++) {
        const Setup *one = consensus_setup(consensus, i);
        for (guint j = 0; setup_winner(one) != NULL && j < i; j++) {
            const Setup *other = consensus_setup(consensus, j);
            if (winner_name(other) != NULL && winner_name(other) != winner_name(one)) {
                deciding.has_builds |= one->run == other->run;
                deciding.has_runs |= one->case_result == other->case_result;
            }
        }
    }
    return scope_of(deciding.has_builds || deciding.has_runs ? &deciding : consensus).factor;
}

void span_append(Span span, GString *text) {
    append_range(format_number(span.least), format_number(span.most), "×", text);
}

/* Appends "under gcc -O2 and clang -O2" for the setups that this one wins, or with NULL for those
 * that nobody wins. Returns its leads there. */
static Span append_setups_of(const Consensus *consensus, const char *name, GString *text) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    Span lead = SPAN_EMPTY;
    for (guint i = 0; i < consensus->setups->len; i++) {
        const Setup *setup = consensus_setup(consensus, i);
        if (winner_name(setup) == name) {
            g_ptr_array_add(labels, (gpointer)setup->label);
            lead = span_with(lead, setup->lead.margin.ratio.middle);
        }
    }
    const guint named = labels->len > MOST_NAMED ? MOST_NAMED - 1 : labels->len;
    g_string_append_printf(text, "%s ", scope_of(consensus).preposition);
    for (guint i = 0; i < named; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, MIN(labels->len, MOST_NAMED)),
                               (const char *)g_ptr_array_index(labels, i));
    }
    if (named < labels->len) {
        g_string_append_printf(text, " and %u more", labels->len - named);
    }
    return lead;
}

static void append_winners(const Consensus *consensus, GString *text) {
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    bool has_unclear = false;
    for (guint i = 0; i < consensus->setups->len; i++) {
        const ContestantResult *winner = setup_winner(consensus_setup(consensus, i));
        has_unclear |= winner == NULL;
        if (winner != NULL && g_hash_table_add(named, (gpointer)winner->name)) {
            g_string_append_printf(text, "%s%s wins ", g_hash_table_size(named) > 1 ? "; " : "",
                                   winner->label);
            const Span lead = append_setups_of(consensus, winner->name, text);
            span_append(lead, g_string_append(text, " ("));
            g_string_append_c(text, ')');
        }
    }
    if (has_unclear) {
        append_setups_of(consensus, NULL, g_string_append(text, "; there is no clear winner "));
    }
}

/* The label of the runner-up, if that is the same in every setup. */
static const char *runner_up_of(const Consensus *consensus) {
    const ContestantResult *first = consensus_setup(consensus, 0)->lead.runner_up;
    for (guint i = 1; i < consensus->setups->len; i++) {
        if (consensus_setup(consensus, i)->lead.runner_up->name != first->name) {
            return "the next";
        }
    }
    return first->label;
}

static void append_headline(const Consensus *consensus, GString *text) {
    const Scope scope = scope_of(consensus);
    switch (consensus->agreement) {
    case AGREEMENT_HOLDS:
        g_string_append_printf(text, "%s wins%s: it ", consensus->winner->label, scope.everywhere);
        append_as_fast(consensus->lead.least, consensus->lead.most, runner_up_of(consensus), text);
        break;
    case AGREEMENT_SLIGHT:
        g_string_append_printf(text, "%s is ahead%s, but its lead is small, and varies with %s (",
                               consensus->winner->label, scope.everywhere, scope.factor);
        span_append(consensus->lead, text);
        g_string_append_c(text, ')');
        break;
    case AGREEMENT_PARTLY:
        g_string_append_printf(text, "no winner is shown%s", scope.everywhere);
        break;
    case AGREEMENT_DEPENDS:
        g_string_append_printf(text, "the answer depends on %s", consensus_factor(consensus));
        break;
    default:
        g_string_append_printf(text, "%s%s",
                               consensus->weakest == LEAD_TIE ? "there is a tie"
                                                              : "the winner is unclear",
                               scope.everywhere);
    }
}

void consensus_append(const Consensus *consensus, GString *text) {
    append_headline(consensus, text);
    if (consensus->agreement >= AGREEMENT_PARTLY) {
        append_winners(consensus, g_string_append(text, ": "));
    }
    g_string_append_c(text, '.');
}

char *consensus_in_short(const Consensus *consensus) {
    GString *text = g_string_new(NULL);
    append_headline(consensus, text);
    if (consensus->agreement != AGREEMENT_HOLDS && consensus->agreement != AGREEMENT_SLIGHT) {
        text->str[0] = g_ascii_toupper(text->str[0]);
    }
    return g_string_free(text, FALSE);
}

char *consensus_describe_lead(const Consensus *consensus) {
    if (consensus->agreement == AGREEMENT_NONE) {
        return g_strdup(lead_describe(&(Lead){.kind = consensus->weakest}));
    }
    if (consensus->agreement >= AGREEMENT_PARTLY) {
        return g_strdup(consensus->agreement == AGREEMENT_DEPENDS ? "depends" : "unclear in some");
    }
    GString *text = g_string_new(consensus->agreement == AGREEMENT_SLIGHT ? "varies: " : "");
    span_append(consensus->lead, text);
    return g_string_free(text, FALSE);
}

/* Whether the table has a row for it. */
static bool is_compared(const CaseResult *case_result, const ContestantResult *one) {
    return case_result->baseline != NULL && one != case_result->baseline && !one->unpaired &&
           one->role != ROLE_CONTROL && one->role != ROLE_FLOOR;
}

static void add_row(TextTable *table, const Consensus *consensus, guint columns,
                    const ContestantResult *one, const char *baseline) {
    text_table_add(table, "%s", one->label);
    for (guint i = 0; i < columns; i++) {
        const Speedup speedup = setup_speedup(consensus_setup(consensus, i), one->name, baseline);
        g_ptr_array_add(table->cells,
                        speedup.verdict == VERDICT_NONE
                            ? g_strdup("no time")
                            : speedup_describe_with(&speedup, verdict_name(speedup.verdict)));
    }
    const Verdict shared = consensus_verdict(consensus, one->name, baseline);
    const bool holds = shared != VERDICT_NONE && shared != VERDICT_INCONCLUSIVE;
    text_table_add(table, "%s", holds ? verdict_name(shared) : "not the same");
}

void consensus_append_table(const Consensus *consensus, TextStyle style, GString *out) {
    const CaseResult *first = consensus_case(consensus, 0);
    if (first->baseline == NULL || first->lead.runner_up == NULL) {
        return;
    }
    g_autofree char *input = case_describe_input(first);
    g_autofree char *timing = case_describe_timing(first);
    g_autofree char *heading = g_strdup_printf("%s, %s: the speed-up over %s, by %s", input, timing,
                                               first->baseline->label, scope_of(consensus).factor);
    text_heading(heading, style, out);
    const guint columns = MIN(consensus->setups->len, MOST_IN_TABLE);
    g_autofree char *numbers = g_strnfill(columns, 'r');
    g_autofree char *alignment = g_strconcat("l", numbers, "l", NULL);
    TextTable table = text_table_new(alignment);
    text_table_add(&table, "variant");
    for (guint i = 0; i < columns; i++) {
        text_table_add(&table, "%s", consensus_setup(consensus, i)->label);
    }
    text_table_add(&table, "verdict in all %u", consensus->setups->len);
    for (guint i = 0; i < first->contestants->len; i++) {
        if (is_compared(first, case_contestant(first, i))) {
            add_row(&table, consensus, columns, case_contestant(first, i), first->baseline->name);
        }
    }
    text_table_finish(&table, style, out);
    g_autoptr(GString) sentence = g_string_new("So ");
    consensus_append(consensus, sentence);
    text_remark(style, out, "%s", sentence->str);
}

/* The paired verdicts that several runs have, counted for each build by itself. */
typedef struct {
    guint count, held;
    GString *exceptions;
} RunTally;

static void tally_contestant(RunTally *tally, const Consensus *of_build,
                             const ContestantResult *one) {
    const CaseResult *case_result = consensus_setup(of_build, 0)->case_result;
    const char *baseline = case_result->baseline->name;
    const Verdict shared = consensus_verdict(of_build, one->name, baseline);
    if (shared == VERDICT_NONE) {
        return;
    }
    tally->count++;
    tally->held += shared != VERDICT_INCONCLUSIVE;
    if (shared != VERDICT_INCONCLUSIVE || tally->count - tally->held > MOST_NAMED) {
        return;
    }
    g_string_append_printf(tally->exceptions, "\nOn %s, %s against %s is ", case_result->workload,
                           one->label, case_result->baseline->label);
    const guint named = MIN(of_build->setups->len, MOST_IN_TABLE);
    for (guint i = 0; i < named; i++) {
        const Setup *setup = consensus_setup(of_build, i);
        const Verdict verdict = setup_speedup(setup, one->name, baseline).verdict;
        g_string_append_printf(tally->exceptions, "%s%s in run %u", format_list_separator(i, named),
                               verdict != VERDICT_NONE ? verdict_name(verdict) : "not timed",
                               setup->run->number);
    }
    g_string_append_c(tally->exceptions, '.');
}

static void tally_case(RunTally *tally, const CaseResult *case_result) {
    g_autoptr(GArray) setups = g_array_new(FALSE, FALSE, sizeof(Setup));
    for (guint i = 0; i < case_result->consensus->setups->len; i++) {
        const Setup *setup = consensus_setup(case_result->consensus, i);
        if (setup->case_result == case_result) {
            g_array_append_vals(setups, setup, 1);
        }
    }
    for (guint i = 0; setups->len > 1 && i < case_result->contestants->len; i++) {
        if (is_compared(case_result, case_contestant(case_result, i))) {
            tally_contestant(tally, &(Consensus){.setups = setups},
                             case_contestant(case_result, i));
        }
    }
}

const char *consensus_append_runs(const Results *results, GString *text) {
    g_autoptr(GString) exceptions = g_string_new(NULL);
    RunTally tally = {.exceptions = exceptions};
    bool has_machines = false;
    for (guint c = 0; c < results->cases->len; c++) {
        tally_case(&tally, results_case(results, c));
        has_machines |= results_case(results, c)->consensus->has_machines;
    }
    if (tally.count == 0) {
        return NULL;
    }
    g_string_append_printf(text, "Of the paired verdicts, %u of %u %s %s.", tally.held, tally.count,
                           tally.held == 1 ? "holds" : "hold",
                           has_machines ? "on every machine" : "in every run");
    for (guint i = 0; has_machines && i < MIN(results->runs->len, MOST_IN_TABLE); i++) {
        const RunInfo *run = g_ptr_array_index(results->runs, i);
        g_string_append_printf(text, " Run %u was on %s.", run->number,
                               *run->cpu != '\0' ? run->cpu : "an unnamed machine");
    }
    g_string_append(text, exceptions->str);
    return has_machines ? "Several machines." : "Several runs.";
}
