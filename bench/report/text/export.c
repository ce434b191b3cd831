#include "bench/report/text/export.h"

#include <jansson.h>
#include <math.h>

#include "bench/core/base/words.h"
#include "bench/lab/analyze/series.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/report/text/csv_table.h"
#include "bench/report/text/verdict_text.h"

/* `columns` are those of the ratio, of the two ends of its interval, and of the verdict. */
static void add_speedup(CsvTable *table, const char *const columns[4], const Speedup *speedup) {
    csv_table_add_number(table, columns[0], speedup->ratio.middle);
    csv_table_add_number(table, columns[1], speedup->ratio.low);
    csv_table_add_number(table, columns[2], speedup->ratio.high);
    csv_table_add_text(table, columns[3], verdict_name(speedup->verdict));
}

/* Scripts count columns, so the order of these is fixed. */
static void add_contestant(CsvTable *table, const CaseResult *case_result,
                           const ContestantResult *one, Estimate exponent) {
    const Sample *sample = &one->highest;
    const bool is_twin = one->role == ROLE_AGAINST;
    csv_table_add_text(table, "problem", case_result->problem);
    csv_table_add_text(table, "workload", case_result->workload);
    csv_table_add_text(table, "timer", timer_names[case_result->timer]);
    csv_table_add_text(table, "phase", case_result->phase.name);
    csv_table_add_text(table, "variant", one->name);
    add_speedup(table, WORDS("speedup", "low", "high", "verdict"), &one->speedup);
    csv_table_add_text(table, "status", status_names[one->status]);
    csv_table_add_text(table, "pairing", contestant_lacks_pairs(one) ? "unpaired" : "paired");
    csv_table_add_text(table, "baseline",
                       case_result->baseline != NULL ? case_result->baseline->name : "");
    csv_table_add_number(table, "rounds", one->speedup.rounds);
    csv_table_add_number(table, "median_ns", one->median_ns);
    csv_table_add_figure(table, sample, FIGURE_PEAK_BYTES);
    csv_table_add_number(table, "cells", one->cells);
    csv_table_add_number(table, "steps", one->steps);
    csv_table_add_number(table, "exponent", exponent.middle);
    add_speedup(table, WORDS("change", "change_low", "change_high", "change_verdict"),
                is_twin ? &speedup_none : &one->change);
    csv_table_add_text(table, "run", one->run->name);
    add_speedup(table,
                WORDS("original_speedup", "original_low", "original_high", "original_verdict"),
                is_twin ? &one->change : &speedup_none);
    csv_table_add_text(table, "original", one->original_name);
    add_speedup(table, WORDS("step", "step_low", "step_high", "step_verdict"), &one->step);
    csv_table_add_figures(table, sample, FIGURE_SKIPPED_STEPS, FIGURE_PEAK_STACK_BYTES);
    csv_table_add_text(table, "hottest", one->hottest);
    csv_table_add_text(table, "failed_elsewhere", one->fails_elsewhere ? one->note : "");
    csv_table_add_figure(table, sample, FIGURE_PAGE_FAULTS);
    csv_table_add_number(table, "size", case_result->size);
    csv_table_add_number(table, "input_bytes", case_result->input_bytes);
    csv_table_add_number(table, "exponent_low", exponent.low);
    csv_table_add_number(table, "exponent_high", exponent.high);
    csv_table_add_number(table, "bytes_per_second", contestant_bytes_per_second(case_result, one));
    csv_table_add_number(table, "time_ns", one->time.middle);
    csv_table_add_number(table, "mean_ns", one->mean_ns);
    csv_table_add_number(table, "slowest_ns", one->slowest_ns);
    csv_table_add_number(table, "items_per_second", contestant_items_per_second(one));
    csv_table_add_other_counts(table, sample);
}

static void add_case(CsvTable *table, const Series *series, const CaseResult *case_result,
                     const GPtrArray *parameter_names) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        const Curve *curve = series_curve(series, one);
        add_contestant(table, case_result, one, curve != NULL ? curve->exponent : ESTIMATE_NONE);
        csv_table_add_parameters(table, parameter_names, &case_result->settings);
        csv_table_end_row(table);
    }
}

