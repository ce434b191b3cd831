/* tables_append_csv. */
#include <math.h>

#include "bench/core/base/csv_writer.h"
#include "bench/lab/analyze/series.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/tables.h"

static void append_csv_speedup(GString *out, const Speedup *speedup) {
    csv_add_number(out, speedup->ratio.middle);
    csv_add_number(out, speedup->ratio.low);
    csv_add_number(out, speedup->ratio.high);
    csv_add_term(out, verdict_name(speedup->verdict));
}

static void append_csv_table(const CaseResult *case_result, const Series *series,
                             const GPtrArray *parameter_names, GString *out) {
    for (guint e = 0; e < case_result->contestants->len; e++) {
        const ContestantResult *contestant = case_contestant(case_result, e);
        const Curve *curve = series_curve(series, contestant);
        const Estimate exponent = curve != NULL ? curve->exponent : ESTIMATE_NONE;
        csv_add_texts(out, (const char *const[]){case_result->problem, case_result->workload,
                                                 timer_names[case_result->timer],
                                                 case_result->phase.name, contestant->name, NULL});
        append_csv_speedup(out, &contestant->speedup);
        csv_add_texts(
            out, (const char *const[]){
                     status_names[contestant->status], contestant->unpaired ? "unpaired" : "paired",
                     case_result->baseline != NULL ? case_result->baseline->name : "", NULL});
        const double numbers[] = {
            contestant->speedup.rounds, contestant->median_ns, contestant_peak_bytes(contestant),
            contestant->cells,          contestant->steps,     exponent.middle};
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
            csv_add_number(out, numbers[i]);
        }
        const bool twin = contestant->role == ROLE_AGAINST;
        append_csv_speedup(out, twin ? &speedup_none : &contestant->change);
        csv_add_text(out, contestant->run->name);
        append_csv_speedup(out, twin ? &contestant->change : &speedup_none);
        csv_add_text(out, contestant->original_name);
        append_csv_speedup(out, &contestant->step);
        for (Figure figure = FIGURE_SKIPPED_STEPS; figure < FIGURE_PAGE_FAULTS; figure++) {
            csv_add_number(out, contestant->highest.figures[figure]);
        }
        csv_add_text(out, contestant->hottest);
        csv_add_text(out, contestant->fails_elsewhere ? contestant->note : "");
        csv_add_number(out, contestant->highest.figures[FIGURE_PAGE_FAULTS]);
        csv_add_number(out, case_result->size);
        csv_add_number(out, case_result->input_bytes);
        csv_add_number(out, exponent.low);
        csv_add_number(out, exponent.high);
        csv_add_number(out, contestant_bytes_per_second(case_result, contestant));
        csv_add_number(out, contestant->time.middle);
        csv_add_number(out, contestant->mean_ns);
        csv_add_number(out, contestant->slowest_ns);
        parameters_append(out, parameter_names, &case_result->settings);
        csv_end_row(out);
    }
}

/* Scripts count columns, so a new one goes at the end. */
void tables_append_csv(const Results *results, GString *out) {
    g_string_append(out,
                    "problem,workload,timer,phase,variant,speedup,low,high,verdict,status,pairing,"
                    "baseline,rounds,median_ns,peak_bytes,cells,steps,exponent,"
                    "change,change_low,change_high,change_verdict,run,"
                    "original_speedup,original_low,original_high,original_verdict,original,"
                    "step,step_low,step_high,step_verdict,");
    for (Figure figure = FIGURE_SKIPPED_STEPS; figure < FIGURE_PAGE_FAULTS; figure++) {
        csv_add_text(out, figure_names[figure]);
    }
    g_string_append(out, "hottest,failed_elsewhere,page_faults,size,input_bytes,"
                         "exponent_low,exponent_high,bytes_per_second,time_ns,mean_ns,slowest_ns,");
    g_autoptr(GPtrArray) parameter_names = g_ptr_array_new_with_free_func(g_free);
    for (guint c = 0; c < results->cases->len; c++) {
        settings_collect_names(&results_case(results, c)->settings, parameter_names);
    }
    parameters_append_header(out, parameter_names);
    csv_end_row(out);
    g_autoptr(GPtrArray) list = series_list_by_size(results);
    for (guint s = 0; s < list->len; s++) {
        const Series *series = g_ptr_array_index(list, s);
        for (guint t = 0; t < series->cases->len; t++) {
            append_csv_table(series_case(series, t), series, parameter_names, out);
        }
    }
}
