#include "bench/report/text/tables.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/consensus_text.h"
#include "bench/report/text/counts.h"
#include "bench/report/text/labels.h"
#include "bench/report/text/series_text.h"
#include "bench/report/text/verdict_text.h"

void tables_add_speedup(TextTable *table, const Speedup *speedup) {
    text_table_add(table, "%s", speedup_describe(speedup).text);
    g_ptr_array_add(table->cells, speedup_describe_interval(speedup));
}

static void add_time(TextTable *table, bool is_shown, double nanoseconds) {
    text_table_add(table, "%s",
                   is_shown && !isnan(nanoseconds) ? format_time(nanoseconds).text : "");
}

static bool may_be_timed_alone(const CaseResult *case_result) {
    return case_is_of_programs(case_result) || case_is_of_benchmarks(case_result);
}

/* Whole programs get three more columns, so their notes go below the table. */
static void append_contestants(const CaseResult *case_result, TextStyle style, GString *out) {
    const bool of_programs = case_is_of_programs(case_result);
    const bool has_rivals = !may_be_timed_alone(case_result) || case_result->contestants->len > 1;
    TextTable table = text_table_with_header(
        "lrrrrlrrrrl",
        WORDS(of_programs ? "command" : "variant", "time", "throughput", "speed-up", "95% interval",
              "verdict", "CPU time", "peak memory", "mean", "slowest", "note"));
    for (guint e = 0; e < case_result->contestants->len; e++) {
        const ContestantResult *contestant = case_contestant(case_result, e);
        if (!contestant_is_listed(contestant)) {
            continue;
        }
        const bool has_more = of_programs && contestant->timed;
        g_ptr_array_add(table.cells, contestant_label_in_full(contestant));
        add_time(&table, contestant->timed, contestant->time.middle);
        g_ptr_array_add(table.cells, contestant_describe_throughput(case_result, contestant));
        tables_add_speedup(&table, has_rivals ? &contestant->speedup : &speedup_none);
        text_table_add(&table, "%s",
                       has_rivals || !contestant->timed ? contestant_outcome(contestant) : "");
        add_time(&table, has_more, contestant_cpu_ns(contestant));
        text_table_add(&table, "%s", contestant_describe_memory(contestant).text);
        add_time(&table, has_more, contestant->mean_ns);
        add_time(&table, has_more, contestant->slowest_ns);
        text_table_add(&table, "%s", of_programs ? "" : contestant->note);
    }
    text_table_finish(&table, style, out);
    for (guint e = 0; of_programs && e < case_result->contestants->len; e++) {
        const ContestantResult *contestant = case_contestant(case_result, e);
        if (*contestant->note != '\0') {
            text_remark(style, out, "%s: %s.", contestant->label, contestant->note);
        }
    }
}

static void append_changes(const CaseResult *case_result, TextStyle style, GString *out) {
    TextTable table =
        text_table_with_header("lrrll", (const char *const[]){"against the other build", "speed-up",
                                                              "95% interval", "verdict", "over"});
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *twin = case_contestant(case_result, i);
        if (twin->role == ROLE_AGAINST && twin->change.verdict != VERDICT_NONE) {
            g_ptr_array_add(table.cells, contestant_label(twin->original));
            tables_add_speedup(&table, &twin->change);
            text_table_add(&table, "%s", verdict_name(twin->change.verdict));
            text_table_add(&table, "%s", twin->name);
        }
    }
    const bool has_rows = table.cells->len > strlen(table.alignment);
    if (has_rows) {
        text_table_finish(&table, style, g_string_append_c(out, '\n'));
    } else {
        g_ptr_array_unref(table.cells);
    }
}

void tables_append_ladder(const CaseResult *case_result, const char *title, TextStyle style,
                          GString *out) {
    g_autoptr(GPtrArray) rungs = case_ladder(case_result);
    TextTable table =
        text_table_with_header("lrrrll", (const char *const[]){title, "time", "over the one before",
                                                               "95% interval", "verdict", "note"});
    table.is_ordered = true;
    for (guint i = 0; i < rungs->len; i++) {
        const ContestantResult *rung = g_ptr_array_index(rungs, i);
        g_ptr_array_add(table.cells, contestant_label(rung));
        add_time(&table, rung->timed, rung->time.middle);
        tables_add_speedup(&table, &rung->step);
        text_table_add(&table, "%s",
                       rung->timed ? verdict_name(rung->step.verdict)
                                   : contestant_status_name(rung));
        text_table_add(&table, "%s", rung->timed ? "" : rung->note);
    }
    text_table_finish(&table, style, out);
}

