#include "bench/report/text/benchmark_json.h"

#include <jansson.h>
#include <math.h>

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

/* The rounds give the ratio of CPU time to wall time. A stage has no CPU time of its own. */
static double cpu_time(const ContestantResult *contestant) {
    double cpu = 0;
    double wall = 0;
    for (guint i = 0; i < contestant->times->len; i++) {
        const RoundTime *round = contestant_round(contestant, i);
        if (!isnan(round->cpu_ns) && !isnan(round->wall_ns)) {
            cpu += round->cpu_ns;
            wall += round->wall_ns;
        }
    }
    return wall > 0 ? contestant->time.middle * cpu / wall : contestant->time.middle;
}

static json_t *make_entry(const char *name, const CaseResult *case_result,
                          const ContestantResult *contestant) {
    json_t *entry =
        json_pack("{ss ss ss si si si sI sf sf ss}", "name", name, "run_name", name, "run_type",
                  "iteration", "repetitions", 1, "repetition_index", 0, "threads", 1, "iterations",
                  (json_int_t)contestant->times->len, "real_time", contestant->time.middle,
                  "cpu_time", cpu_time(contestant), "time_unit", "ns");
    for (Figure figure = FIGURE_PEAK_BYTES; figure < FIGURE_COUNT; figure++) {
        const double value = contestant->highest.figures[figure];
        if (isfinite(value)) {
            json_object_set_new(entry, figure_names[figure], json_real(value));
        }
    }
    const double rate = contestant_bytes_per_second(case_result, contestant);
    if (isfinite(rate)) {
        json_object_set_new(entry, "bytes_per_second", json_real(rate));
    }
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

void benchmark_json_print(const Results *results) {
    json_t *entries = json_array();
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *contestant = case_contestant(case_result, i);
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
