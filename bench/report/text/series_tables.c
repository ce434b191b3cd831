#include "bench/report/text/series_tables.h"

#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/series_text.h"
#include "bench/report/text/tables.h"
#include "bench/report/text/verdict_text.h"

static void add_growth(TextTable *table, const Series *series, const Curve *curve) {
    /* The whole row is of one size: the last that the exponent or the rise reaches. */
    const bool is_fitted = !isnan(curve->exponent.middle) || curve_rises(curve);
    const Point last = is_fitted ? curve_point(curve, curve->last_fitted) : curve_last(curve);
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

void series_append_growth_table(const Series *series, TextStyle style, GString *out) {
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

void series_append_winner_table(const Series *series, TextStyle style, GString *out) {
    g_autofree char *timing = case_describe_timing(series_case(series, 0));
    g_autofree char *heading =
        g_strdup_printf("%s: the winner by %s, %s", series->name, series->along.parameter, timing);
    text_heading(heading, style, out);
    TextTable table = text_table_with_header(
        "rlrrrl", (const char *const[]){series->along.parameter, "winner", "time", "lead",
                                        "95% interval", "over"});
    for (guint i = 0; i < series->cases->len; i++) {
        const Lead *lead = &series_case(series, i)->lead;
        const bool is_clear = lead->kind == LEAD_CLEAR;
        g_ptr_array_add(table.cells, dimension_value(series->along, series_case(series, i)));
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