static void add_series(CsvTable *table, const Series *series, const GPtrArray *parameter_names) {
    for (guint c = 0; c < series->cases->len; c++) {
        const Consensus *consensus = series_case(series, c)->consensus;
        for (guint i = 0; i < consensus->cases->len; i++) {
            add_case(table, series, consensus_case(consensus, i), parameter_names);
        }
    }
}

void export_append_csv(const Results *results, GString *out) {
    g_autoptr(GPtrArray) parameter_names = g_ptr_array_new_with_free_func(g_free);
    for (guint c = 0; c < results->cases->len; c++) {
        settings_collect_names(&results_case(results, c)->settings, parameter_names);
    }
    CsvTable table = csv_table_new();
    g_autoptr(GPtrArray) list = series_list_by_size(results);
    for (guint s = 0; s < list->len; s++) {
        add_series(&table, g_ptr_array_index(list, s), parameter_names);
    }
    csv_table_finish(&table, out);
}

/* A dashboard follows a name from commit to commit, so nothing else of the run is in it. Only
 * the same contestant in a later run gets that run's number. */
static char *make_name(const CaseResult *case_result, const ContestantResult *contestant) {
    char *name =
        g_strjoin("/", case_result->problem, case_result->workload, timer_names[case_result->timer],
                  case_result->phase.name, contestant->name, NULL);
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *other = case_contestant(case_result, i);
        if (other->name == contestant->name && other->run->number < contestant->run->number) {
            g_autofree char *plain = name;
            name = g_strdup_printf("%s/run:%u", plain, contestant->run->number);
            break;
        }
    }
    return name;
}

/* Every entry needs a CPU time, and a stage has none of its own. */
static double cpu_time(const ContestantResult *contestant) {
    const double cpu_ns = contestant_cpu_ns(contestant);
    return isnan(cpu_ns) ? contestant->time.middle : cpu_ns;
}

static void add_if_known(json_t *entry, const char *key, double value) {
    if (isfinite(value)) {
        json_object_set_new(entry, key, json_real(value));
    }
}

static json_t *make_entry(const char *name, const CaseResult *case_result,
                          const ContestantResult *contestant) {
    json_t *entry =
        json_pack("{ss ss ss si si si sI sf sf ss}", "name", name, "run_name", name, "run_type",
                  "iteration", "repetitions", 1, "repetition_index", 0, "threads", 1, "iterations",
                  (json_int_t)contestant->times->len, "real_time", contestant->time.middle,
                  "cpu_time", cpu_time(contestant), "time_unit", "ns");
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (!figure_info[figure].is_timing) {
            add_if_known(entry, figure_info[figure].name, contestant->highest.figures[figure]);
        }
    }
    add_if_known(entry, "bytes_per_second", contestant_bytes_per_second(case_result, contestant));
    add_if_known(entry, "items_per_second", contestant_items_per_second(contestant));
    return entry;
}

static json_t *make_context(const Results *results) {
    json_t *context = json_pack("{ss s[]}", "executable", "gridlab", "caches");
    if (results->runs->len > 0) {
        const RunInfo *run = g_ptr_array_index(results->runs, 0);
        json_object_update_new(context, json_pack("{ss ss ss ss ss}", "date", run->date, "cpu",
                                                  run->cpu, "compiler", run->compiler, "flags",
                                                  run->flags, "commit", run->commit));
    }
    return context;
}

void export_print_json(const Results *results) {
    json_t *entries = json_array();
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *contestant = case_contestant(case_result, i);
            if (contestant->role == ROLE_CONTROL) {
                continue;
            }
            g_autofree char *name = make_name(case_result, contestant);
            /* The readers know no failures, and would take any stand-in for a time. */
            if (contestant->fails_elsewhere) {
                say("%s is left out: it fails on another workload", name);
            } else if (!contestant->timed) {
                say("%s is left out: it has no time (%s)", name, status_names[contestant->status]);
            } else {
                json_array_append_new(entries, make_entry(name, case_result, contestant));
            }
        }
    }
    json_t *all = json_pack("{so so}", "context", make_context(results), "benchmarks", entries);
    json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(all);
}