static void append_counts(const CaseResult *case_result, TextStyle style, GString *out) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (contestant_has_counts(one) && contestant_is_listed(one)) {
            g_ptr_array_add(names, (gpointer)one->label);
            g_array_append_val(samples, one->highest);
        }
    }
    if (names->len > 0) {
        counts_append_table((const char *const *)names->pdata, (const Sample *)samples->data,
                            names->len, style, g_string_append_c(out, '\n'));
    }
}

static void append_remarks(const CaseResult *case_result, TextStyle style, GString *out) {
    const ContestantResult *baseline = case_result->baseline;
    if (baseline == NULL || baseline->timed_apart) {
        return;
    }
    bool undecided = false;
    bool has_interval = false; /* a large difference has one after a few rounds */
    guint timed = 0;
    const char *checked = "";
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (!contestant_is_listed(one)) {
            continue;
        }
        undecided |= one->sequential && one->role != ROLE_FLOOR && one != baseline &&
                     one->speedup.verdict != VERDICT_NONE && !one->speedup.decided;
        has_interval |= speedup_has_interval(&one->speedup);
        timed += one->timed;
        if (*one->checked != '\0') {
            checked = one->checked;
        }
    }
    const bool is_lone_program = timed == 1 && may_be_timed_alone(case_result);
    const size_t needed = fewest_for_interval(baseline->error, baseline->prior);
    if (baseline->speedup.rounds < needed && !has_interval && !is_lone_program) {
        text_remark(style, out, "Too few rounds for an interval: this table has %u, and needs %zu.",
                    baseline->speedup.rounds, needed);
    } else if (undecided) {
        text_remark(style, out,
                    "The rounds ended after %.1f s, before every interval was narrow enough.",
                    baseline->seconds);
    }
    if (case_result->split_rounds > 0) {
        text_remark(style, out, "Rounds left out because they were interrupted and resumed: %u.",
                    case_result->split_rounds);
    }
    /* The reference goes without saying, and the last two have a caveat of their own. */
    const bool agrees_with_nobody = timed < 2 && g_str_has_prefix(checked, "agreement");
    if (!g_strv_contains(WORDS("", "reference", CHECKED_NOTHING, CHECKED_DIFFERENT), checked) &&
        !agrees_with_nobody) {
        text_remark(style, out, "The answers were checked by: %s.", checked);
    }
}

void tables_append_details(const CaseResult *case_result, TextStyle style, GString *out) {
    append_changes(case_result, style, out);
    if (case_is_ladder(case_result)) {
        tables_append_ladder(case_result, "ladder", style, g_string_append_c(out, '\n'));
    }
    append_counts(case_result, style, out);
    append_remarks(case_result, style, out);
}

static void append_table(const CaseResult *case_result, TextStyle style, GString *out) {
    g_autofree char *timing = case_describe_timing(case_result);
    g_autofree char *size = case_describe_size(case_result);
    const bool names_problem = strstr(case_result->workload, case_result->problem) != NULL;
    g_autoptr(GString) heading = g_string_new(NULL);
    if (!names_problem) {
        g_string_printf(heading, "%s, ", case_result->problem);
    }
    g_string_append_printf(heading, "%s: %s, %s", case_result->workload, size, timing);
    if (strstr(case_result->workload, case_result->build) == NULL) {
        g_string_append_printf(heading, ", %s", case_result->build);
    }
    text_heading(heading->str, style, out);
    append_contestants(case_result, style, out);
    tables_append_details(case_result, style, out);
}

static void append_builds(const Consensus *consensus, TextStyle style, GString *out) {
    for (guint i = 0; i < consensus->cases->len; i++) {
        append_table(consensus_case(consensus, i), style, out);
    }
    if (consensus->setups->len > 1) {
        consensus_append_table(consensus, style, out);
    }
}

static void add_growth(TextTable *table, const Series *series, const Curve *curve) {
    /* All cells of the row are for the same size. If the curve has an exponent or a rise, that is
     * the last size that was fitted. */
    const bool is_fitted = !isnan(curve->exponent.middle) || curve_rises(curve);
    const CurvePoint last = is_fitted ? curve_point(curve, curve->last_fitted) : curve_last(curve);
    g_ptr_array_add(table->cells, curve_label(series, curve));
    if (isnan(curve->exponent.middle)) {
        text_table_add(table, "%s", curve->why_no_exponent);
        text_table_add(table, "%s", "");
    } else {
        text_table_add(table, "%.2f", curve->exponent.middle);
        text_table_add(table, "%.2f to %.2f", curve->exponent.low, curve->exponent.high);
    }
    text_table_add(table, "%s", format_count((uint64_t)last.number).text);
    text_table_add(table, "%s", curve->skips_steps ? "" : format_time(last.time.middle).text);
    text_table_add(table, "%s", format_rate(last.bytes_per_second).text);
    if (curve_rises(curve)) {
        text_table_add(table, "%s× from %s", format_number(curve->rise).text,
                       format_count((uint64_t)curve_point(curve, curve->cheapest).number).text);
    } else {
        text_table_add(table, "%s", "");
    }
}

/* Sums up a series along the size. */
static void append_growth_table(const Series *series, TextStyle style, GString *out) {
    const CaseResult *largest = series_case(series, series->cases->len - 1);
    g_autofree char *timing = case_describe_timing(largest);
    g_autofree char *heading = g_strdup_printf("%s: growth of the time%s, %s", series->name,
                                               largest->steps >= 1 ? " per step" : "", timing);
    text_heading(heading, style, out);
    g_autofree char *up_to = g_strconcat("up to ", dimension_name(DIMENSION_SIZE, largest), NULL);
    g_autofree char *cost = size_describe_cost(largest);
    TextTable table = text_table_with_header(
        "lrrrrrl", (const char *const[]){"variant", "growth exponent", "95% interval", up_to, cost,
                                         "throughput", "that has risen"});
    for (guint c = 0; c < series->curves->len; c++) {
        add_growth(&table, series, series_curve_at(series, c));
    }
    text_table_finish(&table, style, out);
}

/* With several setups there is no one time or interval, and the lead is a range. */
static void add_shared_winner(TextTable *table, const CaseResult *case_result) {
    const ContestantResult *winner = case_winner(case_result);
    text_table_add(table, "%s", winner != NULL ? winner->label : "none");
    text_table_add(table, "%s", "");
    g_ptr_array_add(table->cells, consensus_describe_lead(case_result->consensus));
    text_table_add(table, "%s", "");
    text_table_add(table, "%s", "");
}

/* Sums up a series along a parameter. */
static void append_winner_table(const Series *series, TextStyle style, GString *out) {
    g_autofree char *timing = case_describe_timing(series_case(series, 0));
    g_autofree char *heading =
        g_strdup_printf("%s: the winner by %s, %s", series->name, series->along.parameter, timing);
    text_heading(heading, style, out);
    TextTable table = text_table_with_header(
        "rlrrrl", (const char *const[]){dimension_name(series->along, series_case(series, 0)),
                                        "winner", "time", "lead", "95% interval", "over"});
    for (guint i = 0; i < series->cases->len; i++) {
        const Lead *lead = &series_case(series, i)->lead;
        const bool is_clear = lead->kind == LEAD_CLEAR;
        g_ptr_array_add(table.cells, dimension_value(series->along, series_case(series, i)));
        if (case_has_setups(series_case(series, i))) {
            add_shared_winner(&table, series_case(series, i));
            continue;
        }
        text_table_add(&table, "%s", is_clear ? lead->ahead[0]->label : lead_describe(lead));
        text_table_add(&table, "%s", is_clear ? format_time(lead->ahead[0]->time.middle).text : "");
        tables_add_speedup(&table, is_clear ? &lead->margin : &speedup_none);
        text_table_add(&table, "%s", is_clear ? lead->runner_up->label : "");
    }
    text_table_finish(&table, style, out);
    for (guint i = 0; i < series->crossings->len; i++) {
        g_autoptr(GString) change = g_string_new(NULL);
        crossing_append_change(series, g_array_index(series->crossings, Crossing, i), change);
        text_remark(style, out, "%s.", change->str);
    }
}

void tables_append(const Results *results, TextStyle style, GString *out) {
    g_autoptr(GPtrArray) list = series_list_by_size(results);
    for (guint s = 0; s < list->len; s++) {
        const Series *series = g_ptr_array_index(list, s);
        for (guint t = 0; t < series->cases->len; t++) {
            append_builds(series_case(series, t)->consensus, style, out);
        }
        if (series->curves->len > 0 && dimension_is_size(series->along)) {
            append_growth_table(series, style, out);
        }
    }
    g_autoptr(GPtrArray) sweeps = series_list(results);
    for (guint s = 0; s < sweeps->len; s++) {
        const Series *series = g_ptr_array_index(sweeps, s);
        const bool may_have_winner = !case_contestant(series_case(series, 0), 0)->timed_apart;
        if (series->cases->len > 1 && !dimension_is_size(series->along) && may_have_winner) {
            append_winner_table(series, style, out);
        }
    }
}
